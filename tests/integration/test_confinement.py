"""Each guard, shown denying. After every attempt the next job must run."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from harness import BUILD, wait_for
from support import QUICK, code_of, needs_root, x86_only

pytestmark = x86_only

GETPID = 39
HARNESS_SLOTS = 0x7ffd0f80


@pytest.fixture(autouse=True)
def next_job_runs(daemon):
    yield
    assert code_of(daemon.result(asm="nop", budget_ms=1)) == "90"


def waiting_runner(daemon):
    """The runner that the next job will get."""
    used = {process.pid for process in daemon.processes("uopd-runner")}
    daemon.result(hex="90", budget_ms=1)

    def fresh():
        runners = [p for p in daemon.processes("uopd-runner") if p.status("Seccomp") == "2"]
        # The worker may have been between runners above, so the job's own can look new.
        idle = [p for p in runners if p.pid not in used and not has_run(p)]
        return idle and idle[0]

    return wait_for(fresh)


def has_run(runner):
    return "Rss:                   0 kB" not in runner.read("smaps").partition("memfd:job")[2][:200]


def runner_address(runner, symbol):
    table = subprocess.check_output(["nm", BUILD / "uopd-runner"], text=True)
    offset = next(row.split()[0] for row in table.splitlines() if row.endswith(f" {symbol}"))
    start = next(row for row in runner.read("maps").splitlines() if "uopd-runner" in row)
    return int(start.split("-")[0], 16) + int(offset, 16)


def through_the_stub(daemon, setup, then=""):
    """A snippet that calls the runner's own system call instruction."""
    stub = runner_address(waiting_runner(daemon), "system_call_end") - 2
    return daemon.job(asm=f"{setup}; movabs rbx, {stub}; call rbx; {then}", **QUICK)


@pytest.mark.parametrize("text, offset", [
    (f"mov eax, {GETPID}; syscall", 5),
    ("mov eax, 231; syscall", 5),  # exit_group, which the runner itself may call
    ("mov eax, 1; syscall", 5),  # write, likewise
    (f"mov eax, {0x40000000 + GETPID}; syscall", 5),  # x32
    ("mov eax, 20; int 0x80", 5),
    ("mov eax, 20; sysenter", 5),
    (f"mov eax, {GETPID}; jmp 1f + 1; 1: mov ebx, 0x9090050f", 7),  # hidden in an immediate
])
def test_a_system_call_is_forbidden(daemon, text, offset):
    error = daemon.error(asm=text)
    assert (error["code"], error["offset"], error["line"]) == ("forbidden_syscall", offset, 1)


def test_the_vsyscall_page_is_no_way_in(daemon):
    error = daemon.error(asm="xor edi, edi; mov rax, 0xffffffffff600400; call rax")
    has_page = "[vsyscall]" in Path("/proc/self/maps").read_text()
    assert error["code"] == ("forbidden_syscall" if has_page else "fault")


@pytest.mark.parametrize("setup", [
    f"mov eax, {GETPID}", "mov eax, 2", "mov eax, 57", "mov eax, 62", "mov eax, 10", "mov eax, 16",
    "mov eax, 9; mov edx, 7; mov r10d, 0x100022",  # executable memory
    "mov eax, 9; mov edx, 3; mov r10d, 0x32",  # over an existing mapping
    "mov eax, 9; mov edx, 3; mov r10d, 0x100001; mov r8d, 1",  # the code, writable
    "mov eax, 9; mov edx, 5; mov r10d, 0x100001; mov r8d, 2",  # the pool, executable
    "mov eax, 1; mov edi, 1",  # writing to the code's file
    "mov eax, 28; mov edx, 4",  # advice that discards pages
])
def test_the_runners_own_stub_allows_nothing_more(daemon, setup):
    assert through_the_stub(daemon, setup)["error"]["code"] == "forbidden_syscall"


def test_the_stub_maps_no_more_than_the_limit(daemon):
    gigabyte = ("mov eax, 9; mov edi, 0x20000000; mov esi, 0x40000000; mov edx, 3;"
                "mov r10d, 0x100022; mov r8, -1; xor r9d, r9d")
    error = through_the_stub(daemon, gigabyte, "cmp rax, -12; je 1f; int3; 1: ud2")["error"]
    assert error["signal"] == "SIGILL"


@pytest.mark.parametrize("setup", [
    "mov eax, 231",  # leave without a report
    "mov eax, 1; xor edi, edi; mov edx, 5; mov bl, [rsi]",  # half a report
    "mov dword ptr [rsi], 1; mov eax, 1; xor edi, edi; mov edx, 2000",  # a forged one
])
def test_a_forged_report_fails_the_job_alone(daemon, setup):
    assert through_the_stub(daemon, setup)["error"]["code"] == "fault"


@pytest.mark.parametrize("text, signal, offset, address", [
    ("nop; mov rax, [8]", "SIGSEGV", 1, "0x8"),
    ("hlt", "SIGSEGV", 0, None),
    ("in al, 0x60", "SIGSEGV", 0, None),
    ("nop; nop; ud2", "SIGILL", 2, None),
    ("xor ecx, ecx; div ecx", "SIGFPE", 2, None),
    ("nop; int3; nop", "SIGTRAP", 1, None),
    ("mov esi, 0x20001; movaps xmm0, [rsi]", "SIGSEGV", 5, None),
    ("mov rax, -4096; mov rax, [rax]", "SIGSEGV", 7, "0xfffffffffffff000"),
    ("xor esp, esp; push rax", "SIGSEGV", 2, "0xfffffffffffffff8"),
    ("mov eax, 0x40000000; jmp rax", "SIGSEGV", 5, "0x40000000"),
])
def test_a_fault_names_its_signal_address_and_instruction(daemon, text, signal, offset, address):
    error = daemon.error(asm=text)
    assert (error["code"], error["signal"]) == ("fault", signal)
    assert (error.get("offset"), error.get("address")) == (offset, address)
    assert ("instruction" in error) == (offset is not None)


def test_a_snippet_that_never_ends_times_out(daemon):
    assert daemon.error(asm="1: jmp 1b", budget_ms=20)["code"] == "timeout"


def test_the_code_cannot_be_overwritten(daemon):
    error = daemon.error(asm="1: mov byte ptr [rip + 1b], 0x90")
    assert error["code"] == "fault" and "protected memory" in error["detail"]


@pytest.mark.parametrize("text", [
    f"mov qword ptr [{HARNESS_SLOTS}], 0",
    f"mov rdi, [{HARNESS_SLOTS}]; mov ecx, 100; xor eax, eax; rep stosq",  # the runner's stack
    "mov rcx, -1; rep stosb",
])
def test_overwriting_the_runners_memory_is_a_fault(daemon, text):
    assert daemon.error(asm=text)["code"] == "fault"


def test_overwriting_the_runners_samples_is_noticed(daemon):
    report = runner_address(waiting_runner(daemon), "report")
    job = daemon.job(asm=f"movabs rdi, {report}; mov ecx, 4096; mov al, 0xff; rep stosb", **QUICK)
    assert job["error"]["code"] in ("fault", "timeout")


def test_a_runner_holds_nothing_but_its_own_job(daemon):
    runner = waiting_runner(daemon)
    assert runner.read("environ") == ""
    held = sorted(target.split()[0] for target in runner.descriptors())
    assert held[:2] == ["/memfd:job", "/memfd:pool"] and len(held) == 3 and "socket" in held[2]
    files = {row.split()[5] for row in runner.read("maps").splitlines() if "/" in row}
    assert files == {"/memfd:job", "/memfd:uopd-runner"}
    assert int(runner.status("CapPrm"), 16) == 0 and runner.status("NoNewPrivs") == "1"


def test_a_job_cannot_see_the_last_ones_memory(daemon):
    place = "qword ptr [0x50000000]"
    daemon.result(asm=f"mov {place}, 0x5ec2e7", budget_ms=1)
    daemon.result(asm=f"cmp {place}, 0x5ec2e7; jne 1f; ud2; 1:", budget_ms=1)


def test_the_runner_needs_no_relocation():
    """Nothing would apply one."""
    listed = subprocess.check_output(["readelf", "-r", BUILD / "uopd-runner"],
                                     env={**os.environ, "LC_ALL": "C"}, text=True)
    assert "no relocations" in listed


@pytest.mark.parametrize("template", [
    '.incbin "{}"', '.include "{}"',
    '.macro hide a, b; .\\a\\b "{}"; .endm; hide inc, bin',  # no text filter would see this
])
def test_the_assembler_reads_no_files(daemon, folder, template):
    secret = folder / "secret.s"
    secret.write_text("nop\n")
    (server,) = daemon.processes("uopd-server")
    paths = [secret, "/etc/passwd", "/proc/self/environ", f"/proc/{server.pid}/cmdline",
             f"/proc/{server.pid}/fd/2", "/etc/ld.so.cache", folder / "absent"]
    errors = [daemon.error(asm=template.format(path)) for path in paths]
    assert {(error["code"], error["detail"]) for error in errors} == {
        ("assembly_error", errors[0]["detail"])}
    assert "can read no files" in errors[0]["detail"]


def test_the_assembler_waits_under_its_limits(daemon):
    daemon.result(asm="nop", budget_ms=1)
    (assembler,) = wait_for(lambda: daemon.processes("as"))
    assert assembler.status("Seccomp") == "2" and int(assembler.status("CapPrm"), 16) == 0
    rows = assembler.read("limits").splitlines()
    limits = {row[:25].strip(): row[25:].split()[1] for row in rows}
    assert (limits["Max cpu time"], limits["Max address space"]) == ("1", str(128 << 20))


@pytest.mark.parametrize("text, cause", [
    (".rept 2000000000; nop; .endr", "memory"),
    (".rept 9999; .rept 9999; .rept 9999; .set a, 1; .endr; .endr; .endr", ""),
    (".fill 2000000000, 8, 0x90", "wrote too much"),
    (".skip 65537, 0x90", "65537 bytes"),
])
def test_a_huge_expansion_is_refused(daemon, text, cause):
    error = daemon.error(asm=text)
    assert error["code"] == "assembly_error"
    assert "too large" in error["detail"] and cause in error["detail"]


@needs_root
def test_the_assembler_and_runner_are_not_root(daemon):
    waiting_runner(daemon)
    for process in daemon.processes("as") + daemon.processes("uopd-runner"):
        assert "0" not in process.status("Uid").split() + process.status("Gid").split()


def test_the_assembler_outlasts_an_upgrade_of_its_library(start, folder):
    """Landlock's rules hold for files, and an upgrade puts new ones under the old names."""
    program = shutil.which("as")
    linked = re.search(r"(libbfd\S{8,}) => (\S+)", subprocess.getoutput(f"ldd {program}"))
    if not linked:
        pytest.skip("this assembler has no shared libbfd to replace")
    with tempfile.NamedTemporaryFile(prefix="u", dir="/tmp") as library:
        name = linked[1].encode() + b"\0"
        path = library.name.encode().ljust(len(name), b"\0")
        (folder / "as").write_bytes(Path(program).read_bytes().replace(name, path))
        (folder / "as").chmod(0o755)
        shutil.copy(linked[2], library.name)
        daemon = start(env={**os.environ, "PATH": str(folder)})
        os.replace(shutil.copy(linked[2], folder / "upgraded"), library.name)
        for _ in range(3):
            assert code_of(daemon.result(asm="nop", budget_ms=1)) == "90"


def without_call(number):
    return [sys.executable, str(Path(__file__).with_name("without_call.py")), str(number)]


def test_without_landlock_text_is_refused_and_hex_runs(start):
    daemon = start(wrapper=without_call(444))
    error = daemon.error(asm="nop")
    assert error["code"] == "confinement_unavailable" and "Landlock" in error["detail"]
    assert error["detail"] in [each["detail"] for each in daemon.get("/v1/host")["findings"]]
    assert code_of(daemon.result(hex="90", budget_ms=1)) == "90"


def test_without_seccomp_nothing_runs(start):
    daemon = start(wrapper=without_call(317))
    for request in {"asm": "nop"}, {"hex": "90"}:
        error = daemon.error(**request)
        assert error["code"] == "confinement_unavailable" and "seccomp" in error["detail"]
