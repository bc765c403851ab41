"""A real daemon on two cores, which a model of sysfs makes a little one and a big one."""
import os
import shutil
import subprocess

import pytest

from batching import BLOCKER, NOP, endings, results, submit
from predicting import needs_llvm

CORES = sorted(os.sched_getaffinity(0))
LITTLE, BIG = CORES[0], CORES[-1]
BRIEF = {**NOP, "budget_ms": 8}
SMALL = {"core_type": "efficiency"}
MAPPINGS = """\
version: 1
cpus:
  big: {match: {core_type: performance}, llvm_model: %s}
  little: {match: {core_type: efficiency}, llvm_model: %s}
""" % (("skylake", "slm") if os.uname().machine == "x86_64" else ("cortex-a57", "cortex-a53"))


def write_core(folder, core, midr, capacity):
    registers = folder / f"cpu{core}/regs/identification"
    registers.mkdir(parents=True)
    (registers / "midr_el1").write_text(f"{midr:#018x}\n")
    (folder / f"cpu{core}/cpu_capacity").write_text(f"{capacity}\n")


@pytest.fixture
def start_hybrid(start, daemon, folder):
    if LITTLE == BIG:
        pytest.skip("two types of core need two cores")
    if "core_type" in daemon.get("/v1/host")["identity"]:
        pytest.skip("this CPU is hybrid, and its own types would take the place of the model's")
    write_core(folder, LITTLE, 0x412fd050, 400)
    write_core(folder, BIG, 0x414fd0b0, 1024)
    (folder / "test.yaml").write_text(MAPPINGS)
    binds = [f'mount --bind "$0/cpu{core}" /sys/devices/system/cpu/cpu{core}'
             for core in (LITTLE, BIG)]
    mount = ["unshare", "--mount", "sh", "-c", " && ".join([*binds, 'exec "$@"']), folder]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"]).returncode:
        pytest.skip("a model of sysfs needs the right to mount in a namespace")
    return lambda *cores: start("--conf-dir", folder, "--state-dir", folder / "state",
                                "--cores", ",".join(map(str, cores)), wrapper=mount)


@pytest.fixture
def hybrid(start_hybrid):
    return start_hybrid(LITTLE, BIG)


def place_of(result):
    return result["host"]["core"], result["host"]["core_type"]


def refusal(daemon, kind, request):
    reply = daemon.call("POST", f"/v1/{kind}", request)
    assert (reply.status, reply.json["code"]) == (400, "invalid_field"), reply
    return reply.json["detail"]


def test_the_performance_cores_speak_for_the_host(hybrid):
    host = hybrid.get("/v1/host")
    assert (host["mapping"], host["identity"]["core_type"]) == ("big", "performance")
    assert [core["mapping"] for core in host["core_details"]] == ["little", "big"]


def test_a_job_runs_on_the_type_that_it_names(hybrid):
    for _ in range(5):
        assert place_of(hybrid.result(**BRIEF)) == (BIG, "performance")
        assert place_of(hybrid.result(**BRIEF, **SMALL)) == (LITTLE, "efficiency")
    assert place_of(hybrid.result(**BRIEF, core=LITTLE)) == (LITTLE, "efficiency")
    assert place_of(hybrid.result(**BRIEF, core=LITTLE, **SMALL)) == (LITTLE, "efficiency")


def test_the_only_type_that_measures_is_the_default(start_hybrid):
    daemon = start_hybrid(LITTLE)
    assert place_of(daemon.result(**BRIEF)) == (LITTLE, "efficiency")
    assert "may be efficiency" in refusal(daemon, "measurements",
                                          {**NOP, "core_type": "performance"})


def test_a_type_that_cannot_be_had_is_refused(hybrid):
    for kind, code in ("measurements", NOP), ("verifications", {}):
        assert "may be performance or efficiency" in refusal(
            hybrid, kind, {**code, "core_type": "low-power"})
        assert f"core {BIG} is not of the type efficiency" in refusal(
            hybrid, kind, {**code, "core": BIG, **SMALL})
        assert '"low-power"' in refusal(hybrid, kind, {**code, "core_type": "big"})


def test_a_uniform_host_takes_no_type(daemon):
    if "core_type" in daemon.get("/v1/host")["identity"]:
        pytest.skip("this CPU is hybrid")
    assert "not hybrid" in refusal(daemon, "measurements", {**NOP, "core_type": "performance"})


def test_both_sides_of_a_comparison_share_a_type(hybrid):
    job = hybrid.call("POST", "/v1/comparisons", {"a": BRIEF, "b": {**BRIEF, **SMALL}}).json
    assert [place_of(job["result"][side]) for side in "ab"] == [(LITTLE, "efficiency")] * 2
    assert "different types" in refusal(
        hybrid, "comparisons", {"a": {**NOP, "core_type": "performance"}, "b": {**NOP, **SMALL}})
    assert "not of the type" in refusal(
        hybrid, "comparisons", {"a": {**NOP, "core": BIG}, "b": {**NOP, **SMALL}})


def test_a_verification_takes_a_type(hybrid):
    for request, core in ({}, BIG), (SMALL, LITTLE):
        job = hybrid.call("POST", "/v1/verifications", request).json
        assert job["result"]["host"]["core"] == core


@pytest.mark.parametrize("defaults, core", [({}, BIG), (SMALL, LITTLE)])
def test_a_batch_stays_on_one_type(hybrid, defaults, core):
    jobs = results(hybrid, submit(hybrid, [NOP] * 20, **defaults))
    assert [job["result"]["host"]["core"] for job in jobs] == [core] * 20


@pytest.mark.parametrize("defaults, items, expected", [
    ({}, [{}, SMALL, {"core": LITTLE}, {"core": BIG}], [True, False, False, True]),
    ({}, [{"core": LITTLE}, SMALL, {}], [True, True, False]),
    (SMALL, [{"core_type": "performance"}, {}], [False, True]),
], ids=["the default type", "the first item's", "the defaults'"])
def test_an_item_of_another_type_fails_alone(hybrid, defaults, items, expected):
    jobs = results(hybrid, submit(hybrid, [{**NOP, **item} for item in items], **defaults))
    assert endings(jobs) == ["done" if runs else "invalid_field" for runs in expected]
    assert all("one type of core" in job["error"]["detail"] for job in jobs if "error" in job)


def test_a_restart_never_moves_a_batch_to_another_type(start_hybrid):
    first = start_hybrid(LITTLE, BIG)
    path = submit(first, [BLOCKER] * 2)
    first.process.terminate()
    first.process.wait(30)
    jobs = results(start_hybrid(LITTLE), path)
    assert endings(jobs) == ["invalid_field"] * 2
    assert "no performance core measures" in jobs[0]["error"]["detail"]


@needs_llvm
def test_a_prediction_is_for_the_type(hybrid):
    for request, cpu in ({}, "big"), (SMALL, "little"):
        alone = hybrid.result(asm="nop", predict="only", **request)
        beside = hybrid.result(asm="nop", budget_ms=8, predict=True, **request)["prediction"]
        assert alone["model"]["cpu"] == beside["model"]["cpu"] == cpu
