"""What a released version stored opens whole, and reads as it did.

Each tests/data/store-N holds a store of schema version N as SQL, and the replies that its version
gave. Neither file ever changes. To add a new version's, run:

    UOPD_BUILD_DIR=build PYTHONPATH=tests/support python3 tests/integration/test_released_stores.py
"""
import getpass
import json
import os
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from batching import NOP, block, endings, leave, results, submit
from harness import SOURCE, Daemon, wait_for
from support import x86_only

pytestmark = x86_only

DATA = SOURCE / "tests/data"
VERSION = int(re.search(r"SCHEMA_VERSION = (\d+)",
                        (SOURCE / "daemon/store/schema.h").read_text())[1])
KEYED = {"hex": "480fafc0", "budget_ms": 8, "label": "keyed"}
ONE_CORE = "--cores", str(max(os.sched_getaffinity(0)))


def post_with_key(daemon):
    daemon.connection.request("POST", "/v1/measurements", json.dumps(KEYED),
                              {"Idempotency-Key": "once"})
    return json.load(daemon.connection.getresponse())


def read(daemon, path):
    if path.endswith("/results"):
        return results(daemon, path.removesuffix("/results"))
    return daemon.get(path)


def as_far_as(old, new):
    """The new reply, without the fields that have been added since the old one."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_released_store_opens_whole(start, folder, version):
    # It was recorded as root, and a key belongs to its user.
    def as_ours(name):
        text = (DATA / f"store-{version}" / name).read_text()
        return re.sub(r"""(?<=['"])root(?=['"])""", getpass.getuser(), text)

    (folder / "uopd.yaml").write_text("retention: {keep_days: 0}")
    place = "--state-dir", folder / "state", "--config", folder / "uopd.yaml", *ONE_CORE
    with closing(sqlite3.connect(folder / "old.db")) as store:
        store.executescript(as_ours("uopd.sql"))
    with Daemon(*place) as maker:  # gives the folder and the file their owner
        maker.process.terminate()
        maker.process.wait(30)
    (folder / "state/uopd.db").write_bytes((folder / "old.db").read_bytes())

    daemon, recorded = start(*place), json.loads(as_ours("replies.json"))
    daemon.call("POST", recorded["running"] + "/cancel")
    for path, reply in recorded["replies"].items():
        assert as_far_as(reply, read(daemon, path)) == reply
    with closing(sqlite3.connect(folder / "state/uopd.db")) as store:
        (charged, stored), = store.execute(
            "SELECT (SELECT sum(bytes) FROM usage), sum(length(body)) FROM outcomes "
            "JOIN orders ON number = item >> 20 WHERE orders.ended")
    assert stored < charged < 2 * stored
    assert f"/v1/jobs/{post_with_key(daemon)['id']}" in recorded["replies"]
    assert daemon.get(recorded["queued job"] + "?wait=60")["state"] == "done"
    assert endings(results(daemon, recorded["queued batch"])) == ["done", "done"]


def leave_every_kind_of_work(daemon):
    brief = {"budget_ms": 8}
    jobs = [post_with_key(daemon), daemon.job(asm="add rax, rax", label="caf\u00e9", **brief),
            daemon.job(asm="ud2"), daemon.job(instruction="imul r64, r64", mode="latency", **brief),
            daemon.call("POST", "/v1/comparisons", {"a": KEYED, "b": KEYED}).json,
            daemon.call("POST", "/v1/predictions", {"asm": "add rax, rax"}).json]
    batch = submit(daemon, [NOP, {"hex": "zz"}], label="ended")
    daemon.get(batch + "?wait=60")
    daemon.call("POST", "/v1/tokens", {"name": "laptop"})
    cancelled = block(daemon)
    daemon.call("POST", cancelled + "/cancel")
    wait_for(lambda: daemon.get("/v1/host")["queued"] == 0)
    paths = [*(f"/v1/jobs/{job['id']}" for job in jobs), cancelled, batch, batch + "/results",
             "/v1/tokens"]
    replies, running = {path: read(daemon, path) for path in paths}, block(daemon)
    worker, = daemon.processes("uopd-worker")
    os.kill(worker.pid, signal.SIGSTOP)  # so that the rest cannot end
    return {"replies": replies, "running": running, "queued job": leave(daemon, NOP),
            "queued batch": submit(daemon, [NOP, NOP])}


def record(target):
    target.mkdir()
    with Daemon(*ONE_CORE) as daemon:
        (target / "replies.json").write_text(json.dumps(leave_every_kind_of_work(daemon)) + "\n")
        with closing(sqlite3.connect(daemon.folder / "state/uopd.db")) as store:
            stamps = [f"PRAGMA {name} = {store.execute(f'PRAGMA {name}').fetchone()[0]};"
                      for name in ("application_id", "user_version")]
            (target / "uopd.sql").write_text("\n".join([*stamps, *store.iterdump(), ""]))


if __name__ == "__main__":
    record(DATA / f"store-{VERSION}")
