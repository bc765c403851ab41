"""Text that could be read in two ways is never read in one of them in silence."""
import json

import pytest

from support import code_of, warnings_of, x86_only
from test_listings import GDB, PERF
from test_pasted import error, mnemonics, result, run

pytestmark = x86_only

SOURCE = """\
typedef unsigned long u64;
u64 mix(u64 rax,
        u64 rbx)
{
    u64 rcx, rdx;
    int
        k1;
    rcx = rax; rdx = rbx; /* these are named as the manual
    names rax, and rbx */
    __asm__("add %1, %0\\n"
            "nop" : "+r"(rcx) : "r"(rdx));
    k1 = rcx & 1;
    if (k1)
        goto bad;
    else
        rcx *= rdx;
bad:
    return rcx;
}
"""
ASSEMBLY = """\
.text
.type f, @function
f:
    xor %eax, %eax
    sal $2, %rdi
    .rept 2
    add %rdi, %rax
    .endr
    pause
    ret
"""
TOOLS = ["objdump -d", "objdump -dS", "objdump -dlS --no-show-raw-insn", "objdump -dlx",
         "llvm-objdump-22 -dlS", "gdb /s", "gdb /rs"]


def listed(tool, folder, name, text):
    (folder / name).write_text(text)
    run("gcc", "-O1", "-g", "-c", "-o", folder / "f.o", folder / name)
    if not tool.startswith("gdb"):
        return run(*tool.split(), folder / "f.o")
    function = "mix" if name.endswith(".c") else "f"
    return run("gdb", "-nx", "-batch", "-ex", f"disassemble {tool[4:]} {function}", folder / "f.o")


def assert_refused_at(daemon, lines, place, stray):
    refusal = error(daemon, "\n".join([*lines[:place], stray, *lines[place:]]))
    assert refusal["line"] == place + 1 and "this line is assembly" in refusal["detail"]


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("name, text", [("f.c", SOURCE), ("f.s", ASSEMBLY + ".size f, .-f\n")])
def test_a_listings_own_source_is_skipped(daemon, tmp_path, tool, name, text):
    plain = result(daemon, listed("objdump -d", tmp_path, name, text))
    assert code_of(result(daemon, listed(tool, tmp_path, name, text))) == code_of(plain)


@pytest.mark.parametrize("tool", TOOLS)
def test_assembly_is_refused_anywhere_in_a_listing(daemon, tmp_path, tool):
    lines = listed(tool, tmp_path, "f.c", SOURCE).splitlines()
    last = max(i for i, line in enumerate(lines) if "ret" in line)
    for place in (0, last - 1, last, len(lines)):
        for stray in ("add rax, rax", "mov $64,%esi; call mix; jmp 9f", "pause", "next: inc ecx",
                      "LOCK ADD QWORD PTR [RDI], 1", ".byte 0x90", "jne again",
                      "vaddps zmm0{k1}, zmm1, zmm2"):
            assert_refused_at(daemon, lines, place, stray)


def test_a_label_is_not_taken_for_an_address(daemon, tmp_path):
    text = "f:\n    mov $9, %ecx\n1:  dec %ecx\n    jnz 1b\n    ret\n"
    assert mnemonics(result(daemon, listed("objdump -dS", tmp_path, "f.s", text)))[:-1] == ["dec"]
    lines = listed("objdump -d", tmp_path, "f.s", text).splitlines()
    for stray in ("a: inc ecx", "2: inc ecx"):
        assert_refused_at(daemon, lines, len(lines) - 1, stray)


@pytest.mark.parametrize("listing", [GDB, PERF], ids=["gdb", "perf"])
@pytest.mark.parametrize("stray", ["ret", "call f", "fsqrt", "add rax, rax;", "push 1"])
def test_what_might_be_source_is_refused_where_none_can_be(daemon, listing, stray):
    lines = listing.splitlines()
    for place in (0, len(lines) - 2, len(lines)):
        assert_refused_at(daemon, lines, place, stray)


def test_prompts_and_remarks_of_the_tools_are_skipped(daemon):
    text = f"$ gdb -q prog\nReading symbols from prog...\n(gdb) disassemble /r\n{GDB}(gdb) \n"
    assert code_of(result(daemon, text)) == code_of(result(daemon, GDB))


@pytest.mark.parametrize("text, start", [
    ("add rax, rbx ; pause", "line 1: `pause' was read as code"),
    ("add rax, rbx\n; pause\n", "line 2: `pause'"),
    ("add rax, rbx\t;pause\nnop ; nop", "line 1 and others: `pause'")])
def test_a_semicolon_that_could_start_a_comment_is_named(daemon, text, start):
    measured = result(daemon, text)
    assert code_of(measured).startswith("4801d8f390")
    assert warnings_of(measured)["semicolon_separates"].startswith(start)


def test_a_semicolon_in_the_setup_is_named(daemon):
    warning = warnings_of(result(daemon, "nop", setup="nop ; pause"))["semicolon_separates"]
    assert warning.startswith("setup, line 1")


@pytest.mark.parametrize("text", [
    "add rax, rbx; pause; nop", "add %rbx, %rax ; pause", "nop ;", "nop # a ; b", "mov al, ';'",
    ".intel_syntax noprefix\nnop ; nop"])
def test_a_plain_separator_needs_no_warning(daemon, text):
    assert "semicolon_separates" not in warnings_of(result(daemon, text))


def test_nul_bytes_are_taken_in_comments_only(daemon, uop):
    text = "nop # \0\0 é\nnop // \0\n"
    job = daemon.job(asm=text, setup=text, budget_ms=1)
    assert code_of(job["result"]) == "9090"
    assert daemon.get(f"/v1/jobs/{job['id']}")["request"] == job["request"]
    lines = uop("batch", "--budget-ms", "1", stdin=json.dumps({"asm": text}).encode()).stdout
    assert code_of(json.loads(lines)["result"]) == "9090"
    for fields in ({"asm": "# a\nnop\0"}, {"asm": "nop", "label": "# \0"}):
        assert daemon.call("POST", "/v1/measurements", fields).json["code"] == "invalid_json"


def test_a_compilers_debugging_output_fits(daemon, uop, tmp_path):
    (tmp_path / "f.cpp").write_text("""
        #include <algorithm>
        #include <cmath>
        #include <map>
        #include <string>
        #include <vector>
        extern "C" long total(const std::vector<long> &v) {
            long sum = 1;
            for (long each : v) sum = sum * each + 1;
            return sum;
        }
        void grow(std::vector<int> &v, std::map<int, std::string> &m) {
            v.push_back(m[1].size());
        }""")
    run("clang++", "-O1", "-g", "-S", "-o", tmp_path / "f.s", tmp_path / "f.cpp")
    text = (tmp_path / "f.s").read_text(errors="replace")
    assert len(text) > 600_000
    assert result(daemon, text, region="total")["region"]["function"] == "total"
    assert uop("measure", "-f", tmp_path / "f.s", "--loop", "total", "--budget-ms", "1").stdout
