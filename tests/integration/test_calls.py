"""Calling a function of a library or program. No test here needs a quiet host."""
import base64
import ctypes.util
import shutil
import struct
import zlib
from pathlib import Path

import pytest

from calling import FUNCTIONS, VALUES, build
from predicting import needs_llvm
from support import x86_only

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")

SHARED = "-shared", "-fPIC"
BRIEF = {"budget_ms": 100}
FAST = {"budget_ms": 12}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return build("gcc", tmp_path_factory.mktemp("library"), FUNCTIONS, *SHARED)


def value_of(daemon, call, **fields):
    return daemon.result(call=call, **FAST, **fields)["returned"]["value"]


def built_from(folder, text, *flags, name="own.c", compiler="gcc"):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    (folder / name).write_text(text)
    return build(compiler, folder, folder / name, *flags)


@pytest.mark.parametrize("flags", [
    SHARED, (*SHARED, "-ftls-model=initial-exec", "-Wl,-z,pack-relative-relocs"), ("-pie", "-fPIE"),
    ("-no-pie", "-fno-pie"), pytest.param((*SHARED, "-mtls-dialect=gnu2"), marks=x86_only)])
def test_each_kind_of_file_computes_as_in_a_program(daemon, folder, flags):
    built = build("gcc", folder, FUNCTIONS, *flags)
    assert {call: value_of(daemon, call, object=built) for call in VALUES} == VALUES


def test_buffers_differ_in_the_address_bits_that_zens_cache_hashes(daemon, folder):
    """Buffers that differ only above bit 27 evict each other, which slows a copy by 20 to 170%."""
    built = built_from(folder, "long apart(char *a, char *b) { return b - a; }", *SHARED)
    distance = int(value_of(daemon, "apart(u8[32K], u8[32K])", object=built))
    assert 32 << 10 <= distance % (1 << 28) < 1 << 20


GNU_SUM = """
sum: xor eax, eax
1:  add eax, [rdi + 4*rsi - 4]
    dec rsi
    jnz 1b
    imul eax, [rip + factor]
    ret
.data
factor: .long k
"""
NASM_SUM = """global sum
sum: xor eax, eax
.next: add eax, dword [rdi + 4*rsi - 4]
    dec rsi
    jnz short .next
    imul eax, [rel factor] ; a parameter
    ret
section .data
factor: dd k
"""


@x86_only
@pytest.mark.parametrize("text", [GNU_SUM, NASM_SUM], ids=["gnu", "nasm"])
def test_a_label_of_assembly_can_be_called(daemon, text):
    if text == NASM_SUM and not shutil.which("nasm"):
        pytest.skip("nasm is not installed")
    result = daemon.result(asm=text, call="sum(i32[n]=2, n)", parameters={"n": 4096, "k": 3},
                           **BRIEF)
    assert int(result["returned"]["integer"], 16) == 4096 * 2 * 3
    assert [each["line"] for each in result["listing"]] == [2, 3, 4, 5, 6, 7]
    assert result["hottest_loop"]["function"] == "sum"
    assert "unused_parameter" not in [each["code"] for each in result["warnings"]]
    error = daemon.error(asm=text, call="sum(i32[16], 17)", parameters={"k": 3})
    assert (error["line"], error["code"]) == (3, "fault") and "argument 1" in error["detail"]


def test_an_ifunc_is_resolved(daemon, library):
    assert daemon.result(object=library, call="chosen(21)", **FAST)["returned"]["integer"] == "0x2a"


def test_a_result_has_its_time_its_loop_and_its_lines(daemon, library):
    result = daemon.result(object=library, call="dot(f32[n], f32[n], n)", parameters={"n": 4096},
                           elements="n", **BRIEF)
    cycles = result["cycles"]["value"]
    assert result["cycles_per_element"]["value"] == pytest.approx(cycles / 4096, abs=1e-5)
    assert result["nanoseconds"]["value"] == pytest.approx(
        cycles / result["sampling"]["core_ghz"], rel=1e-4)
    assert result["quality"] == "noisy" or 1.9 * 4096 < cycles < 5.5 * 4096
    assert result["hottest_loop"]["function"] == "dot"
    assert {each["line"] for each in result["hottest_loop"]["listing"]} == {13, 14}
    assert len(result["listing"]) > len(result["hottest_loop"]["listing"])
    assert [each.get("written") for each in result["call"]["arguments"]] == [False, False, None]


def test_a_sort_gets_unsorted_data(daemon, library):
    """Sorted values take a few cycles each, and 512 random ones about 128 moves each."""
    result = daemon.result(object=library, call="sort(i32[512], 512)", budget_ms=300)
    assert result["call"]["arguments"][0]["written"]
    assert result["cycles"]["high"] > 512 * 128 / 2
    assert result["call"]["cycles_on_same_data"]["low"] < 512 * 20


def test_a_function_may_be_faster_on_fresh_data(daemon):
    """From its second call on, it finds its own mark, and does 100 times the work."""
    source = """void mark(volatile int *p) {
        for (int left = *p == 7 ? 200000 : 2000; left; left--) (void)p[1];
        *p = 7; }"""
    result = daemon.result(source=source, call="mark(i32[2]=0)", budget_ms=300)
    assert result["cycles"]["value"] < result["call"]["cycles_on_same_data"]["value"] / 5


def test_the_hosts_functions_need_no_file(daemon):
    assert daemon.result(call="strlen(str[100])", **FAST)["returned"]["integer"] == "0x64"
    bits = int(daemon.result(call="exp2f(3.0f)", **FAST)["returned"]["floating_point"], 16)
    assert struct.unpack("ff", struct.pack("Q", bits))[0] == 8
    assert "no function \"strlenn\"" in daemon.error(call="strlenn(str[1])")["detail"]


def mapped_library(name):
    ctypes.CDLL(name)
    paths = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    return next(Path(path).read_bytes() for path in paths if Path(path).name.startswith(name))


def test_zlib_computes_what_it_does_here(daemon):
    result = daemon.result(object=base64.b64encode(mapped_library("libz.so.1")).decode(),
                           call="crc32(0, u8[1000]=7, 1000)", **FAST)
    assert int(result["returned"]["integer"], 16) == zlib.crc32(bytes([7]) * 1000)


def test_only_the_hosts_own_c_library_can_be_sent(daemon, folder):
    other = built_from(folder, "int f(void) { return 1; }", *SHARED, "-Wl,-soname,libc.so.6")
    assert "not the one of the daemon's host" in daemon.error(object=other, call="f()")["detail"]
    result = daemon.result(object={"library": "libc.so.6"}, call="strlen(str[9])", **FAST)
    assert result["returned"]["integer"] == "0x9"


CPP = """
#include <numeric>
#include <string>
#include <vector>
namespace ns {
int size(int n) { return std::vector<int>(n).size() + std::to_string(n).size(); }
int size(double) { return -1; }
template <typename T> T sum(const T *v, long n) { return std::accumulate(v, v + n, T()); }
template float sum(const float *, long);
}
"""


def test_a_cpp_function_is_found_by_its_plain_name(daemon, folder):
    built = built_from(folder, CPP, *SHARED, name="own.cpp", compiler="g++")
    assert value_of(daemon, "sum(f32[10]=2, 10)", object=built) == "20"
    assert value_of(daemon, "ns::size(int)(100)", object=built) == "103"
    detail = daemon.error(object=built, call="size(1)")["detail"]
    assert "ns::size(int)" in detail and "ns::size(double)" in detail


@pytest.mark.parametrize("call, code, words, line", [
    ("dot(f32[64], f32[32], 64)", "fault", "dot went past the end of argument 2, f32[32]", 14),
    ("read_at(u8[4096], -1)", "fault", "before the start of argument 1", 52),
    ("read_at(u8[0], 0)", "fault", "past the end of argument 1, u8[0], which has 0 bytes", 52),
    ("read_at(0, 0)", "fault", "read_at failed: an access through a null pointer", 52),
    ("fill(u8[10], 11, 0)", "fault", "wrote past the end of argument 1", None),
    ("ask_kernel()", "forbidden_syscall", "getppid, called from ask_kernel, made", 107),
    ("leak(1M)", "forbidden_syscall", "must free what it allocates", ...),
    ("dot(f32[4], f32[4])", "invalid_call", "dot takes 3 arguments, and the call gives 2", None),
    ("dot(f32[4], 4, 4)", "invalid_call", "argument 2, 4: dot takes a pointer", None),
    ("dot(f32[4], f32[4], 0.5)", "invalid_call", "takes a whole number", None),
    ("fill(u8[1], 1, 4G)", "invalid_call", "narrower integer", None),
    ("dott()", "invalid_call", 'did you mean "dot"', None),
])
def test_a_failure_names_its_cause(daemon, library, call, code, words, line):
    error = daemon.error(object=library, call=call, **BRIEF)
    assert error["code"] == code and words in error["detail"]
    assert line is ... or error.get("line") == line


def test_an_undefined_symbol_matters_only_if_it_is_reached(daemon, folder):
    built = built_from(folder, "int other(void);\nint f(int x) { return x ? other() + 1 : 5; }",
                       *SHARED)
    assert value_of(daemon, "f(0)", object=built) == "5"
    error = daemon.error(object=built, call="f(1)")
    assert error["code"] == "undefined_symbol" and "f used other" in error["detail"]


@pytest.mark.parametrize("text, words", [
    ("__attribute__((constructor)) void first(void) { mark(); }", "in a constructor"),
    ("static void *first(void) { mark(); return f; }\n"
     'int g(void) __attribute__((ifunc("first"))); int h(void) { return g(); }', "IFUNC resolver")])
def test_no_code_of_the_file_runs_unconfined(daemon, folder, text, words):
    folder.chmod(0o777)
    start = (f'#include <sys/stat.h>\nint f(void) {{ return 0; }}\n'
             f'static void mark(void) {{ mkdir("{folder}/made", 0777); }}\n')
    error = daemon.error(object=built_from(folder, start + text, *SHARED), call="f()")
    assert error["code"] == "forbidden_syscall" and words in error["detail"]
    assert not (folder / "made").exists()


def test_a_function_that_never_returns_times_out(daemon, folder):
    built = built_from(folder, "void f(void) { for (;;) {} }", *SHARED)
    assert daemon.error(object=built, call="f()", budget_ms=10)["code"] == "timeout"


def test_a_damaged_file_is_refused(daemon, library):
    whole = base64.b64decode(library)
    cut = base64.b64encode(whole[:len(whole) // 3]).decode()
    job = daemon.call("POST", "/v1/measurements", {"object": cut, "call": "main()"}).json
    assert job.get("error", job)["code"] == "invalid_object"


@pytest.mark.parametrize("request_, words", [
    ({"call": "strlen"}, "is written as in"),
    ({"call": "f(f16[4])"}, "a buffer's type is"),
    ({"call": "f(u8[n])"}, '"n" is not among the `parameters`'),
    ({"call": "f(u8[-1])"}, "from 0 bytes"),
    ({"call": "f(u8[2G])"}, "to 1 GiB"),
    ({"call": "f(u8[4]=300)"}, "not a value of type u8"),
    ({"call": "f(u8[4]+64)"}, "0 to 63 bytes"),
    ({"call": "f(1, end)"}, "there is none"),
    ({"call": "f(1,,2)"}, "argument 2"),
    ({"call": "f(1G*1G*1G)"}, "does not fit"),
    ({"call": "f()", "hex": "90"}, "`hex` does not go with `call`"),
    ({"call": "f()", "registers": {}}, "`registers` does not go"),
])
def test_a_bad_call_is_refused_at_once(daemon, request_, words):
    reply = daemon.call("POST", "/v1/measurements", request_)
    assert reply.status == 400 and words in reply.json["detail"]


@pytest.mark.parametrize("a, b, expected", [
    ("fill(u8[99], 99, 1)", "fill(u8[99], 99, 1)", []),
    ("fill(u8[99], 99, 1)", "fill_but_last(u8[99], 99, 1)", ["argument 1"]),
    ("calls_chosen(4)", "through_table(4)", ["returned"]),
    ("calls_chosen(4)", "calls_chosen(5)", None),
])
def test_a_comparison_checks_what_both_sides_do(daemon, library, a, b, expected):
    sides = {name: {"object": library, "call": call, **FAST} for name, call in zip("ab", (a, b))}
    mismatches = daemon.call("POST", "/v1/comparisons", sides).json["result"].get("mismatches")
    assert (mismatches and [each["what"] for each in mismatches]) == expected


@needs_llvm
def test_the_hottest_loop_is_predicted(daemon, library):
    result = daemon.result(object=library, call="dot(f32[4K], f32[4K], 4K)", predict=True, **FAST)
    if not result["prediction"] and result["prediction_error"]["code"] == "no_model":
        pytest.skip("LLVM has no model of this CPU")
    assert len(result["prediction"]["listing"]) == len(result["hottest_loop"]["listing"])
    assert "hottest loop takes" in result["explanation"]["sentence"]
    result = daemon.result(object=library, call="has_absent()", predict=True, **FAST)
    assert result["prediction_error"]["code"] == "no_loop"


def test_the_command_shows_the_lines_of_source(uop):
    said = uop("measure", "-f", str(FUNCTIONS), "--call", "dot(f32[4K]=1, f32[4K]=2, 4K)",
               "--budget-ms", "20").stdout
    assert "hottest loop, in dot" in said and "  line 14" in said and "returned: 8192" in said


def test_the_command_calls_the_hosts_function_on_a_file(uop, folder):
    (folder / "text").write_bytes(b"hello\0")
    said = uop("measure", "--call", f"strlen(u8[64]=@{folder}/text)", "--budget-ms", "20").stdout
    assert "cycles per call" in said and "ns per call" in said and "returned: 0x5 " in said
