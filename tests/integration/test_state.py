"""Initial state and repetition. A snippet checks its own state, and traps where it is wrong."""
import pytest

from support import QUICK, code_of, needs_flag, warnings_of, x86_only

pytestmark = x86_only

HIGH = 0x100000000


def holds(*conditions):
    """Each is a comparison that must come out equal."""
    return "".join(f"{condition}; jne 8f\n" for condition in conditions) + "jmp 9f; 8: ud2; 9:\n"


def check(daemon, text, **request):
    return daemon.result(asm=text, budget_ms=2, **request)


def refusal(daemon, **request):
    reply = daemon.call("POST", "/v1/measurements", {"asm": "nop", **request})
    assert (reply.status, reply.json["code"]) == (400, "invalid_field")
    return reply.json["detail"]


def test_a_wrong_state_does_trap(daemon):
    assert daemon.error(asm=holds("cmp rax, 17"), registers={"rax": 16})["signal"] == "SIGILL"


@pytest.mark.parametrize("registers, condition", [
    ({"rax": "0x10"}, "cmp rax, 16"),
    ({"RBX": 16}, "cmp rbx, 16"),
    ({"r15": "-2"}, "cmp r15, -2"),
    ({"rcx": "0xffffffffffffffff"}, "cmp rcx, -1"),
    ({"ecx": -1}, "mov edx, -1; cmp rcx, rdx"),
    ({"al": 1, "ah": 2}, "cmp rax, 0x201"),
    ({"rdx": {"u16": 1}}, "movabs rax, 0x1000100010001; cmp rdx, rax"),
    ({"rsp": "0x50000000"}, "push rax; pop rax; cmp rsp, 0x50000000"),
    ({"xmm1": {"f32": 1.5}}, "pextrd eax, xmm1, 3; cmp eax, 0x3fc00000"),
    ({"xmm1": {"f64": "-inf"}}, "pextrd eax, xmm1, 3; cmp eax, 0xfff00000"),
    ({"xmm2": {"i16": [1, -2]}}, "pextrd eax, xmm2, 2; cmp eax, 0xfffe0001"),
    ({"xmm3": "0x0700000000"}, "pextrd eax, xmm3, 1; cmp eax, 7"),
    ({"mm1": "0x9"}, "movd eax, mm1; cmp eax, 9"),
    ({"st0": "0x4000c000000000000000"}, "fist dword ptr [rsi]; cmp dword ptr [rsi], 3"),
    ({"mxcsr": "0x7f80"}, "stmxcsr [rsi]; cmp dword ptr [rsi], 0x7f80"),
    pytest.param({"ymm1": {"f64": 2}}, "vextractf128 xmm0, ymm1, 1; vpextrd eax, xmm0, 3; "
                 "cmp eax, 0x40000000", marks=needs_flag("avx")),
    pytest.param({"k1": "0x5"}, "kmovw eax, k1; cmp eax, 5", marks=needs_flag("avx512f")),
])
def test_registers_get_their_values(daemon, registers, condition):
    check(daemon, holds(condition), registers=registers)


def test_the_carry_flag_can_be_given_and_lasts(daemon):
    check(daemon, "jc 1f; ud2; 1:", registers={"rflags": "0x1"})


def test_every_trip_starts_with_the_same_zero_flag(daemon):
    check(daemon, "jnz 1f; ud2; 1:")


@pytest.mark.parametrize("registers, words", [
    ({"rxa": 1}, '"rxa" is not a register'),
    ({"rip": 1}, '"rip" is not a register'),
    ({"al": 256}, "up to 8 bits"),
    ({"eax": "0x100000000"}, "up to 32 bits"),
    ({"rax": 1.5}, "whole number"),
    ({"xmm0": 1}, "takes lanes"),
    ({"xmm0": {"float": 1}}, "one lane type"),
    ({"xmm0": {"f32": [1, 2, 3]}}, "evenly"),
    ({"xmm0": {"f32": 1e60}}, "not a value of type f32"),
    ({"xmm0": {"u8": [1, 300]}}, "lane 1"),
    (["rax"], "must be an object"),
])
def test_a_bad_register_is_refused_by_name(daemon, registers, words):
    assert words in refusal(daemon, registers=registers)


def test_doubles_start_as_one_too(daemon):
    result = check(daemon, "mulsd xmm0, xmm1; " + holds("pextrd eax, xmm0, 1; cmp eax, 0x3ff00000"))
    assert result["initial_state"]["registers"]["xmm1"] == {"f64": 1.0}


@pytest.mark.parametrize("denormals, product", [(None, 0), ("flush", 0), ("keep", 2)])
def test_denormals_are_flushed_unless_kept_and_inputs_echoed(daemon, denormals, product):
    registers = {"xmm1": {"f64": 1e-323}, "xmm2": {"f64": 1.0000000001}}
    text = "movaps xmm0, xmm1; mulsd xmm0, xmm2; " + holds(f"movq rax, xmm0; cmp rax, {product}")
    state = check(daemon, text, registers=registers, denormals=denormals)["initial_state"]
    assert state["denormals"] == (denormals or "flush")
    assert {name: state["registers"][name] for name in registers} == registers


def test_setup_runs_first_and_is_not_listed(daemon):
    result = daemon.result(hex="4883f80774020f0b", setup="mov eax, 7", budget_ms=2)
    assert code_of(result) == "4883f80774020f0b"


def test_setup_keeps_registers_flags_and_much_memory(daemon):
    setup = "mov ecx, 100; mov rsi, rdi; 1: mov [rsi], rcx; add rsi, 4096; loop 1b; mov edx, 5; stc"
    check(daemon, "jnc 8f; lea rcx, [rdx - 5]; jrcxz 1f; 8: ud2; 1:", setup=setup)
    stored = holds("cmp qword ptr [rdi + 50*4096], 50", "cmp qword ptr [rdi], 100")
    check(daemon, stored, setup=setup)


def test_setup_can_use_the_snippets_data_in_another_syntax(daemon):
    check(daemon, ".data\ntable: .long 7\n.text\n" + holds("cmpl $7, (%rsi)"),
          setup="lea rsi, [rip + table]")


@pytest.mark.parametrize("setup, code", [("nop\nfrob", "assembly_error"), ("nop\nud2", "fault"),
                                         ("nop\nsyscall", "forbidden_syscall")])
def test_a_failure_in_setup_says_so(daemon, setup, code):
    error = daemon.error(asm="nop\nnop\nnop", setup=setup)
    assert error["code"] == code and error["detail"].startswith("setup, line 2: ")
    assert "line" not in error and "offset" not in error


@pytest.mark.parametrize("fill, expected", [
    ("0x1234", "0x12341234"), (7, "7"), ({"f32": 1.5}, "0x3fc00000"), (None, "0x20010"),
])
def test_memory_is_filled_even_where_unaligned(daemon, fill, expected):
    memory = [{"address": "0x20010", "size": 8192, "fill": fill}, {"address": 0x22010, "size": 8}]
    result = check(daemon, holds(f"cmp dword ptr [0x20010], {expected}",
                                 f"cmp dword ptr [0x22008], {expected}",
                                 "cmp dword ptr [0x22010], 0x22010"), memory=memory)
    assert result["initial_state"]["memory"][0] == {"address": "0x20010", "size": 8192}


@pytest.mark.parametrize("memory, words", [
    ([{"address": 0, "size": 8}], "addresses run from"),
    ([{"address": "0x7f000000", "size": 8}], "holds the code"),
    ([{"address": HIGH, "size": 0}], "from 1 byte"),
    ([{"address": HIGH, "size": 1 << 31}], "1 GiB"),
    ([{"address": HIGH, "size": 64}, {"address": HIGH + 32, "size": 64}], "overlaps"),
    ([{"address": HIGH + 8, "size": 640, "fill": "chain"}], "multiple of 64"),
    ([{"address": HIGH, "size": 8, "fill": "noise"}], "fill takes"),
    ([{"address": HIGH, "size": 8, "fil": 1}], "fil"),
    ([{"size": 8}], "address"),
])
def test_bad_memory_is_refused(daemon, memory, words):
    assert words in refusal(daemon, memory=memory)


@pytest.mark.parametrize("lines", [1, 2, 64, 1000])
def test_a_chain_is_one_cycle_through_every_line(daemon, lines):
    lap = "mov rax, rsi; xor ecx, ecx; 1: mov rax, [rax]; inc ecx; cmp rax, rsi; jne 1b\n"
    daemon.result(asm=lap + holds(f"cmp ecx, {lines}"), registers={"rsi": hex(HIGH)}, budget_ms=20,
                  memory=[{"address": HIGH, "size": 64 * lines, "fill": "chain"}])


def test_a_chain_is_followed_on_from_run_to_run(daemon):
    """The set-up sees the chain's start. The snippet faults once a run begins anywhere else."""
    first_link = "test ecx, ecx; jnz 1f; mov ecx, 1; cmp rax, rdx; je 1f; ud2; 1: mov rax, [rax]"
    error = daemon.error(asm=first_link, setup="mov rdx, rax; xor ecx, ecx",
                         memory=[{"address": HIGH, "size": 64 << 16, "fill": "chain"}],
                         registers={"rax": hex(HIGH)}, budget_ms=20000)
    assert error["signal"] == "SIGILL"


@pytest.mark.parametrize("repetition", ["loop", "duplicate"])
@pytest.mark.parametrize("text, walkers", [
    ("push rax", ["rsp"]),
    ("pop rsi; pop rdi", ["rsp"]),
    ("movsq", ["rsi", "rdi"]),
    ("movaps xmm0, [rsi]; add rsi, 64", ["rsi"]),
    ("mov eax, [rdi + rcx*8]; inc rcx", ["rcx"]),
    ("mov eax, [rsi]; add rsi, rdx", ["rsi"]),
    ("mov rax, rcx; shl rax, 6; add rax, rdi; mov ebx, [rax]; inc rcx", ["rcx"]),
    ("mov rax, [rax]; add rbx, 64", []),
])
def test_code_that_walks_is_put_back_each_trip(daemon, text, walkers, repetition):
    result = daemon.result(asm=text, repetition=repetition, **QUICK)
    assert result["initial_state"]["rewound"] == walkers
    assert "large_footprint" not in warnings_of(result)


def test_a_pointer_kept_in_memory_does_not_walk_for_ever(daemon):
    text = "add qword ptr [rbp - 8], 8; mov rax, [rbp - 8]; mov ecx, [rax]"
    assert "large_footprint" not in warnings_of(daemon.result(asm=text, **QUICK))


def test_a_spent_count_is_named(daemon):
    assert "operand_spent" in warnings_of(check(daemon, "rep stosq"))
    assert "operand_spent" not in warnings_of(check(daemon, "mov ecx, 4; mov rdi, rsi; rep stosq"))


@pytest.mark.parametrize("asked, given", [(None, {"loop"}), ("duplicate", {"duplicate"}),
                                          ("min", {"loop", "duplicate"})])
def test_the_result_names_its_repetition(daemon, asked, given):
    result = daemon.result(asm="imul rax, rax", repetition=asked)
    assert result["repetition"] in given
    assert result["quality"] == "noisy" or result["cycles"]["value"] == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize("key, repetition", [("straight_instructions", "duplicate"),
                                             ("loop_instructions", "loop")])
@pytest.mark.parametrize("length, copies", [(12, 6), (1024, 512)])
def test_the_mapping_sets_the_number_of_copies(start_with, key, repetition, length, copies):
    daemon = start_with("version: 1\ncpus: {any: {match: {}, calibration: "
                        f"{{{key}: {length}}}}}}}")
    assert daemon.get("/v1/mappings/any")["calibration"][key] == length
    # A busy core may choose a shorter line: a quarter as long, or a quarter of that.
    unroll = daemon.result(asm="nop; nop", repetition=repetition, budget_ms=5)["unroll"]
    assert unroll in {-(-copies // 4 ** step) for step in range(6)}


def test_duplicates_run_in_a_straight_line_from_the_initial_state(daemon):
    text = "inc rax; cmp rax, 21; jb 1f; ud2; 1:"
    check(daemon, text, registers={"rax": 0}, unroll=10, repetition="duplicate")
    assert daemon.error(asm=text, registers={"rax": 0}, unroll=10)["signal"] == "SIGILL"


def test_align_places_the_first_copy(daemon):
    text = "1: lea rax, [rip + 1b]; test eax, 1023; jz 2f; ud2; 2: .p2align 10"
    check(daemon, text, align=1024)
    assert "power of two" in refusal(daemon, align=48)


def test_a_loop_too_short_to_show_its_copies_is_not_trusted(daemon):
    result = daemon.result(asm="nop", unroll=1, **QUICK)
    assert result["quality"] == "noisy"


def test_the_client_sets_all_of_it(uop):
    text = holds("cmp rax, 16", "cmp rbx, 3", "pextrd ecx, xmm1, 1; cmp ecx, 0x40000000",
                 "cmp dword ptr [0x20ffc], 0x3fc00000") + "mov rdx, [rdx]"
    done = uop("measure", text, "-r", "rax=0x10", "--register", "xmm1=f32:1,2", "--setup",
               "mov ebx, 3", "--memory", "0x20000:4K:f32:1.5", "--chain", "16KiB", "--align", "128",
               "--denormals", "keep", "--repetition", "duplicate", "--budget-ms", "2")
    assert (done.returncode, done.stderr) == (0, "") and "duplicated" in done.stdout
    for option, value in ("-r", "rax"), ("--memory", "0x20000"), ("--chain", "big"):
        assert uop("measure", "nop", option, value).returncode == 2


@needs_flag("avx")
def test_a_masked_load_has_all_its_lanes(daemon):
    text = "vmaskmovps ymm2, ymm1, [rsi]; vmovmskps eax, ymm1; " + holds("cmp eax, 255")
    assert check(daemon, text)["initial_state"]["registers"]["ymm1"] == {"i32": -1}
