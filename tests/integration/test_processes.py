"""Starting, placing, restarting and stopping."""
import fcntl
import os
import shutil
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from batching import ENDLESS_CODE
from harness import BUILD, SOURCE, Connection, Daemon, wait_for
from support import fail_to_start, needs_root, needs_two_cores, warnings_of, x86_only

NOBODY = 65534
CAP_SYS_ADMIN = 1 << 21


def start_endless_job(daemon, budget_ms=60000):
    reply = daemon.call("POST", "/v1/measurements?wait=0",
                        {"asm": "1: jmp 1b", "budget_ms": budget_ms})
    daemon.await_runner(ENDLESS_CODE)
    return reply.headers["Location"]


@needs_two_cores
@x86_only
def test_only_workers_and_runners_are_on_measuring_cores(start):
    daemon = start()
    host = daemon.get("/v1/host")
    if host["shares_core"]:
        pytest.skip("the CPUs are threads of one core")
    measuring = set(host["cores"])
    wait_for(lambda: daemon.processes("as"))
    start_endless_job(daemon, budget_ms=60000)
    runner = daemon.await_runner(ENDLESS_CODE)
    assert len(runner.cores()) == 1 and runner.cores() <= measuring
    for process in daemon.processes():
        if process.name == "uopd-worker":
            cores = os.sched_getaffinity(process.pid)
            assert len(cores) == 1 and cores <= measuring
        elif process.name != "uopd-runner":
            assert not process.cores() & measuring, process.name
    assert len(daemon.processes("uopd-worker")) == len(measuring)


def test_one_core_works_and_says_that_it_shares(start):
    core = min(os.sched_getaffinity(0))
    daemon = start(preexec_fn=lambda: os.sched_setaffinity(0, [core]))
    host = daemon.get("/v1/host")
    assert (host["cores"], host["shares_core"]) == ([core], True)
    assert "shared_core" in [finding["code"] for finding in host["findings"]]
    assert "shared_core" in warnings_of(daemon.result(asm="nop", budget_ms=1))


@needs_two_cores
def test_a_job_runs_on_the_core_that_it_names(start):
    cores = sorted(os.sched_getaffinity(0))[:2]
    daemon = start("--cores", f"{cores[0]},{cores[1]}")
    for core in cores * 2:
        assert daemon.result(asm="nop", core=core, budget_ms=1)["host"]["core"] == core


def test_each_job_gets_a_fresh_runner(start):
    daemon = start("--cores", str(max(os.sched_getaffinity(0))))
    (runner,) = wait_for(lambda: daemon.processes("uopd-runner"))
    daemon.result(asm="nop", budget_ms=1)
    wait_for(lambda: not runner.alive)


@needs_root
def test_root_is_dropped(daemon):
    (server,), (worker,) = daemon.processes("uopd-server"), daemon.processes("uopd-worker")
    for process in server, worker:
        assert "0" not in process.status("Uid").split() + process.status("Gid").split()
        assert process.status("Groups") == "" and process.status("NoNewPrivs") == "1"
    assert int(server.status("CapPrm"), 16) == 0
    strict = int(Path("/proc/sys/kernel/perf_event_paranoid").read_text()) > 2
    assert int(worker.status("CapPrm"), 16) & ~(CAP_SYS_ADMIN if strict else 0) == 0
    assert (daemon.folder / "state").stat().st_uid == int(server.status("Uid").split()[0])


@needs_root
def test_a_folder_in_use_is_not_given_away(folder):
    (folder / "precious").touch()
    assert f"cannot write in the state folder {folder}" in fail_to_start(
        "--socket", folder / "socket", "--state-dir", folder)
    assert folder.stat().st_uid == 0


@needs_root
def test_a_tree_that_only_root_can_enter_works(start, folder):
    shutil.copy(BUILD / "uopd", folder)
    shutil.copytree(SOURCE / "conf.d", folder / "shipped-conf.d")
    folder.chmod(0o700)
    daemon = start(program=folder / "uopd")
    assert daemon.get("/v1/mappings/haswell")["file"].startswith(str(folder))
    assert daemon.result(asm="nop", budget_ms=1)["listing"]


@needs_root
def test_an_ordinary_user_can_run_it(start, folder):
    shutil.copy(BUILD / "uopd", folder)
    daemon = start(program=folder / "uopd", user=NOBODY, group=NOBODY, extra_groups=[])
    assert daemon.result(asm="nop", budget_ms=1)["listing"]


def test_the_socket_is_closed_to_others(daemon):
    assert stat.S_IMODE(daemon.socket.stat().st_mode) == 0o660


@x86_only
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_behind(start, ending):
    daemon = start()
    start_endless_job(daemon)
    family = daemon.processes()
    daemon.process.send_signal(ending)
    status = daemon.process.wait(30)
    if ending == signal.SIGKILL:
        wait_for(lambda: not any(process.alive for process in family))
    else:
        assert status == 0 and not daemon.socket.exists()
        assert not any(process.read("status") for process in family)


@x86_only
def test_a_waiting_client_is_answered_at_the_end(start):
    daemon = start()
    connection = Connection(daemon.socket)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(connection.call, "POST", "/v1/measurements",
                              {"asm": "1: jmp 1b", "budget_ms": 60000})
        daemon.await_runner(ENDLESS_CODE)
        daemon.process.terminate()
        assert waiting.result().json["state"] in ("failed", "running")
    connection.close()


@pytest.mark.parametrize("name", ["uopd-worker", "uopd-server", "uopd-runner", "as"])
def test_a_process_that_dies_is_replaced(start, name):
    daemon = start("--cores", str(max(os.sched_getaffinity(0))))
    for _ in range(4 if name == "uopd-worker" else 1):
        (victim,) = wait_for(lambda: [p for p in daemon.processes(name) if p.alive])
        os.kill(victim.pid, signal.SIGKILL)
        wait_for(lambda: not victim.alive)
    daemon.connection.close()
    assert daemon.result(asm="nop", budget_ms=1)["listing"]


@x86_only
def test_a_job_outlives_its_worker(start):
    daemon = start("--cores", str(max(os.sched_getaffinity(0))))
    location = start_endless_job(daemon, budget_ms=700)
    os.kill(daemon.processes("uopd-worker")[0].pid, signal.SIGKILL)
    assert daemon.get(location + "?wait=60")["error"]["code"] == "timeout"


@x86_only
def test_two_daemons_take_turns_on_a_core(start, daemon):
    other = start("--cores", str(daemon.get("/v1/host")["cores"][0]))
    start_endless_job(other)
    wait_for(lambda: is_locked(daemon.get("/v1/host")["cores"][0]))
    reply = daemon.call("POST", "/v1/measurements?wait=0.3", {"hex": "90", "budget_ms": 1})
    assert reply.status == 202
    other.process.terminate()
    assert daemon.get(reply.headers["Location"] + "?wait=60")["state"] == "done"


def is_locked(core):
    siblings = Path(f"/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list").read_text()
    first = siblings.replace("-", ",").split(",")[0].strip()
    lock = os.open(f"/sys/devices/system/cpu/cpu{first}", os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return False
    except BlockingIOError:
        return True
    finally:
        os.close(lock)


def test_a_dead_daemons_socket_is_replaced_and_nothing_else(start, folder):
    first = start()
    state = ["--state-dir", folder]
    assert "another daemon" in fail_to_start("--socket", first.socket, *state)
    assert "not a socket" in fail_to_start("--socket", first.folder / "log", *state)
    assert first.get("/healthz") and first.log
    family = first.processes()
    first.process.kill()
    wait_for(lambda: not any(process.alive for process in family))
    with Daemon("--socket", first.socket):
        first.connection.close()
        assert first.get("/healthz")


@pytest.mark.parametrize("arguments, words", [
    (["--cores", "1-x"], "a list such as"),
    (["--cores", "1000"], "cannot run on core 1000"),
    (["--conf-dir", "/nonexistent"], "/nonexistent"),
    (["--state-dir", "/proc/none/state"], "state folder /proc/none/state"),
    (["--socket", "/tmp/" + "x" * 200], "up to 107 bytes"),
    (["--socket-group", "no such group"], "no such group"),
    (["--sokcet", "x"], "--help"),
    (["extra"], "unexpected argument"),
])
def test_a_bad_start_says_why_and_leaves_no_socket(folder, arguments, words):
    socket = folder / "socket"
    assert words in fail_to_start("--socket", socket, "--state-dir", folder / "state", *arguments)
    assert not socket.exists()
