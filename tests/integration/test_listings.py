"""Whole functions and listings: what is taken from them, and what is said of the rest."""
import json

import pytest

from compilers import compiled, run
from support import code_of, warnings_of, x86_only
from test_pasted import blamed, error, mnemonics, result

pytestmark = x86_only

FUNCTIONS = """
int squares(int *p, int n) { int s = 0; while (n--) s += p[n] * p[n]; return s; }
void grid(volatile int *p, int n) { for (int i = n; i; i--) for (int j = n; j; j--) *p = j; }
"""
SQUARES = ["imul", "add", "dec", "jnz"]
GDB = """\
Dump of assembler code for function ns::sum<int>(int*):
   0x0000555555555170 <+0>:\t31 d2\txor    %edx,%edx
=> 0x0000555555555172 <+2>:\t0f af c0\timul   %eax,%eax
   0x0000555555555175 <+5>:\t01 c2\tadd    %eax,%edx
   0x0000555555555177 <+7>:\tff c9\tdec    %ecx
   0x0000555555555179 <+9>:\t75 f7\tjne    0x555555555172 <ns::sum<int>(int*)+2>
   0x000055555555517b <+11>:\tc3\tret
End of assembler dump.
"""
GDB_OF_TEXT = "\n".join("\t".join(line.split("\t")[::2]) for line in GDB.split("\n"))
EXAMINED = """\
   0x1172 <ns::sum<int>::run(int*)+2>:\timul   %eax,%eax
=> 0x1175 <ns::sum<int>::run(int*)+5>:\tadd    %eax,%edx
   0x1177:\tdec    %ecx
   0x1179:\tjne    0x1172
"""
PERF = """\
 Percent |\tSource code & Disassembly of prog for cpu-clock (1346 samples, percent: local period)
-----------------------------------------------------------------------------------------------
         : 3    Disassembly of section .text:
         :
         : 5    0000000000001170 <f>:
         : 20   int f(int n) { /* the sum
    0.37 :   1170:   xor    %edx,%edx
   41.98 :   1172:   imul   %eax,%eax
   11.29 :   1175:   add    %eax,%edx
         : 21   of squares */
    8.54 :   1177:   dec    %ecx
  100.00 :   1179:   jne    1172 <f+0x2>
    0.00 :   117b:   ret
"""


@pytest.mark.parametrize("text, line", [
    (".data\nx: .quad 1\nadd rax, [x]", 3),
    ("nop\n.section .rodata\nx: .quad 1\n\nagain: ADD rax, [x]\nnop", 5),
    ("nop; .data; x: .quad 1; add rax, [x]", 1),
    ("nop\n.section mine\n.rept 2\nnop\n.endr", 4),
    (".data\n.text\nnop\n.previous\n2*|nop|", 5),
    (".macro twice\nnop; nop\n.endm\n.data\ntwice", 5)])
def test_an_instruction_among_data_is_refused(daemon, text, line):
    refusal = error(daemon, text)
    assert refusal["line"] == line and "put .text before it" in refusal["detail"]


def test_an_instruction_among_a_setups_data_is_refused(daemon):
    assert "setup, line 2: this is in a section of data" in error(
        daemon, "nop", setup=".data\nxor eax, eax")["detail"]


def test_data_is_not_taken_for_instructions(daemon):
    text = '.data\nsize = 8\n"a b": x : .quad size; y: .ascii "; nop"\n.text\nnop'
    assert "assembler_warning" not in warnings_of(result(daemon, text))
    text = "nop\n.macro word\n.quad 1\n.endm\n.data\nword"
    assert warnings_of(result(daemon, text))["assembler_warning"].startswith("line 6: ")


@pytest.fixture(scope="module", params=["gcc -O1", "gcc -O1 -g", "clang -O1 -g -fno-unroll-loops",
                                        "-d", "-dSr --no-show-raw-insn"])
def listing(request, tmp_path_factory):
    if not request.param.startswith("-"):
        return compiled(request.param, FUNCTIONS)
    source = tmp_path_factory.mktemp("listing") / "f.c"
    source.write_text(FUNCTIONS)
    run("gcc", "-O1", "-g", "-c", "-o", source.with_suffix(".o"), source)
    return run("objdump", *request.param.split(), source.with_suffix(".o"))


def test_loops_are_listed_and_picked_by_function(daemon, listing):
    loops = error(daemon, listing)["choices"]
    assert [loop["function"] for loop in loops] == ["squares", "grid", "grid"]
    targets = [line.split()[1] for line in listing.splitlines() if line.startswith("\tj")]
    assert all(loop["name"] in (targets or [""]) for loop in loops)
    assert result(daemon, listing, region="squares")["region"] == loops[0]
    inner, = [loop for loop in loops if loop["depth"] == 2]
    assert result(daemon, listing, region="grid")["region"] == inner


def test_the_client_shows_each_loops_function(uop):
    shown = uop("measure", "--budget-ms", "1", "-f", "-",
                stdin=compiled("gcc -O1", FUNCTIONS).encode()).stdout
    assert (shown.count(" in squares: "), shown.count(" in grid: ")) == (1, 2)


def test_an_only_loop_takes_one_job(daemon, uop):
    text = "xor eax, eax; only: add rax, rbx; dec ecx; jnz only; ret"
    assert result(daemon, text)["region"]["name"] == "only"
    assert uop("measure", text, "--budget-ms", "1", "--label", "only loop").returncode == 0
    jobs = json.loads(uop("jobs", "--label", "only loop", "--json").stdout)["jobs"]
    assert [job["state"] for job in jobs] == ["done"]


@pytest.mark.parametrize("text, function", [
    (GDB, "ns::sum<int>(int*)"), (GDB_OF_TEXT, "ns::sum<int>(int*)"), (PERF, "f"),
    (EXAMINED, None)], ids=["gdb /r", "gdb", "perf", "gdb x/i"])
def test_a_debuggers_or_profilers_listing_runs(daemon, text, function):
    measured = result(daemon, text)
    assert mnemonics(measured) == SQUARES and measured["loop_body"]
    assert (measured["region"] or {}).get("function") == function


def test_a_listing_that_is_not_the_code_is_refused(daemon):
    lines = GDB.split("\n")
    lines[2:4] = lines[3], lines[2]
    refusal = error(daemon, "\n".join(lines))
    assert refusal["line"] == 4 and "disassemble /s" in refusal["detail"]
    refusal = error(daemon, "  5.05 │10:   dec %ecx\n       │    ↑ jne 10\n")
    assert refusal["line"] == 2 and "perf annotate --stdio" in refusal["detail"]


@pytest.mark.parametrize("text, line, advice", [
    ("nop\njmp rax", 2, "this led"), ("nop\nnop\ncall [rbx]", 3, "labels"),
    ("ret", 1, "no caller"), ("jmp 1f\n1: ret\nud2", 2, "no caller"),
    ("nop\njmp rax\njmp rbx", 2, "or another")])
def test_a_jump_out_of_the_snippet_has_a_line(daemon, text, line, advice):
    fault = error(daemon, text)
    assert (fault["code"], fault["line"]) == ("fault", line) and advice in fault["detail"]


def test_a_jump_out_of_the_setup_has_a_line(daemon):
    assert error(daemon, "nop", setup="nop\njmp rax")["detail"].startswith("setup, line 2: jmp rax")


@pytest.mark.parametrize("compiler", ["gcc", "clang -fno-addrsig"])
def test_a_stack_protector_does_not_stop_a_function(daemon, compiler, tmp_path):
    text = compiled(f"{compiler} -O2 -fstack-protector-strong -fcf-protection",
                    "int f(int i) { volatile char b[64]; b[i & 63] = 1; return b[3]; }")
    measured = result(daemon, text)
    assert [change["code"] for change in measured["changes"]] == ["return", "exit_branch"]
    run("as", "-o", tmp_path / "f.o", text=text)
    assert code_of(result(daemon, run("objdump", "-dr", tmp_path / "f.o"))) == code_of(measured)


def test_a_call_that_returns_is_not_left_out(daemon):
    text = "test eax, eax\njnz slow\nback: nop\nret\nslow: call helper\njmp back"
    assert "call helper" in blamed(text, error(daemon, text))


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("options", ["-O0", "-O0 -fPIC -ftls-model=initial-exec"])
def test_thread_local_variables_hold_their_values(daemon, compiler, options):
    source = """__thread int seven = 7, zeros[9];
        void f(void) { if (seven != 7 || zeros[seven]) __asm__ volatile("ud2"); }"""
    text = compiled(f"{compiler} {options}", source)
    assert "outside_symbol" not in warnings_of(result(daemon, text))
    wrong = compiled(f"{compiler} {options}", source.replace("seven = 7", "seven = 8"))
    assert error(daemon, wrong)["instruction"] == "ud2"


@pytest.mark.parametrize("text", [
    "incl %fs:t@tpoff", "mov t@gottpoff(%rip), %rax; incl %fs:(%rax)"])
def test_an_outside_thread_local_variable_gets_scratch(daemon, text):
    assert "`t' is not defined" in warnings_of(result(daemon, text))["outside_symbol"]
