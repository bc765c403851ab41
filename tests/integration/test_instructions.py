"""Instruction forms, by name. Figures are checked only as far as a busy host allows."""
import json
import re
from urllib.parse import quote

import pytest

from batching import results, submit
from support import QUICK, code_of, needs_flag, reasons_of, warnings_of, x86_only

pytestmark = x86_only

MODES = ["latency", "inverse_throughput"]


def search(daemon, query):
    return daemon.get(f"/v1/instructions?q={quote(query)}")["instructions"]


def names(daemon, query):
    return [form["name"] for form in search(daemon, query)]


def refusal(daemon, **request):
    reply = daemon.call("POST", "/v1/measurements", request)
    assert reply.status == 400, reply
    return reply.json


def texts(result):
    return [row["text"] for row in result["listing"]]


def pairs(result):
    return {(each["from"], each["to"]): each for each in result["latencies"]}


def assert_right_or_noisy(result, cycles):
    if result["quality"] == "trusted":
        assert result["cycles"]["value"] == pytest.approx(cycles, rel=0.1)


def test_the_list_is_sorted_and_says_what_is_skipped(daemon):
    forms = daemon.get("/v1/instructions")["instructions"]
    listed = [form["name"] for form in forms]
    assert listed == sorted(set(listed)) and len(listed) > 1500
    skipped = {form["name"]: form["skipped"] for form in forms}
    assert skipped["imul r64, r64"] is None
    assert "privileged" in skipped["wrmsr"] and "flow of control" in skipped["jmp r64"]
    assert "pfadd mm, mm" not in skipped or " 3dnow " in open("/proc/cpuinfo").read()


def test_a_search_takes_a_mnemonic_a_form_an_extension_or_a_glob(daemon):
    assert names(daemon, " BSWAP ") == ["bswap r16", "bswap r32", "bswap r64"]
    assert names(daemon, "IMUL (R64, M64)") == ["imul r64, [m64]"]
    assert names(daemon, "mov r64,[m*]") == ["mov r64, [m64]"]
    assert names(daemon, "padd[bw] *") == []
    assert names(daemon, "paddu?b xmm*") == ["paddusb xmm, [m128]", "paddusb xmm, xmm"]
    assert "cmovnz r64, r64" in names(daemon, "cmovne")
    assert {form["extension"] for form in search(daemon, "sse2")} == {"SSE2"}
    assert {form["extension"] for form in search(daemon, "SSE4.1")} == {"SSE4"}
    assert names(daemon, "[" * 5000 + "\\") == []


@pytest.mark.parametrize("spelling, code, detail", [
    ("imul", "unknown_instruction", "name a form of imul: imul r64; imul r64, r64;"),
    ("imull r64, r64", "unknown_instruction", 'did you mean "imul"?'),
    ("imul r64, r46", "unknown_instruction", 'did you mean "imul r64, r64"?'),
    ("imul rax, rbx", "unknown_instruction", "imul r64, r64"),
    (" ", "unknown_instruction", "GET /v1/instructions"),
    ("\x1b[2J\u00e9" * 9, "unknown_instruction", "no instruction is named"),
    ("call r64", "unsupported_instruction", "is skipped: it changes the flow of control"),
    ("hlt", "unsupported_instruction", "privileged"),
])
def test_a_wrong_name_is_refused_with_a_way_forward(daemon, spelling, code, detail):
    problem = refusal(daemon, instruction=spelling)
    assert problem["code"] == code and detail in problem["detail"]
    assert "\x1b" not in problem["detail"]


def test_an_absent_extension_is_named(daemon):
    absent = "vexp2pd zmm, zmm" if names(daemon, "XOP") else "vprotd xmm, xmm, xmm"
    assert re.search("needs (XOP|AVX512ER)", refusal(daemon, instruction=absent)["detail"])


def test_a_form_takes_no_code_or_state_beside_it(daemon):
    assert "exactly one" in refusal(daemon, instruction="nop", asm="nop")["detail"]
    problem = refusal(daemon, instruction="div r64", registers={"rax": "0x1"})
    assert problem["detail"].startswith("`registers` does not go with `instruction`")


def test_latency_has_a_chain_for_each_pair(daemon):
    result = daemon.result(instruction="IMUL (R64, R64)", **QUICK)
    assert (result["instruction"], result["measures"]) == ("imul r64, r64", "latency")
    assert set(pairs(result)) == {(a, b) for a in ("op1", "op2") for b in ("op1", "flags")}
    assert [each["cycles"] for each in result["latencies"] if each["shown"]] == [result["cycles"]]
    assert all(text.startswith("imul ") for text in texts(result))
    chain = daemon.result(asm="imul rax, rax", **QUICK)
    if chain["quality"] == "trusted":
        assert_right_or_noisy(result, chain["cycles"]["value"])


@pytest.mark.parametrize("form", ["xor r64, r64", "sub r32, r32", "add r64, [m64]"])
def test_a_chain_is_no_zeroing_idiom_and_loads_do_not_stand_for_it(daemon, form):
    assert_right_or_noisy(daemon.result(instruction=form, mode="latency", **QUICK), 1)


def test_generated_code_is_the_same_each_time_and_needs_no_extension(daemon):
    runs = [daemon.result(instruction="cmp r64, r64", mode="latency", budget_ms=4)
            for _ in range(50)]
    assert {tuple(text.split()[0] for text in texts(result)) for result in runs} == {
        ("cmp", "cmovb")}
    assert len({code_of(result) for result in runs if result["quality"] == "trusted"}) <= 1


@needs_flag("bmi2")
def test_mulx_has_a_latency_for_each_half(daemon):
    result = daemon.result(instruction="mulx r64, r64, r64", mode="latency", **QUICK)
    assert set(pairs(result)) == {(a, b) for a in ("op3", "rdx") for b in ("op1", "op2")}


@needs_flag("avx2")
def test_a_gather_is_chained_through_its_index_and_marked_as_a_bound(daemon):
    result = daemon.result(instruction="vpgatherdd ymm, [vsib_ymm], ymm", **QUICK)
    assert pairs(result)["index", "op1"]["upper_bound"] and ("base", "op1") in pairs(result)


def test_a_store_has_latencies_and_no_cycles(daemon):
    result = daemon.result(instruction="mov [m64], r64", mode="latency", **QUICK)
    assert result["cycles"] is None and "memory" in reasons_of(result)["cycles"]
    assert pairs(result)["op2", "memory"]["upper_bound"]


def test_a_form_with_no_chain_is_done_with_the_reason(daemon):
    result = daemon.result(instruction="nop", mode="latency")
    assert (result["cycles"], result["latencies"], result["listing"]) == (None, [], [])
    assert "no input and output" in reasons_of(result)["cycles"]


def test_throughput_uses_independent_copies(daemon):
    result = daemon.result(instruction="imul r64, r64", mode="inverse_throughput", **QUICK)
    outputs = [text.split()[1] for text in texts(result)]
    assert len(set(outputs)) == len(outputs) == result["copies"] >= 10
    assert result["quality"] == "noisy" or result["cycles"]["value"] < 2.2


def test_an_implicit_dependency_is_broken(daemon):
    result = daemon.result(instruction="mul r64", mode="inverse_throughput", budget_ms=200)
    assert result["quality"] == "noisy" or "mov eax, 0x1" in texts(result)


def test_a_time_that_depends_on_values_is_marked(daemon):
    result = daemon.result(instruction="div r64", **QUICK)
    assert "value_dependent" in warnings_of(result)
    assert result["initial_state"]["registers"]["rdx"] == "0x0"


def test_mmx_inputs_are_given_values(daemon):
    result = daemon.result(instruction="pcmpeqd mm, mm", budget_ms=4)
    assert {"mm0", "mm1"} <= set(result["initial_state"]["registers"])


ONE_BLOCKER = """\
version: 1
counter_sets:
  software: {uops: perf::task-clock}
cpus:
  anything:
    match: {}
    counters: software
    ports: {prefix: M, blockers: [{ports: %s, form: "imul r64, r64, imm8"}]}
"""


def test_ports_are_inferred_from_the_mappings_blockers(daemon, start_with):
    rate = daemon.result(instruction="imul r64, r64, imm8", mode="inverse_throughput")
    if rate["quality"] == "noisy" or rate["cycles"]["value"] > 1.1:
        pytest.skip("the core is too busy, or too slow, to count its multipliers")
    ports = "ABCD"[:round(1 / rate["cycles"]["value"])]
    own = start_with(ONE_BLOCKER % ports)
    assert own.get("/v1/mappings/anything")["ports"]["blockers"][0]["ports"] == ports
    result = own.result(instruction="imul r32, r32", mode="uops")
    if result["quality"] == "noisy" or "blocker_unfit" in warnings_of(result):
        pytest.skip("the core became busy")
    assert result["ports"] == {"value": f"1*M{ports}", "sets": [{"uops": 1, "ports": list(ports)}],
                               "source": "inferred", "uncertain": False}


def test_without_blockers_ports_are_null_with_the_cause(start_with):
    result = start_with("version: 1\n").result(instruction="add r64, r64", mode="uops", **QUICK)
    assert result["ports"] is None and "blockers" in reasons_of(result)["ports"]
    assert result["cycles"]["value"] > 0


def test_two_forms_can_be_compared(daemon):
    a, b = ({"instruction": form, **QUICK} for form in ("add r64, r64", "imul r64, r64"))
    result = daemon.call("POST", "/v1/comparisons", {"a": a, "b": b}).json["result"]
    assert result["b"]["instruction"] == "imul r64, r64" and result["ratio"]["value"] > 1
    error = daemon.call("POST", "/v1/comparisons", {"a": a, "b": {"instruction": "nop"}}).json
    assert (error["error"]["code"], error["error"]["side"]) == ("no_latency", "b")


def test_a_wrong_item_of_a_batch_fails_alone(daemon):
    items = [{}, {"instruction": "imull"}, {"instruction": "neg r64", "repetition": "min"}]
    batch = submit(daemon, items, instruction="bswap r64", **QUICK)
    first, wrong, last = results(daemon, batch)
    assert first["result"]["instruction"] == "bswap r64" and last["state"] == "done"
    assert wrong["error"]["code"] == "unknown_instruction"


def test_a_form_of_each_mnemonic_with_special_needs_runs(daemon):
    plain = re.compile("^([vpk]|cmov|set|cvt|sha|aes|cpuid|rdseed)|[ps][sd]$")
    forms = {form["mnemonic"]: form["name"] for form in search(daemon, "*")
             if not form["skipped"] and not plain.search(form["mnemonic"])}
    items = [{"instruction": name, "mode": mode} for name in forms.values() for mode in MODES]
    jobs = results(daemon, submit(daemon, items, budget_ms=1))
    assert [json.dumps(job) for job in jobs if job["state"] != "done"] == []


def test_a_form_may_start_with_a_byte_order_mark(daemon):
    result = daemon.result(instruction="\ufeffIMUL r64,r64\r\n", budget_ms=5)
    assert result["instruction"] == "imul r64, r64"
