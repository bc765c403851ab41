"""What one user's work, of several shapes, leaves of a core for another user."""
from __future__ import annotations

import os
import socket
import time
from contextlib import contextmanager
from statistics import mean
from threading import Event, Thread
from typing import Any, Iterator

from access import Remote, new_token
from harness import Daemon
from speed import milliseconds
from targets import Scoreboard

WINDOW_SECONDS = 10
# A chain, which a busy sibling does not hold up, so that every item takes about as long.
ITEM = {"hex": "480fafc0"}
ENDLESS = {"asm": "1: jmp 1b", "budget_ms": 60000}
LOADS: dict[str, tuple[str, dict[str, Any]]] = {
    "slow jobs in a loop":
        ("measurements", {"asm": "mov ecx, 30000000; 1: dec ecx; jnz 1b; nop"}),
    "quick jobs in a loop": ("measurements", ITEM),
    "an endless job": ("measurements", ENDLESS),
    "a batch of endless items": ("batches", {"items": [ENDLESS] * 100}),
    "a batch of quick items": ("batches", {"items": [ITEM] * 50000}),
}


def connect(daemon: Daemon, user: str) -> Remote:
    daemon.connection.close()
    client = Remote(daemon, new_token(daemon, user=user)["token"])
    client.connect()
    client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return client


@contextmanager
def load(client: Remote, route: str, body: dict[str, Any]) -> Iterator[None]:
    """Sends the work again whenever it ends."""
    done = Event()

    def send() -> None:
        while not done.is_set():
            work = client.call("POST", f"/v1/{route}?wait=0.2", body).json
            path = f"/v1/{'batches' if route == 'batches' else 'jobs'}/{work['id']}"
            while not work["ended"] and not done.is_set():
                work = client.call("GET", path + "?wait=0.2").json
        client.call("POST", path + "/cancel")

    sender = Thread(target=send)
    sender.start()
    time.sleep(1)
    try:
        yield
    finally:
        done.set()
        sender.join()


def items_a_second(client: Remote, seconds: float) -> float:
    path = client.call("POST", "/v1/batches", {"items": [ITEM] * 50000}).headers["Location"]
    time.sleep(seconds)
    batch = client.call("POST", path + "/cancel").json
    return float(batch["total"] - batch["cancelled"]) / seconds


def longest_round_trip_ms(client: Remote) -> float:
    times = []
    for _ in range(20):
        time.sleep(0.1)
        times.append(milliseconds(lambda: client.call("POST", "/v1/measurements", ITEM)))
    return max(times)


def measure(board: Scoreboard) -> None:
    print("\nFairness: a batch and single jobs, beside another user's work")
    with Daemon("--cores", str(max(os.sched_getaffinity(0))), "--listen", "127.0.0.1:0") as daemon:
        for name, (route, body) in LOADS.items():
            user = connect(daemon, "user")
            alone = [items_a_second(user, WINDOW_SECONDS / 4)]
            with load(connect(daemon, "other"), route, body):
                beside = items_a_second(user, WINDOW_SECONDS)
                longest_ms = longest_round_trip_ms(user)
            alone.append(items_a_second(user, WINDOW_SECONDS / 4))
            print(f"  {beside:.0f} items a second beside {name}, and {mean(alone):.0f} alone")
            with board.section(f"beside {name}"):
                board.at_least("a batch's rate, of an equal share",
                               100 * beside / (mean(alone) / 2), 80, "%")
                board.at_most("longest round trip of a single job", longest_ms, 250, "ms")
