"""How LLVM is found, installed and confined."""
import contextlib
import os
import shutil
import signal
import subprocess

import pytest

from batching import endings
from harness import SOURCE, wait_for
from predicting import (INSTALLED, ask, ask_all, cycles_of, link_llvm, needs_llvm, predict,
                        without_models)
from support import x86_only

pytestmark = x86_only

# llvm-mca needs seconds for this. Its input fits in a pipe, so a test may stop it at any time.
SLOW = {"asm": ".rept 1000; fsin; rep movsb; .endr", "cpu": "skylake"}


@pytest.fixture
def bare(start, folder):
    """A daemon with nothing but `folder` on its PATH, and no model of its own."""
    return start("--cores", str(max(os.sched_getaffinity(0))), *without_models(folder),
                 env={**os.environ, "PATH": str(folder)})


def version_used(daemon):
    return int(predict(daemon, hex="90")["model"]["llvm_version"].split(".")[0])


def test_without_llvm_only_predictions_are_refused(bare, uop):
    for path, more in ("predictions", {}), ("measurements", {"predict": True}):
        reply = bare.call("POST", f"/v1/{path}", {"asm": "nop", **more})
        assert (reply.status, reply.json["code"]) == (501, "llvm_missing")
        assert "install the package llvm" in reply.json["detail"]
    done = uop("predict", "nop", host=bare)
    assert done.returncode == 3 and "install the package llvm" in done.stderr
    reply = bare.call("POST", "/v1/batches", {"defaults": {"predict": "only"},
                                              "items": [{"hex": "90"}]})
    assert (reply.status, reply.json["code"]) == (501, "llvm_missing")
    assert bare.result(asm="nop", budget_ms=1)["listing"]


@needs_llvm
def test_the_newest_version_is_found_without_a_restart(bare, folder):
    link_llvm(folder, INSTALLED[0], suffix="")
    (folder / "llvm-mca-99").symlink_to("/bin/false")  # it lacks its llvm-mc
    assert version_used(bare) == INSTALLED[0]
    for version in {INSTALLED[0], INSTALLED[-1]}:
        link_llvm(folder, version)
    assert version_used(bare) == INSTALLED[-1]


def start_slowly(daemon):
    """Gives the job's path, and its llvm-mca once that is running."""
    path = daemon.call("POST", "/v1/predictions?wait=0", SLOW).headers["Location"]

    def simulators():
        return [each for each in daemon.processes() if "-all-stats" in each.read("cmdline")]

    return path, wait_for(simulators)[0]


@needs_llvm
def test_llvm_mca_is_confined_off_the_measuring_cores_and_can_be_cancelled(start):
    daemon = start()
    host = daemon.get("/v1/host")
    path, simulator = start_slowly(daemon)
    os.kill(simulator.pid, signal.SIGSTOP)
    assert (simulator.status("Seccomp"), simulator.status("NoNewPrivs")) == ("2", "1")
    assert int(simulator.status("CapPrm"), 16) == 0 and "0" not in simulator.status("Uid").split()
    assert host["shares_core"] or not os.sched_getaffinity(simulator.pid) & set(host["cores"])
    limits = {row[:25].strip(): row[25:].split()[0]
              for row in simulator.read("limits").splitlines()}
    assert [limits[f"Max {name}"] for name in ("cpu time", "address space", "file size")] == [
        "10", str(1 << 30), str(32 << 20)]
    # Neither a measurement nor another prediction waits for it.
    assert daemon.result(asm="nop", budget_ms=1)["listing"]
    assert cycles_of(predict(daemon, asm="imul rax, rcx, 3")) == 1
    assert daemon.call("POST", f"{path}/cancel").status < 300
    wait_for(lambda: not simulator.alive)
    assert daemon.get(f"{path}?wait=20")["state"] == "cancelled"


@needs_llvm
@pytest.mark.parametrize("ending, code, words", [
    # The soft limit on CPU time equals the hard one, so the kernel sends no SIGXCPU first.
    (signal.SIGKILL, "model_limit", "ran out of time"), (signal.SIGSEGV, "model_error", "crashed")])
def test_a_run_that_dies_fails_only_its_job(daemon, ending, code, words):
    path, simulator = start_slowly(daemon)

    def has_died():
        """LLVM catches the first signal."""
        with contextlib.suppress(ProcessLookupError):
            os.kill(simulator.pid, ending)
        return not simulator.alive

    wait_for(has_died)
    error = daemon.get(f"{path}?wait=20")["error"]
    assert error["code"] == code and words in error["detail"]
    assert cycles_of(predict(daemon, asm="imul rax, rcx, 3")) == 1


def test_llvm_reads_no_files(predictor, folder):
    (folder / "secret.s").write_text("nop\n")
    (folder / "secret.bin").write_bytes(bytes.fromhex("1f2003d5"))
    texts = [f'nop\n.include "{folder}/secret.s"', f'nop\n.incbin "{folder}/secret.bin"']
    jobs = ask_all(predictor, [{"asm": text} for text in texts], cpu="cortex-a57")
    assert endings(jobs) == ["assembly_error"] * 2
    assert all("Could not find" in job["error"]["detail"] for job in jobs)


@needs_llvm
def test_a_huge_expansion_ends_at_a_limit(daemon):
    error = ask(daemon, asm=f'.rept 40000\n.ident "{"x" * 1000}"\n.endr', cpu="cortex-a57")["error"]
    assert error["code"] == "model_limit" and "ran out of room" in error["detail"]


def packages_installed_by(folder, *arguments):
    """Runs a copy of quickstart where all but LLVM is installed, and the tools only take notes."""
    programs = folder / "bin"
    (folder / "build").mkdir()
    programs.mkdir(exist_ok=True)
    for name in "dirname", "mkdir", "uname", "grep", "env", "tail", "nproc":
        (programs / name).symlink_to(shutil.which(name))
    scripts = {"bin/dpkg-query": '[ "$4" = llvm ] || echo installed', "bin/id": "echo 0",
               "bin/apt-get": f'echo "$@" >>{folder}/apt.log', "bin/pkg-config": "", "bin/find": "",
               "bin/make": "", "configure": "",
               "build/uop": f'echo "$@" >{folder}/uop.log'}
    for name, text in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o755)
    (folder / "apt.log").touch()
    subprocess.run([shutil.copy(SOURCE / "quickstart", folder), *arguments], check=True,
                   env={"PATH": str(programs)}, timeout=60)
    return (folder / "apt.log").read_text().partition("--no-install-recommends")[2].split()


@pytest.mark.parametrize("command, packages", [
    ("predict nop", ["llvm"]), ("measure nop --predict", ["llvm"]),
    ("batch a.csv --predict-only", ["llvm"]), ("audit", ["llvm"]),
    ("table --format exegesis", ["llvm"]), ("measure --opcode-name=NOOP", ["llvm"]),
    ("test", ["llvm"]), ("measure nop", [])])
def test_quickstart_installs_llvm_when_a_command_needs_it(tmp_path, command, packages):
    assert packages_installed_by(tmp_path, *command.split()) == packages


@pytest.mark.parametrize("command, passed", [
    ("host", "--local host"), ("-H a,b host", "-H a,b host"), ("host --host=a", "host --host=a")])
def test_quickstart_runs_a_private_daemon_unless_one_is_named(tmp_path, command, passed):
    packages_installed_by(tmp_path, *command.split())
    assert (tmp_path / "uop.log").read_text() == passed + "\n"


def test_quickstart_is_content_with_a_versioned_name(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/llvm-mca-19").symlink_to("/bin/true")
    assert packages_installed_by(tmp_path, "predict", "nop") == []
