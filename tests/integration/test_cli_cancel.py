"""Ctrl-C, and the other signals that end `uop`, cancel the job that it waits for."""
import http.server
import json
import os
import signal
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager

import pytest

from batching import BLOCKER, block
from harness import BUILD, wait_for
from support import x86_only

pytestmark = x86_only

FOREVER = "1: jmp 1b", "--budget-ms", "60000"
# No core reaches this rate, so each of a probe's measurements waits for its whole budget.
NEVER_QUIET = ("version: 1\ncpus:\n  any:\n    match: {}\n"
               "    calibration: {nops_per_cycle: 64}\n")


@contextmanager
def running(host, *arguments):
    """In a group of its own, since a terminal sends Ctrl-C to a whole group."""
    with subprocess.Popen([BUILD / "uop", "-H", host, *arguments], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          start_new_session=True) as process:
        try:
            yield process
        finally:
            process.kill()


def await_pending_job(daemon):
    return wait_for(lambda: [job["id"] for job in daemon.get("/v1/jobs?limit=1")["jobs"]
                             if job["state"] in ("queued", "running")])[0]


def assert_cancels(daemons, *arguments, ending=signal.SIGINT, send=os.killpg):
    with running(",".join(str(each.socket) for each in daemons), *arguments) as process:
        jobs = [await_pending_job(each) for each in daemons]
        send(process.pid, ending)
        output, said = process.communicate(timeout=30)
    assert (process.returncode, output) == (-ending, "")
    for daemon, job in zip(daemons, jobs):
        assert daemon.get(f"/v1/jobs/{job}?wait=30")["state"] == "cancelled"
        assert f"cancelling job {job}" in said


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_measurement_is_cancelled(daemon, ending):
    assert_cancels([daemon], "measure", *FOREVER, ending=ending)


def test_a_comparison_is_cancelled(daemon):
    assert_cancels([daemon], "compare", "nop", *FOREVER)


def test_a_rerun_is_cancelled(daemon):
    path = block(daemon)
    job = daemon.call("POST", f"{path}/cancel?wait=30").json
    assert job["request"] == BLOCKER
    assert_cancels([daemon], "rerun", job["id"])


def test_a_probe_is_cancelled(start_with):
    assert_cancels([start_with(NEVER_QUIET)], "probe", "--budget-ms", "10000")


@pytest.mark.parametrize("ending, send", [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.killpg),
                                          (signal.SIGTERM, os.kill)])
def test_the_job_of_each_host_is_cancelled(daemon, start, ending, send):
    assert_cancels([daemon, start()], "measure", *FOREVER, ending=ending, send=send)


class EndlessJobs(http.server.BaseHTTPRequestHandler):
    """A stand-in daemon, for the jobs that a real one ends too soon."""

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.paths.append(self.path.partition("?")[0])
        host = {"core_details": [{"core": 0, "mapping": "any"}]}
        answer = host if self.path == "/v1/host" else {"id": "1", "state": "running"}
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(answer).encode())

    do_POST = do_GET


@pytest.mark.parametrize("command", [["predict", "nop"], ["mapping", "verify"]], ids=" ".join)
def test_a_short_job_is_cancelled_too(folder, command):
    with socketserver.UnixStreamServer(str(folder / "socket"), EndlessJobs) as server:
        server.paths = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        with running(folder / "socket", *command) as process:
            wait_for(lambda: "/v1/jobs/1" in server.paths)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == -signal.SIGINT
        server.shutdown()
    assert server.paths[-1] == "/v1/jobs/1/cancel"


@contextmanager
def silent_daemon(path):
    """Gives a function that waits for a request, which is never answered."""
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen()
        listener.settimeout(60)
        callers = []

        def await_request():
            while not callers or not callers[-1].recv(4096):
                callers.append(listener.accept()[0])

        yield await_request
        for caller in callers:
            caller.close()


def test_a_silent_daemon_does_not_keep_uop_alive(folder):
    with silent_daemon(folder / "socket") as await_request:
        with running(folder / "socket", "measure", "nop") as process:
            await_request()
            process.terminate()
            assert process.wait(30) == -signal.SIGTERM
