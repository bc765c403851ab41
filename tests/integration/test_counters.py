"""The path from a mapping through perf_event_open to a figure."""
import pytest

from support import (QUICK, SOFTWARE_MAPPING, reasons_of, skip_unless_perf_works, warnings_of,
                     x86_only)

CLOCK = "perf::task-clock"
SLOW = "imul rax, rax;" * 400

pytestmark = x86_only


@pytest.fixture
def software(start_with):
    daemon = start_with(SOFTWARE_MAPPING)
    skip_unless_perf_works(daemon)
    return daemon


@pytest.fixture
def hardware(daemon):
    host = daemon.get("/v1/host")
    if not host["pmu"]:
        pytest.skip(next(f["detail"] for f in host["findings"] if f["code"] == "no_counters"))
    if not host["mapping"]:
        pytest.skip("no mapping matches this CPU")
    return daemon


def test_uops_resources_sums_and_groups_are_counted(software):
    result = software.result(asm=SLOW, mode="uops", **QUICK)
    resources = {name: figure["value"] for name, figure in result["resources"].items()}
    clock = resources["Clock"]
    assert clock > 0 and result["uops"]["value"] == clock and result["uops"]["source"] == "counter"
    assert resources == pytest.approx(
        {"Clock": clock, "Twice": 2 * clock, "Faults": 0, "Both": 3 * clock}, rel=1e-5)
    assert result["resource_groups"] == ["Both"]
    assert result["host"]["mapping"] == "anything"
    assert result["host"]["mapping_hash"] == software.get("/v1/mappings/anything")["hash"]


def test_overhead_cancels_in_a_count(software):
    """The clock event and the timer watch the same rounds, so they agree if any were quiet."""
    result = software.result(asm=SLOW, events=[CLOCK])
    nanoseconds = result["cycles"]["value"] / result["sampling"]["core_ghz"]
    if result["quality"] != "trusted":
        pytest.skip("the host was too busy for two clocks to be compared")
    assert result["events"][CLOCK]["value"] == pytest.approx(nanoseconds, rel=0.3)


def test_cycles_mode_counts_no_resources(software):
    result = software.result(asm="nop", **QUICK)
    assert (result["uops"], result["resources"], result["unavailable"]) == (None, {}, [])


def test_requested_events_join_the_mappings(software):
    names = ["task-clock", "cpu-clock", "page-faults", "minor-faults", "major-faults"]
    events = [f"perf::{name}" for name in names]
    result = software.result(asm=SLOW, mode="uops", events=events, **QUICK)
    assert all(result["events"][event]["source"] == "counter" for event in events)


def test_what_happens_in_the_kernel_is_null_and_never_zero(software):
    events = ["perf::context-switches", "perf::cpu-migrations", f"{CLOCK} + perf::cs"]
    result = software.result(asm=SLOW, events=[*events, CLOCK], **QUICK)
    for event in events:
        assert result["events"][event] is None
        assert "happens in the kernel" in reasons_of(result)[event]
    assert result["events"][CLOCK]["value"] > 0


def test_the_mappings_cycle_counter_is_used(start_with):
    daemon = start_with(SOFTWARE_MAPPING.replace("uops:", "cycles:"))
    skip_unless_perf_works(daemon)
    result = daemon.result(asm=SLOW, events=[CLOCK], **QUICK)
    assert result["cycles"]["source"] == "counter"
    assert result["cycles"]["value"] == result["events"][CLOCK]["value"]
    if "counter_disagrees" in warnings_of(result):  # nanoseconds are not cycles
        assert result["quality"] == "noisy"


def test_a_cycle_counter_that_never_counts_gives_way_to_the_timer(start_with):
    daemon = start_with(SOFTWARE_MAPPING.replace(f"uops: {CLOCK}", "cycles: perf::major-faults"))
    skip_unless_perf_works(daemon)
    result = daemon.result(asm=SLOW, **QUICK)
    assert result["cycles"]["source"] == "timer" and result["cycles"]["high"] > 0
    assert "counted nothing" in warnings_of(result)["cycle_counter_failed"]


def test_a_validation_counter_warns_only_when_it_counts(start_with):
    validation = f"validation: {{time: {CLOCK}, faults: perf::major-faults}}"
    daemon = start_with(SOFTWARE_MAPPING.replace(f"uops: {CLOCK}", validation))
    skip_unless_perf_works(daemon)
    result = daemon.result(asm=SLOW)
    assert result["validation"]["faults"]["value"] == 0
    if result["quality"] != "trusted":
        pytest.skip("the host was too busy for the clock's count to be sure")
    said = [each["detail"] for each in result["warnings"] if each["code"] == "validation"]
    assert [detail.split()[0] for detail in said] == ["time"]


def test_without_a_pmu_counts_are_null_with_the_cause(start_with):
    daemon = start_with(SOFTWARE_MAPPING.replace(f"uops: {CLOCK}", "uops: r00c1").replace(
        "[perf::page-faults]", f"[{CLOCK}, r0100]"))
    if daemon.get("/v1/host")["pmu"]:
        pytest.skip("this machine has a PMU")
    result = daemon.result(asm="nop", mode="uops", events=["r01a1"], **QUICK)
    assert result["uops"] is result["resources"]["Faults"] is result["events"]["r01a1"] is None
    reasons = reasons_of(result)
    assert reasons["uops"] == reasons["Faults"] == reasons["r01a1"]
    assert "no PMU" in reasons["uops"] or "permission" in reasons["uops"]


def test_an_unknown_cpu_gets_cycles_and_a_hint(start_with):
    daemon = start_with("version: 1\n")
    host = daemon.get("/v1/host")
    assert host["mapping"] is None
    assert any("uop mapping new" in finding["detail"] for finding in host["findings"])
    result = daemon.result(asm="nop", mode="uops", **QUICK)
    assert result["cycles"]["high"] > 0 and "calibration_learnt" in warnings_of(result)
    assert (result["uops"], result["resources"]) == (None, {})
    assert {"uops", "resources"} <= set(reasons_of(result))


def test_events_can_be_searched(daemon):
    found = daemon.get("/v1/events?q=TASK-CLOCK")["events"]
    assert found and len(found) < len(daemon.get("/v1/events")["events"])
    assert daemon.call("POST", "/v1/measurements",
                       {"asm": "nop", "events": [found[0]["event"]], "budget_ms": 1}).status == 200


def test_another_architectures_event_is_never_counted(daemon):
    result = daemon.result(asm="nop", events=["arm_n1::inst_retired"], budget_ms=1)
    assert result["events"] == {"arm_n1::inst_retired": None}
    assert "another architecture" in reasons_of(result)["arm_n1::inst_retired"]


def test_hardware_counts_one_addition(hardware):
    result = hardware.result(asm="add rax, rbx", mode="uops")
    assert result["cycles"]["source"] == "counter"
    assert result["instructions"]["value"] == pytest.approx(1, abs=0.02)
    assert result["uops"]["value"] == pytest.approx(1, abs=0.1)
    assert None not in result["resources"].values()


def test_hardware_passes_its_own_mappings_checks(hardware, uop):
    done = uop("mapping", "verify")
    assert done.returncode == 0, done.stdout
