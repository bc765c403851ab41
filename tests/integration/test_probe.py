"""Probes as jobs, and `uop probe`. The unit tests try the method on modelled cores."""
import http.server
import json
import re
import socketserver
import threading
from types import SimpleNamespace

import pytest

from harness import wait_for
from support import x86_only

PARTS = ["width", "reorder_buffer", "load_queue", "store_queue"]
UNKNOWN_CPU = "version: 1\ncpus:\n  any:\n    match: {}\n"
VERIFIED_MAPPING = UNKNOWN_CPU + """\
    counters: software
counter_sets:
  software:
    uops: perf::page-faults
    verify: [{name: one nop, asm: nop, expect: {uops: 1}}]
"""


@pytest.mark.parametrize("arguments, advice", [(["rob"], "reorder_buffer"),
                                               (["--unroll", "2"], "--unroll goes with")])
def test_mistakes_are_named(uop, arguments, advice):
    done = uop("probe", *arguments)
    assert done.returncode == 2 and advice in done.stderr


@pytest.mark.parametrize("path, body, cause", [
    ("probes", {"parts": ["rob"]}, '"reorder_buffer"'), ("probes", {"parts": 1}, "must be a list"),
    ("probes", {"asm": "nop"}, 'unknown field "asm"'), ("verifications", {"core": 999}, "core 999"),
    ("verifications", {"parts": ["width"]}, 'unknown field "parts"')])
def test_a_bad_request_is_refused(daemon, path, body, cause):
    reply = daemon.call("POST", f"/v1/{path}", body)
    assert reply.status == 400 and cause in reply.json["detail"]


@x86_only
def test_this_host_is_timed_and_its_mapping_is_not_read(uop, start_with):
    daemon = start_with(UNKNOWN_CPU +
                        "    pipeline: {width: 15, reorder_buffer: 3, store_queue: 2}\n")
    result = json.loads(uop("probe", "--json", "--budget-ms", "3", host=daemon).stdout)
    missing = [item["what"] for item in result["unavailable"]]
    assert sorted([*result["pipeline"], *missing]) == sorted(PARTS)
    assert not {15, 3, 2} & {result["pipeline"].get(part) for part in PARTS[1:]}
    assert result["pipeline"].get("width") != 15
    assert result["warnings"][0]["code"] == "calibration_learnt"
    [job] = daemon.get("/v1/jobs")["jobs"]
    assert (job["kind"], job["result"]) == ("probe", result)


@x86_only
def test_only_the_parts_that_are_named_are_probed(uop):
    result = json.loads(uop("probe", "Load-Queue", "--json", "--budget-ms", "3").stdout)
    assert [part for part in PARTS if part in result] == list(result["curves"]) == ["load_queue"]


@x86_only
def test_other_jobs_run_during_a_probe_which_can_be_cancelled(start_with):
    # No core reaches this rate, so each of the probe's measurements waits for its whole budget.
    daemon = start_with(UNKNOWN_CPU + "    calibration: {nops_per_cycle: 64}\n")
    probe = daemon.call("POST", "/v1/probes?wait=0", {}).json["id"]
    wait_for(lambda: daemon.get(f"/v1/jobs/{probe}")["state"] == "running")
    for _ in range(3):
        daemon.result(asm="nop", budget_ms=5, core=daemon.get("/v1/host")["cores"][0])
        assert daemon.get(f"/v1/jobs/{probe}")["state"] == "running"
    assert daemon.call("POST", f"/v1/jobs/{probe}/cancel").json["state"] == "cancelled"
    assert daemon.result(asm="nop", budget_ms=5)


def test_a_core_without_a_mapping_has_nothing_to_verify(start_with):
    job = start_with("version: 1\n").call("POST", "/v1/verifications", {}).json
    assert (job["kind"], job["error"]["code"]) == ("verification", "no_mapping")


def test_the_step_is_plotted_and_the_block_loads(uop, start_with, canned):
    points = [[n, 300 + n + 300 * (n >= 57)] for n in range(4, 200, 4)]
    result = {"pipeline": {"width": 4, "store_queue": 56}, "warnings": [], "load_queue": None,
              "width": {"value": 4, "sustained": 3.99},
              "store_queue": {"value": 56, "low": 56, "high": 58},
              "unavailable": [{"what": "load_queue", "reason": "no clear step was seen"}],
              "curves": {"store_queue": {"points": points, "step": [56, 57]}}}
    said = uop("probe", host=canned({"state": "done", "result": result})).stdout
    assert "# load_queue: no clear step was seen\n" in said
    plot = said[said.index("# store_queue: 56 entries"):].splitlines()[1:12]
    middle = plot[9].index("^")
    assert plot[10].split() == ["#", "0", "57", "114", "fillers"]
    assert "*" in plot[0][middle:] and "*" not in plot[0][:middle]
    assert "*" in plot[8][:middle] and "*" not in plot[8][middle + 1:]
    daemon = start_with(uop("mapping", "new", "fresh").stdout + said)
    sizes = daemon.get("/v1/mappings/fresh")["pipeline"]
    assert (sizes["width"], sizes["store_queue"]) == (4, 56)


@pytest.fixture
def canned(folder):
    """Makes a stand-in daemon that answers any POST with one job."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(server.job).encode())

    def answer_with(job):
        server.job = job
        return SimpleNamespace(socket=folder / "socket")

    with socketserver.UnixStreamServer(str(folder / "socket"), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield answer_with
        server.shutdown()


@x86_only
def test_a_stored_probe_is_shown_as_it_was_printed(uop, daemon):
    printed = uop("probe", "width", "load_queue", "--budget-ms", "3").stdout
    [job] = daemon.get("/v1/jobs?limit=1")["jobs"]
    heading, shown = uop("show", job["id"]).stdout.split("\n\n", 1)
    assert heading.startswith(f"probe {job['id']}") and shown == printed
    assert f"{len(job['result']['pipeline'])} of 2 sizes found" in uop("jobs", "--limit=1").stdout


def test_a_stored_verification_is_shown_as_it_was_printed(uop, start_with):
    daemon = start_with(VERIFIED_MAPPING)
    printed = uop("mapping", "verify", host=daemon).stdout
    [job] = daemon.get("/v1/jobs")["jobs"]
    shown = uop("show", job["id"], host=daemon).stdout
    assert f"\n\n{printed}" in shown and shown.endswith("mapping any\n") and "cycles" not in shown
    assert re.search(r"done +\d of 1 checks (wrong|uncounted)", uop("jobs", host=daemon).stdout)
