"""Predictions through the API, by the real llvm-mca."""
import re

import pytest

from batching import endings
from predicting import (ask, ask_all, cycles_of, llvm_mca, needs_llvm, opcodes_of, predict,
                        predict_all)
from support import code_of, warnings_of, x86_only

pytestmark = x86_only

LOAD, STORE = "mov rax, [rsi]", "mov [rdi], rax"
KERNEL = "imul rax, [rsi]; mov rbx, rax; add rax, rbx; mov [rdi], rcx; mulps xmm0, xmm1"


def figures_after(label, text):
    line = re.search(rf"(?m)^{re.escape(label)}(.*)", text)[1]
    return [float(word) for word in re.findall(r"(?<![\w.])\d+(?:\.\d+)?", line)]


def paragraph_after(label, text):
    return text.split(label, 1)[1].split("\n", 1)[1].split("\n\n")[0].splitlines()


@pytest.fixture(scope="module")
def kernel(predictor):
    """A prediction, and what llvm-mca prints for the same code. Jaguar's model has every view."""
    result = predict(predictor, asm=KERNEL, cpu="btver2")
    text = "\n".join(entry["llvm_text"] for entry in result["listing"])
    return result, llvm_mca(predictor.llvm, text, "-mcpu=btver2", "-all-views",
                            "-bottleneck-analysis", "-timeline-max-iterations=3").stdout


def test_the_totals_are_those_that_llvm_mca_prints(predictor, kernel):
    result, text = kernel
    assert result["model"]["llvm_version"].startswith(f"{predictor.llvm}.")
    labels = {
        "summary": {"passes": "Iterations:", "instructions": "Instructions:",
                    "cycles": "Total Cycles:", "uops": "Total uOps:",
                    "dispatch_width": "Dispatch Width:", "uops_per_cycle": "uOps Per Cycle:",
                    "instructions_per_cycle": "IPC:", "block_throughput": "Block RThroughput:"},
        "stalls": {"registers": "RAT ", "reorder_buffer": "RCU ", "scheduler": "SCHEDQ",
                   "load_queue": "LQ ", "store_queue": "SQ ", "group": "GROUP", "other": "USH"},
        "retire": {"size": "Total ROB", "most": "Max Used ROB", "average": "Average Used ROB"},
        "registers": {"created": "Total number of mappings", "most": "Max number of mappings"}}
    for view, names in labels.items():
        for name, label in names.items():
            assert result[view][name] == figures_after(label, text)[0], (view, name)
    assert any(result["stalls"].values())


def test_the_tables_are_those_that_llvm_mca_prints(kernel):
    result, text = kernel
    costs = [row.split()[:3] for row in paragraph_after("[6]    Instructions:", text)]
    assert [[entry["uops"], entry["latency"], entry["throughput"]]
            for entry in result["listing"]] == [[float(word) for word in row] for row in costs]
    assert [(entry["may_load"], entry["may_store"]) for entry in result["listing"]] == [
        (True, False), (False, False), (False, False), (False, True), (False, False)]
    units = [row.split()[-1] for row in paragraph_after("\nResources:", text)]
    rows = [paragraph_after("pressure per iteration:", text)[-1],
            *paragraph_after("pressure by instruction:", text)[1:]]
    for holder, row in zip([result, *result["listing"]], rows, strict=True):
        assert {unit: busy for unit, busy in holder["pressure"].items() if busy} == {
            unit: float(word) for unit, word in zip(units, row.split()) if word != "-"}
    assert len(result["schedulers"]) == 3
    for queue in result["schedulers"]:
        assert [queue["average"], queue["most"], queue["size"]] == figures_after(
            queue["name"] + " ", text)
    for counts, label in [(result["dispatch"], "[# dispatched]"), (result["issue"], "[# issued]"),
                          (result["retire"]["histogram"], "[# retired]")]:
        assert [(f"{count},", str(cycles)) for count, cycles in enumerate(counts) if cycles] == [
            tuple(row.split()[:2]) for row in paragraph_after(label, text)]
    files = result["registers"]["files"]
    assert [file["name"] for file in files] == ["JFpuPRF", "JIntegerPRF"]
    for file in files:
        assert [file["size"], file["created"], file["most"]] == [
            int(row.split()[-1]) for row in paragraph_after(f"-- {file['name']}", text)[:3]]


def test_the_timeline_and_bottleneck_are_those_that_llvm_mca_prints(kernel):
    result, text = kernel
    rows = re.findall(r"(?m)^\[(\d),(\d)\] {5}(.*?R)", text)
    assert len(rows) == 15 and result["timeline"] == [
        {"pass": int(trip), "instruction": int(place), "dispatched": row.index("D"),
         "issued": row.lower().index("e"), "executed": row.index("E"), "retired": row.index("R"),
         "delivered": None}
        for trip, place, row in rows]
    waits = re.findall(r"(?m)^\d\. +3 +(\S+) +(\S+) +(\S+)", text)
    assert [list(entry["waits"].values()) for entry in result["listing"]] == [
        [float(word) for word in row] for row in waits]
    bottleneck = result["bottleneck"]
    for name, label in {"backend": "Cycles with backend", "resources": "  Resource Pressure",
                        "dependencies": "  Data Dep", "registers": "  - Register Dep",
                        "memory": "  - Memory Dep"}.items():
        assert bottleneck["percent"][name] == figures_after(label, text)[0]
    steps = re.findall(r"(?m)^ \+----[<>] (\d)\.(?:.*(?:dependency|interference): +%?(\w+))?", text)
    assert steps and steps == [(str(step["instruction"]), step["name"] or "")
                               for step in bottleneck["chain"]]


LIMITS = [
    ({"asm": "imul rax, rax"}, 3, "dependency", ["rax"], "chain through rax (imul)"),
    ({"asm": "imul rax, rbx; imul rbx, rax"}, 6, "dependency", {"rax", "rbx"}, "(imul)"),
    ({"asm": "mov rax, [rax]"}, 5, "dependency", ["rax"], "chain through rax (mov)"),
    ({"asm": "mulps xmm0, xmm1; add rax, rbx; nop"}, 4, "dependency", ["xmm0"], "(mulps)"),
    ({"asm": "add [rsi], rax", "aliasing": True}, 7, "dependency", ["memory"], "through memory"),
    ({"asm": "add [rsi], rax"}, 1, "port", ["SKLPort4"], "SKLPort4 is busy 100%"),
    ({"asm": "imul rax, rcx, 3; imul rbx, rcx, 3"}, 2, "port", ["SKLPort1"], "a port: SKLPort1"),
    ({"asm": LOAD}, 0.5, "port", ["SKLPort2", "SKLPort3"], "SKLPort2 and SKLPort3 are busy"),
    ({"asm": "nop;" * 12}, 2, "front_end", [], "at most 6 uops per cycle, and an iteration has 12"),
    ({"asm": "nop", "pipeline": {"width": 2}}, 0.5, "front_end", [], "at most 2 uops"),
    ({"asm": LOAD, "pipeline": {"load_queue": 2}}, 3.5, "queue", ["load_queue"], "load queue is"),
    ({"asm": STORE, "pipeline": {"store_queue": 1}}, 3, "queue", ["store_queue"], "store queue is"),
    # 100 cycles in flight, and 224 entries.
    ({"asm": "fsin"}, 0.44, "queue", ["reorder_buffer"], "the reorder buffer is full"),
    ({"asm": "add rax, rbx", "cpu": "bonnell"}, 1, "dependency", [], "in-order CPU"),
]


def test_the_likely_limit_is_named(predictor):
    found = predict_all(predictor, [case[0] for case in LIMITS])
    for result, (request, cycles, kind, names, words) in zip(found, LIMITS):
        limit = result["limit"]
        assert cycles_of(result) == pytest.approx(cycles, abs=0.02), request
        assert (limit["kind"], set(limit["names"])) == (kind, set(names)), request
        assert limit["sentence"].startswith("The likely limit is") and words in limit["sentence"]


def test_queue_sizes_come_from_the_request_the_mapping_the_model_or_nowhere(predictor):
    mapped, asked, own, overruled, unbounded = predict_all(predictor, [
        {}, {"pipeline": {"load_queue": 2}}, {"cpu": "bdver2"},
        {"cpu": "bdver2", "pipeline": {"store_queue": 3}}, {"cpu": "btver2"}],
        asm=f"{LOAD}; mov [rdi], rbx")

    def sizes(result):
        return [(result["pipeline"][name]["size"], result["pipeline"][name]["source"])
                for name in ("load_queue", "store_queue")]

    assert sizes(mapped) == [(72, "mapping"), (56, "mapping")]
    assert sizes(asked) == [(2, "request"), (56, "mapping")]
    assert sizes(own) == [(40, "model"), (24, "model")]
    assert sizes(overruled) == [(40, "model"), (3, "request")]
    assert sizes(unbounded) == [(None, "unbounded")] * 2
    assert mapped["stalls"]["load_queue"] == 0 < asked["stalls"]["load_queue"]
    assert mapped["pipeline"]["width"] == {"size": 6, "source": "model"}
    # Skylake's model has no queues of its own, so nothing counts their entries.
    assert [mapped["pipeline"]["load_queue"][key] for key in ("average", "most")] == [None, None]
    assert overruled["pipeline"]["store_queue"]["most"] == 3
    assert "PdStore" not in [scheduler["name"] for scheduler in overruled["schedulers"]]


@needs_llvm
def test_the_mappings_queue_size_reaches_the_simulation(start_with):
    daemon = start_with("version: 1\ncpus:\n  cramped: {match: {}, llvm_model: skylake, "
                        "pipeline: {load_queue: 2}}")
    result = predict(daemon, asm=LOAD, cpu=None)
    assert (result["model"]["cpu"], cycles_of(result)) == ("cramped", 3.5)


def test_what_an_in_order_model_lacks_is_null(predictor):
    result = predict(predictor, asm="imul rax, rax", cpu="bonnell", timeline=0)
    assert (result["retire"], result["timeline"], result["listing"][0]["waits"]) == (None,) * 3


def test_it_takes_what_a_measurement_takes(predictor):
    marked = "# LLVM-MCA-BEGIN a\nnop\n# LLVM-MCA-END\n# LLVM-MCA-BEGIN b\n{}\n# LLVM-MCA-END\n"
    *squares, loop = predict_all(predictor, [
        {"hex": "48 0f af c0"}, {"asm": "imulq %rax, %rax"}, {"asm": ".byte 0x48, 15, 0xaf, 0xc0"},
        {"asm": "\ufeff\r\nimul rax, rax\r\n\r\n"},
        {"asm": marked.format("imul rax, rax"), "region": "b"},
        {"asm": "imul rax, rax", "registers": {"rax": 3}, "setup": "nop", "unroll": 7},
        {"asm": "1: imul rax, rax; dec rcx; jnz 1b"}])
    for result in squares:
        assert (code_of(result), opcodes_of(result)) == ("480fafc0", ["IMUL64rr"])
        assert (cycles_of(result), result["uops"]["value"], result["warnings"]) == (3, 1, [])
        assert result["resources"]["SKLPort1"]["value"] == 1
    assert (loop["loop_body"], cycles_of(loop), loop["warnings"]) == (True, 3, [])


def test_a_form_has_its_latencies_and_throughput(predictor):
    latency, throughput = predict_all(predictor, [{}, {"mode": "inverse_throughput"}],
                                      instruction="imul r64, r64")
    assert {(pair["from"], pair["to"]): cycles_of(pair) for pair in latency["latencies"]} == {
        (source, target): 3 for source in ("op1", "op2") for target in ("op1", "flags")}
    assert (cycles_of(throughput), throughput["uops"]["value"]) == (1, 1)
    assert throughput["limit"]["names"] == ["SKLPort1"]


def test_a_form_need_not_be_one_that_the_host_has(predictor):
    [result] = predict_all(predictor, [{"cpu": "bdver2"}], instruction="vprotd xmm, xmm, xmm")
    assert result["listing"][0]["opcode"] == "VPROTDrr" and cycles_of(result) >= 2


def test_what_the_model_leaves_out_is_said(predictor):
    cases = {"lock add [rsi], rax": {"prefix_ignored"}, "fsin": {"latency_unknown"},
             "rep movsb": {"prefix_ignored", "latency_unknown"},
             "call 1f; 1: pop rax": {"call_not_followed"},
             "mov ecx, 9; 1: dec ecx; jnz 1b; nop": {"branch_not_followed"}}
    found = predict_all(predictor, [{"asm": text} for text in cases])
    assert [set(warnings_of(result)) for result in found] == list(cases.values())


def test_a_bad_item_fails_alone_with_its_line(predictor):
    good, wide = {"asm": "imul rax, rcx, 3"}, {"asm": "nop\nvaddps zmm0, zmm1, zmm2"}
    jobs = ask_all(predictor, [good, wide, good, {"asm": "bogus"}, {"hex": "9006"}, wide, good])
    unsupported = "unsupported_instruction"
    assert endings(jobs) == ["done", unsupported, "done", "assembly_error", unsupported,
                             unsupported, "done"]
    assert jobs[1]["error"]["line"] == 2 and "vaddps zmm0" in jobs[1]["error"]["detail"]
    assert [cycles_of(job["result"]) for job in jobs if "result" in job] == [1, 1, 1]


def test_long_code_has_fewer_passes_and_a_timeline_that_ends(predictor):
    result = predict(predictor, asm=".rept 400; imul rax, rax; .endr")
    assert (cycles_of(result), result["limit"]["kind"]) == (1200, "dependency")
    assert result["summary"]["passes"] < 100
    assert 300 < len(result["timeline"]) < 400 and result["timeline"][-1]["issued"] <= 1000


def test_aarch64_is_predicted_from_text_hex_and_regions(predictor):
    multiply = "mul x0, x0, x0"
    overlapping = (f"// LLVM-MCA-BEGIN a\nnop\n// LLVM-MCA-BEGIN b\n// LLVM-MCA-END a\n{multiply}\n"
                   "// LLVM-MCA-END b\nnop")
    *squares, compiled = predict_all(predictor, [
        {"asm": multiply}, {"hex": "007c009b"}, {"asm": ".inst 0x9b007c00"},
        {"asm": f"\ufeff{multiply}\r\n\r\n"}, {"asm": overlapping, "region": "b"},
        {"asm": f".section .rodata\n.word 7\n.text\n{multiply}"},
        {"asm": "1: adrp x0, far; ldr x1, [x0, :lo12:far]; ldr w2, =0x12345678; b.ne 1b"}],
        cpu="cortex-a57")
    for result in squares:
        assert (opcodes_of(result), cycles_of(result)) == (["MADDXrrr"], 5)
        assert (result["limit"]["kind"], set(warnings_of(result))) == ("dependency",
                                                                       {"foreign_code"})
        assert result["model"]["triple"].startswith("aarch64")
    assert opcodes_of(compiled) == ["ADRP", "LDRXui", "LDRWl", "Bcc"]


def test_bad_aarch64_code_is_refused_with_its_cause(predictor):
    two = "// LLVM-MCA-BEGIN\nnop\n// LLVM-MCA-END\n" * 2
    jobs = ask_all(predictor, [{"asm": "nop\nimul rax, rax"}, {"hex": "007c00"}, {"asm": "// no"},
                               {"asm": two}, {"asm": ".rept 16385\nnop\n.endr"}], cpu="cortex-a57")
    assert endings(jobs) == ["assembly_error", "invalid_code", "assembly_error", "choose_region",
                             "assembly_error"]
    assert jobs[0]["error"]["line"] == 2 and "cortex-a57 runs aarch64" in jobs[0]["error"]["detail"]
    assert "too large" in jobs[4]["error"]["detail"]


def test_text_cannot_speak_to_llvm_mca(predictor):
    """llvm-mc repeats these directives, in lines like its own. A macro spells the markers."""
    forgeries = [r"nop // LLVM-\()MCA-END", r"// LLVM-\()MCA-BEGIN 1", ".rept 3", ".macro swallow"]
    lines = "".join(f'{directive} "{text} // <MCInst #1 HINT>"\n'
                    for text in forgeries for directive in (".print", ".ident"))
    requests = [{"asm": f".macro say x\n{lines}.endm\nsay\nadd x0, x1, x2", "cpu": "cortex-a57"},
                {"asm": '.ident ".rept 3"\n".macro swallow": add rax, rbx # .rept 3'},
                {"asm": "add rax, rbx # LLVM-MCA-LATENCY 50"}]
    for result in predict_all(predictor, requests):
        assert [entry["llvm_text"][:3] for entry in result["listing"]] == ["add"]
        assert result["summary"]["instructions"] == 100 and cycles_of(result) <= 1


@pytest.mark.parametrize("request_, code, words", [
    ({"cpu": "skylak"}, "unknown_cpu", "the nearest is skylake"),
    ({"cpu": "skylake -o /tmp/x"}, "unknown_cpu", "uop mapping list"),
    ({"cpu": "gracemont"}, "no_model", "has no llvm_model"),
    ({"pipeline": {"load_queue": 0}}, "invalid_field", "from 1 to 65535"),
    ({"pipeline": {"width": 65}}, "invalid_field", "from 1 to 64"),
    ({"pipeline": {"reorder_buffer": 9}}, "invalid_field", "load_queue, store_queue and width"),
    ({"timeline": 11}, "invalid_field", "10"),
    ({"cpu": "cortex-a57", "asm": None, "instruction": "nop"}, "invalid_field", "asm or hex"),
])
def test_a_bad_question_is_refused(predictor, request_, code, words):
    reply = predictor.call("POST", "/v1/predictions", {"asm": "nop", "cpu": "skylake", **request_})
    assert 400 <= reply.status < 500
    assert reply.json["code"] == code and words in reply.json["detail"]


def test_code_past_the_limit_is_refused(predictor):
    assert "too large" in ask(predictor, asm=".skip 65537, 0x90")["error"]["detail"]


def test_code_that_the_model_gives_no_uop_has_no_limit(daemon):
    job = daemon.call("POST", "/v1/predictions", {"asm": "nop", "cpu": "sapphirerapids"}).json
    if "result" not in job or job["result"]["uops"]["value"]:
        pytest.skip("this LLVM gives a NOP a uop, or is missing")
    assert str(job["result"]["cycles"]["value"]) == "0.0"
    assert job["result"]["limit"]["kind"] == "unclear"
