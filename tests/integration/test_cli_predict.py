"""What `uop predict` draws."""
import csv
import json
import re

import pytest

from predicting import INSTALLED, llvm_mca, needs_llvm
from support import x86_only

pytestmark = [x86_only, needs_llvm]

LOOP = """\
.L3:
    vmovups (%rsi,%rax), %ymm1
    vfmadd231ps (%rdi,%rax), %ymm1, %ymm0
    addq $32, %rax
    cmpq %rcx, %rax
    jne .L3
"""
HEADINGS = ["Instructions", "Resource pressure", "Bottleneck", "Timeline", "Dispatch stalls",
            "Queues", "Rates", "Register files"]


def rows_of(text):
    return [re.split(r" {2,}", line.strip()) for line in text.splitlines()]


def headings_of(text):
    return [row[0] for row in rows_of(text) if row[0] in HEADINGS]


def test_every_view_is_drawn(uop):
    done = uop("predict", "--cpu", "skylake", "-f", "-", stdin=LOOP.encode(), COLUMNS="100")
    assert (done.returncode, done.stderr, headings_of(done.stdout)) == (0, "", HEADINGS)
    assert done.stdout.startswith("4.00 cycles per iteration, predicted for skylake\n")
    assert "The likely limit is a dependency chain through ymm0" in done.stdout
    rows = rows_of(done.stdout)
    assert ["2", "1", "1", "0.25", "add rax, 0x20"] in rows
    assert ["load queue", "-", "-", "72", "mapping"] in rows
    assert "\033" not in done.stdout


@pytest.mark.parametrize("cpu, columns", [("znver3", 40), ("bonnell", 60),
                                          ("skylake,znver2,cascadelake", 44)])
def test_the_drawing_fits_the_terminal(uop, cpu, columns):
    done = uop("predict", "--cpu", cpu, "divps xmm0, [rsi + 8*rcx + 4096]; mov [rdi], rax; " * 3,
               COLUMNS=str(columns))
    assert done.returncode == 0
    assert columns - 12 < max(map(len, done.stdout.splitlines())) <= columns
    assert not re.search(r"\b(nan|inf|null)\b", done.stdout)


def test_the_timeline_is_drawn_as_llvm_mca_draws_it(uop):
    text = "imulq (%rsi), %rax\naddq %rax, %rbx\nmovq %rcx, (%rdi)"
    drawn = uop("predict", "--cpu", "skylake", "--views=timeline", "--timeline=2", text).stdout
    printed = llvm_mca(INSTALLED[-1], text, "-mcpu=skylake", "-timeline", "-iterations=2").stdout
    flights = re.findall(r"D[=e]*E-*R", drawn)
    assert len(flights) == 6 and flights == re.findall(r"D[=e]*E-*R", printed)
    assert headings_of(drawn) == ["Timeline"]


def test_cpus_stand_side_by_side(uop):
    done = uop("predict", "--cpu", "skylake, btver2,core2,", "--hex", "480fafc0")
    rows = rows_of(done.stdout)
    assert rows[:2] == [["skylake", "btver2", "core2"], ["cycles", "3.00", "6.00", "3.00"]]
    assert ["model", "its own", "its own", "sandybridge"] in rows
    assert ["0", "1/3/1.00", "1/6/4.00", "1/3/1.00", "imul rax, rax"] in rows
    assert "has no model of core2, and uses that of sandybridge" in done.stdout


def test_json_has_a_line_for_each_cpu_and_takes_the_options(uop):
    done = uop("predict", "--json", "--cpu", "skylake,haswell", "--pipeline=load_queue=2,width=3",
               "--aliasing", "mov rax, [rsi]")
    results = [json.loads(line)["result"] for line in done.stdout.splitlines()]
    assert [(result["model"]["cpu"], result["model"]["aliasing"], result["cycles"]["value"],
             result["pipeline"]["width"]["size"]) for result in results] == [
        ("skylake", True, 3.5, 3), ("haswell", True, 3.5, 3)]


def test_a_cpu_that_fails_does_not_hide_the_others(uop):
    done = uop("predict", "--cpu", "cortex-a57,skylake-avx512,skylake", "vaddps zmm0, zmm1, zmm2")
    assert (done.returncode, rows_of(done.stdout)[0]) == (1, ["skylake-avx512"])
    assert "cortex-a57 runs aarch64" in done.stderr and "of skylake does not cover" in done.stderr


def test_regions_are_predicted_in_turn_or_asked_for(uop):
    text = "".join(f"# LLVM-MCA-BEGIN {name}\nnop\n# LLVM-MCA-END\n" for name in ("one", "two"))
    done = uop("predict", "--cpu", "skylake", "--views", "summary", text)
    assert re.findall(r"(?m)^region \d, (\w+): 1 instruction,", done.stdout) == ["one", "two"]
    done = uop("predict", "--cpu", "cortex-a57", text)
    assert done.returncode == 1 and "the text has 2 marked regions" in done.stderr


def test_a_fault_in_the_code_is_told_once(uop):
    done = uop("predict", "--cpu", "skylake,znver2", "bogus rax")
    assert (done.returncode, done.stdout, done.stderr.count("error:")) == (1, "", 1)


def test_a_long_listing_is_cut_short_unless_asked_for(uop):
    arguments = ("predict", "--cpu", "skylake", "--views", "instructions", "--hex", "90" * 60)
    assert "and 12 more (--listing shows all)" in uop(*arguments).stdout
    assert uop(*arguments, "--listing").stdout.count("  nop\n") == 60


@pytest.mark.parametrize("option, words", [
    ("--views=timelime", "choose from summary, sensitivity"), ("--cpu=skylak", "nearest is"),
    ("--cpu=,", "no CPU is named"), ("--pipeline=load_queue", "load_queue")])
def test_a_bad_option_is_explained(uop, option, words):
    done = uop("predict", "nop", option)
    assert done.returncode in (2, 3) and words in done.stderr


def test_only_a_prediction_takes_several_cpus(uop):
    done = uop("measure", "nop", "--predict", "--cpu=skylake,znver3")
    assert done.returncode == 3 and "names one CPU here" in done.stderr


def test_a_batch_of_predictions_names_its_cpu_and_claims_no_trust(uop):
    done = uop("batch", "--predict-only", "--cpu", "znver2", "--format", "csv", stdin=b"480fafc0\n")
    (row,) = csv.DictReader(done.stdout.splitlines())
    assert (row["source"], row["quality"], row["mapping"]) == ("model", "", "znver2")
    assert done.stderr.endswith(": 1 predicted, 0 failed\n")


def test_a_functions_only_loop_needs_no_choice(uop):
    done = uop("predict", "nop; only: dec ecx; jnz only; ret", "--cpu", "skylake")
    assert done.stdout.startswith("loop 1, only: 2 instructions"), done.stderr
