"""A form's upper bound is shown as one wherever its figure is."""
import csv
import io
import json
import re

from support import x86_only

pytestmark = x86_only

BOUNDED, EXACT = "pmovmskb r32, xmm", "imul r64, r64"
QUICK = ("--budget-ms", "40")


def test_history_keeps_the_bound(daemon, uop):
    job = daemon.job(instruction=BOUNDED, label="bounded", budget_ms=40)
    assert re.search(r"at most [\d.]+ cycles", uop("jobs", "--label", "bounded").stdout)
    assert re.search(r"latency: at most \d", uop("show", job["id"]).stdout)


def test_a_comparison_keeps_each_sides_bound(daemon, uop):
    sides = {"a": {"instruction": BOUNDED, "budget_ms": 40}, "b": {"asm": "nop", "budget_ms": 40}}
    job = daemon.call("POST", "/v1/comparisons?wait=60", sides).json
    shown = uop("show", job["id"]).stdout
    assert re.search(r"^A +at most \d", shown, re.M) and re.search(r"^B +\d", shown, re.M)


def test_a_batchs_csv_keeps_the_bound(uop):
    lines = json.dumps({"instruction": BOUNDED}) + '\n{"asm": "nop"}\n'
    written = uop("batch", "--format", "csv", *QUICK, stdin=lines.encode()).stdout
    assert [row["upper_bound"] for row in csv.DictReader(io.StringIO(written))] == ["yes", ""]


def test_a_prediction_keeps_the_bound(predictor, uop):
    shown = uop("predict", "--cpu", "skylake", "--instruction", BOUNDED, host=predictor).stdout
    assert re.search(r"^at most [\d.]+ cycles of latency", shown, re.M)
    shown = uop("predict", "--cpu", "skylake", "--instruction", EXACT, host=predictor).stdout
    assert "3.00 cycles of latency" in shown and "at most 3" not in shown
