"""Loops are compared for equal work. Each is bound by a chain whose length no CPU changes much."""
import pytest

from support import x86_only

pytestmark = x86_only

QUICK = {"budget_ms": 150}


def function(body, step, name="sum"):
    """Goes over the rsi words at rdi."""
    return f"""
{name}: lea rsi, [rdi + 4*rsi]
        xor eax, eax
.L{name}: {body}
        add rdi, {step}
        cmp rdi, rsi
        jne .L{name}
        ret
"""


def hashing(words, multiplies, name="sum"):
    steps = (f"xor eax, [rdi + {4 * i}];" + "imul eax, eax;" * multiplies for i in range(words))
    return function("".join(steps), 4 * words, name)


SCALAR = function("add eax, [rdi]", 4)
VECTOR = function("".join(f"paddd xmm{i}, [rdi + {16 * i}];" for i in range(4)), 64)


def compare(daemon, a, b, **both):
    sides = {"a": {"asm": a, **QUICK, **both}, "b": {"asm": b, **QUICK, **both}}
    job = daemon.call("POST", "/v1/comparisons", sides).json
    assert job["state"] == "done", job
    return job["result"]


def assert_verdict(result, verdict):
    assert result["verdict"] == verdict or (result["verdict"], result["quality"]) == (
        "unsure", "noisy")


def test_a_vector_loop_is_faster_though_its_trip_is_longer(daemon):
    result = compare(daemon, SCALAR, VECTOR)
    assert (result["per"], result["a"]["stride"], result["b"]["stride"]) == ("byte", 4, 64)
    assert_verdict(result, "b_faster")
    assert result["quality"] == "noisy" or result["ratio"]["high"] < 0.5


def test_unrolling_a_chain_gains_nothing(daemon):
    result = compare(daemon, hashing(1, 2), hashing(4, 2))
    assert result["per"] == "byte"
    assert result["quality"] == "noisy" or result["ratio"]["value"] == pytest.approx(1, abs=0.05)


def test_the_gate_fails_a_shorter_trip_that_does_less_work(uop):
    unrolled, slower = hashing(16, 1), hashing(1, 8)
    done = uop("compare", unrolled, slower, "--fail-if-slower", "2")
    assert done.returncode == 4 and "more time per byte than A" in done.stdout
    assert uop("compare", slower, unrolled, "--fail-if-slower", "2").returncode == 0


def test_loops_over_different_arrays_get_no_verdict(daemon):
    two_arrays = function("add eax, [rdi]; add eax, [rdx]; add rdx, 4", 4)
    result = compare(daemon, SCALAR, two_arrays)
    assert (result["verdict"], result["no_verdict"]["code"]) == (None, "unknown_work")
    assert compare(daemon, SCALAR, two_arrays, elements=1)["per"] == "element"


def test_a_loop_without_a_stride_is_itself_wherever_its_helper_lies(daemon):
    def text(between):
        return f"""f: mov al, 1
                   .L1: call step; xor rax, [rip + seed]; dec rdi; jnz .L1
                   ret
                   other: {between}; ret
                   step: imul rax, rax; ret
                   .data; seed: .quad 7"""

    assert compare(daemon, text("nop"), text("add eax, 1000"))["per"] == "pass"


def test_the_main_loops_are_those_of_one_function(daemon):
    old = hashing(8, 1, "first") + hashing(1, 1, "second")
    new = hashing(1, 1, "first") + hashing(8, 1, "second")
    for a, b in (old, new), (hashing(1, 1, "first"), new), (new, hashing(1, 1, "first")):
        result = compare(daemon, a, b, region="main")
        assert result["a"]["region"]["function"] == result["b"]["region"]["function"]


def test_calls_are_compared_only_on_the_same_arguments(daemon):
    call = {"loop_body": False, "registers": {"rsi": 256}}
    result = compare(daemon, SCALAR, VECTOR, **call)
    assert result["per"] == "pass"
    assert_verdict(result, "b_faster")
    sides = {"a": {"asm": SCALAR, **call}, "b": {"asm": SCALAR, **call, "registers": {"rsi": 16}}}
    result = daemon.call("POST", "/v1/comparisons", sides).json["result"]
    assert (result["verdict"], result["no_verdict"]["code"]) == (None, "unknown_work")
