"""uopd's simulator on a made-up core, against times that were worked out by hand."""
import itertools
import os
import platform
import random
import shutil
import tempfile

import pytest

from conftest import stop_cleanly
from harness import SOURCE, Daemon
from predicting import ask, cycles_of, predict, predict_all

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the models are of x86-64")

SIXTEEN_NOPS = "1: .rept 15; .nops 4, 4; .endr; dec rcx; jnz 1b"
ROUND_TRIP = "mov rax, [rsi + 8]; imul rax, rbx; mov [rsi + 8], rax"
TWO_STORES = "mov [rsi], rax; mov [rsi + 8], rax"


@pytest.fixture(scope="module")
def toy():
    with tempfile.TemporaryDirectory(prefix="uopd-test-", dir="/tmp") as folder:
        os.chmod(folder, 0o755)
        shutil.copy(SOURCE / "tests/data/toy.model.yaml", folder)
        daemon = Daemon("--conf-dir", folder)
        yield daemon
        stop_cleanly(daemon)


def simulate(toy, asm, **pipeline):
    return predict(toy, cpu="toy", asm=asm, **({"pipeline": pipeline} if pipeline else {}))


@pytest.mark.parametrize("asm, pipeline, cycles", [
    ("nop", {}, 1 / 4),
    ("nop", {"width": 8}, 1 / 8),
    ("nop", {"fuses_nops": True}, 1 / 8),
    ("imul rax, rax", {}, 3),
    ("imul rax, rbx, 3", {}, 1),
    ("cmp rax, rbx", {}, 1 / 3),
    ("imul rax, rbx, 3; shl rcx, 2; shl rdx, 2", {}, 3 / 2),
    ("crc32 rax, rbx", {}, 1),
    ("crc32 rax, rbx; mov rbx, rax", {}, 4),
    ("imul rax, rbx, 3; mov rbx, rax", {}, 3),
    ("xor eax, eax; imul rax, rax", {}, 1),
    ("xor eax, ebx; imul rax, rax", {}, 4),
    ("paddd xmm0, xmm1; mulps xmm0, xmm1", {}, 4),
    ("paddd xmm0, xmm1; mulps xmm0, xmm1", {"bypass_cycles": 3}, 7),
    ("mulps xmm0, xmm1", {"bypass_cycles": 3}, 3),
    ("shl rax, 2; imul rax, rax", {"bypass_cycles": 3}, 4),
    ("sqrtps xmm0, xmm1", {}, 7),
    ("sqrtps xmm0, xmm0", {}, 12),
    ("mov rax, [rsi]", {}, 1 / 2),
    ("mov rax, [rax]", {}, 5),
    ("add rax, [rsi]", {}, 1),
    ("add rax, [rsi + rdi]; nop; nop; nop; nop; nop; nop", {"indexed_load_slots": 1}, 2),
    ("mov rax, [rsi + 60]", {"split_load_bytes": 64}, 1),
    (TWO_STORES, {}, 2),
    ("mov [rsi + 28], rax", {"split_store_bytes": 32, "split_store_cycles": 3}, 3),
    (ROUND_TRIP, {}, 9),
    ("mov rax, [rsi + 8]; imul rax, rbx; mov [rsi + 16], rax", {}, 1),
    (ROUND_TRIP, {"renamed_loads": 8}, 3),
    (ROUND_TRIP, {"renamed_loads": 8, "renamed_alignment": 16}, 9),
    (ROUND_TRIP, {"renamed_loads": 8, "renamed_displacement": 8}, 9),
    (SIXTEEN_NOPS, {}, 4),
    (SIXTEEN_NOPS, {"decoders": 2}, 8),
    (SIXTEEN_NOPS, {"fetch_bytes": 8}, 9),
    (SIXTEEN_NOPS, {"decoders": 1, "uop_cache": 16, "uop_cache_width": 3}, 6),
    (SIXTEEN_NOPS, {"decoders": 1, "uop_cache": 15}, 16),
    (SIXTEEN_NOPS, {"decoders": 1, "loop_buffer": 16}, 4),
    ("1: dec rcx; jnz 1b", {"taken_branch_cycles": 2}, 2),
    ("1: nop; nop; nop; nop; nop; nop; nop; inc rcx; jnz 1b", {}, 9 / 4),
])
def test_cycles(toy, asm, pipeline, cycles):
    assert cycles_of(simulate(toy, asm, **pipeline)) == pytest.approx(cycles, rel=0.02)


@pytest.mark.parametrize("asm, queue, stall", [
    ("mov rax, [rsi]", "load_queue", "load_queue"),
    (TWO_STORES, "store_queue", "store_queue"),
    ("imul rax, rbx, 3", "reorder_buffer", "reorder_buffer"),
    ("imul rax, rbx, 3", "integer_registers", "registers"),
])
def test_a_queue_of_one_entry_takes_one_instruction_at_a_time(toy, asm, queue, stall):
    one, two = (simulate(toy, asm, **{queue: size}) for size in (1, 2))
    assert cycles_of(one) > cycles_of(simulate(toy, asm)) and one["stalls"][stall] > 0
    assert cycles_of(one) == pytest.approx(2 * cycles_of(two), rel=0.02)


def test_the_oldest_uop_goes_first_whenever_loads_leave_their_queue(toy):
    asm = "sqrtps xmm0, xmm1; mov rax, [rsi]"
    timeline = predict(toy, cpu="toy", asm=asm, timeline=10,
                       pipeline={"load_release_cycles": 2})["timeline"]
    issued = [row["issued"] for row in timeline if row["instruction"] == 0]
    assert issued == [issued[0] + 7 * each for each in range(10)]


def test_a_vector_queue_lets_other_uops_pass_a_full_scheduler(toy):
    def dispatch_of_last(**pipeline):
        asm = ".rept 6; sqrtps xmm0, xmm0; .endr; nop"
        return simulate(toy, asm, vector_scheduler=2, **pipeline)["timeline"][6]["dispatched"]

    assert dispatch_of_last(vector_queue=8) < 6 and dispatch_of_last() > 2 * 12


def test_a_load_that_a_store_covers_in_part_waits_for_the_cache(toy):
    result = simulate(toy, "mov [rsi], eax; mov rax, [rsi]", failed_forwarding_cycles=20)
    assert cycles_of(result) > 25
    assert result["sensitivity"][0]["what"] in ("failed_forwarding", "store_forwarding")


def test_addresses_follow_from_the_registers(toy):
    def cycles(rdi):
        return cycles_of(predict(toy, cpu="toy",
                                 asm="mov rax, [rsi]; imul rax, rbx; mov [rdi], rax",
                                 registers={"rsi": "0x20000", "rdi": rdi},
                                 memory=[{"address": "0x20000", "size": 4096}]))

    assert (cycles("0x20000"), cycles("0x20040")) == (9, 1)


@pytest.mark.parametrize("asm, pipeline, kind, what, relaxed", [
    ("imul rax, rax; add rbx, 1", {}, "dependency", "latency of imul", 1),
    ("imul rax, rbx, 3; imul rcx, rbx, 3", {}, "port", "ports P0", 1 / 2),
    ("nop; nop; nop; nop; nop; nop; nop; nop", {}, "front_end", "width", 1),
    (SIXTEEN_NOPS, {"decoders": 2}, "front_end", "front_end", 4),
    ("sqrtps xmm0, xmm1", {}, "port", "vector_divider", 1),
])
def test_the_limit_is_what_helps_most_when_it_is_lifted(toy, asm, pipeline, kind, what, relaxed):
    result = simulate(toy, asm, **pipeline)
    assert result["limit"]["kind"] == kind
    assert result["sensitivity"][0] == {"what": what, "cycles": pytest.approx(relaxed, rel=0.02)}


def test_every_view_is_filled(toy):
    result = simulate(toy, "add rax, [rsi]; imul rax, rax; mov [rdi + 64], rax", reorder_buffer=32)
    assert result["model"]["engine"] == "uopd" and result["uops"]["value"] == 3
    assert sum(result["pressure"].values()) == pytest.approx(4, rel=0.02)
    assert result["pressure"]["S0"] == pytest.approx(1, rel=0.02)
    assert (result["retire"]["size"], result["retire"]["most"]) == (32, 32)
    assert result["listing"][1]["form"] == "imul r64, r64"
    assert result["schedulers"] and result["registers"]["created"] and result["bottleneck"]["chain"]
    for row in result["timeline"]:
        assert row["delivered"] <= row["dispatched"] < row["issued"] <= row["executed"]
        assert row["executed"] < row["retired"]


def test_an_instruction_that_the_model_lacks_is_named_with_its_line(toy):
    error = ask(toy, cpu="toy", asm="nop\npopcnt rax, rbx")["error"]
    assert (error["code"], error["line"]) == ("unknown_instruction", 2)
    assert "popcnt" in error["detail"]


# The bytes of `OP rax, rcx` with the ports and latency of OP, and whether it reads rax too.
OPERATIONS = [("4803", "012", 1, True), ("480faf", "0", 3, True), ("488b", "", 0, False)]


def bound_of(block):
    """The highest of the bounds from the width, each set of ports, and the chains."""
    ports = max(sum(bool(own) and set(own) <= set(chosen) for (_, own, _, _), _, _ in block) / size
                for size in (1, 2, 3) for chosen in itertools.combinations("012", size))
    ready, ends = [0] * 4, []
    for _ in range(48):
        for (_, _, latency, reads_both), to, source in block:
            ready[to] = max(ready[source], ready[to] if reads_both else 0) + latency
        ends.append(max(ready))
    return max(len(block) / 4, ports, (ends[47] - ends[23]) / 24)


def test_random_blocks_keep_to_a_model_of_bounds(toy):
    draw = random.Random(1)
    blocks = [[(draw.choice(OPERATIONS), *draw.sample(range(4), 2))
               for _ in range(draw.randint(1, 10))] for _ in range(200)]
    requests = [{"hex": "".join(f"{code}{0xc0 + 8 * to + source:02x}"
                                for (code, *_), to, source in block)} for block in blocks]
    ratios = sorted(cycles_of(result) / bound_of(block) for block, result
                    in zip(blocks, predict_all(toy, requests, cpu="toy")))
    # Uops that want one port in the same cycle can lengthen a chain, which no bound shows.
    assert ratios[0] > 0.98 and ratios[150] < 1.02 and ratios[-1] < 1.7
