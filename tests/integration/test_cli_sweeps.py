"""--set, and what a sweep prints and saves. Tests of crossovers set the figures themselves."""
import csv
import io
import json
import os
import signal
import subprocess

import pytest

from harness import BUILD, wait_for
from support import x86_only

pytestmark = x86_only
BRIEF = "--budget-ms", "8"
NOPS = ".rept n; nop; .endr"


def rows_of(done):
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout)))


def made_job(n, cycles, host):
    """A negative figure is noisy, and None has failed."""
    job = {"kind": "measurement", "request": {"asm": "</pre><b>", "parameters": {"n": n}},
           "input": {"host": host}}
    if cycles is None:
        return {**job, "state": "failed", "error": {"code": "fault", "detail": "<i>\x1b[2J"}}
    figure = {"value": abs(cycles), "low": abs(cycles) - 0.1, "high": abs(cycles) + 0.1}
    return {**job, "state": "done",
            "result": {"cycles": figure, "quality": "trusted" if cycles > 0 else "noisy"}}


def save(path, **lines):
    path.write_text("".join(json.dumps(made_job(16 << i, cycles, host)) + "\n"
                            for host, line in lines.items() for i, cycles in enumerate(line)))
    return path


def test_one_value_is_one_measurement(uop):
    done = uop("measure", "add rax, k", "--set", "k=0x1K", "--elements", "k", "--json", *BRIEF)
    assert json.loads(done.stdout)["result"]["listing"][0]["hex"] == "480500040000"


@pytest.mark.parametrize("values, expected", [
    ("256..1K", [256, 512, 1024]), ("-4..5+4", [-4, 0, 4]), ("9, 1,2..7", [1, 2, 4, 9])])
def test_ranges_and_lists(uop, values, expected):
    rows = rows_of(uop("measure", "add rax, k", "--set", f"k={values}", "--format", "csv", *BRIEF))
    assert [int(row["k"]) for row in rows] == expected


@pytest.mark.parametrize("arguments, words", [
    (["n"], "NAME=VALUE"), (["n=1.5"], "whole numbers"), (["n=0..16"], "0..16+1"),
    (["n=8..1"], "must rise"), (["n=1..8+0"], "must rise"), (["n=1,"], "whole numbers"),
    (["n=9000000000G"], "63 bits"), (["n=0..1G+1"], "10000 points"),
    (["n=0..999+1", "--set", "k=0..99+1"], "10000 points"), (["n=1", "--set", "n=2"], "twice"),
    (["n=1,2", "--format", "exegesis"], "for a sweep"), (["n=1,2", "--listing"], "one value"),
    (["n=1,2", "-o", "/absent/a.csv"], "cannot write")])
def test_a_bad_sweep_is_refused(uop, arguments, words):
    done = uop("measure", NOPS, "--set", *arguments)
    assert done.returncode == 2 and words in done.stderr


def test_other_commands_take_one_value(uop):
    assert "give one" in uop("predict", NOPS, "--set", "n=1,2").stderr


def test_a_mistake_in_the_code_is_told_once(uop):
    done = uop("measure", "nop\nbogus n", "--set", "n=1..8")
    assert (done.returncode, done.stdout, done.stderr.count("no such instruction")) == (1, "", 1)


def test_an_unused_parameter_is_named(uop):
    for code in ["nop"], ["--call", "abs(1)"]:
        assert 'use the parameter "n"' in uop("measure", *code, "--set", "n=1,2", *BRIEF).stdout


def test_a_sweep_can_be_shown_again(uop, daemon, tmp_path):
    page = tmp_path / "a.html"
    done = uop("measure", ".rept n + low; nop; .endr", "--set", "n=1,2", "--set", "low=1,2",
               "--elements", "n", "-o", page, *BRIEF)
    assert done.stdout.split()[:6] == ["n", "low", "cycles", "per", "element", "quality"]
    batch = daemon.get("/v1/batches?limit=1")["batches"][0]["id"]
    assert uop("show", page).stdout == uop("show", batch).stdout == done.stdout
    rows = rows_of(uop("show", batch, "--format", "csv"))
    assert [(row["n"], row["parameter.low"]) for row in rows] == [
        ("1", "1"), ("2", "1"), ("1", "2"), ("2", "2")]
    assert "is an input too" in uop("show", page, "-o", page).stderr


def test_a_comparison_keeps_its_mismatches(uop):
    done = uop("compare", "--call", "abs(n)", "--call", "toupper(n)", "--set", "n=65,97", *BRIEF)
    assert "A and B give different results at n=97:" in done.stdout and "differ" in done.stdout


def test_each_host_has_a_line(uop, daemon, tmp_path):
    (tmp_path / "uop").mkdir()
    (tmp_path / "uop/hosts").write_text("".join(f"[{name}]\naddress={daemon.socket}\n"
                                                for name in "xy"))
    rows = rows_of(uop("measure", NOPS, "-H", "x,y", "--set", "n=1,2", "--format", "csv", *BRIEF,
                       XDG_CONFIG_HOME=str(tmp_path)))
    assert [row["series"] + row["n"] for row in rows] == ["x1", "x2", "y1", "y2"]


@pytest.mark.parametrize("line, words", [
    ([1, 1, 3, 3], "Crossover between n=32 and n=64: x takes fewer cycles before it, and y after."),
    ([1, -9, 2.05, 3], "Crossover between n=16 and n=128"),
    ([1, 1, -3, 2.15], "No crossover was found: x takes fewer cycles than y at 2 of 4 points"),
    ([None, 2, -1, -3], "no point tells x from y")])
def test_a_crossover_needs_trusted_points_that_differ(uop, tmp_path, line, words):
    done = uop("show", save(tmp_path / "a.jsonl", x=line, y=[2] * 4), COLUMNS="200")
    assert words in done.stdout and done.returncode == (None in line)
    assert ("x failed" in done.stdout) == (None in line)
    assert ("? noisy" in done.stdout) == any(each and each < 0 for each in line)


def test_text_stays_text(uop, tmp_path):
    path = save(tmp_path / "a.jsonl", **{"=<u>": [1, None], "y": [2, 2]})
    text, page, table = (uop("show", path, "--format", name).stdout
                         for name in ("text", "html", "csv"))
    assert "\x1b" not in text + page + table and "'=<u>" in table
    assert not any(tag in page for tag in ("<b>", "<i>", "<u>"))


def test_ctrl_c_cancels_the_batch(daemon):
    with subprocess.Popen([BUILD / "uop", "-H", daemon.socket, "measure", "1: jmp 1b", "--set",
                           "n=1..8", "--budget-ms", "60000"], stderr=subprocess.PIPE) as process:
        batch = wait_for(lambda: daemon.get("/v1/batches?state=running")["batches"])[0]["id"]
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(20) == -signal.SIGINT
    assert daemon.get(f"/v1/batches/{batch}?wait=20")["state"] == "cancelled"


def test_a_parameter_of_source_is_a_macro_or_is_unused(uop, tmp_path):
    (tmp_path / "a.c").write_text("int f(void) { return K; }\n")
    done = uop("measure", tmp_path / "a.c", "--call", "f()", "--set", "K=3,4", "--set", "z=1",
               "--json", *BRIEF)
    results = [json.loads(line)["result"] for line in done.stdout.splitlines()]
    assert [result["returned"]["value"] for result in results] == ["3", "4"]
    assert 'parameter "z"' in done.stderr and 'parameter "K"' not in done.stderr
