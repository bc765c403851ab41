"""The AArch64 harness. Snippets check their own state, and trap if it is wrong."""
import pytest

from assembly import EVERY_REGISTER, require_zero
from figures import exactly, warnings


def test_the_listing_shows_what_ran(daemon):
    result = daemon.result("# a comment\nadd x0, x0, #1 // another\n\nmul x1, x2, x3")
    assert result["listing"] == [
        {"offset": 0, "hex": "00040091", "text": "add x0, x0, #1", "line": 2, "executed": 1},
        {"offset": 4, "hex": "417c039b", "text": "mul x1, x2, x3", "line": 4, "executed": 1}]
    assert result["syntax"] is None


@pytest.mark.parametrize("syntax", ["intel", "att"])
def test_asking_for_a_syntax_changes_nothing(daemon, syntax):
    result = daemon.result("--syntax", syntax, "add x0, x0, x1")
    assert (result["syntax"], result["instructions"]) == (None, exactly(1))


def test_code_is_whole_instructions(daemon):
    assert daemon.result("--hex", "1f2003d5")["listing"][0]["text"] == "nop"
    assert daemon.error("--hex", "1f2003d5 1f20")["code"] == "invalid_code"
    assert daemon.error("nop; .byte 1")["code"] == "invalid_code"


@pytest.mark.parametrize("line", ["add x0, x0", "bl elsewhere", "adr x0, .+64", "ldr x0, .+4",
                                  "ldr x0, elsewhere", "add x0, x0, :tprel_lo12:local", "|3"])
def test_an_assembly_error_has_its_line(daemon, line):
    error = daemon.error(f"nop\n{line}")
    assert (error["code"], error["line"]) == ("assembly_error", 2)


def test_a_snippet_may_overwrite_every_register(daemon):
    lines = [f"mov x{number}, -1" for number in range(31)]
    lines += [f"movi v{number}.16b, 0xff" for number in range(32)]
    lines += ["mov sp, x0", "msr fpcr, x0", "msr fpsr, x0", "msr nzcv, x0", "msr tpidr_el0, x0"]
    result = daemon.result("\n".join(lines))
    assert result["cycles"] == result["instructions"] == exactly(len(lines))
    assert result["quality"] == "trusted"


@pytest.mark.parametrize("filler", ["", EVERY_REGISTER], ids=["one free", "none free"])
def test_the_loop_keeps_flags_and_registers(daemon, filler):
    # x1 is an index, so it is zero on the first pass only.
    result = daemon.result("--unroll", "1", "--budget-ms", "10", filler + f"""
        ldrb w2, [x0, x1]
        cbnz x1, 1f
        mov x1, 1; mov x16, 0x16; mov x17, 0x17; mov x3, 0xf0000000; msr nzcv, x3
    1:  mrs x3, nzcv; eor x3, x3, 0xf0000000; {require_zero("x3")}
        sub x3, x16, 0x16; {require_zero("x3")}
        sub x3, x17, 0x17; {require_zero("x3")}
        mrs x3, tpidr_el0; ldr x4, [x3]; sub x3, x3, x4; {require_zero("x3")}""")
    assert result["instructions"] == exactly(filler.count("\n") + 13)


def test_the_longest_loop_reaches_its_start(daemon):
    for snippet, count in (("nop; nop", 2), (EVERY_REGISTER + "nop", 32)):
        copies = 256 * 1024 // (4 * count)
        result = daemon.result("--unroll", str(copies), snippet)
        assert (result["unroll"], result["instructions"]) == (copies, exactly(count))


@pytest.mark.parametrize("snippet, count", [
    ("ldr x0, [x0]", 1),
    ("ldr x0, [x1, x2, lsl 3]; str x0, [x3, w4, sxtw]", 2),
    ("stp x29, x30, [sp, -16]!; ldp x29, x30, [sp], 16", 2),
    ("str x0, [sp, -16]!", 1),
    ("ld1 {v0.4s, v1.4s}, [x28], x27", 1),
    ("dc zva, x28", 1),
    ("bl 1f; b 2f; 1: ret; 2:", 3),
    ("mov x0, 10; 1: subs x0, x0, 1; b.ne 1b", 21),
])
def test_pasted_code_just_runs(daemon, snippet, count):
    assert daemon.result(snippet)["instructions"] == exactly(count)


def test_the_reported_state_is_the_one_that_runs(daemon):
    uses = "ldr x9, [x16, x2]; ldr x9, [sp]; ld1 {v3.s}[1], [x17], x5\n"
    registers = daemon.result(uses)["initial_state"]["registers"]
    assert set(registers) == {"x2", "x5", "x9", "x16", "x17", "sp", "v3"}
    assert (registers["x2"], registers["x5"]) == ("0x0", "0x40")
    for name in ("x2", "x5", "x16", "sp"):
        value = int(registers[name], 16)
        uses += f"movz x9, {value & 0xffff}; movk x9, {value >> 16}, lsl 16; sub x9, {name}, x9\n"
        uses += require_zero("x9")
    assert daemon.result(uses)["instructions"] == exactly(3 + 4 * 4)


def test_vectors_hold_ones_and_denormals_are_flushed(daemon):
    result = daemon.result(f"""
        mov w0, v31.s[3]; eor w0, w0, 0x3f800000; {require_zero("w0")}
        movi v1.4s, 1; fmul s1, s1, s8; fmov w0, s1; {require_zero("w0")}""")
    assert result["instructions"] == exactly(7)
    assert result["initial_state"]["registers"]["v31"] == {"f32": 1}
    assert result["initial_state"]["denormals"] == "flush"


CHECK_LITERAL = "eor x0, x0, 0x5555555555555555; sub x0, x0, 1; " + require_zero("x0")


@pytest.mark.parametrize("snippet, count, added", [
    ("ldr x0, =0x5555555555555554;" + CHECK_LITERAL, 5, True),
    ("ldr x0, =0x5555555555555554; b 1f; .ltorg; 1:" + CHECK_LITERAL, 5, False),
    ("adr x1, 2f; ldr x0, [x1]; b 1f; 2: .quad 0x5555555555555554; 1:" + CHECK_LITERAL, 6, False),
])
def test_literals_are_read_and_not_run(daemon, snippet, count, added):
    result = daemon.result(snippet)
    assert result["instructions"] == exactly(count)
    assert ("branch_added" in warnings(result)) == added
