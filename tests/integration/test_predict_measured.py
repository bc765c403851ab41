"""A measurement beside its prediction. The rule's edges are in unit/test_difference.c."""
import re

import pytest

from predicting import cycles_of, needs_llvm
from support import QUICK, code_of, skip_unless_perf_works, x86_only

pytestmark = [x86_only, needs_llvm]

# Nothing faults while a snippet is counted, so every port measures 0 on any host.
IDLE_PORTS = """\
version: 1
counter_sets:
  idle:
    resources:
      SKLPort0: perf::page-faults
      Multiplier: perf::page-faults
      Loads: perf::page-faults
      Unmodelled: perf::page-faults
cpus:
  anything:
    match: {}
    counters: idle
    llvm_model: skylake
    model_units: {Multiplier: SKLPort1, Loads: [SKLPort2, SKLPort3]}
"""


def differences_of(result):
    return {difference["figure"]: difference for difference in result["differences"]}


def test_only_the_port_that_differs_is_flagged(start_with, uop):
    daemon = start_with(IDLE_PORTS)
    skip_unless_perf_works(daemon)
    result = daemon.result(asm="mov rax, [rsi]", mode="uops", predict=True, **QUICK)
    assert {name: (each["measured"], each["predicted"], each["flagged"])
            for name, each in differences_of(result).items() if name not in ("cycles", "uops")} == {
        "SKLPort0": (0, 0, False), "Multiplier": (0, 0, False), "Loads": (0, 1, True)}
    drawn = uop("measure", "--predict", "--mode", "uops", "--budget-ms", "60", "imul rax, rax",
                host=daemon).stdout
    rows = re.findall(r"(?m)^  (SKLPort0|Multiplier|Loads) +0.00 +(\d.00)(  <- differs)?$", drawn)
    assert rows == [("SKLPort0", "0.00", ""), ("Multiplier", "1.00", "  <- differs"),
                    ("Loads", "0.00", "")]


@pytest.mark.parametrize("request_, predicted", [
    ({"asm": "imul rax, rax", "cpu": "skylake"}, 3),
    ({"asm": "imul rax, rax", "cpu": "bonnell"}, 12),
    ({"asm": "xor edx, edx; mov eax, 100; div ecx", "registers": {"ecx": 3}, "cpu": "btver2"}, 25),
], ids=["right", "another CPU's", "wrong"])
def test_both_figures_are_given_and_judged(daemon, request_, predicted):
    result = daemon.result(predict=True, **request_, **QUICK)
    measured, cycles = result["cycles"], differences_of(result)["cycles"]
    assert code_of(result["prediction"]) == code_of(result)
    assert (cycles["measured"], cycles["predicted"]) == (measured["value"], predicted)
    tolerance = 0.1 * measured["value"]
    assert cycles["flagged"] == (
        not measured["low"] - tolerance <= predicted <= measured["high"] + tolerance)
    explanation = result["explanation"]
    assert "likely limit is" in explanation["sentence"]
    if result["quality"] != "trusted":
        assert explanation["explained"] is None and "noisy" in explanation["sentence"]
    else:
        assert explanation["explained"] == (predicted == 3) == (not cycles["flagged"])
        assert ("does not explain" in explanation["sentence"]) == cycles["flagged"]


def test_a_forms_latencies_are_set_side_by_side(daemon):
    result = daemon.result(instruction="imul r64, r64", predict=True, cpu="btver2", **QUICK)
    assert cycles_of(result["prediction"]) == 6
    for pair in result["latencies"]:
        difference = differences_of(result)[f"latency {pair['from']} -> {pair['to']}"]
        assert (difference["measured"], difference["predicted"]) == (cycles_of(pair), 6)


def test_a_measurement_outlives_its_prediction(start_with, uop):
    daemon = start_with("version: 1\ncpus: {future: {match: {}, llvm_model: unheard-of}}")
    result = daemon.result(asm="imul rax, rax", predict=True, **QUICK)
    assert cycles_of(result) > 0 and result["prediction_error"]["code"] == "no_model"
    assert [result[key] for key in ("prediction", "differences", "explanation")] == [None] * 3
    done = uop("measure", "--predict", "--budget-ms", "1", "imul rax, rax", host=daemon)
    assert done.returncode == 0 and re.search("no prediction: LLVM .* has no model", done.stdout)


def test_a_measurement_that_fails_is_not_predicted(daemon):
    assert daemon.error(asm="ud2", predict=True, cpu="skylake")["code"] == "fault"


def test_a_question_without_predict_is_refused(daemon):
    reply = daemon.call("POST", "/v1/measurements", {"asm": "nop", "cpu": "skylake"})
    assert reply.json["code"] == "invalid_field" and "add `predict`" in reply.json["detail"]


def predicted(daemon, text, **fields):
    return daemon.result(asm=text, predict=True, cpu="skylake", **fields, **QUICK)


def mnemonics_of(prediction):
    return " ".join(entry["text"].split()[0] for entry in prediction["listing"])


def with_an_if(fill):
    return {"text": "f: nop; 1: test byte ptr [rdi], 1; jz 2f; imul rax, rax; 2: inc rdi; dec rsi; "
                    "jnz 1b; ret",
            "registers": {"rdi": 0x20000},
            "memory": [{"address": 0x20000, "size": 1 << 16, "fill": {"u8": fill}}]}


@pytest.mark.parametrize("fill, path", [
    (0, "test jz inc dec jnz"), (1, "test jz imul inc dec jnz")])
def test_a_loop_is_predicted_for_the_path_that_it_took(daemon, fill, path):
    prediction = predicted(daemon, **with_an_if(fill))["prediction"]
    assert (mnemonics_of(prediction), prediction["warnings"]) == (path, [])
    assert (cycles_of(prediction) == 3) == ("imul" in path)


def test_a_path_that_varies_is_not_predicted(daemon):
    result = predicted(daemon, **with_an_if("random"))
    assert result["prediction"] is None and result["prediction_error"]["code"] == "no_single_path"
    assert "imul" in result["prediction_error"]["detail"]


def test_a_helper_is_predicted_where_it_is_called(daemon):
    prediction = predicted(daemon, "g: imul rax, rax; ret; "
                           "f: nop; 1: call g; not rax; call g; dec rsi; jnz 1b; ret")["prediction"]
    assert (mnemonics_of(prediction), cycles_of(prediction)) == ("imul ret not imul ret dec jnz", 7)
    assert [warning["code"] for warning in prediction["warnings"]] == ["calls_left_out"]


def test_an_inner_loop_is_predicted_with_all_its_trips(daemon):
    text = "mov ecx, {}; 1: imul rax, rax; dec ecx; jnz 1b; nop"
    assert cycles_of(predicted(daemon, text.format(5))["prediction"]) == 15
    assert predicted(daemon, text.format(5000))["prediction_error"]["code"] == "model_limit"


@pytest.mark.parametrize("domain, asm, is_bound, flagged", [
    ("fused", "add rax, [rsi]", True, False),
    ("fused", "add rax, rbx", False, True),
    ("unfused", "add rax, [rsi]", False, True),
    ("null", "add rax, [rsi]", False, True),
])
def test_a_fused_count_below_the_models_is_not_flagged(start_with, domain, asm, is_bound, flagged):
    daemon = start_with(IDLE_PORTS.replace(
        "  idle:\n", f"  idle:\n    uops: perf::page-faults\n    uops_domain: {domain}\n"))
    skip_unless_perf_works(daemon)
    result = daemon.result(asm=asm, mode="uops", predict=True, **QUICK)
    uops = differences_of(result)["uops"]
    assert result["prediction"]["uops_upper_bound"] == uops["predicted_upper_bound"] == is_bound
    assert (uops["measured"], uops["flagged"]) == (0, flagged)
