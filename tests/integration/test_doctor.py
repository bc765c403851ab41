"""GET /v1/doctor and uop doctor, on this machine. The unit tests script other machines."""
import json
import re
import subprocess
import sys

from conftest import MEASURING_CORE
from harness import SOURCE
from support import skip_unless_perf_works, x86_only

NAMES = ["pmu", "nmi_watchdog", "governor", "turbo", "smt", "isolation", "interrupts",
         "store_bypass", "hypervisor", "store", "noise"]


def test_every_check_is_made_and_each_warning_has_a_fix(daemon):
    jobs = daemon.get("/v1/jobs")["jobs"]
    report, host = daemon.get("/v1/doctor"), daemon.get("/v1/host")
    assert [check["name"] for check in report["checks"]] == NAMES
    assert (report["checks"][0]["status"] == "ok") == host["pmu"]
    for check in report["checks"]:
        assert (check["status"] == "warning") == bool(check["fix"])
        subprocess.run(["sh", "-nc", check["fix"] or ""], check=True)
    assert [check["name"] for check in report["checks"][1:-1] if check["fix"]] == [
        finding["code"] for finding in host["findings"] if "fix" in finding]
    noise, = report["noise"]
    assert (noise["core"], noise["trials"]) == (MEASURING_CORE, 10)
    assert 0 <= noise["trusted"] <= 10 and 0 < noise["least_ghz"] <= noise["most_ghz"]
    assert daemon.get("/v1/jobs")["jobs"] == jobs


@x86_only
def test_noise_that_cannot_be_measured_says_why(start):
    no_seccomp = [sys.executable, SOURCE / "tests/integration/without_call.py", "317"]
    report = start("--cores", str(MEASURING_CORE), wrapper=no_seccomp).get("/v1/doctor")
    assert report["checks"][-1]["status"] == "unknown"
    assert "seccomp" in report["checks"][-1]["detail"]
    assert (report["noise"][0]["trials"], report["noise"][0]["spread"]) == (0, None)


def test_the_client_prints_each_check_and_its_fix(uop):
    report, done = json.loads(uop("doctor", "--json").stdout), uop("doctor")
    assert done.returncode == 0
    words = " ".join(done.stdout.split())
    for check in report["checks"][:-1]:
        assert f"{check['status']} {check['name']} {check['detail']}" in words
        assert (check["fix"] or "") in done.stdout
    assert f"noise core {MEASURING_CORE}: " in words


@x86_only
def test_the_report_on_counters_names_what_is_wrong(start_with, folder, uop):
    daemon = start_with("""\
version: 1
counter_sets:
  software:
    resources: {Clock: perf::task-clock, Faults: perf::major-faults}
    verify: [{name: short, asm: nop, expect: {Faults: 1}}]
cpus:
  anything: {match: {}, counters: software}
""")
    skip_unless_perf_works(daemon)
    peer = folder / "bin" / "llvm-exegesis"
    peer.parent.mkdir()
    peer.write_text("#!/bin/sh\necho '  - { key: Clock, value: 500.5, per_snippet_value: 1001 }'\n")
    peer.chmod(0o755)
    done = uop("doctor", "--counters", "--json", host=daemon, PATH=str(peer.parent))
    report = json.loads(done.stdout)
    assert done.returncode == 1 and "user" not in report["host"]
    problems = "\n".join(report["problems"])
    assert "Faults: counted 0.00 for `nop`, expected 0.95 to 1.05" in problems
    assert ("cannot use a PMU" in problems) != report["host"]["pmu"]
    assert all(any(timing["result"]["samples"].values()) for timing in report["timings"])
    for form in report["forms"]:
        assert form["exegesis"] == {"counts": {"Clock": 500.5}}
        assert form["result"]["resources"]["Faults"] is None
        assert f"{form['subject']}: Clock counts" in problems


def test_the_report_on_counters_is_plain_text(uop, daemon):
    said = uop("doctor", "--counters", PATH="/nowhere").stdout
    host = daemon.get("/v1/host")
    assert f"on Linux {host['kernel']}" in said and re.search("counter +timer +ratio", said)
    has_counts = host["pmu"] and host["architecture"] == "x86_64"
    assert ("llvm-exegesis is not installed" in said) == has_counts
