"""Choosing among a function's loops, as the client helps with it."""
import json
import re

from support import x86_only

pytestmark = x86_only

QUICK = ("--budget-ms", "5")
ONE = "xor eax, eax; only: add rax, rbx; dec ecx; jnz only; ret"
TWO = "first: imul rax, rax; dec ecx; jnz first; second: dec edx; jnz second; ret"
FUNCTIONS = """square: nop
.L1: imul rax, rax; dec rdi; jnz .L1
    ret
broken: nop
.L2: mov rax, [8]; dec rdi; jnz .L2
    ret
count: nop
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


def test_json_leaves_the_choice_to_the_caller(uop):
    for command in ["measure", TWO], ["compare", ONE, TWO]:
        done = uop(*command, "--json")
        assert done.returncode == 1 and json.loads(done.stdout)["error"]["code"] == "choose_loop"


def test_all_loops_make_a_table_even_if_one_fails(uop):
    done = uop("measure", FUNCTIONS, "--loop", "all", "--elements", "2", *QUICK)
    heading, *rows = done.stdout.split("\n\n")[0].splitlines()
    assert heading.split()[:5] == ["loop", "cycles", "quality", "an", "element"]
    assert re.match(r" +1 +[\d.]+ a trip +\w+ +[\d.]+ .* \.L1 in square, line 2", rows[0])
    assert re.match(r" +2 +- +failed .* \.L2 in broken", rows[1])
    assert re.match(r" +3 +[\d.]+ a trip .* \.L3 in count", rows[2])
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
    assert done.returncode == 0 and len(re.findall("(?m)^cycles a trip ", done.stdout)) == 2
