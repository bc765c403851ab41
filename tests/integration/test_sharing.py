"""How users share a core. No test here depends on how fast the host is."""
import os
import signal

import pytest

from access import Remote, new_token
from batching import (AT_ONCE, BLOCKER, ENDLESS_CODE, NOP, block, block_jobs, cancel, endings,
                      leave, results, submit)
from conftest import MEASURING_CORE
from harness import wait_for
from predicting import needs_llvm
from support import x86_only

pytestmark = x86_only

BRIEF = {**NOP, "budget_ms": 8}
TRIPS = 40_000_000
# One pass takes many slices, and three cycles for each trip.
LONG_CHAIN = {"asm": f"mov ecx, {TRIPS}; 1: imul rax, rax; dec ecx; jnz 1b; nop", "unroll": 1,
              "budget_ms": 1500}


@pytest.fixture
def users(start):
    daemon = start("--cores", str(MEASURING_CORE), "--listen", "127.0.0.1:0")
    return daemon, *(Remote(daemon, new_token(daemon, user=name)["token"]) for name in "abc")


def state_of(client, path, wait=0):
    return client.call("GET", f"{path}?wait={wait}").json["state"]


def cpu_seconds(process):
    return int(process.read("schedstat").split()[0]) / 1e9


def test_endless_work_holds_up_no_one(users):
    daemon, first, second, visitor = users
    endless = [submit(hog, [BLOCKER] * 100) for hog in (first, first, first, second)]
    endless += [leave(hog, BLOCKER) for hog in (first, second) for _ in range(20)]
    assert state_of(visitor, leave(visitor, BRIEF), 30) == "done"
    assert endings(results(daemon, submit(visitor, [NOP] * 20))) == ["done"] * 20
    assert daemon.get("/v1/host")["queued"] == 440
    assert state_of(daemon, endless[-1]) == "queued"


def test_an_endless_item_holds_up_neither_its_batch_nor_its_user(users):
    daemon, user, *_ = users
    batch = submit(user, [BLOCKER] + [NOP] * 20)
    assert state_of(user, leave(user, BRIEF), 30) == "done"
    wait_for(lambda: daemon.get(batch)["finished"] == 20, 30)


def test_users_get_equal_time_however_many_jobs_they_run(users):
    daemon, many, one, _ = users
    block(one)
    alone = daemon.await_runner(ENDLESS_CODE)
    block_jobs(many)

    def others():
        return [runner for runner in daemon.processes("uopd-runner")
                if runner != alone and runner.holds_job(ENDLESS_CODE)]

    wait_for(lambda: len(others()) == AT_ONCE)
    before = cpu_seconds(alone), sum(map(cpu_seconds, others()))
    wait_for(lambda: cpu_seconds(alone) - before[0] > 1)
    ratio = (sum(map(cpu_seconds, others())) - before[1]) / (cpu_seconds(alone) - before[0])
    assert 0.5 < ratio < 2


def test_a_pause_is_left_out_of_a_figure_and_of_the_budget(users):
    """With the pauses, the figure would be three times as high."""
    daemon, first, second, user = users
    before = user.call("POST", "/v1/measurements?wait=100", LONG_CHAIN).json["result"]
    hogs = [block(first), block(second)]
    job = user.call("POST", "/v1/measurements?wait=100", LONG_CHAIN).json
    cancel(daemon, hogs)
    after = user.call("POST", "/v1/measurements?wait=100", LONG_CHAIN).json["result"]
    alone = [result["cycles"]["value"] for result in (before, after)]
    if max(alone) > 1.2 * 3 * TRIPS:
        pytest.skip("other processes use the measuring core")
    assert 0.9 * 3 * TRIPS < job["result"]["cycles"]["value"] < 2.4 * 3 * TRIPS


def test_a_paused_job_can_be_cancelled_or_killed(users):
    daemon, first, second, _ = users
    jobs = [block(first), block(second)]

    def paused():
        return [each for each in daemon.processes("uopd-runner") if each.status("State")[:1] == "T"]

    killed = wait_for(paused)[0]
    os.kill(killed.pid, signal.SIGKILL)
    wait_for(lambda: not killed.alive and paused())
    assert [state_of(daemon, job) for job in jobs] == ["running"] * 2
    cancel(daemon, jobs)
    wait_for(lambda: not any(each.holds_job(ENDLESS_CODE) for each in daemon.processes()))


def test_jobs_wait_for_memory_that_paused_ones_hold(users):
    daemon, first, second, third = users
    large = {"memory": [{"address": "0x100000000", "size": 800 << 20}]}
    holder = leave(first, {**BLOCKER, **large})
    daemon.await_runner(ENDLESS_CODE)
    waiting = leave(second, {**BRIEF, **large})
    assert state_of(third, leave(third, BRIEF), 30) == "done"
    assert state_of(second, waiting, 1) == "running"
    cancel(daemon, [holder])
    assert state_of(second, waiting, 60) == "done"


@needs_llvm
def test_a_small_prediction_passes_large_ones(users):
    daemon, hog, _, visitor = users
    large = {"asm": "\n".join(["imul rax, rbx"] * 2000), "timeline": 10}
    jobs = [hog.call("POST", "/v1/predictions?wait=0", large).headers["Location"]
            for _ in range(100)]
    assert visitor.call("POST", "/v1/predictions?wait=60", {"asm": "nop"}).json["state"] == "done"
    assert state_of(daemon, jobs[-1]) == "queued"
