"""A machine whose hypervisor passes on no PMU."""
import pytest

from figures import findings, reasons
from guest import Daemon

MACHINE = {"cpu": "neoverse-n1,pmu=off"}


@pytest.mark.parametrize("count", [1, 3, 50])
def test_the_timer_takes_over(daemon, count):
    result = daemon.result(f".rept {count}; add x0, x0, x1; .endr")
    cycles = result["cycles"]
    assert (cycles["source"], result["quality"]) == ("timer", "trusted")
    assert cycles["value"] == pytest.approx(count, rel=0.01)
    assert cycles["low"] <= count <= cycles["high"]


@pytest.mark.parametrize("user", ["root", "user"])
def test_the_cause_is_the_missing_pmu_whoever_started_the_daemon(guest, user):
    with Daemon(guest, user=user) as daemon:
        host = daemon.document("host")
        assert (host["pmu"], host["mapping"]) == (False, "neoverse-n1")
        assert "no PMU" in findings(host)["no_counters"]
        result = daemon.result("--events", "inst_retired", "nop")
        assert (result["instructions"], result["events"]) == (None, {"inst_retired": None})
        assert "no PMU" in reasons(result)["instructions"]
        assert "no PMU" in reasons(result)["inst_retired"]


def test_verify_blames_the_host_and_not_the_mapping(daemon):
    found = daemon.document("mapping", "verify", status=1)["findings"]
    assert {finding["verdict"] for finding in found} == {"uncounted"}


@pytest.mark.parametrize("command", ["probe", "table", "instructions"])
def test_characterising_the_cpu_is_refused(daemon, command):
    refusal = daemon.uop(command)
    assert refusal.status == 3 and "x86-64" in refusal.output


@pytest.mark.parametrize("rate, quality", [(0.5, "trusted"), (64, "noisy")])
def test_each_unit_has_a_canary(daemon, rate, quality):
    keys = ["loads", "stores", "integer_ops", "vector_ops"]
    rates = ", ".join(f"{key}_per_cycle: {rate}" for key in keys)
    rates += ", mixed_ops_per_cycle: 64"  # which has no canary here
    daemon.drop_in(f"version: 1\ncpus: {{neoverse-n1: {{match: {{}}, calibration: {{{rates}}}}}}}")
    result = daemon.result("ldr x0, [x1]; add v0.4s, v1.4s, v2.4s")
    assert result["quality"] == quality
    assert result["cycles"]["value"] == pytest.approx(2, rel=0.01)


def test_a_probe_is_refused(daemon):
    done = daemon.uop("probe")
    assert done.status == 3 and "only x86-64" in done.output and "aarch64" in done.output
