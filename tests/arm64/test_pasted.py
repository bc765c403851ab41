"""Code as compilers and disassemblers write it."""
import pytest

from assembly import require
from figures import changes, exactly, warnings

COPIED = ("--repetition", "loop")
FUNCTION = """
        .arch armv8-a
        .text
        .global scale
        .type   scale, %function
scale:
        .cfi_startproc
        cbz     x1, .L1
        mov     x2, 0
.L3:
        ldr     d1, [x0, x2, lsl 3]
        fmul    d1, d1, d0
        str     d1, [x0, x2, lsl 3]
        add     x2, x2, 1
        cmp     x1, x2
        bne     .L3
        b       elsewhere
.L1:
        ret
        .cfi_endproc
"""


@pytest.mark.parametrize("branch", ["b.ne 1b", "b.eq 1b", "cbz x0, 1b", "cbnz w0, 1b",
                                    "tbz x0, 40, 1b", "tbnz x0, 20, 1b"])
def test_a_last_branch_to_the_start_makes_a_loop_body(daemon, branch):
    result = daemon.result(*COPIED, f"1: subs x0, x0, 1; {branch}")
    assert (result["loop_body"], changes(result)) == (True, ["loop_branch"])
    assert result["instructions"] == exactly(2)


def test_exits_and_a_jump_back_fall_through(daemon):
    result = daemon.result(*COPIED, "--loop-body", "yes",
                           "1: cbnz x1, out; tbz x0, 0, out; nop; b 1b")
    assert changes(result) == ["exit_branch", "exit_branch", "loop_branch"]
    assert result["instructions"] == exactly(4)


def test_a_last_return_is_left_out(daemon):
    result = daemon.result("add x0, x0, x1; ret; nop")
    assert (changes(result), result["instructions"]) == (["return"], exactly(1))


def test_a_function_offers_its_loop_and_not_its_tail_call(daemon):
    result = daemon.result(*COPIED, FUNCTION)
    assert (result["region"]["name"], result["instructions"]) == (".L3", exactly(6))
    state = result["initial_state"]
    assert (state["rewound"], state["registers"]["v0"]) == (["x2"], {"f64": 1})


@pytest.mark.parametrize("padding", [0, 4088])
@pytest.mark.parametrize("load, value", [
    ("ldr x1, [x0, #:lo12:.LC0]", 0x1122334455667788),
    ("ldr w1, [x0, #:lo12:.LC0]", 0x55667788),
    ("ldrh w1, [x0, #:lo12:.LC0]", 0x7788),
    ("ldr q1, [x0, #:lo12:.LC0]; mov x1, v1.d[1]", 5),
    ("add x0, x0, :lo12:.LC0; ldrb w1, [x0]", 0x88),
])
def test_every_copy_reaches_a_constant(daemon, padding, load, value):
    # The copies cover several pages.
    result = daemon.result("--unroll", "300", f"""
        adrp x0, .LC0; {load}; {require("x1", value)}
        .section .rodata
        .zero {padding}; .balign 16
    .LC0: .xword 0x1122334455667788, 5""")
    assert result["instructions"] == exactly(8 + load.count(";"))
    assert changes(result) == []


@pytest.mark.parametrize("address", [
    "ldr x0, =datum", "movz x0, :abs_g1:datum; movk x0, :abs_g0_nc:datum"])
def test_an_absolute_address_is_linked(daemon, address):
    result = daemon.result(f"""
        .data; datum: .xword 7
        .text; {address}; ldr x1, [x0]; {require("x1", 7)}""")
    assert result["instructions"] == exactly(9)


@pytest.mark.parametrize("use", ["adr x0, datum", "ldr x0, datum", "ldr x0, [x0, :lo12:datum+1]"])
def test_what_cannot_reach_its_data_is_refused(daemon, use):
    error = daemon.error(f"nop\n{use}\n.data\ndatum: .xword 7, 8")
    assert (error["code"], error["line"]) == ("assembly_error", 2)


@pytest.mark.parametrize("value", [0x90000000b0000001, 0x1000800058008000])
def test_a_literal_that_looks_like_an_instruction_is_left_alone(daemon, value):
    result = daemon.result(f"ldr x0, ={value}; {require('x0', value)}")
    assert (result["instructions"], changes(result)) == (exactly(8), [])


@pytest.mark.parametrize("snippet", [
    "adrp x0, outside; add x0, x0, :lo12:outside; str x1, [x0]",
    "adrp x0, :got:outside; ldr x0, [x0, :got_lo12:outside]; str x1, [x0]",
])
def test_an_outside_symbol_gets_scratch(daemon, snippet):
    result = daemon.result(snippet)
    assert result["instructions"] == exactly(3)
    assert "outside" in warnings(result)["outside_symbol"]


def test_a_dump_runs_with_its_pages_in_scratch(daemon):
    result = daemon.result("""
   0:\t90000000 \tadrp\tx0, 0 <f>
   4:\tf9000001 \tstr\tx1, [x0]
   8:\td65f03c0 \tret""")
    assert changes(result) == ["return", "relative_operand"]
    assert result["instructions"] == exactly(2)


def test_an_unlinked_call_is_refused(daemon):
    assert "call out of the snippet" in daemon.error("--hex", "00000094")["detail"]


def test_a_nop_has_four_bytes(daemon):
    assert daemon.result("3*|nop|; |4")["instructions"] == exactly(4)
