"""IACA's and OSACA's marks select a region, in text, listings and hex."""
import pytest

from support import code_of, x86_only
from test_pasted import error, result, run

pytestmark = x86_only

ADD = "4801c0"
START, END = (f"mov ebx, {number}\n.byte 100, 103, 144\n" for number in (111, 222))
START_HEX, END_HEX = "bb6f000000646790", "bbde000000646790"
IMULS = "imul rax, rax\nimul rax, rax\n"
BODY = "add rax, rax\n"


def between(begin, end, body=BODY):
    return f"# {begin}\n{body}# {end}\n"


def osaca(body=BODY):
    return between("OSACA-BEGIN", "OSACA-END", body)


@pytest.mark.parametrize("marked", [
    osaca(), START + BODY + END, osaca(START + BODY + END), START + osaca() + END,
    between("LLVM-MCA-BEGIN", "LLVM-MCA-END", osaca()),
    between("LLVM-MCA-BEGIN", "LLVM-MCA-END", START + BODY + END),
    "mov ebx, 111; .byte 0x64, 0x67, 0x90; add rax, rax; " + END])
def test_marks_select_a_region_and_are_no_part_of_it(daemon, marked):
    measured = result(daemon, IMULS + marked + IMULS)
    assert code_of(measured) == ADD and measured["region"]["kind"] == "region"


def test_marks_select_from_hex(daemon):
    assert code_of(daemon.result(hex=f"90{START_HEX}{ADD}{END_HEX}90", budget_ms=1)) == ADD


@pytest.mark.parametrize("tool", ["objdump -d", "objdump -d --no-show-raw-insn",
                                  "objdump -d -Mintel --no-show-raw-insn", "llvm-objdump-22 -d",
                                  "llvm-objdump-22 -d --no-show-raw-insn"])
def test_marks_select_from_a_listing(daemon, tool, tmp_path):
    text = f".intel_syntax noprefix\nf: {IMULS}{START}{BODY}{END}ret\n"
    run("as", "-o", tmp_path / "f.o", text=text)
    assert code_of(result(daemon, run(*tool.split(), tmp_path / "f.o"))) == ADD


def test_several_marked_regions_are_offered(daemon):
    text = START + BODY + END + osaca("nop\n") + START + IMULS + END
    assert [each["instructions"] for each in error(daemon, text)["choices"]] == [1, 1, 2]
    assert code_of(result(daemon, text, region=2)) == ADD


@pytest.mark.parametrize("text, line, words", [
    ("nop\n" + START + BODY, 2, "never ends"), (BODY + END, 2, "never started"),
    (START + BODY + START + BODY + END, 1, "never ends"), (BODY + START + END, 2, "no instruc"),
    ("nop\n# OSACA-BEGIN\nnop", 2, "no OSACA-END"), ("nop\n# OSACA-END", 2, "no OSACA-BEGIN"),
    (between("LLVM-MCA-BEGIN", "OSACA-END"), 3, "no OSACA-BEGIN")])
def test_an_unmatched_mark_is_refused(daemon, text, line, words):
    refusal = error(daemon, text)
    assert refusal["line"] == line and words in refusal["detail"]


def test_an_unmatched_mark_in_hex_has_an_offset(daemon):
    refusal = daemon.job(hex=f"90{END_HEX}")["error"]
    assert refusal["code"] == "invalid_code" and refusal["detail"].startswith("offset 1: ")


@pytest.mark.parametrize("code", [f"48b8{START_HEX}", "bb6f000000"])
def test_what_only_resembles_a_mark_runs(daemon, code):
    assert code_of(daemon.result(hex=code, budget_ms=1)) == code


ARM_START, ARM_END = (f"mov x1, #{number}\n.byte 213,3,32,31\n" for number in (111, 222))
ARM_BODY = "add x0, x0, x0\n"


def predict_for_arm(predictor, **fields):
    return predictor.call("POST", "/v1/predictions?wait=60", {"cpu": "neoverse-n1", **fields}).json


@pytest.mark.parametrize("fields", [
    {"asm": f"mul x0, x0, x0\n// OSACA-BEGIN\n{ARM_BODY}// OSACA-END\nnop"},
    {"asm": f"nop\n// OSACA-BEGIN\n// LLVM-MCA-BEGIN\n{ARM_BODY}// LLVM-MCA-END\n// OSACA-END"},
    {"asm": f"mul x0, x0, x0\n{ARM_START}{ARM_BODY}{ARM_END}nop"},
    {"asm": f"{ARM_START}nop\n{ARM_END}{ARM_START}{ARM_BODY}{ARM_END}", "region": 2},
    {"hex": "1f2003d5 e10d80d2d503201f 0000008b c11b80d2d503201f"}])
def test_marks_select_another_architectures_code(predictor, fields):
    listing = predict_for_arm(predictor, **fields)["result"]["listing"]
    assert [each["text"].split() for each in listing] == [ARM_BODY.split()]


@pytest.mark.parametrize("text", [ARM_START + ARM_BODY, "// OSACA-BEGIN\n" + ARM_BODY])
def test_another_architectures_unmatched_mark_is_refused(predictor, text):
    assert "end" in predict_for_arm(predictor, asm=text)["error"]["detail"].lower()
