"""Text as other tools write it. Nothing here needs a quiet host."""
import json
import os
import random
import re

import pytest

from compilers import compiled, run
from harness import BUILD
from support import code_of, warnings_of, x86_only

pytestmark = x86_only

IMUL = "480fafc0"
TEXT_LIMIT = 2 << 20
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")

LOOPS = r"""
extern float gain;
int total;
static int histogram[64];
const char *format(void) { return "a#b: 100%d"; }
int get(int i) { return histogram[i]; }
void scale(float *a, int n) { for (int i = 0; i < n; i++) a[i] = a[i] * 1.5f + gain; }
void count(unsigned char *p, int n) { while (n--) total += histogram[*p++ & 63]++; }
"""
TEMPLATES = """
template <class T> T sum(T *p, T *end) { T s = 0; while (p != end) s += *p++ * 3; return s; }
template int sum(int *, int *);
template double sum(double *, double *);
"""
SWITCH = """
int f(int *p, int n) {
    int s = 0;
    while (n--)
        switch (*p++ & 7) {
        case 0: s += 3; break; case 1: s *= 5; break; case 2: s ^= 9; break;
        case 3: s -= n; break; case 4: s <<= 1; break; case 5: s |= 64; break;
        }
    return s;
}
"""
# Traps unless it sees the values that the source gives.
CHECKED = r"""
int primes[] = {2, 3, 5, 7}, zeros[4096];
int *third = &primes[2];
double half = 0.5;
const char *volatile text = "#%rax; /* x */";
void f(void) {
    if (primes[3] != 7 || *third != 5 || zeros[4095] || half * 3.25 != 1.625 || text[6] != ' ')
        __asm__ volatile("ud2");
}
"""


def as_explorer_shows(text):
    """Without the directives that give no bytes, and with names demangled."""
    hidden = re.compile(r"\s+\.(?!long|quad|zero|string|asci|byte|value|short)|\s*#|\.LF[BE]")
    lines = [line for line in text.splitlines() if not hidden.match(line)]
    return run("c++filt", text="\n".join(lines) + "\n")


def result(daemon, text, **fields):
    return daemon.result(asm=text, budget_ms=1, **fields)


def error(daemon, text, **fields):
    return daemon.error(asm=text, budget_ms=1, **fields)


def loops_of(daemon, text):
    refusal = error(daemon, text)
    assert refusal["code"] == "choose_loop", refusal
    return [result(daemon, text, region=loop["number"]) for loop in refusal["choices"]]


def mnemonics(measured):
    return [row["text"].split()[0] for row in measured["listing"]]


def blamed(text, refusal):
    assert refusal["code"] == "assembly_error", refusal
    return text.split("\n")[refusal["line"] - 1]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("options", [
    "-O0", "-O1 -fPIC", "-O2 -fno-pic -fstack-protector-all", "-O3 -march=native",
    "-O2 -masm=intel"])
def test_each_loop_from_a_compiler_runs(daemon, compiler, options):
    loops = loops_of(daemon, compiled(f"{compiler} {options} -fno-unroll-loops", LOOPS))
    assert len(loops) >= 2 and all(loop["loop_body"] for loop in loops)
    assert {loop["syntax"] for loop in loops} == {"intel" if "intel" in options else "att"}


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_debugging_information_changes_nothing(daemon, uop, compiler):
    plain = loops_of(daemon, compiled(f"{compiler} -O1", LOOPS))[0]
    done = uop("measure", "--budget-ms", "1", "--loop", "1", "--json", "-f", "-",
               stdin=compiled(f"{compiler} -O1 -g", LOOPS).encode("latin-1"))
    assert done.returncode == 0, done.stderr
    assert code_of(json.loads(done.stdout)["result"]) == code_of(plain)


def test_comments_may_hold_any_bytes(uop):
    done = uop("measure", "--budget-ms", "1", "-f", "-", stdin=b"nop # \0 \xe9\nnop\nbad rax\n")
    assert "3 | bad rax" in done.stderr


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("options", ["-O0", "-O0 -fPIC", "-O0 -fno-pic", "-O0 -masm=intel"])
@pytest.mark.parametrize("show", [str, as_explorer_shows])
def test_globals_hold_their_values(daemon, compiler, options, show):
    text = show(compiled(f"{compiler} {options}", CHECKED))
    assert "outside_symbol" not in warnings_of(result(daemon, text))
    wrong = show(compiled(f"{compiler} {options}", CHECKED.replace("5, 7}", "5, 8}")))
    assert error(daemon, wrong)["instruction"] == "ud2"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("show", [str, as_explorer_shows])
def test_templates_have_a_loop_each(daemon, compiler, show):
    loops = loops_of(daemon, show(compiled(f"{compiler} -O1 -masm=intel", TEMPLATES, "c++")))
    assert ["mulsd" in mnemonics(loop) for loop in loops] == [False, True]


def test_demangled_names_are_labels(daemon):
    text = """\
main::{lambda(int)#1}::operator()(int) const:
        cmp     DWORD PTR ns::limit[rip], 7
        je      std::pair<int, long>::swap(int&) [clone .cold]
        ud2
std::pair<int, long>::swap(int&) [clone .cold]:
        ret
ns::limit:
        .long   7
vtable for shape:
        .quad   typeinfo for shape
        .quad   shape::area() const
buffer:
        .zero   4000000
"""
    assert mnemonics(result(daemon, text)) == ["cmp", "jz", "ud2"]


@pytest.mark.parametrize("command", ["gcc -O2", "gcc -O2 -fno-pic"])
def test_copies_of_a_switch_are_refused(daemon, command):
    text = compiled(command, SWITCH)
    refusal = error(daemon, text, region=1, repetition="loop")
    assert "jmp\t*" in blamed(text, refusal) and "-fno-jump-tables" in refusal["detail"]


@pytest.mark.parametrize("repetition", ["native", "loop"])
@pytest.mark.parametrize("command, source, culprit, advice", [
    ("gcc -O1", "void g(void); void f(int n) { while (n--) g(); }", "call", "with `call`"),
    ("gcc -O1 -fno-plt", "void g(void); void f(int n) { while (n--) g(); }", "call", "a region"),
    ("gcc -O0 -fPIC", "__thread int t; void f(int n) { while (n--) t++; }", "tlsgd", "setup"),
], ids=["call", "call by table", "thread-local"])
def test_a_loop_that_cannot_run_is_refused(daemon, command, source, culprit, advice, repetition):
    text = compiled(command, source)
    refusal = error(daemon, text, region=1, repetition=repetition)
    assert culprit in blamed(text, refusal) and advice in refusal["detail"]


def test_a_branch_back_from_a_moved_block_is_no_loop(daemon):
    text = """
        jz moved
before: inc rbx
again:  dec ecx
        jnz again
        jmp done
moved:  cmp eax, 1
        jz before
        jmp again
done:   ret"""
    assert mnemonics(result(daemon, text)) == ["dec", "jnz"]


def test_a_region_may_jump_to_an_address_of_its_own(daemon):
    text = "# LLVM-MCA-BEGIN\nlea rax, [rip + 1f]\njmp rax\nud2\n1: nop\n# LLVM-MCA-END\nud2"
    assert mnemonics(result(daemon, text)) == ["lea", "jmp", "ud2", "nop"]


def test_two_functions_without_loops_are_refused(daemon):
    text = compiled("gcc -O2", "int f(int a) { return a * a; } int g(int a) { return a + 1; }")
    refusal = error(daemon, text)
    assert "ret" in blamed(text, refusal) and "keep one function" in refusal["detail"]


@pytest.fixture(scope="module")
def binaries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("binaries")
    run("gcc", "-O2", "-g", "-ffunction-sections", "-xc", "-c", "-o", folder / "object", "-",
        text=LOOPS)
    run("gcc", "-O2", "-xc", "-o", folder / "program", "-",
        text=LOOPS + "float gain; int main(void) {}")
    return folder


@pytest.mark.parametrize("binary", ["object", "program"])
@pytest.mark.parametrize("tool", ["objdump", "llvm-objdump-22"])
@pytest.mark.parametrize("options, tab", [
    ("-d", "\t"), ("-d", " "), ("-dr -M intel", "    "), ("-dr --no-show-raw-insn", "\t"),
    ("-d -M intel --no-show-raw-insn", " ")])
def test_a_dump_has_the_loops_of_its_source(daemon, binaries, binary, tool, options, tab):
    text = run(tool, *options.split(), binaries / binary).replace("\t", tab)
    expected = loops_of(daemon, compiled("gcc -O2", LOOPS))
    assert list(map(mnemonics, loops_of(daemon, text))) == list(map(mnemonics, expected))


def test_a_few_lines_of_a_dump_need_no_heading(daemon):
    assert code_of(result(daemon, "  8a:\timul   %rax,%rax\n  8e:\tnop\n")) == IMUL + "90"


def test_a_line_added_to_a_dump_is_not_dropped(daemon):
    assert error(daemon, "  0:\t48 0f af c0\timul rax,rax\nadd rax, rbx\n")["line"] == 2


@pytest.mark.parametrize("line", [
    "4: e8 00 00 00 00  call 9 <f+0x9>", "4: e9 00 00 00 00  jmp 9 <f+0x9>",
    "4: call 401030 <puts@plt>"])
def test_a_dump_that_leaves_for_another_function_is_refused(daemon, line):
    refusal = error(daemon, f"0000 <f>:\n{line}\n")
    assert refusal["line"] == 2 and "out of the snippet" in refusal["detail"]
    assert ".Lat" not in refusal["detail"]


@pytest.mark.parametrize("seed", range(8))
def test_a_listing_measures_again_as_the_same_bytes(daemon, seed, tmp_path):
    chance = random.Random(seed)
    forms = ["add {0}, {1}", "imul {0}, {1}, {2}", "lea {0}, [{1} + {2}]", "|{3}", "rol {0}, {3}",
             "movabs {0}, {2} << 32", "cmp {0}, {2}; jne 1f; inc {1}; 1:", "pxor xmm{3}, xmm1"]
    text = "\n".join(
        chance.choice(forms).format(*chance.sample(["rax", "rbx", "r9", "r15"], 2),
                                    chance.getrandbits(20), chance.randint(1, 15))
        for _ in range(30))
    code = code_of(result(daemon, text))
    assert code_of(daemon.result(hex=code, budget_ms=1)) == code
    (tmp_path / "code").write_bytes(bytes.fromhex(code))
    dump = run("objdump", "-D", "-b", "binary", "-m", "i386:x86-64", tmp_path / "code")
    assert code_of(result(daemon, dump)) == code


@pytest.mark.parametrize("text, code", [
    (".byte 0x90", "90"),
    ("start:\n.byte 0x90\nnop\nret", "9090"),
    ("nop\nmore:\n.byte 0x90\nlast:\nret", "9090"),
    ("mov ecx, 100; 1: dec ecx; jnz 1b", "b964000000ffc975fc"),
    ("AGAIN: IMUL RAX, RAX\nADD QWORD PTR [RBX], 0X10", IMUL + "48830310"),
    (".INTEL_SYNTAX NOPREFIX\nJMP 1F; 1: DEC CL; JS 1B; NOP", "eb00fec978fc90"),
    ("jmp done+(0)\ndone: nop", "eb0090"),
    ("start:\n.byte 0x90\nlast:\nnop\nret", "9090"),
    ("IMULQ %RAX, %RAX", IMUL),
    ("|1; |3", "900f1f00"),
    ("2*|imul rax, rax; |2|; nop", (IMUL + "6690") * 2 + "90"),
    ("2*|3*|nop||", "90" * 6),
])
def test_bytes_run_as_written(daemon, text, code):
    assert code_of(result(daemon, text)) == code


@pytest.mark.parametrize("size", range(1, 16))
def test_a_nop_of_any_size_is_one_instruction(daemon, size):
    assert [len(row["hex"]) for row in result(daemon, f"|{size}")["listing"]] == [2 * size]


def test_alignment_is_not_dropped(daemon):
    assert len(code_of(result(daemon, "nop\n.p2align 5\nnop"))) == 2 * 33


@pytest.mark.parametrize("setup", [
    ".data\nseven: .quad 7\n.text\nmov rbx, [rip + seven]",
    ".LC0:\n.quad 7\nmov rbx, [rip + .LC0]"])
@pytest.mark.parametrize("ending", ["", "\n.end"])
def test_a_setup_with_data_stays_out_of_the_snippet(daemon, setup, ending):
    measured = result(daemon, "cmp rbx, 7; je 1f; ud2; 1:" + ending, setup=setup)
    assert mnemonics(measured) == ["cmp", "jz", "ud2"]


def test_regions_may_overlap_or_lack_names(daemon):
    text = ("# LLVM-MCA-BEGIN a\nnop\n# LLVM-MCA-BEGIN b\nimul rax, rax\n# LLVM-MCA-END a\ncld\n"
            "# LLVM-MCA-END b\nud2\n# LLVM-MCA-BEGIN\nclc\n# LLVM-MCA-END\n")
    assert [choice["name"] for choice in error(daemon, text)["choices"]] == ["a", "b", ""]
    assert [code_of(result(daemon, text, region=region)) for region in ("a", "b", 3)] == [
        "90" + IMUL, IMUL + "fc", "f8"]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_region_from_inline_assembly(daemon, compiler):
    source = """long f(long a) {
        __asm__ volatile("# LLVM-MCA-BEGIN square" : "+r"(a));
        a *= a;
        __asm__ volatile("# LLVM-MCA-END" : "+r"(a));
        return a + 1; }"""
    measured = result(daemon, compiled(f"{compiler} -O2", source))
    assert measured["region"]["name"] == "square" and "imul" in mnemonics(measured)
    assert set(mnemonics(measured)) <= {"imul", "mov"}


def annotated(annotations, code="nop"):
    return "".join(f"# LLVM-EXEGESIS-{each}\n" for each in annotations.split("; ")) + code


@pytest.mark.parametrize("annotations, comparison", [
    ("DEFREG RAX 10", "cmpq $16, %rax"),
    ("DEFREG RAX 0x10", "cmpq $16, %rax"),
    ("DEFREG R8D ffffffff", "movl $-1, %eax; cmpq %rax, %r8"),
    ("DEFREG AL 1; DEFREG AH 2", "cmpw $0x201, %ax"),
    ("DEFREG XMM1 ff", "pextrq $1, %xmm1, %rax; cmpq $-1, %rax"),
    ("DEFREG XMM1 0ff", "movq %xmm1, %rax; cmpq $255, %rax"),
    ("DEFREG MM1 2a", "movq %mm1, %rax; cmpq $42, %rax"),
    ("DEFREG MXCSR 1f80", "stmxcsr (%rdi); movl (%rdi), %eax; andl $~63, %eax; cmpl $0x1f80, %eax"),
    ("DEFREG FPCW 27f", "fnstcw (%rdi); cmpw $0x27f, (%rdi)"),
    ("DEFREG FP0 0", "fsts (%rdi); cmpl $0, (%rdi)"),
    ("DEFREG DF 0; LIVEIN FPSW", "pushfq; popq %rax; testl $0x400, %eax"),
    ("LIVEIN RDI; LOOP-REGISTER R9", "movq $5, 0xfff00(%rdi); cmpq $5, 0xfff00(%rdi)"),
    ("MEM-DEF a 4096 12345678; MEM-MAP a 1048576", "cmpl $0x12345678, 0x100ffc"),
    ("MEM-DEF a 4096 00; MEM-MAP a 1048576; MEM-MAP a 2097152",
     "movb $9, 0x100001; cmpb $9, 0x200001"),
    ("SNIPPET-ADDRESS 20000000000", "leaq 0(%rip), %rax; shrq $32, %rax; cmpq $0x200, %rax"),
])
def test_an_annotation_gives_its_state(daemon, annotations, comparison):
    assert result(daemon, annotated(annotations, f"{comparison}; je 1f; ud2; 1:"))["listing"]
    opposite = annotated(annotations, f"{comparison}; jne 1f; ud2; 1:")
    assert error(daemon, opposite)["instruction"] == "ud2"


def test_an_annotation_gives_the_carry_flag(daemon):
    code = "jnc 1f; ud2; 1:"
    assert error(daemon, annotated("DEFREG EFLAGS 1", code))["instruction"] == "ud2"
    assert mnemonics(result(daemon, annotated("DEFREG EFLAGS 0", code))) == ["jnb", "ud2"]


@pytest.mark.parametrize("line, advice", [
    ("# LLVM-EXEGESIS-DEFRG RAX 1", "DEFRG; the nearest is DEFREG"),
    ("# llvm-exegesis-defrg rax 1", "the nearest is DEFREG"),
    ("# LLVM-EXEGESIS DEFREG RAX 1", "hyphens"),
    ("# LLVM_EXEGESIS_DEFREG RAX 1", "hyphens"),
    ("# LLVM-EXEGESIS-DEFREG RAX", "REGISTER HEX"),
    ("# LLVM-EXEGESIS-DEFREG AL 100", "does not fit"),
    ("# LLVM-EXEGESIS-MEM-MAP a 4096", "no MEM-DEF"),
    ("# LLVM-MCA-END", "no LLVM-MCA-BEGIN"),
    ("|16", "no NOP of 16"),
    ("2*|nop", "lacks its last |"),
])
def test_a_slip_is_refused_with_its_line(daemon, line, advice):
    refusal = error(daemon, f"nop\n{line}\nnop")
    assert refusal["line"] == 2 and advice in refusal["detail"]


def test_prose_is_not_an_annotation(daemon):
    assert code_of(result(daemon, "# llvm-exegesis-22 --mode=latency\nnop")) == "90"


def test_an_annotation_in_the_setup_is_not_ignored(daemon):
    assert "setup, line 1" in error(daemon, "nop", setup=annotated("DEFREG RAX 1"))["detail"]


def filled(piece, start="", end="\nnop"):
    return start + piece * ((TEXT_LIMIT - len(start) - len(end)) // len(piece)) + end


def numbered(pattern, count):
    return "".join(pattern.format(i) for i in range(count))


LARGE_TEXTS = {
    "comments": filled("/**/"),
    "open comments": filled("/* "),
    "brackets": filled("a["),
    "quotes": filled('" '),
    "blanks": filled(" ", "f(x)", "g:\nret"),
    "labels": filled("f:\n\n", "ret\n"),
    "variables": filled(".long 1\n", "ret\nv:\n"),
    "repeats": filled("1*|"),
    "a dump": filled("0: 90 \n"),
    "annotations": filled("# LLVM-EXEGESIS-DEFREG ZMM31 f\n"),
    "a long annotation": filled("A", "# LLVM-EXEGESIS-"),
    "regions over sections": "# LLVM-MCA-BEGIN\n" * 256 + "nop\n" * 50000 +
    numbered('.section .t{0},"ax"\nnop\n', 4000),
    "regions after sections": numbered('.section .t{0},"ax"\nnop\n', 4000) +
    "# LLVM-MCA-BEGIN\n" * 256 + "nop\n" * 50000,
    "nested loops": numbered("l{0}: nop\n", 256) + ".fill 900000, 1, 0x90\n" +
    numbered("jnz l{0}\n", 256) + "ret",
    "a long name": f".set s, {'x' * 400000}\nnop\n.data\n.rept 100000\n.long s\n.endr",
}


@pytest.mark.parametrize("kind", LARGE_TEXTS)
def test_no_text_takes_long_to_read(daemon, kind):
    """By the server's own processor time, which other load does not stretch."""
    def seconds():
        stats = [each.read("stat").rsplit(")")[-1].split() for each in daemon.processes()
                 if each.name not in ("as", "uopd-runner")]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats if stat) / TICKS_PER_SECOND

    before = seconds()
    daemon.job(asm=LARGE_TEXTS[kind], budget_ms=1)
    is_sanitized = b"libasan" in (BUILD / "uopd").read_bytes()  # and so three times slower
    assert seconds() - before < (9 if is_sanitized else 3)
