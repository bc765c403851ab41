"""What memory is filled with. A snippet checks its own memory, and traps where it is wrong."""
import json

import pytest

from support import x86_only
from test_state import HIGH, check, holds, refusal

pytestmark = x86_only


def region(fill, size=4096, address=0x20000, **more):
    return {"address": address, "size": size, "fill": fill, **more}


def spans(load, size, low, high):
    """Traps unless the least and the greatest lane at 0x20000 are these."""
    return (f"xor ecx, ecx; mov rsi, {high}; mov rdi, {low}; 1: {load} [rcx + 0x20000]\n"
            "cmp rax, rsi; cmovl rsi, rax; cmp rax, rdi; cmovg rdi, rax\n"
            f"add ecx, {size}; cmp ecx, 4096; jb 1b\n"
            + holds(f"cmp rsi, {low}", f"cmp rdi, {high}"))


@pytest.mark.parametrize("fill, text", [
    ("random", spans("movzx eax, byte ptr", 1, 0, 255)),
    ({"i8": "random"}, spans("movsx rax, byte ptr", 1, -128, 127)),
    ({"u8": "0..15"}, spans("movzx eax, byte ptr", 1, 0, 15)),
    ({"i16": "-9..-2"}, spans("movsx rax, word ptr", 2, -9, -2)),
    ({"i32": "-3..0x10"}, spans("movsxd rax, dword ptr", 4, -3, 16)),
    ({"u64": "7..7"}, spans("mov rax,", 8, 7, 7)),
    ({"f32": "-4..4"}, spans("cvtss2si rax, dword ptr", 4, -4, 4)),
    ({"f64": "random"}, spans("cvtsd2si rax, qword ptr", 8, 0, 1)),
])
def test_random_lanes_span_their_range(daemon, fill, text):
    check(daemon, text, memory=[region(fill)])


def test_a_seed_decides_the_values_and_regions_differ_without_one(daemon):
    same = holds("mov rax, [0x20ff8]; cmp rax, [0x30ffb]")
    memory = [region("random"), region("random", address=0x30003)]
    assert daemon.error(asm=same, memory=memory)["signal"] == "SIGILL"
    memory[1]["seed"] = 0x20000
    listed = check(daemon, same, memory=memory)["initial_state"]["memory"]
    assert [each["seed"] for each in listed] == [0x20000, 0x20000]


@pytest.mark.parametrize("given, words", [
    (region({"u8": "0..256"}), "LOW..HIGH"),
    (region({"i8": "-1..200"}), "LOW..HIGH"),
    (region({"i32": "5..-5"}), "lower first"),
    (region({"i32": "0.5..2"}), "type i32"),
    (region({"f32": "0..1e39"}), "finite"),
    (region({"f64": "nan..1"}), "finite"),
    (region({"f64": "0...5"}), "LOW..HIGH"),
    (region({"f64": "..5"}), "LOW..HIGH"),
    (region({"u8": ["0..1", "2..3"]}), "lane 0"),
    (region(1, seed=1), "only a region with a random fill"),
    (region("random", seed=-1), "seed takes"),
])
def test_a_bad_random_fill_is_refused(daemon, given, words):
    assert words in refusal(daemon, memory=[given])


@pytest.mark.parametrize("fill, word", [
    ("0100000000000000", 1),
    ("0102", 0x0201020102010201),
    ("ff000000", 0xff000000ff),
    ("10" * 12, 0x1010101010101010),
    ({"hex": "1000000000000000"}, 16),
    ({"u64": "1000000000000000"}, 10 ** 15),
    ("0x0100000000000000", 1 << 56),
    ("10", 10),
    ("268435456", 268435456),
])
def test_digits_are_read_as_they_were_meant(daemon, fill, word):
    check(daemon, holds(f"movabs rax, {word}; cmp rax, [0x20000]"), memory=[region(fill)])


@pytest.mark.parametrize("fill, words", [
    ("1000000000000000", '{"hex": "1000000000000000"} or {"u64": "1000000000000000"}'),
    ("10000000", "could be bytes or a decimal number"),
    ("010000000000000", "whole bytes"),
    ({"hex": "123"}, "whole bytes"),
    ({"hex": ""}, "whole bytes"),
    ({"file": "../uopd.db"}, "SHA-256"),
])
def test_digits_that_could_be_misread_are_refused(daemon, fill, words):
    assert words in refusal(daemon, memory=[region(fill)])


def test_bytes_in_a_register_are_not_read_as_decimal(daemon):
    assert "0x10" in refusal(daemon, registers={"rax": "0100000000000000"})


def test_the_client_tells_bytes_from_numbers(uop):
    text = holds("cmp qword ptr [0x20000], 1", "cmp qword ptr [0x30000], 10000000",
                 "cmp qword ptr [0x40000], 16")
    done = uop("measure", text, "--budget-ms=2", "--memory=0x20000:8:0100000000000000",
               "--memory=0x30000:8:10000000", "--memory=0x40000:8:hex:10000000" + "00" * 4)
    assert (done.returncode, done.stderr) == (0, "")
    assert "hex:1000" in uop("measure", "nop", "--memory=0x20000:8:1000000000000000").stderr


@pytest.mark.parametrize("size", [64 << 10, 500_000])
@pytest.mark.parametrize("spell", [bytes.hex, lambda data: "0x" + data[::-1].hex()])
def test_a_long_hex_fill_is_taken(daemon, size, spell):
    check(daemon, holds(f"cmp dword ptr [{0x20000 + size - 3}], 0x0700"),
          memory=[region(spell(bytes(size - 2) + b"\7\0"), 2 * size)])


def test_as_many_lanes_as_fit_in_a_request_are_taken(daemon):
    count = (1 << 19) - 200
    request = {"asm": holds(f"cmp qword ptr [{0x20000 + 8 * count}], 7"), "budget_ms": 2,
               "memory": [region({"u64": [0] * count + [7]}, 5 << 20)]}
    body = json.dumps(request, separators=(",", ":")).encode()
    assert daemon.call("POST", "/v1/measurements", body).json["state"] == "done"


def test_an_annotation_may_be_long_too_but_not_without_end(daemon):
    define = f"# LLVM-EXEGESIS-MEM-DEF data 200000 07{'00' * 199999}\n"
    maps = [f"# LLVM-EXEGESIS-MEM-MAP data {n << 20}\n" for n in range(1, 33)]
    check(daemon, define + maps[0] + holds(f"cmp byte ptr [{(1 << 20) + 199999}], 7"))
    assert "5 MiB" in daemon.error(asm=define + "".join(maps) + "nop")["detail"]


def test_the_client_asks_for_random_fills(uop):
    text = spans("movzx eax, byte ptr", 1, 0, 15) + holds("mov rax, [0x30000]; cmp rax, [0x40000]")
    done = uop("measure", text, "--memory=0x20000:4K:u8:0..15", "--budget-ms=2",
               "--memory=0x30000:8:random:seed=7", "--memory=0x40000:8:i32:random:seed=7",
               f"--memory={HIGH}:1M:f32:-1..1")
    assert (done.returncode, done.stderr) == (0, "")
