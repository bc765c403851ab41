"""What a large batch costs, and what it costs the next user."""
from __future__ import annotations

import json
import os
import time
from statistics import median

from corpus import RUNS
from harness import Daemon
from library_blocks import write_corpus
from speed import SNIPPET_HEX, milliseconds
from targets import Scoreboard

SMALL, LARGE = 10000, 100000


def submit(daemon: Daemon, count: int) -> str:
    """Each item gets one short attempt, so that a noisy spell adds no retries."""
    batch = {"defaults": {"budget_ms": 1, "core": daemon.get("/v1/host")["cores"][0]},
             "items": [{"hex": SNIPPET_HEX}] * count}
    return str(daemon.call("POST", "/v1/batches", json.dumps(batch)).headers["Location"])


def run_through(daemon: Daemon, count: int) -> tuple[float, float]:
    """Milliseconds an item, and the server's peak memory in MB."""
    start = time.perf_counter()
    path = submit(daemon, count)
    while not daemon.get(path + "?wait=60")["ended"]:
        pass
    server, = daemon.processes("uopd-server")
    return (1000 * (time.perf_counter() - start) / count,
            int(server.status("VmHWM").split()[0]) * 1024 / 1e6)


def round_trip(daemon: Daemon, turns: int) -> float:
    core = daemon.get("/v1/host")["cores"][0]
    return median(milliseconds(lambda: daemon.job(hex=SNIPPET_HEX, core=core))
                  for _ in range(turns))


def measure(daemon: Daemon, turns: int, board: Scoreboard) -> None:
    print(f"\nSharing: batches of {SMALL} and {LARGE} items")
    small_ms, small_mb = run_through(daemon, SMALL)
    large_ms, large_mb = run_through(daemon, LARGE)
    board.note(f"an item of {LARGE}", large_ms, "ms")
    board.at_most(f"an item's time, in {LARGE} over in {SMALL}", large_ms / small_ms, 1.25, "x")
    board.at_most(f"peak memory, after {LARGE} over after {SMALL}", large_mb / small_mb, 1.1, "x")

    alone = round_trip(daemon, turns)
    path = submit(daemon, SMALL)
    behind = round_trip(daemon, turns)
    daemon.call("POST", path + "/cancel")
    board.at_most(f"median wait behind {SMALL} items", (behind - alone) / small_ms, 1, "items")


def server_seconds(daemon: Daemon) -> float:
    server, = daemon.processes("uopd-server")
    user, system = server.read("stat").rsplit(")")[-1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def run_blocks(daemon: Daemon, blocks: list[str]) -> tuple[float, float]:
    """Items a second, and the server's milliseconds for each, from the POST to the last result."""
    daemon.connection.close()
    before, start = server_seconds(daemon), time.perf_counter()
    batch = {"defaults": {"budget_ms": 1}, "items": [{"hex": block} for block in blocks]}
    path = daemon.call("POST", "/v1/batches?wait=60", json.dumps(batch)).headers["Location"]
    daemon.connection.request("GET", path + "/results?wait=60")
    daemon.connection.getresponse().read()
    return (len(blocks) / (time.perf_counter() - start),
            1000 * (server_seconds(daemon) - before) / len(blocks))


def measure_feeding(daemon: Daemon, board: Scoreboard) -> None:
    print("\nFeeding: blocks from libraries, with one short attempt each, on one core and on two")
    blocks = [row.split(",")[0] for row in write_corpus(daemon.folder).read_text().split()[1:]]
    cores = [str(core) for core in sorted(os.sched_getaffinity(0))[-2:]]
    with Daemon("--cores", cores[-1]) as one, Daemon("--cores", ",".join(cores)) as two:
        turns = [(*run_blocks(one, blocks), run_blocks(two, blocks)[0]) for _ in range(RUNS)]
    board.note("items a second, on one core", median(rate for rate, _, _ in turns), "")
    board.at_most("the server's work on an item", median(ms for _, ms, _ in turns), 0.15, "ms")
    board.at_least("items a second, on two cores over on one",
                   median(both / rate for rate, _, both in turns), 1, "x")
