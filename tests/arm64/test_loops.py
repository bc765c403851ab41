"""Loops and functions that run as compiled, checked by the emulator's exact instruction counts."""
import pytest

from assembly import EVERY_REGISTER, require
from figures import changes, exactly


def function(body, name="f"):
    return f"\n.text\n.type {name}, %function\n{name}:\n{body}\n"


def run(daemon, text, count, *options, changed=()):
    """Returns the result, which must count that many instructions in both ways."""
    result = daemon.result(*options, text)
    assert (result["repetition"], changes(result)) == ("native", list(changed))
    assert result["instructions"] == exactly(count)
    assert sum(executed(result)) == pytest.approx(count)
    return result


def executed(result):
    return [line["executed"] for line in result["listing"]]


def bytes_at_x0(value):
    return "--register", "x0=0x20000", "--memory", f"0x20000:64K:u8:{value}"


ROTATED = function("""
        cbz   x1, .L1
        add   x1, x0, x1, lsl 2
.L2:    ldr   w3, [x0], 4
        add   w2, w2, w3
        cmp   x0, x1
        b.ne  .L2
.L1:    mov   w0, w2
        ret""")

NESTED = function("""
.L1:    mov   x3, 0
.L2:    ldrb  w4, [x0, x3]
        add   x3, x3, 1
        cmp   x3, 100
        b.ne  .L2
        subs  x1, x1, 1
        b.ne  .L1
        ret""")

CHECKED = function("""
        stp   x29, x30, [sp, -16]!
.L1:    ldrb  w3, [x0], 1
        cmp   w3, 7
        b.eq  .L2
.L3:    subs  x1, x1, 1
        b.ne  .L1
        ldp   x29, x30, [sp], 16
        ret
.L2:    bl    report
        b     .L3""")


def test_a_rotated_loop(daemon):
    assert run(daemon, ROTATED, 4)["stride"] == 4


def test_a_top_tested_loop_with_its_variables_on_the_stack(daemon):
    result = run(daemon, function("""
        sub   sp, sp, 32
        stp   x0, x1, [sp]
        str   wzr, [sp, 16]
.L1:    ldrsw x8, [sp, 16]
        ldr   x9, [sp, 8]
        subs  x8, x8, x9
        cset  w8, ge
        tbnz  w8, 0, .L2
        ldr   x8, [sp]
        ldrsw x9, [sp, 16]
        strh  w9, [x8, x9, lsl 1]
        add   w9, w9, 1
        str   w9, [sp, 16]
        b     .L1
.L2:    add   sp, sp, 32
        ret"""), 11)
    assert result["stride"] == 2


@pytest.mark.parametrize("region, count", [(".L2", 4), (".L1", 403)])
def test_nested_loops(daemon, region, count):
    run(daemon, NESTED, count, "--loop", region)


@pytest.mark.parametrize("byte, count", [(0, 4), (1, 6)])
def test_an_if_that_jumps_backward_goes_as_the_data_say(daemon, byte, count):
    run(daemon, function("""
        b     .L2
.L1:    add   x2, x2, 1
        b     .L3
.L2:    ldrb  w3, [x0], 1
        cbnz  w3, .L1
.L3:    subs  x1, x1, 1
        b.ne  .L2
        ret"""), count, *bytes_at_x0(byte))


def test_the_prologue_loads_a_table(daemon):
    run(daemon, function(f"""
        adrp  x2, table
        add   x2, x2, :lo12:table
        adr   x5, .L8
        ldr   x6, .L8
        ldr   d0, .L8
.L1:    ldrb  w3, [x0], 1
        and   w3, w3, 3
        ldr   w4, [x2, x3, lsl 2]
        ldr   x7, [x5]
        add   x4, x4, x7
        add   x4, x4, x6
        ldr   x7, .L8
        add   x4, x4, x7
        fmov  x7, d0
        add   x4, x4, x7
        {require("x4", 5 + 4 * 100)}
        subs  x1, x1, 1
        b.ne  .L1
        ret
.L8:    .xword 100
        .section .rodata
table:  .word 5, 5, 5, 5"""), 18)


@pytest.mark.parametrize("call", ["bl helper", "blr x19"])
def test_a_helper_runs(daemon, call):
    result = run(daemon, function("eor x0, x0, x0, lsr 7; mul x0, x0, x0; ret", "helper") +
                 function(f"""
        stp   x19, x30, [sp, -16]!
        adrp  x19, helper
        add   x19, x19, :lo12:helper
.L1:    {call}
        subs  x1, x1, 1
        b.ne  .L1
        ldp   x19, x30, [sp], 16
        ret"""), 6)
    assert executed(result) == [1] * 6


def test_a_jump_table_runs_in_place(daemon):
    run(daemon, function("""
        adrp  x4, .L7
        add   x4, x4, :lo12:.L7
.L1:    ldrb  w3, [x0], 1
        ldrb  w3, [x4, w3, uxtw]
        adr   x5, .Lrtx7
        add   x3, x5, w3, sxtb 2
        br    x3
.Lrtx7:
.L2:    add   x2, x2, 1
.L3:    add   x2, x2, 2
.L4:    subs  x1, x1, 1
        b.ne  .L1
        ret
        .section .rodata
.L7:    .byte (.L2 - .Lrtx7) / 4, (.L3 - .Lrtx7) / 4, (.L4 - .Lrtx7) / 4"""),
        8, *bytes_at_x0(1))


def test_a_call_to_the_outside_matters_only_if_it_is_reached(daemon):
    run(daemon, CHECKED, 5)
    error = daemon.error(*bytes_at_x0(7), CHECKED)
    assert "report" in error["detail"]


def test_a_whole_function(daemon):
    result = daemon.result("--loop-body", "no", "--register", "x1=100", ROTATED)
    assert (result["repetition"], sum(executed(result))) == ("native", 404)
    assert result["instructions"] == exactly(404)


def test_each_run_starts_with_the_same_vectors(daemon):
    run(daemon, function(f"""
        fmov  x3, d0
        {require("x3", 5)}
.L1:    add   d0, d0, d0
        subs  x1, x1, 1
        b.ne  .L1
        ret"""), 3, "--setup", "mov x3, 5; fmov d0, x3")


@pytest.mark.parametrize("branch", ["b.ne 1b", "b.eq 1b", "cbz x0, 1b", "cbnz w0, 1b",
                                    "tbz x0, 63, 1b", "tbz x0, 40, 1b", "tbnz x0, 20, 1b"])
def test_a_bare_loop_runs_with_any_branch(daemon, branch):
    result = daemon.result(f"1: subs x0, x0, 1; {branch}")
    assert (result["repetition"], executed(result)) == ("native", [1, 1])


@pytest.mark.parametrize("padding, added", [("", 2), (EVERY_REGISTER, 17)],
                         ids=["in a register", "in memory"])
def test_a_countdown_is_named(daemon, padding, added):
    result = daemon.result(f"1: {padding} fadd d0, d0, d1; fcmp d0, 0; b.ne 1b")
    count = 3 + padding.count("\n")
    assert (changes(result), executed(result)) == (["countdown"], [1] * count)
    assert result["instructions"] == exactly(count + added)
