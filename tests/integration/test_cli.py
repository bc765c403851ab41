"""The client, as a person uses it."""
import json
import os
import re
import signal
import subprocess

import pytest

from harness import BUILD, Process, wait_for
from support import SOFTWARE_MAPPING, code_of, skip_unless_perf_works, x86_only

QUICK = ("--budget-ms", "20")


def code_in(done):
    assert done.returncode == 0, done.stderr
    return code_of(json.loads(done.stdout)["result"])


@x86_only
def test_the_table_reads_at_a_glance(uop, daemon):
    done = uop("measure", "imul rax, rax", *QUICK)
    assert (done.returncode, done.stderr) == (0, "")
    assert "480fafc0  imul rax, rax" in done.stdout
    assert re.search(r"^[\d.]+ cycles, (trusted|noisy) ", done.stdout, re.MULTILINE)
    if not daemon.get("/v1/host")["pmu"]:
        assert len(re.findall(r"^unavailable: .*uops", done.stdout, re.MULTILINE)) == 1


@x86_only
def test_port_pressure_is_drawn_as_bars(uop, start_with):
    daemon = start_with(SOFTWARE_MAPPING)
    skip_unless_perf_works(daemon)
    for locale, block in ("C.UTF-8", "█"), ("C", "#"):
        done = uop("measure", "imul rax, rax;" * 400, *QUICK, host=daemon, LC_ALL=locale)
        bars = {row.split()[0]: row.count(block) for row in done.stdout.splitlines() if row}
        assert bars["Twice"] >= bars["Clock"] > 0 == bars["Faults"] == bars["uops"]
        assert "and 393 more instructions" in done.stdout


@x86_only
def test_a_snippet_comes_from_an_argument_a_file_or_the_input(uop, tmp_path):
    file = tmp_path / "saved on windows.s"
    file.write_bytes(b"\xef\xbb\xbfimul %rax, %rax\r\n")
    measure = ("measure", "--json", *QUICK)
    assert {
        code_in(uop(*measure, "imul rax, rax")),
        code_in(uop(*measure, "-f", file)),
        code_in(uop(*measure, "-f", "-", stdin=file.read_bytes())),
        code_in(uop(*measure, stdin=b"imul rax, rax")),
        code_in(uop(*measure, "--hex", "48 0f af c0")),
        code_in(uop(*measure, "--hex", "-", stdin=b"480fafc0\n")),
    } == {"480fafc0"}


def test_options_become_fields(uop, daemon):
    core = daemon.get("/v1/host")["cores"][0]
    done = uop("--json", "measure", "nop", "--mode", "cycles", "--label", "a b", "--unroll", "4",
               "--core", str(core), "-e", "perf::task-clock, perf::page-faults", *QUICK)
    assert json.loads(done.stdout)["request"] == {
        "asm": "nop", "mode": "cycles", "label": "a b", "core": core, "unroll": 4, "budget_ms": 20,
        "events": ["perf::task-clock", "perf::page-faults"]}


def test_an_option_may_be_shortened_and_stand_before_the_command(uop):
    done = uop("--budget", "20", "--lab=x", "measure", "--js", "nop")
    assert json.loads(done.stdout)["request"] == {
        "asm": "nop", "mode": "uops", "label": "x", "budget_ms": 20}


@x86_only
def test_a_failure_quotes_its_line(uop, tmp_path):
    file = tmp_path / "bad.s"
    file.write_text("nop\r\nmov rax, [8] # \x1b[31m\r\n")
    done = uop("measure", "-f", file)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"{file}, line 2: " in done.stderr and "SIGSEGV at 0x8" in done.stderr
    assert "2 | mov rax, [8]" in done.stderr and "\x1b" not in done.stderr
    assert uop("measure", file).stderr == done.stderr
    done = uop("measure", "--json", "ud2")
    assert (done.returncode, json.loads(done.stdout)["state"]) == (1, "failed")


@pytest.mark.parametrize("arguments, stdin, words", [
    ([], b"", "Usage: uop"),
    (["mesure"], b"", 'did you mean "measure"'),
    (["mapping"], b"", "Usage: uop mapping"),
    (["mapping", "lst"], b"", 'did you mean "list"'),
    (["measure", "imul", "rax,", "rax"], b"", "in quotes"),
    (["measure", "nop", "-f", "x"], b"", "not both"),
    (["measure", "-f", "/nonexistent"], b"", "cannot read /nonexistent"),
    (["measure"], b"", "holds no snippet"),
    (["measure"], "nop".encode("utf-16"), "not UTF-8"),
    (["measure", "-f", "/dev/zero"], b"", "over the limit"),
    (["measure", "nop", "--budget-ms", "soon"], b"", "whole number"),
    (["measure", "--zzz"], b"", "unknown option --zzz; see 'uop COMMAND --help'"),
    (["measure", "--predcit", "nop"], b"", "--predcit; did you mean --predict?"),
    (["measure", "--budjet-ms=5"], b"", "--budjet-ms; did you mean --budget-ms?"),
    (["measure", "--pre"], b"", "--pre starts several options, such as --predict"),
    (["measure", "-json"], b"", "unknown option -j; a long one"),
    (["measure", "--json=yes"], b"", "--json takes no value"),
    (["measure", "-f"], b"", "--file needs a value"),
    (["measure", "nop", "--loop", "1", "--loop", "2"], b"", "one loop or region at a time"),
    (["measure"], b"\x7fELF", "give its path"),
    (["imul rax, rax"], b"", "a command comes first"),
    (["help", "mesure"], b"", 'did you mean "measure"'),
    (["mapping", "new", "--json"], b"", "has no --json"),
    (["host", "--user", "x"], b"", "goes with 'uop jobs' or 'uop token create'\n"),
    (["host", "--mix-cpus"], b"", "'uop batch', 'uop merge' or 'uop table'\n"),
    (["host", "--hex"], b"", "goes with 'uop measure'"),
    (["host", "extra"], b"", "unexpected argument"),
    (["host", "--conf-dir", "x"], b"", "goes with --local"),
    (["host", "--local", "-H", "x"], b"", "give one"),
])
def test_a_usage_mistake_is_status_2(uop, arguments, stdin, words):
    done = uop(*arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


def test_no_daemon_or_a_refusal_is_status_3(uop, folder):
    done = uop("host", "-H", folder / "absent")
    assert done.returncode == 3 and "--local" in done.stderr
    done = uop("measure", "nop", "--mode", "fast")
    assert done.returncode == 3 and "mode must be" in done.stderr
    done = uop("--local", "--conf-dir", folder / "absent", "host")
    assert done.returncode == 3 and "absent" in done.stderr


def test_help_and_version(uop, daemon):
    for arguments in ["--help"], ["measure", "-h"], ["help", "host"], ["mapping", "new", "--help"]:
        done = uop(*arguments)
        assert done.returncode == 0 and "Example" in done.stdout
    version = daemon.get("/v1/host")["version"]
    assert uop("--version").stdout == f"uop {version}\n"
    assert subprocess.check_output([BUILD / "uopd", "--version"], text=True) == f"uopd {version}\n"


def test_host(uop, daemon):
    host = daemon.get("/v1/host")
    assert json.loads(uop("host", "--json").stdout)["identity"] == host["identity"]
    text = uop("host", http_proxy="http://proxy.invalid").stdout
    assert host["cpu"] in text and all(each["detail"] in text for each in host["findings"])


def test_local_cleans_up(uop, folder):
    done = uop("--local", "measure", "nop", *QUICK, TMPDIR=str(folder), UOP_HOST="/nonexistent")
    assert (done.returncode, done.stderr) == (0, "") and "cycles" in done.stdout
    assert os.listdir(folder) == []


@x86_only
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_local_ends_with_its_client(folder, ending):
    command = [BUILD / "uop", "--local", "measure", "1: jmp 1b", "--budget-ms", "60000"]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(folder)}) as client:
        wait_for(lambda: any(p.name == "uopd-runner" for p in Process(client.pid).family()))
        family = Process(client.pid).family()
        client.send_signal(ending)
    wait_for(lambda: not any(process.alive for process in family))
    assert ending == signal.SIGKILL or os.listdir(folder) == []
