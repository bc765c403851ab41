"""Batches, through the API."""
import json
import os

import pytest

from batching import BLOCKER, FOREVER, NOP, block_jobs, cancel, endings, leave, results, submit
from conftest import MEASURING_CORE
from harness import Connection
from support import code_of, needs_two_cores, x86_only

pytestmark = x86_only

QUICK = {"budget_ms": 8}


def post(daemon, body, content_type="application/json", query=""):
    daemon.connection.request("POST", "/v1/batches" + query, body, {"Content-Type": content_type})
    response = daemon.connection.getresponse()
    return response.status, json.load(response)


def test_an_endless_item_does_not_stall_the_rest(daemon):
    path = submit(daemon, [{"asm": "nop"}, {"asm": "1: jmp 1b"}, {"asm": "nop"}])
    jobs = results(daemon, path)
    assert endings(jobs) == ["done", "timeout", "done"]
    batch = daemon.get(path)
    assert [batch[key] for key in ("state", "total", "finished", "failed")] == ["done", 3, 3, 1]
    assert batch["noisy"] == sum(job["result"]["quality"] == "noisy" for job in jobs[::2])
    assert [daemon.get(f"/v1/jobs/{job['id']}") for job in jobs] == jobs
    assert daemon.call("GET", f"/v1/jobs/{batch['id']}00000003").status == 404


def test_an_item_overrides_the_defaults(daemon):
    path = submit(daemon, [NOP, {**NOP, "unroll": 7}, {**NOP, "unroll": None}], unroll=5)
    assert [job["result"]["unroll"] for job in results(daemon, path)] == [5, 7, 5]


ITEMS = [
    (b'{"hex": "90", "label": "]}\\",\\\\"}', "done"),
    (b'{"hex": 90 90}', "invalid_json"),
    (b'{"hex": "\xff"}', "invalid_json"),
    (b'{"hex": "90", "hex": "90"}', "duplicate_field"),
    (b'{"hx": "90"}', "unknown_field"),
    (b'{"hex": "9"}', "invalid_field"),
    (b'{"hex": "90", "core": 1000}', "invalid_field"),
    (b"5", "invalid_field"),
    (b'{"asm": "%s"}' % (b" " * (4 << 20)), "too_large"),
    (b'{"hex": "6690"}', "done"),
]


@pytest.mark.parametrize("content_type, layout, separator", [
    ("application/json", b'{"items": [\n%s], "defaults": {"budget_ms": 8}}', b",\n"),
    ("application/x-ndjson", b'{"defaults": {"budget_ms": 8}}\n%s\n', b"\n"),
    ("Application/JSONL;charset=utf-8", b'\xef\xbb\xbf{"defaults":{"budget_ms":8}}\r\n%s', b"\r\n"),
])
def test_a_bad_item_fails_alone(daemon, content_type, layout, separator):
    body = layout % separator.join(text for text, _ in ITEMS)
    status, batch = post(daemon, iter([body[:50], body[50:]]), content_type, "?wait=100")
    assert (status, batch["state"], batch["failed"]) == (202, "done", 8)
    jobs = results(daemon, f"/v1/batches/{batch['id']}")
    assert endings(jobs) == [ending for _, ending in ITEMS]
    assert jobs[0]["request"] == {"hex": "90", "label": ']}",\\', "budget_ms": 8}
    assert jobs[1]["error"]["detail"].startswith("line 3: ")


def test_json_lines_may_have_comments_and_another_encoding_is_named(daemon):
    body = (b'# caf\xe9\n{"defaults": {"budget_ms": 8}}\n  # {\n{"hex": "90"}\n'
            b'{"hex": "90", "label": "caf\xe9"}\n# end')
    batch = post(daemon, body, "application/jsonl")[1]
    sound, latin = results(daemon, f"/v1/batches/{batch['id']}")
    assert sound["request"] == {"hex": "90", "budget_ms": 8}
    assert latin["error"]["detail"].startswith("line 5: it is not UTF-8")


@pytest.mark.parametrize("body, form, code, words", [
    ('{"defaults": {"mode": "fast"}, "items": []}', "json", "invalid_field", "defaults: `mode`"),
    ('{"defaults": [], "items": []}', "json", "invalid_field", "defaults must be"),
    ('{"defaults": {"core": 1000}}\n{"hex": "90"}', "jsonl", "invalid_field", "core 1000"),
    ('{"defaults": {"unroll": 2}\n{"hex": "90"}', "jsonl", "invalid_json", "line 1"),
    ('// a\n{"defaults": {}}\n{"hex": "90"}', "jsonl", "invalid_field", "line 2: defaults must"),
    ('{"items": {}}', "json", "invalid_field", "list"),
    ('{"items": [], "items": []}', "json", "duplicate_field", "items"),
    ('{"items": [{"hex": "90"}', "json", "invalid_json", "']'"),
    ('{"items": [{},]}', "json", "invalid_json", "a value"),
    ('{"items": []} x', "json", "invalid_json", "nothing more"),
    ('{"hex": "90"}\n{"hex": "90"}', "json", "unknown_field", "Content-Type"),
    ("{}", "json", "invalid_field", "give items"),
    ("", "json", "invalid_json", "object"),
])
def test_a_bad_batch_is_refused(daemon, body, form, code, words):
    status, problem = post(daemon, body, f"application/{form}")
    assert (status, problem["code"]) == (400, code) and words in problem["detail"]


def test_limits_are_stated(daemon):
    status, problem = post(daemon, "{}\n" * 500001, "application/jsonl")
    assert status == 413 and "500000" in problem["detail"]
    connection = Connection(daemon.socket)
    connection.request("POST", "/v1/batches", headers={"Content-Length": str(1 << 30)})
    response = connection.getresponse()
    assert response.status == 413 and str(256 << 20) in json.load(response)["detail"]
    connection.close()


def test_results_can_be_fetched_in_parts(daemon):
    path = submit(daemon, [{"hex": "90" * count} for count in range(1, 6)])
    jobs = results(daemon, path, "from=1&limit=2&wait=100")
    assert [(job["index"], code_of(job["result"])) for job in jobs] == [(1, "9090"), (2, "909090")]
    assert len(results(daemon, path, "from=3&wait=100")) == 2
    assert results(daemon, path, "from=99") == []
    assert daemon.call("GET", path + "/results?from=-1").status == 400
    assert daemon.call("GET", "/v1/batches/none/results").status == 404


def test_cancelling_keeps_results(daemon):
    path = submit(daemon, [{**NOP, "budget_ms": 1}] + [FOREVER] * 50)
    results(daemon, path, "limit=1&wait=100")
    last, = results(daemon, path, "from=50")
    assert daemon.call("POST", f"/v1/jobs/{last['id']}/cancel").json["state"] == "cancelled"
    batch = daemon.call("POST", path + "/cancel?wait=100").json
    assert (batch["state"], batch["finished"]) == ("cancelled", 51)
    states = endings(results(daemon, path))
    assert states[0] == "done" and states.count("cancelled") == batch["cancelled"] > 40


def test_a_single_job_can_be_cancelled_while_it_waits(daemon):
    blockers = block_jobs(daemon)
    kept, dropped = (leave(daemon, {**FOREVER, "budget_ms": 1}) for _ in range(2))
    job = daemon.call("POST", dropped + "/cancel").json
    cancel(daemon, blockers)
    assert job["state"] == "cancelled" and "error" not in job
    assert daemon.get(kept + "?wait=100")["state"] == "failed"
    assert daemon.call("POST", kept + "/cancel").json["state"] == "failed"
    assert daemon.get(dropped) == job


def test_a_long_batch_holds_up_neither_a_measurement_nor_a_short_batch(daemon):
    path = submit(daemon, [{**FOREVER, "budget_ms": 50}] * 500)
    assert code_of(daemon.result(**NOP, **QUICK)) == "90"
    assert endings(results(daemon, submit(daemon, [NOP]))) == ["done"]
    assert daemon.call("POST", path + "/cancel?wait=100").json["cancelled"] > 400


@needs_two_cores
def test_work_spreads_over_the_cores(start):
    cores = sorted(os.sched_getaffinity(0))[-2:]
    daemon = start("--cores", ",".join(map(str, cores)))
    jobs = results(daemon, submit(daemon, [FOREVER] * 4 + [{**NOP, "core": c} for c in cores]))
    assert {job["error"]["host"]["core"] for job in jobs[:4]} == set(cores)
    assert [job["result"]["host"]["core"] for job in jobs[4:]] == cores


def test_unfinished_items_count_as_queued(start, uop):
    daemon = start("--cores", str(MEASURING_CORE))
    path = submit(daemon, [BLOCKER, BLOCKER, BLOCKER, {"hex": "zz"}])
    leave(daemon, BLOCKER)
    assert daemon.get("/v1/host")["queued"] == daemon.metrics()["uopd_queued"] == 4
    assert "4 jobs waiting" in uop("host", host=daemon).stdout
    daemon.call("POST", path + "/cancel")
    assert daemon.get("/v1/host")["queued"] == 1
