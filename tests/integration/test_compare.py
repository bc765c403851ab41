"""Comparisons. The statistics are unit tests; here the differences are too large to miss."""
import json

import pytest

from support import code_of, x86_only

pytestmark = x86_only

FAST = "add rax, rbx"
SLOW = "imul rax, rax;" * 10


def compare(daemon, **body):
    return daemon.call("POST", "/v1/comparisons", body)


def result_of(daemon, a, b):
    job = compare(daemon, a={"budget_ms": 100, **a}, b={"budget_ms": 100, **b}).json
    assert job["state"] == "done", job
    return job["result"]


def counted(body):
    """A loop that has no stride."""
    return f"again: {body}\n dec ecx; jnz again"


def test_the_ratio_is_b_over_a(daemon):
    job = compare(daemon, a={"asm": FAST}, b={"hex": "480fafc0" * 10}).json
    result = job["result"]
    assert job["state"] == "done" and result["verdict"] == "a_faster"
    assert 1 < result["ratio"]["low"] <= result["ratio"]["value"] <= result["ratio"]["high"]
    assert result["quality"] == "noisy" or result["ratio"]["value"] == pytest.approx(30, rel=0.1)
    assert code_of(result["a"]) == "4801d8" and result["a"]["host"] == result["b"]["host"]
    assert daemon.get(f"/v1/jobs/{job['id']}") == job


def test_snippets_are_compared_by_the_pass_unless_both_give_elements(daemon):
    plain = result_of(daemon, {"asm": FAST}, {"asm": SLOW})
    assert (plain["per"], plain["no_verdict"]) == ("pass", None)
    assert plain["a"]["cycles_per_element"] is None
    result = result_of(daemon, {"asm": FAST, "elements": 0.5}, {"asm": SLOW, "elements": 1500})
    assert (result["per"], result["verdict"]) == ("element", "b_faster")
    assert result["ratio"]["low"] <= result["ratio"]["value"] <= result["ratio"]["high"] < 1
    assert result["quality"] == "noisy" or result["ratio"]["value"] == pytest.approx(0.01, rel=0.1)
    for side, elements in ("a", 0.5), ("b", 1500):
        for end in "value", "low", "high":
            assert result[side]["cycles_per_element"][end] == pytest.approx(
                result[side]["cycles"][end] / elements, abs=1e-5)


@pytest.mark.parametrize("a, b", [
    ({"asm": FAST, "elements": 4}, {"asm": SLOW}),
    ({"asm": counted(FAST)}, {"asm": SLOW}),
    ({"asm": counted(FAST)}, {"asm": counted(SLOW)}),
])
def test_work_that_may_differ_gets_no_verdict(daemon, a, b):
    result = result_of(daemon, a, b)
    assert (result["per"], result["verdict"]) == (None, None)
    assert result["no_verdict"]["code"] == "unknown_work"
    assert "`elements`" in result["no_verdict"]["detail"]


def test_a_loop_does_the_same_work_as_itself(daemon):
    result = result_of(daemon, {"asm": counted(SLOW)}, {"asm": counted(SLOW)})
    assert (result["per"], result["no_verdict"]) == ("pass", None) and result["verdict"]


@pytest.mark.parametrize("more", [{}, {"elements": 1}])
def test_a_latency_is_not_compared_with_a_throughput(daemon, more):
    form = {"instruction": "imul r64, r64", **more}
    result = result_of(daemon, form, {**form, "mode": "inverse_throughput"})
    assert (result["verdict"], result["no_verdict"]["code"]) == (None, "different_measures")
    assert result_of(daemon, form, {**form, "mode": "latency"})["verdict"]


@pytest.mark.parametrize("elements", [0, -1, "8", True, 1e300])
def test_elements_are_a_positive_number(daemon, elements):
    reply = daemon.call("POST", "/v1/measurements", {"asm": "nop", "elements": elements})
    assert reply.status == 400 and "`elements` must be a positive number" in reply.json["detail"]


def test_each_side_has_its_own_state(daemon):
    def side(value):
        return {"asm": f"cmp dword ptr [0x20000], {value}; je 1f; ud2; 1:", "budget_ms": 5,
                "memory": [{"address": "0x20000", "size": 8, "fill": value}]}

    assert compare(daemon, a=side(1), b=side(2)).json["state"] == "done"


@pytest.mark.parametrize("side", ["a", "b"])
@pytest.mark.parametrize("text, code", [("frob", "assembly_error"), ("ud2", "fault")])
def test_a_failure_names_its_side(daemon, side, text, code):
    job = compare(daemon, **{"a": {"asm": FAST}, "b": {"asm": FAST}, side: {"asm": text}}).json
    assert (job["state"], job["error"]["side"], job["error"]["code"]) == ("failed", side, code)


@pytest.mark.parametrize("body, words", [
    ({"a": {"asm": "nop"}}, "b"),
    ({"a": {"asm": "nop"}, "b": {"asm": "nop"}, "c": 1}, "c"),
    ({"a": {"asm": "nop"}, "b": {"ams": "nop"}}, 'b: unknown field "ams"'),
    ({"a": {"asm": "nop", "core": 0}, "b": {"asm": "nop", "core": 1}}, "one core"),
    ({"a": {"asm": "nop"}, "b": {"asm": "nop", "events": ["frob"]}}, "frob"),
])
def test_a_bad_comparison_is_refused(daemon, body, words):
    reply = compare(daemon, **body)
    assert reply.status == 400 and words in reply.json["detail"]


def test_the_client_gives_a_plain_verdict(uop, tmp_path):
    old, new = tmp_path / "old.s", tmp_path / "new.s"
    old.write_text(SLOW)
    new.write_text(FAST)
    for arguments in (SLOW, FAST), (old, new), ("-f", old, "-f", new):
        done = uop("compare", *arguments, "--budget-ms", "100")
        assert done.returncode == 0 and "B is faster" in done.stdout
    assert json.loads(uop("compare", "--json", old, new).stdout)["result"]["verdict"] == "b_faster"


def test_the_gate(uop):
    quick = ("--budget-ms", "100")
    done = uop("compare", FAST, SLOW, "--fail-if-slower", "5%", *quick)
    assert done.returncode == 4 and "more than 5%" in done.stderr
    assert uop("compare", FAST, SLOW, "--fail-if-slower", "100000", *quick).returncode == 0
    assert uop("compare", SLOW, FAST, "--fail-if-slower", "0", *quick).returncode == 0
    done = uop("compare", FAST, "nop\nfrob", "--fail-if-slower", "5")
    assert done.returncode == 1 and "B, line 2" in done.stderr


def test_the_gate_fails_without_a_verdict_and_asks_for_elements(uop):
    loops = "compare", counted(SLOW), counted(FAST), "--budget-ms", "100"
    done = uop(*loops)
    assert done.returncode == 0 and "No verdict" in done.stdout and "B/A" not in done.stdout
    for more in [], ["--json"]:
        done = uop(*loops, "--fail-if-slower", "2", *more)
        assert done.returncode == 4 and "give --elements" in done.stderr
    assert uop(*loops, "--fail-if-slower", "2", "--elements", "1").returncode == 0
    done = uop(*loops, "--fail-if-slower", "2", "--elements", "2000", "--elements", "0.5")
    assert done.returncode == 4 and "more time per element" in done.stdout


@pytest.mark.parametrize("arguments", [["nop"], ["nop"] * 3, ["nop", "-f", "x"], ["nop", "gone.s"],
                                       ["nop", "nop", "--fail-if-slower", "much"],
                                       ["nop", "nop", "--elements", "0"],
                                       ["nop", "nop", "--elements", "8x"],
                                       ["nop", "nop", *["--elements", "1"] * 3],
                                       ["nop", "nop", "--loop", "all"]])
def test_a_usage_mistake_is_status_2(uop, arguments):
    assert uop("compare", *arguments).returncode == 2
