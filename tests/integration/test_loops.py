"""Loops and functions that run as compiled. Nothing here needs a quiet host."""
import pytest

from compilers import compiled, run
from support import x86_only

pytestmark = x86_only

DATA = 0x20000


def function(body, name="f"):
    return f"\n.text\n.type {name}, @function\n{name}:\n{body}\n"


def measure(daemon, text, changed=(), **fields):
    """Returns the result, which must have run as compiled but for the changes."""
    result = daemon.result(**{"asm": text, "budget_ms": 50, **fields})
    assert (result["repetition"], changes(result)) == ("native", list(changed))
    return result


def changes(result):
    return [change["code"] for change in result["changes"]]


def executed(result):
    return [row["executed"] for row in result["listing"]]


def times_of(result, mnemonic):
    """How often instructions of that name ran in a trip, in all."""
    rows = [row for row in result["listing"] if row["text"].split()[0] == mnemonic]
    assert rows, result["listing"]
    return sum(row["executed"] for row in rows)


def data_at_rdi(fill, **registers):
    return {"registers": {"rdi": DATA, **registers},
            "memory": [{"address": DATA, "size": 64 << 10, "fill": fill}]}


def assert_at_least(result, cycles):
    """A trusted figure is never far below a chain's latency. A noisy one may be anything."""
    assert result["quality"] == "noisy" or result["cycles"]["value"] > 0.9 * cycles


def line_of(text, error):
    return text.split("\n")[error["line"] - 1]


SUM = function("""
        test  rsi, rsi
        jz    .L2
        lea   rsi, [rdi + 4*rsi]
.L1:    add   eax, [rdi]
        imul  eax, eax
        add   rdi, 4
        cmp   rdi, rsi
        jne   .L1
.L2:    ret""")

NESTED = function("""
.L1:    xor   eax, eax
.L2:    movzx ecx, byte ptr [rdi + rax]
        add   r8d, ecx
        inc   rax
        cmp   rax, rdx
        jne   .L2
        add   rdi, rdx
        dec   rsi
        jnz   .L1
        ret""")

BACKWARD_IF = function("""
        xor   ecx, ecx
        jmp   .L2
.L1:    inc   rcx
        cmp   rcx, rsi
        je    .L3
.L2:    mov   r8d, [rdi + 4*rcx]
        test  r8b, 1
        jz    .L1
        mov   eax, 5000
        xor   edx, edx
        div   r8d
        jmp   .L1
.L3:    ret""")

FORWARD_IF = function("""
.L1:    mov   r8d, [rdi]
        test  r8b, 1
        jz    .L2
        mov   eax, 5000
        xor   edx, edx
        div   r8d
.L2:    add   rdi, 4
        dec   rsi
        jnz   .L1
        ret""")

HELPER = function("imul rax, rax\nret", "square") + function("""
.L1:    add   rax, [rdi]
        call  square
        add   rdi, 8
        dec   rsi
        jnz   .L1
        ret""")

COMPILERS = [f"{compiler} {level}" for compiler in ("gcc", "clang") for level in ("-O0", "-O2")]


def test_a_loop_keeps_its_own_branch(daemon):
    result = measure(daemon, SUM)
    assert (executed(result), result["stride"], result["loop_body"]) == ([1] * 5, 4, True)
    assert result["listing"][-1]["hex"] == "75f2"
    shorter, longer = result["trips"]
    assert 0 < shorter < longer
    assert_at_least(result, 4)


def test_a_top_tested_loop_runs_its_body(daemon):
    result = measure(daemon, function("""
        push  rbp
        mov   rbp, rsp
        mov   [rbp - 8], rdi
        mov   [rbp - 16], esi
        mov   dword ptr [rbp - 20], 0
.L1:    mov   ecx, [rbp - 20]
        cmp   ecx, [rbp - 16]
        jge   .L2
        mov   rdx, [rbp - 8]
        imul  ax, [rdx + 2*rcx]
        inc   dword ptr [rbp - 20]
        jmp   .L1
.L2:    pop   rbp
        ret"""))
    assert (executed(result), result["stride"]) == ([1] * 7, 2)
    assert_at_least(result, 3)


@pytest.mark.parametrize("text", [BACKWARD_IF, FORWARD_IF], ids=["backward", "forward"])
@pytest.mark.parametrize("fill, share", [(2, 0), (3, 1), ("random", pytest.approx(0.5, abs=0.1))],
                         ids=["never", "always", "random"])
def test_an_if_goes_as_the_data_say(daemon, text, fill, share):
    result = measure(daemon, text, **data_at_rdi({"u32": fill}))
    assert (times_of(result, "div"), times_of(result, "test"), result["stride"]) == (share, 1, 4)


def test_default_data_do_not_divide_by_zero(daemon):
    assert times_of(measure(daemon, BACKWARD_IF), "test") == 1


@pytest.mark.parametrize("command", [*COMPILERS, "gcc -O2 -fno-pic", "clang -O2 -fPIC"])
def test_the_prologue_loads_a_table(daemon, command):
    """The loop traps unless it reads the table's own values."""
    text = compiled(f"{command} -fno-unroll-loops", """
        void f(const unsigned char *in, char *out, long n) {
            for (long i = 0; i < n; i++)
                if ((out[i] = "ABCDEFGHIJKLMNOP"[in[i] & 15]) < 'A') __builtin_trap();
        }""")
    result = measure(daemon, text, region="main", **data_at_rdi("random"))
    assert result["stride"] == 1
    assert {row["executed"] for row in result["listing"] if row["text"] != "ud2"} == {1}


@pytest.mark.parametrize("command", [*COMPILERS, "gcc -O2 -fno-pic", "clang -O2 -fno-pic"])
def test_a_switch_goes_through_its_table(daemon, command):
    text = compiled(command, """
        int f(const int *p, long n, int s) {
            while (n--)
                switch (*p++) {
                case 0: s += 3; break; case 1: s *= s; break; case 2: s ^= 9; break;
                case 3: s -= n; break; case 4: s <<= 1; break; case 5: s |= 64; break;
                }
            return s;
        }""")
    for case, multiplies in (1, 1), (2, 0):
        result = measure(daemon, text, region="main", **data_at_rdi({"i32": case}))
        assert times_of(result, "imul") == multiplies


def test_an_inner_and_an_outer_loop(daemon):
    choices = daemon.error(asm=NESTED)["choices"]
    assert [(loop["name"], loop["depth"], loop["main"]) for loop in choices] == [
        (".L2", 2, True), (".L1", 1, False)]
    assert executed(measure(daemon, NESTED, region=1)) == [1] * 5
    outer = measure(daemon, NESTED, region=2, registers={"rdx": 24})
    assert executed(outer) == [1] + [24] * 5 + [1] * 3
    assert_at_least(outer, 24)


def test_an_outer_loop_says_the_size_that_it_was_given(daemon):
    outer = measure(daemon, NESTED, region=2)
    assert times_of(outer, "movzx") == int(outer["initial_state"]["registers"]["rdx"], 16) > 1


@pytest.mark.parametrize("command", COMPILERS)
def test_each_loop_of_a_matrix_product(daemon, command):
    text = compiled(command, """
        void f(const float *a, const float *b, float *c, int n) {
            for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++) {
                    float sum = 0;
                    for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
                    c[i * n + j] = sum;
                }
        }""")
    for loop in daemon.error(asm=text)["choices"]:
        result = daemon.result(asm=text, region=loop["number"], budget_ms=200)
        assert result["repetition"] == "native" and times_of(result, "mulss") >= 1, loop


def test_a_whole_function_is_called_with_the_given_arguments(daemon):
    result = measure(daemon, SUM, loop_body=False, registers={"rsi": 64})
    assert (result["region"]["kind"], result["loop_body"], result["trips"]) == (
        "function", False, None)
    assert executed(result) == [1] * 3 + [64] * 5 + [1]
    assert executed(measure(daemon, SUM, loop_body=False, registers={"rsi": 0})) == (
        [1] * 2 + [0] * 6 + [1])


def test_a_function_without_a_loop_is_called_by_its_name(daemon):
    result = measure(daemon, HELPER, region="square")
    assert (result["region"]["function"], executed(result)) == ("square", [1, 1])


def test_a_recursive_function_counts_all_its_calls(daemon):
    text = compiled("gcc -O0", "long f(long n) { return n ? n * f(n - 1) : 1; }")
    result = measure(daemon, text, region="f", registers={"rdi": 10})
    assert (times_of(result, "imul"), times_of(result, "ret")) == (10, 11)


def test_registers_that_lead_past_the_loop_are_an_error(daemon):
    error = daemon.error(asm=SUM, registers={"rsi": 0})
    assert error["code"] == "loop_not_reached" and "jz" in line_of(SUM, error)


def test_a_helper_runs_and_is_listed(daemon):
    result = measure(daemon, HELPER)
    assert (executed(result), times_of(result, "imul"), result["stride"]) == ([1] * 7, 1, 8)
    assert_at_least(result, 4)


@pytest.mark.parametrize("command", [*COMPILERS, "gcc -O2 -fPIC", "gcc -O2 -ffunction-sections"])
def test_a_compiled_helper_runs(daemon, command):
    text = compiled(f"{command} -fno-unroll-loops", """
        __attribute__((noinline)) unsigned mix(unsigned x) { return (x ^ x >> 13) * 0x5bd1e995; }
        unsigned f(const unsigned *p, long n) {
            unsigned h = 0;
            for (long i = 0; i < n; i++) h = mix(h + p[i]);
            return h;
        }""")
    result = measure(daemon, text)
    assert (times_of(result, "imul"), result["stride"]) == (1, 4)


def test_copies_of_a_loop_cannot_call_its_helper(daemon):
    error = daemon.error(asm=HELPER, repetition="loop")
    assert "call" in line_of(HELPER, error) and "as compiled" in error["detail"]


COLD_CALLS = {
    "errno": ("c", "__errno_location", """#include <errno.h>
        long f(const int *p, long n) {
            long s = 0;
            for (long i = 0; i < n; i++) { if (p[i] == 77) errno = ERANGE; s += p[i]; }
            return s;
        }"""),
    "assert": ("c", "__assert_fail", """#include <assert.h>
        long f(const int *p, long n) {
            long s = 0;
            for (long i = 0; i < n; i++) { assert(p[i] != 77); s += p[i]; }
            return s;
        }"""),
    "throw": ("c++", "__cxa_allocate_exception", """
        long f(const int *p, long n) {
            long s = 0;
            for (long i = 0; i < n; i++) { if (p[i] == 77) throw i; s += p[i]; }
            return s;
        }"""),
}


@pytest.mark.parametrize("command", COMPILERS)
@pytest.mark.parametrize("kind", COLD_CALLS)
def test_a_cold_call_does_not_keep_a_loop_from_running(daemon, command, kind):
    language, _, source = COLD_CALLS[kind]
    result = measure(daemon, compiled(command, source, language), region="main")
    assert result["stride"] % 4 == 0 and not any(
        row["executed"] for row in result["listing"] if row["text"].startswith("call"))


@pytest.mark.parametrize("command", ["gcc -O0", "gcc -O1", "gcc -O1 -fno-plt", "clang -O0"])
def test_a_call_that_is_reached_is_named(daemon, command):
    _, callee, source = COLD_CALLS["errno"]
    text = compiled(command, source)
    error = daemon.error(asm=text, **data_at_rdi({"i32": 77}))
    assert callee in error["detail"] and callee in line_of(text, error)


def test_the_listing_names_a_call_that_was_not_reached(daemon):
    result = measure(daemon, compiled("gcc -O0", COLD_CALLS["errno"][2]))
    assert {row["text"]: row["executed"] for row in result["listing"]}["call __errno_location"] == 0


def test_a_call_before_the_loop_is_left_out_and_named(daemon):
    text = compiled("gcc -O1", """
        long size(void);
        int f(const int *p) { int s = 1; for (long n = size(); n--;) s *= *p++; return s; }""")
    result = measure(daemon, text, ["skipped_call"])
    assert "`size'" in result["changes"][0]["detail"] and times_of(result, "imul") == 1


CPP = """
#include <vector>
namespace lab {
float dot(const std::vector<float> &a, const std::vector<float> &b) {
    float sum = 0;
    for (unsigned long i = 0; i < a.size(); i++) sum += a[i] * b[i];
    return sum;
}
long pick(const std::vector<long> &table, const std::vector<int> &places) {
    long product = 1;
    for (int place : places) product *= table.at(place);
    return product;
}
long twice(const long *p, int n) { long s = 1; while (n--) s *= *p++; return s; }
double twice(const double *p, int n) { double s = 1; while (n--) s *= *p++; return s; }
}
"""
RUST = """
pub fn dot(a: &[f32], b: &[f32]) -> f32 { a.iter().zip(b).map(|(x, y)| x * y).sum() }
pub fn pick(table: &[u64], places: &[u32]) -> u64 {
    let mut product = 1u64;
    for &place in places { product = product.wrapping_mul(table[place as usize]); }
    product
}
pub fn digits(input: &[u8], output: &mut [u8]) {
    for i in 0..input.len() { output[i] = b"0123456789abcdef"[(input[i] >> 4) as usize]; }
}
"""


@pytest.mark.parametrize("command", [*COMPILERS, "clang -O2 -g"])
def test_cpp_functions_go_by_their_plain_names(daemon, command):
    text = compiled(command, CPP, "c++")
    names = [loop["function"] for loop in daemon.error(asm=text)["choices"]]
    assert "lab::twice(long const*, int)" in names and not any("_Z" in name for name in names)
    for name, mnemonic in [("dot", "mulss"), ("lab::pick", "imul"), ("_ZN3lab5twiceEPKli", "imul"),
                           ("lab::twice(double const*, int)", "mulsd")]:
        result = measure(daemon, text, region=name)
        assert times_of(result, mnemonic) >= 1 and result["trips"][0] >= 16, name
    assert "several functions" in daemon.error(asm=text, region="twice")["detail"]


@pytest.mark.parametrize("mangling", [[], ["-C", "symbol-mangling-version=v0"]], ids=["", "v0"])
def test_rust_loops_run_beside_their_panics(daemon, mangling):
    text = run("rustc", "-O", *mangling, "-C", "link-dead-code", "--crate-type=lib",
               "--crate-name=lab", "--emit=asm", "-o", "-", "-", text=RUST)
    names = {loop["function"] for loop in daemon.error(asm=text)["choices"]}
    assert {"lab::dot", "lab::pick", "lab::digits"} <= names
    for name, mnemonic in ("dot", "mulss"), ("lab::pick", "imul"), ("digits", "shr"):
        result = measure(daemon, text, region=name)
        assert times_of(result, mnemonic) >= 1 and result["trips"][0] >= 16


STRLEN = function("""
        pxor     xmm0, xmm0
        mov      rax, rdi
        and      rax, -16
.L1:    add      rax, 16
        movdqa   xmm1, [rax]
        pcmpeqb  xmm1, xmm0
        pmovmskb edx, xmm1
        test     edx, edx
        jz       .L1
        sub      rax, rdi
        ret""")


@pytest.mark.parametrize("state", [{}, data_at_rdi({"u8": 65}, rdi=DATA + 3)],
                         ids=["default", "odd address"])
def test_the_prologue_aligns_a_pointer(daemon, state):
    result = daemon.result(asm=STRLEN, budget_ms=50, **state)
    assert (executed(result), result["stride"]) == ([1] * 6, 16)
    assert "countdown" in changes(result) and "skipped_prologue" not in changes(result)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("loops") / "program"
    run("gcc", "-O1", "-xc", "-o", path, "-", text="""
        __attribute__((noinline)) static int mix(int x) { return x * x; }
        static const char digits[] = "0123456789abcdef";
        int hash(const int *p, long n) { int h = 0; while (n--) h = mix(h + *p++); return h; }
        void spell(const char *in, char *out, long n) { while (n--) *out++ = digits[*in++ & 15]; }
        int main(void) {}""")
    return path


@pytest.mark.parametrize("options", ["-d", "-d -M intel --no-show-raw-insn"])
def test_the_loops_of_a_disassembled_program(daemon, program, options):
    text = run("objdump", *options.split(), program)
    hashed = measure(daemon, text, region="hash")
    assert (times_of(hashed, "imul"), hashed["stride"]) == (1, 4)
    spelled = measure(daemon, text, ["relative_operand"], region="spell")
    assert (set(executed(spelled)), spelled["stride"]) == ({1}, 1)


@pytest.mark.parametrize("code", [
    "0307 4883c704 48ffce 75f5", "31c0 0307 4883c704 48ffce 75f5 c3"], ids=["bare", "function"])
def test_a_loop_in_hex(daemon, code):
    result = measure(daemon, None, hex=code)
    assert (executed(result), result["stride"]) == ([1] * 4, 4)


@pytest.mark.parametrize("text", [
    "1: imul rax, rax; dec rcx; jnz 1b",
    "1: imul rax, rax; loop 1b",
    "1: imul rax, rax; add ecx, 3; cmp ecx, edx; jl 1b",
    "1: imul rax, [rdi + 8*rcx]; inc rcx; cmp rcx, rsi; jb 1b",
    "nop\n# LLVM-MCA-BEGIN\n1: imul rax, rax; sub ecx, 1; jns 1b\n# LLVM-MCA-END\nud2"])
def test_a_bare_loop_runs_unchanged(daemon, text):
    result = measure(daemon, text)
    assert set(executed(result)) == {1}
    assert_at_least(result, 3)


def test_a_loop_that_no_value_ends_gets_a_countdown(daemon):
    result = measure(daemon, "1: test eax, eax; jne 1b", ["countdown"])
    assert executed(result) == [1, 1]
    assert_at_least(result, 0.5)


def test_a_loop_that_would_end_at_once_is_kept_going(daemon):
    result = measure(daemon, "1: imul rax, rax; xor ecx, ecx; jnz 1b", ["countdown", "exit_branch"])
    assert executed(result) == [1] * 3


def test_a_loop_follows_a_chain(daemon):
    chain = [{"address": DATA, "size": 16 << 10, "fill": "chain"}]
    bare = measure(daemon, "1: mov rax, [rax]; dec rcx; jnz 1b", memory=chain)
    walk = compiled("gcc -O1", "void *f(void **p, long n) { while (n--) p = *p; return p; }")
    given = measure(daemon, walk, memory=chain, registers={"rdi": DATA})
    for result in bare, given:
        assert (set(executed(result)), result["stride"]) == ({1}, None)
        assert_at_least(result, 3)


def test_a_long_chain_does_not_stay_in_the_cache(daemon):
    chain = [{"address": 1 << 40, "size": 16 << 20, "fill": "chain"}]
    result = measure(daemon, "1: mov rax, [rax]; dec rcx; jnz 1b", memory=chain, budget_ms=300)
    assert_at_least(result, 12)


def test_a_list_with_no_end_is_walked(daemon):
    text = compiled("gcc -O1", """
        struct node { struct node *next; long value; };
        long f(struct node *p) { long s = 1; for (; p; p = p->next) s *= p->value; return s; }""")
    assert times_of(measure(daemon, text, ["countdown"]), "imul") == 1


def test_a_setup_runs_before_the_function(daemon):
    text = function("""
        mov   r8, [rdi]
.L1:    cmp   r8, 41
        jne   .L2
        imul  eax, eax
.L2:    dec   rsi
        jnz   .L1
        ret""")
    for value, share in (41, 1), (42, 0):
        result = measure(daemon, text, setup=f"mov qword ptr [rdi], {value}")
        assert times_of(result, "imul") == share


def test_a_setup_gives_an_argument(daemon):
    assert times_of(measure(daemon, NESTED, region=2, setup="mov edx, 12"), "movzx") == 12


def test_a_fault_in_a_loop_or_its_prologue_has_its_line(daemon):
    text = function("nop\n.L1: dec rsi\nmov rax, [8]\njnz .L1\nret")
    error = daemon.error(asm=text)
    assert (error["code"], error["address"]) == ("fault", "0x8") and "[8]" in line_of(text, error)
    error = daemon.error(asm=SUM, setup="nop\nud2")
    assert error["detail"].startswith("setup, line 2")


@pytest.mark.parametrize("alignment", [16, 64, 4096])
def test_a_given_alignment_is_the_only_one(daemon, alignment):
    result = measure(daemon, SUM, align=alignment)
    assert executed(result) == [1] * 5
    assert "alignment" not in [mode["cause"] for mode in result["modes"] or []]


@pytest.mark.parametrize("fields", [{"repetition": "loop"}, {"unroll": 4}])
def test_copies_can_be_asked_for(daemon, fields):
    result = daemon.result(asm=SUM, budget_ms=50, **fields)
    assert (result["repetition"], changes(result), result["trips"]) == (
        "loop", ["loop_branch"], None)


def test_only_a_loop_or_a_function_runs_natively(daemon):
    assert "is for a loop or a function" in daemon.error(asm="nop", repetition="native")["detail"]


@pytest.mark.parametrize("text, counts", [
    ("imul rax, rax; nop", [1, 1]),
    ("xor eax, eax; jz 1f; imul rbx, rbx; 1: nop", [1, 1, 0, 1]),
    ("mov ecx, 5; 1: dec ecx; jnz 1b; nop", [1, 5, 5, 1]),
    ("xor al, 1; test al, 1; jz 1f; nop; 1:", [1, 1, 1, pytest.approx(0.5, abs=0.01)]),
    ("call 1f; 1: pop rax", [None, None])])
def test_a_snippet_that_is_copied_is_counted_too(daemon, text, counts):
    result = daemon.result(asm=text, budget_ms=50)
    assert (result["repetition"], executed(result)) == ("loop", counts)


def test_outside_variables_get_scratch_memory(daemon):
    text = compiled("gcc -O1", """
        extern int gain;
        extern long count;
        void f(int *p) { for (long i = 0, n = count; i < n; i++) p[i] *= gain; }""")
    result = measure(daemon, text)
    named = [note["detail"] for note in result["warnings"] if note["code"] == "outside_symbol"]
    assert times_of(result, "imul") == 1 and "`gain'" in named[0] and "`count'" in named[1]


def test_a_loop_runs_in_the_largest_module(daemon):
    text = SUM + function(".fill 900000, 1, 0x90\nret", "other") + ".bss\n.zero 200000000"
    assert executed(measure(daemon, text, budget_ms=1000)) == [1] * 5


def test_a_loop_that_calls_too_much_is_refused(daemon):
    text = HELPER.replace("imul rax, rax", ".fill 70000, 1, 0x90")
    assert "too large" in daemon.error(asm=text)["detail"]


def test_a_prologue_that_is_too_long_to_copy_is_skipped(daemon):
    text = function(".rept 70000\njrcxz 1f\n1:\n.endr\n.L1: dec rsi\njnz .L1\nret")
    assert executed(measure(daemon, text, ["skipped_prologue"])) == [1, 1]


def test_an_image_that_is_too_large_is_refused(daemon):
    """Each fill, the module and the two copies of the prologue are within their own limits."""
    fills = "".join(f"# LLVM-EXEGESIS-MEM-MAP a {number << 24}\n" for number in range(1, 11))
    text = (f"# LLVM-EXEGESIS-MEM-DEF a 524288 {'01' * 524288}\n{fills}" + function("""
        test  edi, edi
        jnz   .L1
        .rept 64000
        call  rax
        .endr
.L1:    dec   rsi
        jnz   .L1
        ret
        .data
        .fill 900000, 1, 1"""))
    error = daemon.error(asm=text)
    assert error["code"] == "invalid_code" and "too large" in error["detail"]
