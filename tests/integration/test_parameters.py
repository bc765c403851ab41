"""A request's parameters, and a batch's sweep over them."""
import json
import time

import pytest

from batching import results
from support import code_of, warnings_of, x86_only

pytestmark = x86_only
BRIEF = {"budget_ms": 8}


def run_sweep(daemon, body, content_type):
    daemon.connection.request("POST", "/v1/batches", json.dumps(body),
                              {"Content-Type": content_type})
    batch = json.load(daemon.connection.getresponse())
    return results(daemon, f"/v1/batches/{batch['id']}")


@pytest.mark.parametrize("text, code", [("add rax, k", "4883c0fb"), ("add $k, %rax", "4883c0fb"),
                                        ("lea rax, [rdi + 2*k]", "488d47f6"),
                                        (".rept k + 7; nop; .endr", "9090")])
def test_a_parameter_is_a_symbol(daemon, text, code):
    result = daemon.result(asm=text, parameters={"k": -5}, **BRIEF)
    assert code_of(result) == code and "unused_parameter" not in warnings_of(result)


def test_the_setup_and_elements_use_parameters(daemon):
    result = daemon.result(elements="n", hex="90", setup="mov ecx, n", parameters={"n": 4.0},
                           **BRIEF)
    assert result["cycles_per_element"]["value"] == pytest.approx(result["cycles"]["value"] / 4,
                                                                  abs=1e-4)
    assert "unused_parameter" not in warnings_of(result)


@pytest.mark.parametrize("text, name", [("nop # n", "n"), ("add rax, 1", "add"), ("nop", "N")])
def test_an_unused_parameter_is_named(daemon, text, name):
    result = daemon.result(asm=text, parameters={name: 1}, **BRIEF)
    assert f'"{name}"' in warnings_of(result)["unused_parameter"]


@pytest.mark.parametrize("text, name, words, line", [
    ("add rax, rbx", "rbx", "a register", None), ("mov eax, WORD", "WORD", "keyword", None),
    ("top: dec ecx; jnz top", "top", "a label", None), ("nop\n.set k, 2", "k", "already", 2),
    ("add rax, k\nbogus", "k", "bogus", 2)])
def test_a_name_that_cannot_work_fails(daemon, text, name, words, line):
    job = daemon.call("POST", "/v1/measurements", {"asm": text, "parameters": {name: 1}}).json
    assert words in job["error"]["detail"] and job["error"].get("line") == line


@pytest.mark.parametrize("fields, words", [
    ({"parameters": {"a b": 1}}, "cannot name"), ({"parameters": {"n": 1.5}}, "whole number"),
    ({"parameters": {f"p{i}": 1 for i in range(17)}}, "up to 16"),
    ({"elements": "n"}, "no parameter"), ({"elements": "n", "parameters": {"n": 0}}, "is 0")])
def test_bad_parameters_are_refused(daemon, fields, words):
    reply = daemon.call("POST", "/v1/measurements", {"asm": "nop", **fields})
    assert reply.status >= 400 and words in reply.json["detail"]


@pytest.mark.parametrize("form", ["json", "jsonl"])
def test_a_sweep_has_an_item_for_each_combination(daemon, form):
    text = "add rax, a + b + c\n" + "# more than other defaults may hold\n" * 2000
    body = {"sweep": {"a": [1, 2], "b": [16, 32]},
            "defaults": {"asm": text, "parameters": {"c": 64, "a": 9}, "elements": "b", **BRIEF}}
    jobs = run_sweep(daemon, body, f"application/{form}")
    assert [code_of(job["result"])[-2:] for job in jobs] == ["51", "61", "52", "62"]
    assert jobs[1]["request"]["parameters"] == {"a": 1, "b": 32, "c": 64}


@pytest.mark.parametrize("more, words", [
    ({"sweep": {}}, "such as"), ({"sweep": {"n": []}}, "whole numbers"),
    ({"sweep": {"n": [1, "2"]}}, "whole numbers"), ({"sweep": {"1": [1]}}, "cannot name"),
    ({"sweep": {"n": [1]}, "items": [{}]}, "not both"),
    ({"sweep": {"n": [1]}, "defaults": {}}, "exactly one of"),
    ({"sweep": {name: list(range(256)) for name in "abcdefgh"}}, "too many combinations"),
    ({"sweep": {"n": list(range(300))}, "defaults": {"asm": " " * 2**20}}, "up to 255 items")])
def test_a_bad_sweep_is_refused_quickly(daemon, more, words):
    start = time.monotonic()
    reply = daemon.call("POST", "/v1/batches", {"defaults": {"asm": "nop"}, **more})
    assert reply.status >= 400 and words in reply.json["detail"]
    assert time.monotonic() - start < 10


def test_items_may_give_the_parameters_of_a_default_call(daemon):
    body = {"defaults": {"call": "abs(n)", "parameters": {"n": 0}, **BRIEF},
            "items": [{"parameters": {"n": -7}}]}
    job, = run_sweep(daemon, body, "application/json")
    assert int(job["result"]["returned"]["integer"], 16) == 7
