"""The tables and batches that a released version saved open whole, in every command.

Version 0.1.0 wrote the files in tests/data/saved-1, and they never change.
"""
import csv
import json
import shutil

import pytest

from harness import SOURCE
from predicting import needs_llvm
from support import x86_only

pytestmark = x86_only

DATA = SOURCE / "tests/data/saved-1"
TABLES = ["table.jsonl", "table.csv", "table.html"]
BATCHES = ["batch.jsonl", "batch.csv"]


def documents(text):
    return [json.loads(line) for line in text.splitlines()]


ROWS = documents((DATA / "table.jsonl").read_text())


@pytest.mark.parametrize("name", ["table.jsonl", "table.html"])
def test_a_table_keeps_every_field(uop, name):
    assert uop("table", "--from", DATA / name, "--json").stdout == (
        DATA / "table.jsonl").read_text()


@pytest.mark.parametrize("name", TABLES)
def test_a_table_keeps_every_cell(uop, name):
    assert uop("table", "--from", DATA / name, "--format", "csv").stdout.encode() == (
        DATA / "table.csv").read_bytes()


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_compared_figure_by_figure(uop, folder, name):
    changed = json.loads(json.dumps(ROWS))
    changed[0]["latencies"][1].update(value=4, low=4, high=4)
    changed[4]["inverse_throughput"].update(value=2, low=2, high=2)
    (folder / "b").write_text("\n".join(map(json.dumps, changed)))
    done = uop("table", "--diff", DATA / name, folder / "b", "--json")
    assert [(each["form"], each["what"], each["a"]["value"], each["b"]["value"])
            for each in documents(done.stdout)] == [
        ("add r64, [m64]", "latency base->op1", 6.016942, 4),
        ("imul r64, r64", "inverse_throughput", 1.001004, 2)]
    assert "7 in both: 2 different, 5 the same" in done.stderr


@pytest.mark.parametrize("name", TABLES)
def test_a_table_falls_into_classes(uop, name):
    rows = documents(uop("table", "--from", DATA / name, "--clusters", "--json").stdout)
    assert [(row["index"], row.get("class")) for row in rows] == [
        (1, 1), (5, 1), (0, 2), (4, 3), (6, 4), (2, None), (3, None)]


@needs_llvm
@pytest.mark.parametrize("name, measured, summary", [
    *((name, 3.00, "compared 4 of 7") for name in TABLES),
    *((name, 3.00, "2 failed (fault); 1 failed (invalid_row)") for name in BATCHES),
    ("forms.jsonl", 2.99, "compared 1 of 1, in 5 figures"), ("job.json", 3.01, "compared 1 of 1")])
def test_each_file_is_audited(uop, name, measured, summary):
    done = uop("audit", "--from", DATA / name, "--cpu", "btver2", "--json")
    assert [(each["measured"]["value"], each["predicted"]["value"])
            for each in documents(done.stdout)
            if each["opcode"] == "IMUL64rr" and each["figure"] in ("cycles", "latency")] == [
        (pytest.approx(measured, abs=0.01), 6)]
    assert summary in done.stderr


@pytest.mark.parametrize("name", ["table.jsonl", "table.csv", *BATCHES])
def test_merging_gives_a_whole_file_back(uop, name):
    assert uop("merge", DATA / name).stdout.encode() == (DATA / name).read_bytes()


def test_json_lines_merge_into_csv(uop):
    assert uop("merge", DATA / "table.jsonl", "--format", "csv").stdout.encode() == (
        DATA / "table.csv").read_bytes()
    cells = csv.DictReader(uop("merge", DATA / "batch.jsonl", "--format", "csv").stdout.split("\n"))
    assert [(row["label"], row["cycles"], row["error"]) for row in cells][::2] == [
        ("'=imul", "3.003981", ""), ("fault", "", "fault"), ("'0090", "", "fault")]


@pytest.mark.parametrize("name", BATCHES)
def test_a_batch_resumes(uop, folder, name):
    shutil.copy(DATA / "blocks.csv", folder)
    lines = (DATA / name).read_bytes().splitlines(keepends=True)
    (folder / name).write_bytes(b"".join(lines[:-2]))
    done = uop("batch", folder / "blocks.csv", "--budget-ms", "600", "-o", folder / name,
               "--resume", "--mix-cpus")
    assert "has 3 of 5 items" in done.stderr and "2 trusted, 0 noisy, 3 failed" in done.stderr
    resumed = (folder / name).read_bytes().splitlines(keepends=True)
    assert resumed[:-2] == lines[:-2] and len(resumed) == len(lines)
