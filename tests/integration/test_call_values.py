"""Structures, vectors and other values that a call passes and returns."""
import shutil
from pathlib import Path

import pytest

from calling import STRUCTURE_VALUES, STRUCTURES, build
from support import x86_only

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")

FAST = {"budget_ms": 12}
CPP = """
#include <span>
#include <string>
#include <string_view>
struct tag {};
struct base { int first; };
struct derived : tag, base { static int shared; int second; derived(const base &); };
int last(std::span<const int> s) { return s.back(); }
int inherit(tag, derived d, const base &b) { return d.first + 10 * d.second + 100 * b.first; }
long length(std::string_view s) { return s.size(); }
long owned(std::string s) { return s.size(); }
struct copied { copied(const copied &); int n; };
int copy(copied c) { return c.n; }
std::string make() { return "x"; }
"""


def require(compiler):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")


def value_of(daemon, call, **fields):
    return daemon.result(call=call, **FAST, **fields)["returned"]["value"]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return build("gcc", tmp_path_factory.mktemp("library"), STRUCTURES, "-shared", "-fPIC")


@pytest.mark.parametrize("compiler, flags", [("gcc", ["-O2"]), ("gcc", ["-O0", "-gdwarf-4"]),
                                             ("clang", ["-O2"])])
def test_each_kind_of_value_is_passed_and_returned(daemon, compiler, flags):
    require(compiler)
    source = {"source": STRUCTURES.read_text(), "compiler": compiler, "flags": flags}
    assert {call: value_of(daemon, call, **source) for call in STRUCTURE_VALUES} == STRUCTURE_VALUES


@x86_only
@pytest.mark.parametrize("flag, lanes", [("avx", 8), ("avx512f", 16)])
def test_wide_vectors_go_in_their_registers(daemon, flag, lanes):
    source = (f"typedef float v __attribute__((vector_size({4 * lanes})));\n"
              "v add(v a, float b, v c) { return a + b * c; }")
    request = {"source": source, "flags": ["-O2", "-m" + flag], "call": "add(1, 2, {1, 2})"}
    if flag not in Path("/proc/cpuinfo").read_text().split():
        assert "wider vector registers" in daemon.error(**request)["detail"]
    else:
        assert value_of(daemon, **request) == "{3, 5" + ", 1" * (lanes - 2) + "}"


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_cpp_classes_are_passed_unless_they_need_code(daemon, compiler):
    require("g++")
    require(compiler)
    source = {"source": CPP, "compiler": compiler, "flags": ["-O2", "-std=c++20"]}
    assert value_of(daemon, "last({i32[5]=7, 5})", **source) == "7"
    assert value_of(daemon, "inherit({}, {1, 2}, &{3})", **source) == "321"
    error = daemon.error(call="length({str[3], 3})", **source)
    assert "a whole number in _M_len" in error["detail"]
    for call in "owned({})", "copy({1})", "make()":
        assert "destructor or copy constructor" in daemon.error(call=call, **source)["detail"]


def test_without_types_a_structure_is_as_it_is_written(daemon, folder):
    stripped = build("gcc", folder, STRUCTURES, "-shared", "-fPIC", "-g0")
    for call, expected in [("sum_span({i16[5]=2, 5})", "0xa"),
                           ("through_pointer(&{i16[5]=2, 5}, &{1})", "0xb")]:
        assert daemon.result(object=stripped, call=call, **FAST)["returned"]["integer"] == expected


def test_a_result_lists_the_members(daemon, library):
    call = daemon.result(object=library, call="through_pointer(&{i16[5], 5}, &{1})", **FAST)["call"]
    first, second = call["arguments"]
    assert (first["size"], second["size"], first["written"]) == (16, 8, False)
    assert [(each["text"], each.get("size")) for each in first["members"]] == [("i16[5]", 10),
                                                                               ("5", None)]


@pytest.mark.parametrize("call, words", [
    ("sum_span({i16[32], 33})", "past the end of argument 1, i16[32]"),
    ("sum_span(i16[4])", "takes a structure there: write its members in braces"),
    ("sum_span({4, i16[4]})", "takes a pointer in data"),
    ("sum_span({i16[4], 4, 4})", "takes at most 2 values"),
    ("through_pointer({i16[4], 4}, &{1})", "takes a pointer there: give a buffer"),
    ("bump({8})", "takes a narrower integer in low"),
    ("weigh(1, {1.5}, 1)", "takes an array in weights"),
])
def test_a_value_that_does_not_fit_is_named(daemon, library, call, words):
    assert words in daemon.error(object=library, call=call, **FAST)["detail"]


def test_a_buffer_of_the_other_width_of_float_is_refused(daemon):
    error = daemon.error(source="double first(double *p) { return *p; }", call="first(f32[64])")
    assert "takes a pointer to double there: give f64" in error["detail"]


@pytest.mark.parametrize("call, words", [
    ("f({1, 2)", "a structure is written as in"),
    ("f(1})", "a structure is written as in"),
    ("f(&u8[4])", "a structure is written as in"),
    ("f({1,,2})", "argument 1"),
    ("f(" + "{" * 500 + "}" * 500 + ")", "braces 8 deep"),
    ("f({" + "0," * 200 + "})", "128 values in all"),
], ids=lambda text: text[:16])
def test_bad_braces_are_refused_at_once(daemon, call, words):
    reply = daemon.call("POST", "/v1/measurements", {"call": call})
    assert reply.status == 400 and words in reply.json["detail"]


def test_a_comparison_checks_every_member_of_the_result(daemon):
    source = "struct r {{ long a, b, c; }}; struct r f(void) {{ return (struct r){{1, 2, {}}}; }}"
    sides = {name: {"source": source.format(last), "call": "f()", **FAST}
             for name, last in zip("ab", (3, 4))}
    mismatch, = daemon.call("POST", "/v1/comparisons", sides).json["result"]["mismatches"]
    assert mismatch["detail"] == "A returns {1, 2, 3}, and B returns {1, 2, 4}"


CONVERSIONS = """
#include <stdarg.h>
#include <stdbool.h>
float first(float x) { return x * 3; }
float same(float x) { return x * 3; }
int negate(bool b) { return !b; }
double sum(int count, ...) {
    va_list list;
    va_start(list, count);
    double total = 0;
    while (count--) total += va_arg(list, double);
    return total;
}
struct matrix { float m[2][3]; };
float corner(struct matrix a) { return a.m[1][2]; }
float third(float *p) { return p[2]; }
long length(char **words) { return __builtin_strlen(words[1]); }
long word(long *p) { return *p; }
int opaque(void *p) { return *(int *)p; }
"""


@pytest.mark.parametrize("call, value", [
    ("same(2)", "6"), ("negate(2)", "0"), ("negate(256)", "0"), ("sum(2, 1.5, 2.5f)", "4"),
    ("corner({{{1, 2, 3}, {4, 5, 6}}})", "6"), ("third(&{1, 2, 3, 4})", "3"),
    ("length(&{str[3], str[5]})", "5"), ("word(i64[1]=8K)", "8192"), ("word(i64[1]=2*n)", "14"),
    ("word(i64[1]=n..n)", "7"),
])
def test_values_are_converted_as_c_would(daemon, call, value):
    assert value_of(daemon, call, source=CONVERSIONS, parameters={"n": 7}) == value


def test_a_whole_number_behind_a_pointer_to_void_is_refused(daemon):
    error = daemon.error(source=CONVERSIONS, call="opaque(&{1, 2})")
    assert "width is not known" in error["detail"]


@x86_only
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("call", ["last({1, 2})", "make(1)"])
def test_a_wide_vector_without_avx_is_refused(daemon, compiler, call):
    require(compiler)
    source = ("typedef float v __attribute__((vector_size(32)));\n"
              "float last(v a) { return a[7]; }\nv make(int k) { return (v){k, 2, 3, 4, 5}; }")
    error = daemon.error(source=source, compiler=compiler, flags=["-O2"], call=call)
    assert "add -march=native or -mavx" in error["detail"]


@x86_only
def test_assembly_that_loses_a_saved_register_is_refused(daemon):
    assert "changes rbx" in daemon.error(asm="f: xor ebx, ebx; ret", call="f()")["detail"]
    assert daemon.result(asm="f: push rbx; xor ebx, ebx; pop rbx; ret", call="f()", **FAST)
