"""Figures that must be right on any x86-64 core. A busy host makes these slower, not wrong."""
import random
import time

import pytest

from support import needs_flag, x86_only

pytestmark = x86_only

DEADLINE_SECONDS = 120
DATA = 0x20000
LCG = "imul eax, eax, 1664525; add eax, 1013904223"
# Half of a misprediction costs more than this on any core, and a learnt branch much less.
MISPREDICTED = 5.5
COUNT_ODD = """
count_odd:
    xor eax, eax
    xor ecx, ecx
1:  test byte ptr [rdi + rcx], 1
    jz 2f
    inc eax
2:  inc rcx
    cmp rcx, rsi
    jb 1b
    ret
"""


def await_trusted(daemon, is_right, **fields):
    deadline, seen = time.monotonic() + DEADLINE_SECONDS, []
    while time.monotonic() < deadline:
        result = daemon.result(**fields)
        seen.append((result["quality"], result["cycles"]["value"]))
        if result["quality"] == "trusted" and is_right(result["cycles"]["value"]):
            return result
    pytest.fail(f"no trusted, right result in {len(seen)} tries; the last were {seen[-10:]}")


def near(cycles):
    return lambda value: value == pytest.approx(cycles, rel=0.03)


def on_data(fill, size=16384):
    return {"registers": {"rdi": DATA}, "memory": [{"address": DATA, "size": size, "fill": fill}]}


def lowest(daemon, **fields):
    """Noise adds cycles, so it cannot make a lower bound fail."""
    return daemon.result(budget_ms=200, **fields)["cycles"]["value"]


def test_a_chain_comes_out_trusted_and_right(daemon):
    await_trusted(daemon, near(3), asm="add rax, rbx; xor rax, rcx; sub rax, rdx")


def test_a_loop_comes_out_trusted_and_right(daemon):
    body = "add rax, [rdi + 8*rcx]; xor rax, rdx; rol rax, 3; sub rax, rdx; " * 2
    result = await_trusted(daemon, near(8),
                           asm=f"xor ecx, ecx; 1: {body} inc rcx; cmp rcx, rsi; jb 1b; ret")
    assert (result["repetition"], result["stride"]) == ("native", 8)


@needs_flag("bmi2")
def test_a_given_register_costs_what_a_programs_own_would(daemon):
    await_trusted(daemon, near(1), asm="shlx rax, rax, rcx", registers={"rcx": 1})


def test_a_loops_branch_is_taken(daemon):
    await_trusted(daemon, lambda cycles: 0.49 < cycles < 2.1, asm="l: test eax, eax; jne l")


def test_a_seed_is_not_replayed(daemon):
    assert lowest(daemon, asm=f"{LCG}; jns 1f; nop; 1:") > 1 + MISPREDICTED


def test_a_seed_in_a_prologue_is_not_learnt(daemon):
    loop = f"""mov eax, 1; xor ecx, ecx
        1: {LCG}; jns 2f; mov [rdi + 4*rcx], eax
        2: inc rcx; cmp rcx, rsi; jb 1b; ret"""
    assert lowest(daemon, asm=loop) > 1 + MISPREDICTED


@pytest.mark.parametrize("text", [COUNT_ODD,
                                  "test byte ptr [rdi], 1; jz 1f; nop; 1: inc rdi"])
def test_random_data_are_not_learnt(daemon, text):
    assert lowest(daemon, asm=text, **on_data("random")) > MISPREDICTED


def test_a_call_gets_new_random_data(daemon):
    fields = on_data("random")
    fields["registers"]["rsi"] = 256
    assert lowest(daemon, asm=COUNT_ODD, loop_body=False, **fields) > 256 * MISPREDICTED


def test_a_loop_goes_through_all_of_data_that_cannot_be_drawn_anew(daemon):
    size = 64 * 1024
    result = daemon.result(asm=COUNT_ODD, budget_ms=200,
                           **on_data({"hex": random.Random(1).randbytes(size).hex()}, size))
    assert size / 2 < result["trips"][1] <= size


def test_data_that_a_loop_changes_are_put_back(daemon):
    upper_case = """xor ecx, ecx
        1: cmp byte ptr [rdi + rcx], 0x61; jb 2f
        sub byte ptr [rdi + rcx], 32
        2: inc rcx; cmp rcx, rsi; jb 1b; ret"""
    result = daemon.result(asm=upper_case, budget_ms=50, **on_data({"hex": b"aBCD".hex()}))
    assert result["listing"][2]["executed"] == pytest.approx(0.25, abs=0.01)


def test_a_random_index_goes_on_through_the_users_memory(daemon):
    text = f"{LCG}; mov ecx, eax; shr ecx, 20; add edx, [rdi + 4*rcx]"
    rewound = [daemon.result(asm=text, budget_ms=20, **fields)["initial_state"]["rewound"]
               for fields in ({}, on_data(0))]
    assert rewound == [["rax"], []]


def test_a_store_that_feeds_a_load_costs_what_it_does_in_a_short_loop(daemon):
    text = "mov [rdi], rax; mov rax, [rdi]; add rax, rbx"
    short = await_trusted(daemon, lambda _: True, asm=text, unroll=8)["cycles"]["value"]
    await_trusted(daemon, lambda cycles: cycles < 1.2 * short, asm=text)


SEARCHES = """
search_all:
    xor ecx, ecx
.Lkey:
    mov r8d, [rdi + 4*rcx]
    mov r9d, 64
.Lhalve:
    cmp r8d, r9d
    adc eax, 0
    shr r9d, 1
    jnz .Lhalve
    inc rcx
    cmp rcx, rsi
    jb .Lkey
    ret
"""


def test_the_loop_around_a_short_one_is_the_main_one(daemon):
    result = daemon.result(asm=SEARCHES, region="main", budget_ms=50)
    assert (result["region"]["name"], result["listing"][2]["executed"]) == (".Lkey", 7)


def test_a_short_loop_that_is_kept_going_is_not_trusted(daemon):
    text = SEARCHES.replace("shr r9d, 1", "inc r9d; test r9b, 3")
    side = {"asm": text, "region": ".Lhalve", "budget_ms": 50}
    result = daemon.result(**side)
    assert (result["quality"], result["warnings"][-1]["code"]) == ("noisy", "loop_forced")
    comparison = daemon.call("POST", "/v1/comparisons", {"a": side, "b": side}).json["result"]
    assert (comparison["verdict"], comparison["no_verdict"]["code"]) == (None, "unknown_work")


def test_a_loop_that_moves_by_its_data_goes_through_all_of_them(daemon):
    decode = """xor ecx, ecx
        1: movzx eax, byte ptr [rdi + rcx]; inc rcx; cmp al, 16; jae 2f
        add dl, [rdi + rcx]; inc rcx
        2: cmp rcx, rsi; jb 1b; ret"""
    size = 64 * 1024
    result = daemon.result(asm=decode, budget_ms=200,
                           **on_data({"hex": random.Random(1).randbytes(size).hex()}, size))
    assert result["trips"][1] > size / 4
