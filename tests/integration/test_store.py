"""What was acknowledged is kept: through kills, a full disk, and other versions of the store."""
import http.client
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from access import Remote, new_token
from batching import (AT_ONCE, BLOCKER, ENDLESS_CODE, NOP, block, block_jobs, blockers_of, cancel,
                      endings, leave, results, submit, submit_blocked)
from conftest import MEASURING_CORE
from harness import Connection, Daemon, wait_for
from storing import age, all_pages, in_store, stop
from support import fail_to_start, x86_only

pytestmark = x86_only

BRIEF = {**NOP, "budget_ms": 2}


def row_counts(folder):
    return [in_store(folder, f"SELECT count(*) FROM {table}")[0][0]
            for table in ("orders", "items", "outcomes")]


class Sender:
    """Sends work without pause, and repeats each request under its key until it is answered."""

    def __init__(self, socket, name):
        self.socket, self.name = socket, name
        self.answers = {}
        self.repeats = 0
        self.stopping = threading.Event()

    def insist(self, path, body, key):
        while True:
            with closing(Connection(self.socket)) as connection:
                try:
                    connection.request("POST", path, json.dumps(body), {"Idempotency-Key": key})
                    response = connection.getresponse()
                    answer = json.load(response)
                except (ConnectionError, FileNotFoundError, http.client.HTTPException):
                    self.repeats += 1
                    time.sleep(0.005)
                    continue
            if response.status == 429:  # on a slow host, work arrives faster than it ends
                time.sleep(0.05)
                continue
            assert response.status in (200, 202), answer
            return answer

    def run(self, make):
        while not self.stopping.wait(0.002):
            label = f"{self.name}-{len(self.answers)}"
            self.answers[label] = self.insist(*make(label), label)


def waited_job(label):
    return "/v1/measurements?wait=1", {**BRIEF, "label": label}


def left_job(label):
    time.sleep(0.02)
    return "/v1/measurements?wait=0", {**BRIEF, "label": label}


def batch(label):
    """Most items are refused, which takes no core's time, yet makes the batch arrive in parts."""
    time.sleep(0.05)
    items = [{"hex": "zz" if i % 60 else "90", "label": f"{label}/{i}"} for i in range(300)]
    return "/v1/batches", {"defaults": {"budget_ms": 2, "label": label}, "items": items}


def test_a_hundred_kills_lose_and_double_nothing(start, folder):
    # Learning the rate would take longer than a daemon lives here.
    (folder / "cpu.yaml").write_text(
        "version: 1\ncpus: {any: {match: {}, calibration: {nops_per_cycle: 4}}}")
    place = ["--state-dir", folder / "state", "--socket", folder / "socket", "--conf-dir", folder]
    chance = random.Random(5)
    senders = {make: Sender(folder / "socket", make.__name__)
               for make in (waited_job, left_job, batch)}
    with ThreadPoolExecutor() as pool:
        sending = [pool.submit(sender.run, make) for make, sender in senders.items()]
        try:
            for kills in range(100):
                with Daemon(*place) as doomed:
                    victims = doomed.processes()
                    # On a slow host, few requests would fit between two kills.
                    wait_for(lambda: all(len(sender.answers) >= kills // 4
                                         for sender in senders.values()))
                    time.sleep(chance.uniform(0, 0.08))
                    doomed.process.kill()
                    wait_for(lambda: not any(victim.alive for victim in victims))
        finally:
            for sender in senders.values():
                sender.stopping.set()
            daemon = start(*place)
        for each in sending:
            each.result()
    daemon.connection = Connection(folder / "socket")
    wait_for(lambda: daemon.get("/v1/host")["queued"] == 0, 100)

    assert all(sender.repeats and len(sender.answers) > 20 for sender in senders.values())
    told = {**senders[waited_job].answers, **senders[left_job].answers}
    jobs = all_pages(daemon, "jobs")
    assert sorted(job["request"]["label"] for job in jobs) == sorted(told)
    for job in jobs:
        answer = told[job["request"]["label"]]
        assert job["id"] == answer["id"] and job["ended"]
        assert job == answer or answer["state"] in ("queued", "running")
        assert endings([job]) in (["done"], ["timeout"])

    batches = all_pages(daemon, "batches")
    assert sorted((each["label"], each["id"]) for each in batches) == sorted(
        (label, answer["id"]) for label, answer in senders[batch].answers.items())
    for each in batches:
        items = results(daemon, f"/v1/batches/{each['id']}")
        assert [item["request"]["label"] for item in items] == [
            f"{each['label']}/{i}" for i in range(300)]
        assert set(endings(items[::60])) <= {"done", "timeout"}
        now = daemon.get(f"/v1/batches/{each['id']}")
        assert (now["finished"], now["failed"]) == (300, sum("error" in item for item in items))
    wait_for(lambda: row_counts(folder)[1] == len(jobs) + 300 * len(batches))
    assert in_store(folder, "PRAGMA integrity_check") == [("ok",)]


def test_a_stop_keeps_results_and_what_was_running_runs_again(restart):
    daemon = restart()
    ended = daemon.job(asm="imul rax, rax", label="caf\u00e9'; DROP TABLE orders; --", budget_ms=8)
    running, waiting = block(daemon), submit_blocked(daemon, [NOP, NOP])
    daemon = restart()
    assert daemon.get(f"/v1/jobs/{ended['id']}") == ended
    wait_for(lambda: daemon.get(running)["state"] == "running")
    cancel(daemon, [running, *blockers_of(waiting)])
    assert endings(results(daemon, waiting))[AT_ONCE:] == ["done", "done"]


def test_work_for_a_core_that_no_longer_measures_fails_and_says_so(restart, folder):
    daemon = restart()
    blockers = block_jobs(daemon)
    pinned = {**BRIEF, "core": MEASURING_CORE}
    job, path = leave(daemon, pinned), submit_blocked(daemon, [pinned, NOP])
    stop(daemon)
    # As if the daemon had had another core, which this machine may lack.
    in_store(folder, "UPDATE items SET core = 999, request = json_set(request, '$.core', 999) "
                     f"WHERE core = {MEASURING_CORE}")
    daemon = restart()
    cancel(daemon, blockers + blockers_of(path))
    assert "core 999 does not measure" in daemon.get(job + "?wait=20")["error"]["detail"]
    assert endings(results(daemon, path, "wait=20"))[AT_ONCE:] == ["invalid_field", "done"]


@pytest.mark.parametrize("name", ["uopd-runner", "uopd-worker", "uopd-server"])
def test_a_job_that_keeps_killing_a_process_is_failed(restart, name):
    daemon = restart()
    killer, innocent = leave(daemon, BLOCKER), leave(daemon, {**NOP, "budget_ms": 8})
    for _ in range(3):
        runner = daemon.await_runner(ENDLESS_CODE)
        victim, = [runner] if name == "uopd-runner" else daemon.processes(name)
        os.kill(victim.pid, signal.SIGKILL)
        wait_for(lambda: not victim.alive and not runner.alive)
    daemon.connection.close()
    assert daemon.get(killer + "?wait=20")["state"] == "failed"
    assert daemon.get(innocent + "?wait=60")["state"] == "done"


@pytest.fixture
def cramped(start, folder):
    """A daemon whose state is on a small disk of its own, and a file that can fill that disk."""
    mount = ["unshare", "--mount", "sh", "-c",
             'mount -t tmpfs -o size=12m tmpfs "$0" && exec "$@"', folder]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"]).returncode:
        pytest.skip("a small disk needs the right to mount in a namespace")
    daemon = start("--state-dir", folder / "state", "--cores", str(MEASURING_CORE), wrapper=mount)
    return daemon, Path(f"/proc/{daemon.process.pid}/root{folder}/ballast")


def fill(ballast):
    with open(ballast, "wb", buffering=0) as file, pytest.raises(OSError, match="No space"):
        while True:
            file.write(bytes(4096))


def test_a_full_disk_refuses_work_and_recovers(cramped):
    daemon, ballast = cramped
    ended = daemon.job(**NOP, budget_ms=8)
    path = submit(daemon, [{**BLOCKER, "budget_ms": 20}] * 20)
    fill(ballast)
    for route, body in ("measurements", NOP), ("batches", {"items": [NOP]}):
        reply = daemon.call("POST", f"/v1/{route}", body)
        assert (reply.status, reply.json["code"]) == (507, "storage_full")
        assert "is full" in reply.json["detail"] and reply.headers["Retry-After"]
    assert daemon.get(f"/v1/jobs/{ended['id']}") == ended and daemon.get("/healthz")
    wait_for(lambda: "work is paused" in daemon.log or daemon.get(path)["state"] == "done")
    ballast.unlink()
    assert endings(results(daemon, path)) == ["timeout"] * 20
    assert daemon.result(**NOP, budget_ms=8)["listing"]
    assert len(all_pages(daemon, "jobs")) == 2 and len(all_pages(daemon, "batches")) == 1


def test_a_small_disk_is_full_only_when_a_sixteenth_is_left(cramped):
    daemon, ballast = cramped
    for free, status in (8 << 20, 200), (1200 << 10, 200), (700 << 10, 507):
        with open(ballast, "ab") as file:
            file.write(bytes(shutil.disk_usage(ballast.parent).free - free))
        assert daemon.call("POST", "/v1/measurements", BRIEF).status == status


def test_the_journal_does_not_fill_a_small_disk(cramped):
    daemon, _ = cramped
    path = submit(daemon, [{"hex": "0f0b"}] * 1500)
    assert daemon.get(path + "?wait=100")["finished"] == 1500
    assert daemon.call("POST", "/v1/measurements", BRIEF).status == 200


def test_an_upload_of_unknown_size_leaves_the_room_that_is_kept_for_others(cramped):
    daemon, _ = cramped
    reply = daemon.call("POST", "/v1/batches", (b" " * 100000 for _ in range(120)))
    assert (reply.status, reply.json["code"]) == (507, "storage_full")
    assert reply.headers["Retry-After"]
    wait_for(lambda: daemon.call("POST", "/v1/measurements", BRIEF).status == 200)


def test_removing_work_makes_room_on_a_disk_that_the_store_filled(cramped):
    daemon, _ = cramped
    bulky = {"items": [{"hex": "zz", "label": "x" * 250}] * 1500}
    while (reply := daemon.call("POST", "/v1/batches", bulky)).status == 202:
        pass
    assert reply.json["code"] == "storage_full"
    for each in all_pages(daemon, "batches"):
        assert daemon.call("DELETE", f"/v1/batches/{each['id']}").status == 200
    wait_for(lambda: daemon.call("POST", "/v1/batches", bulky).status == 202)
    assert endings(results(daemon, submit(daemon, [NOP]))) == ["done"]


def test_a_backup_taken_amid_work_can_be_restored(restart, folder):
    daemon = restart()
    ended, path = daemon.job(**BRIEF), submit(daemon, [BRIEF] * 100)
    in_store(folder, f"VACUUM INTO '{folder}/backup.db'")
    stop(daemon)
    (folder / "state/uopd.db").write_bytes((folder / "backup.db").read_bytes())
    daemon = restart()
    assert daemon.get(f"/v1/jobs/{ended['id']}") == ended
    assert daemon.get(path + "?wait=100")["finished"] == 100


def test_the_journal_shrinks_again_after_a_long_read(restart, folder):
    daemon, journal = restart(), folder / "state/uopd.db-wal"
    with closing(sqlite3.connect(folder / "state/uopd.db", isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM orders")
        submit(daemon, [{"hex": "zz" * 50000}] * 400)
        assert journal.stat().st_size > 40e6
    wait_for(lambda: daemon.job(**BRIEF) and journal.stat().st_size <= 32 << 20)


def contents(state):
    return {file.name: file.read_bytes() for file in state.iterdir()}


@pytest.mark.parametrize("change, words", [
    ("PRAGMA user_version = 999", "schema version 999, from a newer uopd"),
    ("PRAGMA application_id = 1", "is not uopd's"),
])
def test_a_foreign_store_is_refused_untouched(restart, folder, change, words):
    daemon = restart()
    daemon.job(**BRIEF)
    stop(daemon)
    in_store(folder, change)
    before = contents(folder / "state")
    assert words in fail_to_start("--socket", folder / "socket", "--state-dir", folder / "state")
    assert contents(folder / "state") == before


def test_a_damaged_store_is_refused_untouched(restart, folder):
    stop(restart())
    (folder / "state/uopd.db").write_bytes(b"notes, saved over it by mistake\n" * 100)
    before = contents(folder / "state")
    said = fail_to_start("--socket", folder / "socket", "--state-dir", folder / "state")
    assert "uopd.db: file is not a database" in said and contents(folder / "state") == before


def test_two_daemons_cannot_share_a_store(restart, folder):
    daemon = restart()
    assert "another daemon is using the state folder" in fail_to_start(
        "--socket", folder / "socket", "--state-dir", folder / "state")
    assert daemon.job(**BRIEF)["ended"]


def labels_of(daemon):
    return [each["label"] for each in all_pages(daemon, "batches")]


def test_old_work_is_removed_unless_it_is_unfinished(restart, folder):
    daemon = restart()
    submit(daemon, [BLOCKER], label="unfinished")
    for label in "old", "recent":
        submit(daemon, [{"hex": "zz"}] * 500, label=label)
    stop(daemon)
    for label, hours in ("unfinished", 100), ("old", 49), ("recent", 47):
        age(folder, label, hours)
    assert len(labels_of(restart("retention: {keep_days: 0}"))) == 3
    daemon = restart("retention: {keep_days: 2}")
    wait_for(lambda: row_counts(folder) == [2, 501, 500])
    assert labels_of(daemon) == ["recent", "unfinished"]


def test_work_that_ended_late_keeps_no_other_past_its_time(restart, folder):
    daemon = restart()
    for label in "wrong clock", "old":
        submit(daemon, [{"hex": "zz"}], label=label)
    stop(daemon)
    age(folder, "wrong clock", -100000)
    age(folder, "old", 49)
    daemon = restart("retention: {keep_days: 2}")
    wait_for(lambda: labels_of(daemon) == ["wrong clock"])


def test_a_large_store_loses_its_oldest_work_but_not_the_last_hour(restart, folder):
    daemon = restart()
    for label in "abc":
        submit(daemon, [{"hex": "zz" * 500}] * 1000, label=label)
    stop(daemon)
    age(folder, "a", 3)
    age(folder, "b", 2)
    daemon = restart("retention: {keep_megabytes: 4}")
    wait_for(lambda: row_counts(folder)[0] == 2)
    assert labels_of(daemon) == ["c", "b"]
    daemon = restart("retention: {keep_megabytes: 1}")
    wait_for(lambda: row_counts(folder)[0] == 1)
    assert labels_of(daemon) == ["c"]


def submit_as(daemon, user, label, megabytes, item={"hex": "zz" * 500}):
    client = Remote(daemon, new_token(daemon, user=user)["token"])
    submit(client, [item] * int(750 * megabytes), label=label)


def users_labels(folder):
    return [label for label, in in_store(folder, "SELECT label FROM orders ORDER BY label")]


def test_one_users_work_does_not_push_out_anothers(restart, folder):
    daemon = restart("listen: 127.0.0.1:0")
    work = [("light", "l1", 0.5), ("middling", "m1", 1), ("middling", "m2", 1),
            *(("heavy", f"h{i}", 1) for i in range(1, 7))]
    for user, label, megabytes in work:
        submit_as(daemon, user, label, megabytes)
    stop(daemon)
    for hours, (_, label, _) in enumerate(reversed(work), 2):
        age(folder, label, hours)
    # What the light user does not need goes to the others.
    daemon = restart("retention: {keep_megabytes: 6}")
    wait_for(lambda: users_labels(folder) == ["h4", "h5", "h6", "l1", "m1", "m2"])
    daemon = restart("retention: {keep_megabytes: 3}")
    wait_for(lambda: users_labels(folder) == ["h6", "l1", "m2"])


@pytest.mark.parametrize("kind", ["recent", "unfinished"])
def test_work_that_must_stay_counts_against_its_own_user(restart, folder, kind):
    daemon = restart("listen: 127.0.0.1:0")
    submit_as(daemon, "light", "light", 0.5)
    submit_as(daemon, "heavy", "old", 0.1)
    item = {**BLOCKER, "hex": ENDLESS_CODE.hex() + " " * 1000}
    submit_as(daemon, "heavy", "new", 4, *([item] if kind == "unfinished" else []))
    stop(daemon)
    age(folder, "light", 3)
    age(folder, "old", 2)
    restart("retention: {keep_megabytes: 2}")
    wait_for(lambda: users_labels(folder) == ["light", "new"])


def test_what_a_user_is_charged_goes_with_their_work(restart, folder):
    daemon = restart()
    path = submit(daemon, [BRIEF] * 20 + [{"hex": "zz"}])
    daemon.get(path + "?wait=100")
    (stored,), = in_store(folder, "SELECT sum(length(CAST(request || body AS BLOB))) "
                                  "FROM items JOIN outcomes ON item = number")
    (charged,), = in_store(folder, "SELECT bytes FROM usage")
    assert stored < charged < stored + 2000
    daemon.call("DELETE", path)
    assert in_store(folder, "SELECT bytes FROM usage") == [(0,)]


LARGE = {"hex": "90" * 22000, "budget_ms": 20}


@pytest.mark.parametrize("route", ["job", "history", "item"])
def test_many_readers_of_a_large_job_cost_little_memory(restart, route):
    daemon = restart()
    path = {"job": lambda: f"/v1/jobs/{daemon.job(**LARGE)['id']}",
            "history": lambda: daemon.job(**LARGE) and "/v1/jobs",
            "item": lambda: submit(daemon, [{"hex": "zz" * 700000}]) + "/results"}[route]()
    daemon = restart()
    server, = daemon.processes("uopd-server")
    if "libasan" in server.read("maps"):
        pytest.skip("AddressSanitizer holds on to freed memory")
    readers = [Connection(daemon.socket) for _ in range(100)]
    for reader in readers:
        reader.request("GET", path)
    responses = [reader.getresponse() for reader in readers]
    bodies = {response.read(10 << 20) for response in responses}
    assert len(bodies) == 1 and json.loads(min(bodies)) and len(min(bodies)) > 1e6
    assert int(server.status("VmHWM").split()[0]) < 100000


@pytest.mark.parametrize("size", [100, 100000])
def test_an_items_request_has_the_defaults_at_any_size(daemon, size):
    code = "zz" * size
    items = [{"hex": code}, {"hex": code, "label": None}, code,
             {"hex": code, "label": "own", "budget_ms": 3, "predict": "only"}]
    jobs = results(daemon, submit(daemon, items, label="shared"))
    whole = {"hex": code, "label": "shared", "budget_ms": 8}
    assert [job["request"] for job in jobs] == [whole, whole, *items[2:]]
    assert [job["kind"] for job in jobs] == ["measurement"] * 3 + ["prediction"]


def test_a_job_that_is_removed_while_it_is_sent_arrives_whole(restart, folder):
    daemon = restart()
    job, small = daemon.job(**LARGE), daemon.job(**BRIEF)
    with closing(Connection(daemon.socket)) as slow:
        slow.request("GET", f"/v1/jobs/{job['id']}")
        response = slow.getresponse()
        for each in job, small:
            assert daemon.call("DELETE", f"/v1/jobs/{each['id']}").json == each
        wait_for(lambda: row_counts(folder)[0] < 2)
        assert json.loads(response.read()) == job
    wait_for(lambda: row_counts(folder) == [0, 0, 0])


def test_a_search_of_a_long_history_misses_and_repeats_nothing(restart, folder):
    stop(restart())
    wanted = [6001, 4002, 4001, 2002, 2001, 1]
    in_store(folder, f"""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6001)
        INSERT INTO orders(number, id, kind, user, label, created, ended, state)
        SELECT i, printf('%024d', i), 'batch', 'u', 'x', i, i,
               iif(i IN {tuple(wanted)}, 'cancelled', 'done') FROM n""")
    daemon = restart("retention: {keep_days: 0}")
    for query in "state=cancelled", "state=cancelled&label=x":
        found = daemon.get("/v1/batches?" + query)["batches"]
        assert [int(each["id"]) for each in found] == wanted


def test_memory_does_not_grow_with_a_batch(restart):
    daemon = restart()
    server, = daemon.processes("uopd-server")
    if "libasan" in server.read("maps"):
        pytest.skip("AddressSanitizer holds on to freed memory")
    peaks = []
    for count in 5000, 100000:
        items = [{"hex": "90" if i % 5000 == 0 else "zz", "label": str(i)} for i in range(count)]
        labels = [job["request"]["label"] for job in results(daemon, submit(daemon, items))]
        assert labels == [item["label"] for item in items]
        peaks.append(int(server.status("VmHWM").split()[0]))
    assert peaks[1] - peaks[0] < 2000
