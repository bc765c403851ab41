"""A store with overwritten pages says so, serves what is sound, and can be recovered."""
import os
import random
import sqlite3
import subprocess
from contextlib import closing

import pytest

from batching import NOP, blockers_of, cancel, endings, leave, results, submit, submit_blocked
from harness import BUILD, SOURCE, wait_for
from storing import age, all_pages, in_store, stop
from support import fail_to_start, x86_only

pytestmark = x86_only

PAGE = 4096
BRIEF = {**NOP, "budget_ms": 2}
LOST = "storage_damaged"
FILLS = {"zeros": bytes(PAGE), "noise": random.Random(1).randbytes(PAGE), "text": b"x" * PAGE}


def overwrite(folder, marker, fill="noise"):
    """Overwrites each page that holds the marker."""
    with open(folder / "state/uopd.db", "r+b") as file:
        whole = file.read()
        starts = [at for at in range(0, len(whole), PAGE) if marker in whole[at:at + PAGE]]
        assert starts
        for at in starts:
            os.pwrite(file.fileno(), FILLS[fill], at)


def refused_items(daemon, label):
    """A batch that ends at once. Each item's error quotes the item's own name."""
    return submit(daemon, [{"hex": f"{label}-{i}-"} for i in range(2000)], label=label)


def store_check(daemon):
    check, = [each for each in daemon.get("/v1/doctor")["checks"] if each["name"] == "store"]
    return check


def recover(folder):
    return subprocess.run([BUILD / "uopd", "--recover", "--config", os.devnull,
                           "--state-dir", folder / "state"], text=True, capture_output=True)


@pytest.fixture
def damaged(restart, folder):
    """Gives the paths of three batches, of which the second is damaged, and its results before."""
    def damage(fill="noise"):
        daemon = restart()
        paths = [refused_items(daemon, label) for label in ("first", "middle", "last")]
        before = results(daemon, paths[1])
        stop(daemon)
        overwrite(folder, b"middle-1000-", fill)
        return paths, before

    return damage


def assert_only_some_are_lost(daemon, path, before):
    after = results(daemon, path)
    lost = [job["index"] for job in after if job["error"]["code"] == LOST]
    assert len(after) == 2000 and 1000 in lost and len(lost) < 300
    assert all(job == before[job["index"]] for job in after if job["index"] not in lost)


@pytest.mark.parametrize("fill", FILLS)
def test_damage_is_reported_and_the_rest_is_served(damaged, restart, fill):
    (first, middle, last), before = damaged(fill)
    daemon = restart()
    wait_for(lambda: "uopd.db is damaged" in daemon.log)
    health = daemon.call("GET", "/healthz")
    assert (health.status, health.json["code"]) == (500, LOST)
    assert daemon.metrics()["uopd_store_damaged"] == 1
    assert "store" in [each["code"] for each in daemon.get("/v1/host")["findings"]]
    assert_only_some_are_lost(daemon, middle, before)
    assert daemon.get(f"/v1/jobs/{before[1000]['id']}")["error"]["code"] == LOST
    assert {*endings(results(daemon, first) + results(daemon, last))} == {"invalid_field"}
    assert daemon.job(**BRIEF)["ended"]
    assert daemon.log.count("uopd.db is damaged") == 1


def test_the_doctor_finds_damage_that_nobody_has_met(restart, folder, uop):
    daemon = restart()
    refused_items(daemon, "only")
    daemon = restart()
    assert store_check(daemon)["status"] == "ok"
    overwrite(folder, b"only-1000-")
    said = uop("doctor", host=daemon).stdout
    assert "the store is damaged" in said and f"--recover --state-dir '{folder}/state'" in said


def test_a_removal_that_cannot_be_done_is_refused(damaged, restart, folder, uop):
    (first, middle, _), _ = damaged()
    daemon = restart()
    done = uop("remove", middle.split("/")[-1], host=daemon)
    assert done.returncode and "is damaged" in done.stderr and not done.stdout
    assert daemon.get(middle) and daemon.call("DELETE", first).status == 200
    wait_for(lambda: in_store(folder, "SELECT count(*) FROM orders") == [(2,)])


def test_clean_up_passes_over_damaged_work(damaged, restart, folder):
    damaged()
    for label, hours in ("middle", 70), ("first", 60), ("last", 50):
        age(folder, label, hours)
    daemon = restart("retention: {keep_days: 1}")
    wait_for(lambda: in_store(folder, "SELECT label FROM orders") == [("middle",)])
    assert daemon.log.count("from being removed") == 1


@pytest.mark.parametrize("fill", FILLS)
def test_the_end_of_a_long_result_is_checked_too(restart, folder, fill):
    """SQLite sees nothing wrong with a value's last page."""
    daemon = restart()
    path = f"/v1/jobs/{daemon.job(hex='90' * 2000, budget_ms=20)['id']}"
    stop(daemon)
    (body,), = in_store(folder, "SELECT body FROM outcomes")
    overwrite(folder, body[-20:].encode(), fill)
    daemon = restart()
    assert endings([daemon.get(path), *all_pages(daemon, "jobs")]) == [LOST, LOST]
    assert daemon.call("GET", "/healthz").status == 500
    stop(daemon)
    assert recover(folder).returncode == 0
    daemon = restart()
    assert endings([daemon.get(path)]) == [LOST] and daemon.get("/healthz")


@pytest.mark.parametrize("when", ["stopped", "running", "recovered"])
def test_damaged_work_that_waits_holds_up_nobody(restart, folder, when):
    daemon = restart()
    doomed = submit_blocked(
        daemon, [{**BRIEF, "label": f"doomed-{i}-".ljust(250)} for i in range(100)])
    sound = submit_blocked(daemon, [{**BRIEF, "label": "sound".ljust(250)}] * 30)
    if when == "running":
        daemon = restart()
        wait_for(lambda: daemon.get(blockers_of(doomed)[-1])["state"] == "running")
        # Pushes the batch's pages out of the daemon's cache.
        submit(daemon, [{"hex": "zz" * 50000}] * 30)
    else:
        stop(daemon)
    overwrite(folder, b"doomed-50-")
    if when == "recovered":
        assert recover(folder).returncode == 0
    if when != "running":
        daemon = restart()
    cancel(daemon, blockers_of(doomed) + blockers_of(sound))
    assert daemon.get(doomed + "?wait=100")["state"] == "cancelled"
    assert daemon.get(sound + "?wait=100")["state"] == "done"
    assert daemon.get(leave(daemon, BRIEF) + "?wait=100")["ended"]
    assert "since damage to the store has reached it" in daemon.log


def test_recovery_keeps_what_is_sound(damaged, restart, folder):
    (first, middle, _), before = damaged()
    daemon = restart()
    token = daemon.call("POST", "/v1/tokens", {}).json
    assert "another daemon is using" in recover(folder).stderr
    usage = in_store(folder, "SELECT * FROM usage")
    stop(daemon)
    done = recover(folder)
    assert done.returncode == 0 and "Recovered 3 jobs and batches" in done.stdout, done
    assert len(list(folder.glob("state/damaged-*.db"))) == 1
    daemon = restart()
    assert in_store(folder, "SELECT * FROM usage") == usage
    assert_only_some_are_lost(daemon, middle, before)
    assert set(endings(results(daemon, first))) == {"invalid_field"}
    assert [each["id"] for each in daemon.get("/v1/tokens")["tokens"]] == [token["id"]]
    assert daemon.call("DELETE", middle).status == 200 and daemon.job(**BRIEF)["ended"]
    wait_for(lambda: in_store(folder, "SELECT count(*) FROM items") == [(4001,)])
    assert store_check(daemon)["status"] == "ok" and daemon.get("/healthz")


def test_recovery_leaves_alone_what_it_cannot_read(restart, folder):
    stop(restart())
    overwrite(folder, b"SQLite format 3")
    before = (folder / "state/uopd.db").read_bytes()
    assert "restore a backup" in recover(folder).stderr
    assert [each.read_bytes() for each in folder.glob("state/uopd.db*")] == [before]


@pytest.mark.parametrize("seed", range(8))
def test_any_pages_may_be_lost(restart, folder, seed):
    daemon = restart()
    batch = refused_items(daemon, "only")
    jobs = [daemon.job(hex="0f0b", label="x" * 250) for _ in range(40)]
    stop(daemon)
    chance, store = random.Random(seed), folder / "state/uopd.db"
    # The first pages hold the schema.
    (first,), = in_store(folder, "SELECT max(rootpage) + 2 FROM sqlite_master")
    with open(store, "r+b") as file:
        for page in chance.sample(range(first, store.stat().st_size // PAGE), 12):
            os.pwrite(file.fileno(), chance.randbytes(PAGE), page * PAGE)
    done = recover(folder)
    assert done.returncode == 0, done
    daemon = restart()
    assert store_check(daemon)["status"] == "ok" and daemon.job(**BRIEF)["ended"]
    for job in jobs:
        reply = daemon.call("GET", f"/v1/jobs/{job['id']}")
        assert reply.status == 404 or reply.json == job or endings([reply.json]) == [LOST]
    if daemon.call("GET", batch).status == 200:
        assert set(endings(results(daemon, batch))) <= {"invalid_field", LOST}


def test_a_store_that_was_cut_short_is_recovered(restart, folder):
    daemon = restart()
    first, _ = refused_items(daemon, "first"), refused_items(daemon, "last")
    stop(daemon)
    store = folder / "state/uopd.db"
    os.truncate(store, store.stat().st_size - 10 * PAGE)
    assert "`uopd --recover`" in fail_to_start("--socket", folder / "socket",
                                               "--state-dir", folder / "state")
    assert recover(folder).returncode == 0
    assert set(endings(results(restart(), first))) == {"invalid_field"}


def test_a_released_store_is_recovered_before_it_is_upgraded(restart, folder):
    stop(restart())
    with closing(sqlite3.connect(folder / "old.db")) as old:
        old.executescript((SOURCE / "tests/data/store-1/uopd.sql").read_text())
    (folder / "state/uopd.db").write_bytes((folder / "old.db").read_bytes())
    overwrite(folder, b'"timeline":')
    assert recover(folder).returncode == 0
    daemon = restart("retention: {keep_days: 0}")
    assert in_store(folder, "SELECT count(*) FROM orders") == [(11,)] and daemon.get("/healthz")
