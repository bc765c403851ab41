"""The HTTP contract."""
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import Connection, wait_for
from support import QUICK, x86_only

FOREVER = "1: jmp 1b"


def post(daemon, body, query=""):
    return daemon.call("POST", "/v1/measurements" + query, body)


def assert_problem(reply, status, code, words=""):
    assert (reply.status, reply.json["status"], reply.json["code"]) == (status, status, code)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.json["title"] and words in reply.json["detail"]


def test_health(daemon):
    assert daemon.get("/healthz") == {"status": "ok"}
    assert daemon.call("HEAD", "/healthz").status == 200


def test_host(daemon):
    host = daemon.get("/v1/host")
    assert [core["core"] for core in host["core_details"]] == host["cores"]
    assert host["cpu"] and isinstance(host["pmu"], bool) and host["timer"]["ghz"] > 0
    findings = {finding["code"] for finding in host["findings"]}
    assert ("no_counters" in findings) != host["pmu"]
    assert ("no_mapping" in findings) == (host["mapping"] is None)


def test_a_job_can_be_left_and_fetched(daemon):
    reply = post(daemon, {"asm": "nop", **QUICK}, "?wait=0")
    assert reply.status == 202
    assert reply.headers["Location"] == f"/v1/jobs/{reply.json['id']}"
    job = daemon.get(reply.headers["Location"] + "?wait=60")
    assert (job["id"], job["state"]) == (reply.json["id"], "done")
    assert daemon.get(reply.headers["Location"]) == job


@x86_only
def test_a_wait_that_runs_out_gives_the_job_so_far(daemon):
    reply = post(daemon, {"asm": FOREVER, "budget_ms": 500}, "?wait=0.05")
    assert reply.status == 202 and reply.json["state"] in ("queued", "running")
    assert "result" not in reply.json and "error" not in reply.json
    assert daemon.get(reply.headers["Location"] + "?wait=60")["error"]["code"] == "timeout"


@pytest.mark.parametrize("body, code, words", [
    (b"", "invalid_json", ""),
    (b'{"asm": "nop"', "invalid_json", "line 1"),
    (b'{"asm": "\xff"}', "invalid_json", "not UTF-8"),
    (b'{"asm": "nop\\u0000"}', "invalid_json", "\\u0000"),
    (b'{"asm": "nop", "asm": "nop"}', "duplicate_field", "asm"),
    (b"[]", "invalid_field", "object"),
    ({}, "invalid_field", "exactly one"),
    ({"asm": "nop", "hex": "90"}, "invalid_field", "exactly one"),
    ({"asm": "nop", "budget": 5}, "unknown_field", '"budget"; did you mean "budget_ms"'),
    ({"asm": 5}, "invalid_field", "`asm` must be a string"),
    ({"hex": "9"}, "invalid_field", '"9" is not whole bytes'),
    ({"hex": "90 zz"}, "invalid_field", '"zz"'),
    ({"hex": " "}, "invalid_field", "no bytes"),
    ({"asm": "nop", "mode": "fast"}, "invalid_field", '"cycles", "uops"'),
    ({"asm": "nop", "syntax": "go"}, "invalid_field", '"nasm" or "masm"'),
    ({"asm": "nop", "budget_ms": 0}, "invalid_field", "from 1 to 60000"),
    ({"asm": "nop", "budget_ms": 1.5}, "invalid_field", "whole number"),
    ({"asm": "nop", "budget_ms": "5"}, "invalid_field", "whole number"),
    ({"asm": "nop", "core": 1000}, "invalid_field", "core 1000 does not measure"),
    ({"asm": "nop", "events": "cycles"}, "invalid_field", "list"),
    ({"asm": "nop", "events": ["perf::task-clok"]}, "unknown_event", "task-clock"),
    ({"asm": "nop", "events": ["perf::cycles:k"]}, "forbidden_event", ""),
])
def test_a_bad_request_is_refused_by_name(daemon, body, code, words):
    assert_problem(post(daemon, body), 400, code, words)


def test_json_as_tools_write_it_is_accepted(daemon):
    body = '\ufeff{"asm": "nop", "hex": null, "budget_ms": 1.0}\r\n'.encode()
    assert post(daemon, body).json["state"] == "done"


@pytest.mark.parametrize("query", ["?wait=soon", "?wait=-1", "?wait=nan", "?wait", "?wiat=0",
                                   "?wait=1&wait=2"])
def test_a_bad_parameter_is_refused(daemon, query):
    assert_problem(post(daemon, {"asm": "nop"}, query), 400, "invalid_parameter")


def test_limits_are_stated(daemon):
    assert_problem(post(daemon, {"hex": "90" * 65537}), 413, "too_large", "65536")
    assert_problem(post(daemon, {"asm": " " * 2200000}), 413, "too_large", "2097152")
    assert_problem(post(daemon, {"asm": "nop", "label": "x" * 257}), 413, "too_large", "256")
    assert_problem(post(daemon, b" " * (5 << 20)), 413, "too_large", "4194304")
    assert_problem(post(daemon, iter([b" " * 65536] * 80)), 413, "too_large", "4194304")


def test_a_huge_body_is_refused_unread(daemon):
    connection = Connection(daemon.socket)
    connection.request("POST", "/v1/measurements", headers={"Content-Length": str(1 << 40)})
    response = connection.getresponse()
    assert (response.status, json.load(response)["code"]) == (413, "too_large")
    connection.close()


def test_unknown_things(daemon):
    assert_problem(daemon.call("GET", "/v2/host"), 404, "not_found", "/v2/host")
    assert_problem(daemon.call("GET", "/v1/jobs/%ff%0a"), 404, "not_found", "no job")
    assert_problem(daemon.call("GET", "/v1/mappings/haswel"), 404, "not_found", "haswell")
    reply = daemon.call("GET", "/v1/measurements")
    assert_problem(reply, 405, "method_not_allowed")
    assert reply.headers["Allow"] == "POST"


def test_each_of_many_clients_gets_its_own_answer(daemon):
    def ask(count):
        connection = Connection(daemon.socket)
        job = connection.call("POST", "/v1/measurements", {"asm": "nop;" * count, "budget_ms": 1})
        connection.close()
        return len(job.json["result"]["listing"])

    with ThreadPoolExecutor(40) as pool:
        assert list(pool.map(ask, range(1, 81))) == list(range(1, 81))


@x86_only
def test_a_full_queue_says_when_to_retry(start):
    daemon = start()
    slow = {"asm": FOREVER, "budget_ms": 60000, "core": daemon.get("/v1/host")["cores"][0]}
    first = post(daemon, slow, "?wait=0").headers["Location"]
    wait_for(lambda: daemon.get(first)["state"] == "running")
    assert {post(daemon, slow, "?wait=0").status for _ in range(999)} == {202}
    reply = post(daemon, slow, "?wait=0")
    assert_problem(reply, 429, "queue_full")
    assert reply.headers["Retry-After"] == "1"
    assert daemon.get("/v1/host")["queued"] == 1000


@pytest.mark.parametrize("request_, lines", [
    ({"asm": "nop\nbad1\nnop\nbad2; bad3", "setup": "bad4"}, [2, 4]),
    ({"asm": "bad\n" * 9}, [1, 2, 3, 4, 5]),
    ({"source": "int f(void) { return x; }\n\nint g(void) { return y; }"}, [1, 3]),
])
def test_errors_on_further_lines_are_listed(daemon, request_, lines):
    error = daemon.job(**request_)["error"]
    assert [each["line"] for each in [error, *error["others"]]] == lines


def test_a_prediction_does_not_ignore_a_call(daemon):
    reply = daemon.call("POST", "/v1/predictions", {"asm": "f: ret", "call": "f()"})
    assert reply.json["code"] == "invalid_field" and "leave out `call`" in reply.json["detail"]
