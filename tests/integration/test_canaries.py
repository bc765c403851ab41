"""Which canaries a snippet waits for. A rate that no core reaches stands for a busy sibling."""
import json

import pytest

from support import needs_flag, warnings_of, x86_only

pytestmark = x86_only

WIDE = "add rax, rbx; add rcx, rbx; add rdx, rbx; add rsi, rbx"
INNER_LOOP = f"mov edi, 50; 1: {WIDE}; dec edi; jnz 1b"
WORK = {"loads_per_cycle": "loads", "stores_per_cycle": "stores",
        "integer_ops_per_cycle": "integer operations", "vector_ops_per_cycle": "vector operations",
        "mixed_ops_per_cycle": "power-hungry code"}


def measure_with_slowed(start_with, key, text, budget_ms=100):
    daemon = start_with(f"version: 1\ncpus: {{any: {{match: {{}}, calibration: {{{key}: 64}}}}}}")
    assert daemon.get("/v1/mappings/any")["calibration"][key] == 64
    return daemon.result(asm=text, budget_ms=budget_ms)


@pytest.mark.parametrize("key, text", [
    ("loads_per_cycle", "mov rax, [rbx]"), ("stores_per_cycle", "mov [rbx], rax"),
    ("stores_per_cycle", "push rax; pop rax"), ("integer_ops_per_cycle", WIDE),
    ("vector_ops_per_cycle", "paddd xmm0, xmm1"),
    ("integer_ops_per_cycle", INNER_LOOP),
    pytest.param("mixed_ops_per_cycle", WIDE, marks=needs_flag("avx")),
    pytest.param("mixed_ops_per_cycle", INNER_LOOP, marks=needs_flag("avx"))])
def test_a_slowed_unit_makes_its_users_noisy(start_with, key, text):
    result = measure_with_slowed(start_with, key, text)
    warnings = warnings_of(result)
    assert result["quality"] == "noisy"
    assert "too_few_samples" in warnings or f"and {WORK[key]} ran at" in warnings["core_disturbed"]


@pytest.mark.parametrize("key, text", [
    ("loads_per_cycle", WIDE), ("stores_per_cycle", "paddd xmm0, xmm1"),
    ("integer_ops_per_cycle", "add rax, rbx"), ("vector_ops_per_cycle", WIDE),
    ("mixed_ops_per_cycle", "imul rax, rax")])
def test_other_snippets_do_not_wait_for_it(start_with, key, text):
    result = measure_with_slowed(start_with, key, text)
    assert WORK[key] not in warnings_of(result).get("core_disturbed", "")


def test_an_interrupted_round_does_not_escape_its_canary(start_with):
    result = measure_with_slowed(start_with, "integer_ops_per_cycle", WIDE, budget_ms=1000)
    assert result["sampling"]["clean_rounds"] <= 2  # the very first have no others to go by


def rates_file(daemon):
    return next((daemon.folder / "state").glob("rates-*.json"), None)


def restart_with_rates(start, daemon, folder, content):
    """A new daemon without mappings, whose state folder has that content in place of the rates."""
    (folder / "none").mkdir()
    fresh = start("--conf-dir", folder / "none")
    (fresh.folder / "state" / rates_file(daemon).name).write_text(content)
    return fresh


def test_rates_are_learnt_and_remembered(start, start_with, folder):
    first = start_with("version: 1\n")
    learnt = first.call("POST", "/v1/probes", {"parts": []}).json["result"]["calibration"]
    if not learnt["nops_per_cycle"]:
        pytest.skip("the core was never quiet")
    assert learnt["multiply_latency"] in (3, 4, 5, 6) and 1 <= learnt["loads_per_cycle"] <= 4.2
    stored = json.loads(rates_file(first).read_text())
    assert stored["nops_per_cycle"] == pytest.approx(learnt["nops_per_cycle"], rel=0.12)

    second = restart_with_rates(start, first, folder,
                                json.dumps({**stored, "integer_ops_per_cycle": 60}))
    warnings = warnings_of(second.result(asm=WIDE, budget_ms=100))
    assert "too_few_samples" in warnings or "integer operations ran" in warnings["core_disturbed"]


def test_a_rate_that_is_not_believed_is_not_trusted(start_with):
    """Units are learnt only where NOPs run at full speed, which here they never do."""
    daemon = start_with("version: 1\ncpus: {any: {match: {}, calibration: {nops_per_cycle: 64}}}")
    learnt = daemon.call("POST", "/v1/probes", {"parts": [], "budget_ms": 1}).json["result"]
    assert learnt["calibration"]["loads_per_cycle"] is None and rates_file(daemon) is None
    assert daemon.result(asm=WIDE, budget_ms=10)["quality"] == "noisy"
