"""Stored work as its users see it: whose it is, finding it, repeating it, and their limits."""
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import quote

import pytest

from access import Remote, new_token, read_reply
from batching import (AT_ONCE, BLOCKER, NOP, block, endings, item_of, leave, results, submit,
                      submit_blocked)
from conftest import MEASURING_CORE
from harness import Connection
from support import x86_only

pytestmark = x86_only

BRIEF = {**NOP, "budget_ms": 8}
FAULT = {"hex": "0f0b"}


@pytest.fixture
def lab(start, folder):
    """Starts a daemon with the limits, and gives it with a client for each of two users."""
    def start_lab(**limits):
        (folder / "uopd.yaml").write_text(json.dumps({"limits": limits}))
        daemon = start("--config", folder / "uopd.yaml", "--listen", "127.0.0.1:0",
                       "--cores", str(MEASURING_CORE))
        return daemon, *(Remote(daemon, new_token(daemon, user=name)["token"])
                         for name in ("user-a", "user-b"))

    return start_lab


def measure(client, request):
    return client.call("POST", "/v1/measurements", request).json


def outcome(reply):
    return reply.status, reply.json.get("code")


def ids(client, query="", kind="jobs"):
    return [each["id"] for each in client.call("GET", f"/v1/{kind}?{query}").json[kind]]


def keyed(daemon, path, body, key, **headers):
    with closing(Connection(daemon.socket)) as connection:
        connection.request("POST", path, body, {"Idempotency-Key": key, **headers})
        return read_reply(connection.getresponse())


def test_history_is_paged_newest_first_and_new_work_shifts_no_page(start):
    daemon = start()
    label = "a&b=c #1 %20 \u00e9'"
    made = [measure(daemon, {**FAULT, "label": label})["id"] for _ in range(5)]
    measure(daemon, FAULT)
    pages, path = [], f"/v1/jobs?limit=2&label={quote(label)}"
    while path:
        page = daemon.get(path)
        measure(daemon, {**FAULT, "label": label})
        pages, path = pages + [[job["id"] for job in page["jobs"]]], page["next"]
    assert pages == [made[:2:-1], made[2:0:-1], made[:1]]


def test_history_is_filtered(lab):
    daemon, first, second = lab()
    a = measure(first, {**BRIEF, "label": "x"})
    b = measure(second, {**FAULT, "label": "x"})
    c = measure(first, {**FAULT, "label": "%"})
    batch = submit(second, [NOP], label="x").split("/")[-1]
    for query, jobs in {
        "": [c, b, a], "label=x": [b, a], "label=%25": [c], "label=X": [], "user=user-a": [c, a],
        "search=X": [b, a], "search=%25": [c], "search=xx": [],
        "label=x&user=user-b": [b], "state=failed": [c, b], "state=done&label=x": [a],
        f"since={b['created']}": [job for job in (c, b, a) if job["created"] >= b["created"]],
        f"until={b['created']}": [job for job in (c, b, a) if job["created"] < b["created"]],
        "since=2001-01-01&until=2200-01-01T00:00:00+02:00": [c, b, a], "until=2001-01-01": [],
    }.items():
        assert ids(daemon, query) == [job["id"] for job in jobs], query
    assert ids(daemon, "label=x", "batches") == ids(second, "", "batches") == [batch]
    assert ids(first, "label=x", "batches") == []


@pytest.mark.parametrize("query, words", [
    ("limit=0", "from 1 to 1000"), ("limit=1001", "from 1 to 1000"), ("before=x", "whole number"),
    ("state=finished", "queued, running"), ("since=yesterday", "since must be a date"),
    ("until=2030-02-30", "until must be a date"), ("lable=x", "takes label"),
])
def test_a_bad_filter_is_refused_by_name(daemon, query, words):
    reply = daemon.call("GET", "/v1/jobs?" + query)
    assert outcome(reply) == (400, "invalid_parameter") and words in reply.json["detail"]


def test_work_is_its_owners_and_the_administrators(lab):
    daemon, owner, other = lab()
    job, batch = block(owner), submit(owner, [BLOCKER])
    item = f"/v1/jobs/{batch.split('/')[-1]}00000000"
    for method, path in [("GET", job), ("POST", job + "/cancel"), ("POST", job + "/rerun"),
                         ("DELETE", job), ("GET", item), ("POST", item + "/cancel"),
                         ("GET", batch), ("GET", batch + "/results"), ("POST", batch + "/cancel"),
                         ("DELETE", batch)]:
        assert outcome(other.call(method, path)) == (404, "not_found"), (method, path)
    assert ids(other) == ids(other, "", "batches") == []
    assert outcome(other.call("GET", "/v1/jobs?user=user-a")) == (403, "forbidden")
    assert daemon.get(job)["user"] == owner.call("GET", item).json["user"] == "user-a"
    assert owner.call("POST", batch + "/cancel").json["state"] == "cancelled"
    assert daemon.call("POST", job + "/cancel").json["state"] == "cancelled"


def test_cancelling_a_running_job_frees_its_core(lab):
    daemon, _, _ = lab()
    running = block(daemon)
    cancelled = daemon.call("POST", running + "/cancel").json
    assert cancelled["state"] == "cancelled" and cancelled["ended"]
    assert daemon.call("POST", "/v1/measurements?wait=30", BRIEF).json["state"] == "done"
    assert daemon.get(running) == cancelled


def test_an_item_that_is_cancelled_alone_ends_then(lab):
    daemon, _, _ = lab()
    batch = submit_blocked(daemon, [NOP])
    item = item_of(batch, AT_ONCE)
    cancelled = daemon.call("POST", item + "/cancel").json
    assert cancelled["state"] == "cancelled" and cancelled["ended"]
    assert daemon.call("POST", batch + "/cancel").json["cancelled"] == AT_ONCE + 1
    assert daemon.get(item) == cancelled


def test_stored_work_runs_again_as_a_new_job(daemon):
    comparison = daemon.call("POST", "/v1/comparisons", {"a": BRIEF, "b": BRIEF}).json
    item, = results(daemon, submit(daemon, [{"asm": "nop"}], label="from the defaults"))
    for first in daemon.job(**BRIEF), comparison, item:
        again = daemon.call("POST", f"/v1/jobs/{first['id']}/rerun").json
        assert again["id"] != first["id"] and "batch" not in again
        assert [again[key] for key in ("state", "kind", "request")] == [
            "done", first["kind"], first["request"]]
        assert daemon.get(f"/v1/jobs/{first['id']}") == first


def test_an_item_that_was_never_a_request_is_not_run_again(daemon):
    path = keyed(daemon, "/v1/batches", b'{"hex": "90"}\n{oops\n', "broken line",
                 **{"Content-Type": "application/jsonl"}).headers["Location"]
    reply = daemon.call("POST", f"/v1/jobs/{results(daemon, path)[1]['id']}/rerun")
    assert outcome(reply) == (400, "invalid_field")


def test_only_ended_work_is_removed(lab):
    daemon, _, _ = lab()
    job, batch = block(daemon), submit(daemon, [BLOCKER])
    item = f"/v1/jobs/{batch.split('/')[-1]}00000000"
    assert outcome(daemon.call("DELETE", item)) == (409, "in_batch")
    for path in batch, job:
        assert outcome(daemon.call("DELETE", path)) == (409, "not_ended")
        ended = daemon.call("POST", path + "/cancel").json
        assert daemon.call("DELETE", path).json == ended
        assert daemon.call("GET", path).status == 404
    assert daemon.call("GET", item).status == 404 and ids(daemon) == []


def test_a_key_makes_one_job_however_it_is_spaced_or_raced(daemon):
    bodies = ['{"hex": "90", "budget_ms": 8}', '\ufeff{\r\n "budget_ms":8,"hex":"90"}'] * 8
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(
            lambda body: keyed(daemon, "/v1/measurements", body.encode(), "raced"), bodies))
    assert all(reply.json == replies[0].json for reply in replies)
    assert replies[0].json["state"] == "done"
    for path, body in ("measurements", {"hex": "6690"}), ("batches", {"items": [NOP]}):
        reply = keyed(daemon, f"/v1/{path}", json.dumps(body), "raced")
        assert outcome(reply) == (422, "idempotency_conflict")
    assert outcome(keyed(daemon, "/v1/measurements", bodies[0], "k" * 256)) == (
        400, "invalid_parameter")


def test_a_key_makes_one_batch_when_raced(daemon):
    body = json.dumps({"defaults": {"label": "raced"}, "items": [{"hex": "zz"}] * 2000})
    with ThreadPoolExecutor(4) as pool:
        made = set(pool.map(lambda _: keyed(daemon, "/v1/batches", body, "raced batch").json["id"],
                            range(4)))
    assert ids(daemon, "label=raced", "batches") == list(made) and len(made) == 1


def test_each_user_has_their_own_keys(lab):
    _, *users = lab()
    for user in users:
        user.headers["Idempotency-Key"] = "1"
    assert [measure(user, FAULT)["user"] for user in users] == ["user-a", "user-b"]


def test_a_users_limits_refuse_that_user_alone_until_there_is_room(lab):
    daemon, hog, other = lab(queued_jobs=2, queued_batches=2, queued_items=10)
    held = [block(hog), leave(hog, BLOCKER), submit(hog, [BLOCKER] * 6)]

    def assert_full(route, body, words):
        reply = hog.call("POST", f"/v1/{route}?wait=0", body)
        assert outcome(reply) == (429, "queue_full") and reply.headers["Retry-After"]
        assert words in reply.json["detail"]

    assert_full("measurements", NOP, "2 unfinished jobs")
    assert_full("batches", {"items": [NOP] * 5}, "6 unfinished items")
    held.append(submit(hog, [BLOCKER] * 2))
    assert_full("batches", {"items": [NOP]}, "2 unfinished batches")
    others = submit(other, [NOP] * 10)
    for path in reversed(held):
        hog.call("POST", path + "/cancel")
    assert measure(hog, BRIEF)["state"] == "done"
    assert endings(results(daemon, others)) == ["done"] * 10


def test_a_request_past_a_lowered_limit_is_too_large(lab):
    _, user, _ = lab(budget_ms=50, batch_items=3)
    for route, body, words in [("measurements", {**NOP, "budget_ms": 51}, "up to 50"),
                               ("comparisons", {"a": NOP, "b": {**NOP, "budget_ms": 51}}, "to 50"),
                               ("batches", {"items": [NOP] * 4}, "up to 3")]:
        reply = user.call("POST", f"/v1/{route}", body)
        assert outcome(reply) == (413, "too_large") and words in reply.json["detail"]
    assert "50 ms" in measure(user, {"hex": "ebfe"})["error"]["detail"]
