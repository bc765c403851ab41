"""Choosing among a function's loops, as the client helps with it."""
import json
import re

from support import x86_only

pytestmark = x86_only

QUICK = ("--budget-ms", "5")
ONE = "xor eax, eax; only: add rax, rbx; dec ecx; jnz only; ret"
TWO = "first: imul rax, rax; dec ecx; jnz first; second: dec edx; jnz second; ret"
WITH_LEFTOVERS = """sum: xor eax, eax
.L1: add eax, [rdi]; add rdi, 4; dec rdx; jnz .L1
.L2: movups xmm1, [rsi]; paddd xmm0, xmm1; add rsi, 16; dec rcx; jnz .L2
    ret
"""
FUNCTIONS = """square: mov al, 1
.L1: imul rax, rax; dec rdi; jnz .L1
    ret
broken: mov al, 1
.L2: mov rax, [8]; dec rdi; jnz .L2
    ret
count: mov al, 1
.L3: dec rdi; jnz .L3
    ret
"""


def twice(daemon):
    return f"{daemon.socket},{daemon.socket.parent}/./{daemon.socket.name}"


def loops_in(done):
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)["result"]
    return [result[side]["region"]["name"] for side in "ab"]


def test_an_only_loop_needs_no_choice(uop, daemon):
    assert uop("measure", ONE, *QUICK).stdout.startswith("loop 1, only: 3 instructions")
    assert loops_in(uop("compare", ONE, ONE, "--json", *QUICK)) == ["only", "only"]
    assert uop("-H", twice(daemon), "measure", ONE, *QUICK).returncode == 0


def test_a_second_loop_option_is_for_b(uop):
    compare = ("compare", TWO, TWO, "--json", *QUICK, "--loop", "2")
    assert loops_in(uop(*compare)) == ["second", "second"]
    assert loops_in(uop(*compare, "--loop", "first")) == ["second", "first"]


def test_the_main_loop_is_measured_and_the_others_are_listed(uop, daemon):
    done = uop("measure", WITH_LEFTOVERS, *QUICK)
    assert done.returncode == 0 and done.stdout.startswith("loop 2, .L2 in sum")
    assert re.search(r"(?m)^[\d.]+ cycles per iteration.*\nstride: 16 bytes per iteration",
                     done.stdout)
    note, other = done.stdout.splitlines()[-2:]
    assert "has 2 loops, and the likely main one was taken" in note and "loop 1, .L1" in other
    done = uop("-H", twice(daemon), "measure", WITH_LEFTOVERS, *QUICK)
    assert done.returncode == 0 and done.stdout.count("loop 2, .L2 in sum") == 2


def test_a_list_of_loops_marks_the_main_one(uop):
    done = uop("measure", WITH_LEFTOVERS, "--loop", "9")
    assert done.returncode == 1
    assert re.findall(r"loop (\d).*\(main\)", done.stderr) == ["2"]


def test_a_comparison_takes_each_sides_main_loop(uop):
    done = uop("compare", WITH_LEFTOVERS, WITH_LEFTOVERS, *QUICK)
    assert done.returncode == 0 and done.stdout.count("loop 2, .L2 in sum") == 2
    assert "A has 2 loops" in done.stdout and "B has 2 loops" in done.stdout


def test_a_call_is_named_as_the_unit(uop):
    done = uop("measure", WITH_LEFTOVERS, "--loop-body", "no", "-r", "rdx=3", "-r", "rcx=10",
               *QUICK)
    assert done.returncode == 0 and "cycles per call" in done.stdout, done.stderr
    assert re.search(r" 10  paddd", done.stdout) and "with rcx=10, rdx=3;" in done.stdout


def test_the_advice_for_skipped_code_makes_it_run(uop):
    text = "f: mov al, 1; .L1: cmp byte ptr [rdi], 77; jne .L2; imul eax, eax; " \
        ".L2: inc rdi; dec rsi; jnz .L1; ret"
    shown = uop("measure", text, *QUICK).stdout
    assert "skipped: 1 of 6 instructions never ran on this data (imul" in shown
    advice = re.search(r"for other data, try: (.*)", shown)[1].split()
    done = uop("measure", text, *advice, *QUICK)
    assert done.returncode == 0 and "runs per iteration" in done.stdout
    assert "skipped" not in done.stdout


def test_json_leaves_the_choice_to_the_caller(uop):
    for command in ["measure", TWO], ["compare", ONE, TWO]:
        done = uop(*command, "--json")
        assert done.returncode == 1 and json.loads(done.stdout)["error"]["code"] == "choose_loop"


def test_all_loops_make_a_table_even_if_one_fails(uop):
    done = uop("measure", FUNCTIONS, "--loop", "all", "--elements", "2", *QUICK)
    heading, *rows = done.stdout.split("\n\n")[0].splitlines()
    assert heading.split()[:5] == ["loop", "cycles", "quality", "per", "element"]
    assert re.match(r" +1 +[\d.]+ per iteration +\w+ +[\d.]+ .* \.L1 in square, line 2",
                    rows[0])
    assert re.match(r" +2 +- +failed .* \.L2 in broken", rows[1])
    assert re.match(r" +3 +[\d.]+ per iteration .* \.L3 in count", rows[2])
    assert done.returncode == 1 and "loop 2 failed" in done.stderr and "line 5" in done.stderr


def test_all_loops_in_json_are_a_job_a_line(uop):
    done = uop("measure", FUNCTIONS, "--loop", "all", "--json", *QUICK)
    jobs = map(json.loads, done.stdout.splitlines())
    assert [(job["request"]["region"], job["state"]) for job in jobs] == [
        (1, "done"), (2, "failed"), (3, "done")]
    only, = uop("measure", ONE, "--loop", "all", "--json", *QUICK).stdout.splitlines()
    assert json.loads(only)["result"]["region"]["name"] == "only"


def test_all_loops_on_several_hosts(uop, daemon):
    done = uop("-H", twice(daemon), "measure", TWO, "--loop", "all", *QUICK)
    assert done.returncode == 0 and len(re.findall("(?m)^cycles per iteration ", done.stdout)) == 2
