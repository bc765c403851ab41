"""A form's upper bound is shown as one wherever its figure is."""
import csv
import io
import json
import re

import pytest

from support import x86_only

pytestmark = x86_only

BOUNDED, EXACT = "pmovmskb r32, xmm", "imul r64, r64"
SLOWER = "imul rax, rax;" * 50
QUICK = ("--budget-ms", "40")


def compare(daemon, a, b, **more):
    sides = {name: {"instruction" if code == BOUNDED else "asm": code, "budget_ms": 40, **more}
             for name, code in (("a", a), ("b", b))}
    return daemon.call("POST", "/v1/comparisons?wait=60", sides).json


def test_history_keeps_the_bound(daemon, uop):
    job = daemon.job(instruction=BOUNDED, label="bounded", budget_ms=40)
    assert re.search(r"at most [\d.]+ cycles", uop("jobs", "--label", "bounded").stdout)
    assert re.search(r"latency: at most \d", uop("show", job["id"]).stdout)


def test_a_comparison_keeps_each_sides_bound(daemon, uop):
    shown = uop("show", compare(daemon, BOUNDED, "nop")["id"]).stdout
    assert re.search(r"^A +at most \d", shown, re.M) and re.search(r"^B +\d", shown, re.M)


@pytest.mark.parametrize("a, b, verdict", [
    (BOUNDED, SLOWER, "a_faster"), (SLOWER, BOUNDED, "b_faster"),
    (BOUNDED, "nop", None), ("nop", BOUNDED, None), (BOUNDED, BOUNDED, None)])
def test_a_bound_decides_a_comparison_only_from_below(daemon, a, b, verdict):
    result = compare(daemon, a, b)["result"]
    assert result["verdict"] == verdict and result["per"] == "pass"
    assert verdict or result["no_verdict"]["code"] == "upper_bound"


def test_a_ratio_with_a_bound_is_a_bound(daemon, uop):
    job = compare(daemon, BOUNDED, SLOWER, elements=2)
    shown = uop("show", job["id"]).stdout
    assert "B/A  at least" in shown and "B is slower: it takes at least" in shown
    assert re.search(r"at most [\d.]+ cycles per element", shown)
    assert "B/A at least" in uop("jobs", "--limit", "1").stdout
    shown = uop("show", compare(daemon, "nop", BOUNDED)["id"]).stdout
    assert "B/A  at most" in shown and "No verdict: B's figure is only an upper bound" in shown
    compare(daemon, BOUNDED, BOUNDED)
    assert "no verdict" in uop("jobs", "--limit", "1").stdout


def test_a_batchs_csv_keeps_the_bound(uop):
    lines = json.dumps({"instruction": BOUNDED}) + '\n{"asm": "nop"}\n'
    written = uop("batch", "--format", "csv", *QUICK, stdin=lines.encode()).stdout
    assert [row["upper_bound"] for row in csv.DictReader(io.StringIO(written))] == ["yes", ""]


def test_a_prediction_keeps_the_bound(predictor, uop):
    shown = uop("predict", "--cpu", "skylake", "--instruction", BOUNDED, host=predictor).stdout
    assert re.search(r"^at most [\d.]+ cycles of latency", shown, re.M)
    shown = uop("predict", "--cpu", "skylake", "--instruction", EXACT, host=predictor).stdout
    assert "3.00 cycles of latency" in shown and "at most 3" not in shown
