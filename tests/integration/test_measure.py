"""What runs, and what comes back. Nothing here needs a quiet host."""
import pytest

from support import QUICK, code_of, needs_flag, warnings_of, x86_only

pytestmark = x86_only

IMUL = "480fafc0"
ALL_REGISTERS = "rax rbx rcx rdx rsi rdi rbp rsp r8 r9 r10 r11 r12 r13 r14 r15".split()


@pytest.mark.parametrize("text, truth", [("add rax, rbx", 1), ("imul rax, rax; add rax, rbx", 4)])
def test_a_chain_is_right_or_says_that_it_is_not(daemon, text, truth):
    result = daemon.result(asm=text)
    cycles = result["cycles"]
    assert 0 <= cycles["low"] <= cycles["value"] <= cycles["high"]
    if result["quality"] == "trusted":
        assert cycles["value"] == pytest.approx(truth, rel=0.1)
    else:
        assert result["quality"] == "noisy" and result["warnings"]


def test_a_result_says_what_ran_and_where(daemon):
    host = daemon.get("/v1/host")
    job = daemon.job(asm="\nimul rax, rax", label="héllo", **QUICK)
    result = job["result"]
    assert job["request"] == {"asm": "\nimul rax, rax", "label": "héllo", **QUICK}
    assert result["listing"] == [
        {"offset": 0, "hex": IMUL, "text": "imul rax, rax", "line": 2, "executed": 1}]
    assert result["cycles"]["source"] == ("counter" if host["pmu"] else "timer")
    assert (result["syntax"], result["repetition"]) == ("intel", "loop")
    assert list(result["initial_state"]["registers"]) == ["rax"]
    assert result["host"]["core"] == host["cores"][0]
    for key in "cpu", "mapping", "microcode", "kernel", "version":
        assert result["host"][key] == host[key]


@pytest.mark.parametrize("text", [
    "imul %rax, %rax", "imulq %rax,%rax", "IMUL RAX, RAX", "\ufeffimul rax, rax\r\n",
    "\timul\u00a0rax,\u00a0rax", "# 100%rax\rimul rax, rax // or %rbx", "/* %rax */ imul rax, rax",
    ".att_syntax\nimul %rax, %rax", ".intel_syntax noprefix\nstart: imul rax, rax",
    '.file "a.c"\n.text\n.globl f\nf:\n.cfi_startproc\nimulq %rax, %rax\n.cfi_endproc',
    '.section .text.hot,"ax"\nimul rax, rax', ".byte 0x48, 0x0f, 0xaf, 0xc0",
])
def test_text_as_people_write_it_gives_the_same_code(daemon, text):
    assert code_of(daemon.result(asm=text, budget_ms=1)) == IMUL


@pytest.mark.parametrize("text", [
    IMUL, "48 0F AF C0\r\n", "0x48, 0xf, 0xaf, 0xc0,", r"\x48\x0f\xaf\xc0", "0x480fafc0",
    "\ufeff48 0f\naf c0 # imul",
])
def test_hex_as_people_write_it_gives_the_same_code(daemon, text):
    assert code_of(daemon.result(hex=text, budget_ms=1)) == IMUL


def test_a_stated_syntax_is_obeyed(daemon):
    assert code_of(daemon.result(asm="push $1", budget_ms=1)) == "6a01"
    assert code_of(daemon.result(asm="push 1", syntax="intel", budget_ms=1)) == "6a01"
    assert daemon.error(asm="push 1", syntax="att")["address"] == "0x1"


@pytest.mark.parametrize("text, code", [
    (".byte 0x90", "90"),
    ("mov ecx, 100; 1: dec ecx; jnz 1b", "b964000000ffc975fc"),
    ("mov al, '#'", "b023"),
])
def test_nothing_is_dropped(daemon, text, code):
    assert code_of(daemon.result(asm=text, **QUICK)) == code


def test_alignment_padding_runs_too(daemon):
    assert len(code_of(daemon.result(asm="nop; .p2align 5", **QUICK))) == 2 * 32


@pytest.mark.parametrize("text", [
    "; ".join(f"mov {name}, 1" for name in ALL_REGISTERS),
    "push rax", "pop rsi; pop rdi", "mov rax, [rax]", "mov rax, [rsi]; mov [rdi], rax",
    "mov eax, [rsi + rcx*4 + 0x1234]", "mov rbx, rax; mov rcx, [rbx]", "mov eax, [0x50000000]",
    "movaps xmm0, [rsp]", "mov rax, fs:0x28", "rep movsb", "div rcx", "idiv rcx",
    "idiv ebx", "div cl", "std", "fadd st, st(1)",
    "paddb mm0, mm1", "call 1f; 1: pop rax", "jmp 1f; .byte 0x48; 1:",
    "mov dword ptr [rsi], 0; ldmxcsr [rsi]", "pushfq; or dword ptr [rsp], 0x40000; popfq",
    pytest.param("vfmadd231ps ymm0, ymm1, [rdi]", marks=needs_flag("fma")),
    pytest.param("vaddps zmm20{k1}, zmm21, [rax]", marks=needs_flag("avx512f")),
])
def test_ordinary_code_just_runs(daemon, text):
    assert daemon.result(asm=text, **QUICK)["cycles"]["high"] > 0


def test_the_initial_state_is_as_reported(daemon):
    check = "mov ebx, [rsi + rcx*4]; movd edx, xmm3"
    state = daemon.result(asm=check, budget_ms=1)["initial_state"]
    registers = state["registers"]
    assert (registers["rcx"], registers["xmm3"]) == ("0x0", {"f32": 1.0})
    assert state["denormals"] == "flush"
    # The snippet checks for itself, and traps where something differs.
    daemon.result(budget_ms=1, asm=f"""{check}
        cmp rsi, {registers['rsi']}; jne 1f
        cmp [rsi], rsi; jne 1f
        test rcx, rcx; jne 1f
        cmp edx, 0x3f800000; jne 1f
        stmxcsr [rdi]; test dword ptr [rdi], 0x8000; jnz 2f
        1: ud2
        2:""")


def test_unroll_sets_the_copies(daemon):
    assert daemon.result(asm="nop", unroll=7, **QUICK)["unroll"] == 7
    assert "lower `unroll`" in daemon.error(asm="imul rax, rax", unroll=100000)["detail"]


def test_a_slow_snippet_gets_an_honest_answer(daemon):
    result = daemon.result(asm="mov ecx, 4500000; 1: imul rax, rax; dec ecx; jnz 1b", budget_ms=100)
    assert result["unroll"] == 1
    assert result["quality"] == "noisy" and "too_few_samples" in warnings_of(result)


def test_a_large_footprint_is_named(daemon):
    result = daemon.result(asm="mov ecx, 100; 1: mov rax, [rsi]; add rsi, 4096; loop 1b", **QUICK)
    assert "large_footprint" in warnings_of(result)


def test_the_largest_snippet_runs(daemon):
    result = daemon.result(hex="90" * 65536, **QUICK)
    assert len(result["listing"]) == 65536


@pytest.mark.parametrize("text, line, words", [
    ("nop\nnop\nfrob rax", 3, "no such instruction"),
    ("nop\r\nnop\r\nfrob rax\r\n", 3, "frob"),
    ('# 40 "inline.c" 1\nnop\nfrob %rax', 3, "frob"),
    ("/* a\nb */\nadd rax", 3, "operands"),
    ("nop\nimul rax, rxa", 2, "`rxa' is neither a register nor a label"),
    ("nop\nnop\ncall printf", 3, "printf"),
    ("nop\nmov eax, fs:counter@dtpoff", 2, "needs a real linker"),
    ("nop\n.rept 2", 2, "REPT without ENDR"),
    ("# nothing", None, "no instructions"),
    ('nop\n.section .other,"ax"\nnop', None, "keep one section"),
    ('.error "\\033[31m\\377"', 1, "?[31m?"),
])
def test_assembly_errors_name_the_users_line(daemon, text, line, words):
    error = daemon.error(asm=text)
    assert (error["code"], error.get("line")) == ("assembly_error", line)
    assert words in error["detail"]


def test_the_assemblers_warnings_reach_the_user(daemon):
    result = daemon.result(asm="nop\nmov $300, %al", budget_ms=1)
    assert warnings_of(result)["assembler_warning"].startswith("line 2: ")


def test_half_an_instruction_is_not_run(daemon):
    assert daemon.error(hex="90 b8 01")["code"] == "invalid_code"
