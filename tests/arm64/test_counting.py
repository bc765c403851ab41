"""The path through libpfm, perf_event_open and the kernel's PMU driver.

Here an instruction takes four cycles, so the two events that the emulator counts cannot pass for
each other, and the timer always disputes the cycles. Any other event opens and reads zero. There
are six counters, and one for cycles.
"""
import pytest

from figures import disputed, exactly, reasons, warnings

MACHINE = {"cpu": "neoverse-n1", "shift": 2}
THREE = "add x0, x0, x1; mul x2, x2, x3; ldr x4, [x5]"


def mapping(counters):
    return f"""
version: 1
counter_sets:
  trial: {{extends: neoverse-n1, {counters}}}
cpus:
  trial: {{match: {{implementer: 0x41, part: 0xd0c}}, counters: trial}}
"""


def wrong_counters(daemon):
    found = daemon.document("mapping", "verify", status=1)["findings"]
    return {finding["counter"] for finding in found if finding["verdict"] == "wrong"}


def checks(expect):
    """Replaces the shipped expectation of cycles, which is for a real N1."""
    return f"verify: [{{name: two chains, asm: 'nop; nop', expect: {{{expect}}}}}]"


UNTESTED_CYCLES = mapping("verify: [{name: two chains, asm: null}]")


def test_a_cycle_counter_that_fails_its_test_is_not_used(daemon):
    result = daemon.result(THREE)
    assert result["cycles"]["source"] == "timer"
    assert result["cycles"]["value"] == pytest.approx(3, rel=0.02)
    assert "does not count what it claims" in warnings(result)["cycle_counter_failed"]


def test_a_dead_resource_is_null_until_a_reload_mends_it(daemon):
    counters = "resources: {Alive: r08, Port: %s}, groups: {Both: [Alive, Port]}, "
    daemon.drop_in(mapping(counters % "r1b" + checks("Alive: 2, Port: 2")))
    result = daemon.result("--events", "r01,r08", THREE)
    assert result["resources"] == {"Alive": exactly(3), "Port": None, "Both": None}
    assert "counted 0.00 for `nop; nop`" in reasons(result)["Port"] == reasons(result)["Both"]
    assert result["events"] == {"r01": None, "r08": exactly(3)}
    assert result["validation"] == {}
    daemon.drop_in(mapping(counters % "r08" + checks("Alive: 2, Port: 2")))
    assert daemon.result(THREE)["resources"]["Both"] == exactly(6)


def test_what_surrounds_the_samples_cancels(daemon):
    daemon.drop_in(UNTESTED_CYCLES)
    result = daemon.result("--setup", "mov x9, 500; 1: subs x9, x9, 1; b.ne 1b", THREE)
    assert (result["cycles"], result["instructions"]) == (disputed(12), exactly(3))


def test_cycles_and_instructions_are_told_apart(daemon):
    daemon.drop_in(UNTESTED_CYCLES)
    result = daemon.result(THREE)
    assert result["cycles"] == disputed(12)
    assert result["instructions"] == exactly(3)
    assert result["quality"] == "noisy"
    timed = warnings(result)["counter_disagrees"].removeprefix("the timer gives ").split()[0]
    assert float(timed) == pytest.approx(3, rel=0.02)


def test_a_sum_and_a_group(daemon):
    daemon.drop_in(mapping("""
        uops: inst_retired + perf::instructions,
        resources: {Retired: inst_retired, Sum: cpu_cycles + inst_retired, Listed: [r08, r08]},
        groups: {Pair: [Retired, Sum], All: [Pair, Retired, Listed]}"""))
    result = daemon.result(THREE)
    assert result["uops"] == exactly(6)
    assert result["resources"] == {"Retired": exactly(3), "Sum": exactly(15), "Listed": exactly(6),
                                   "Pair": exactly(18), "All": exactly(24)}
    assert sorted(result["resource_groups"]) == ["All", "Pair"]


def test_more_events_than_counters_in_either_order(daemon):
    daemon.drop_in(UNTESTED_CYCLES)
    expected = {"inst_retired": 3, "perf::cycles": 12, "r01": 0, "r02": 0, "r04": 0, "r12": 0,
                "r13": 0, "r14": 0, "r15": 0, "perf::instructions": 3}
    for order in (expected, reversed(expected)):
        result = daemon.result("--mode", "cycles", "--events", ",".join(order), THREE)
        assert result["events"] == {name: exactly(value) for name, value in expected.items()}
        assert result["cycles"] == disputed(12)
        # With the three validation events, thirteen share six counters.
        assert result["sampling"]["passes"] == 3


def test_a_sum_whose_terms_are_in_different_passes(daemon):
    daemon.drop_in(UNTESTED_CYCLES)
    terms = "r08 + r01 + r02 + r04 + r12 + r13 + r14 + r15 + perf::cycles"
    result = daemon.result("--mode", "cycles", "--events", terms, THREE)
    assert result["events"] == {terms: exactly(15)}
    assert result["sampling"]["passes"] == 2


def test_hardware_and_software_events_count_together(daemon):
    result = daemon.result("--events", "perf::page-faults,r08", THREE)
    assert result["events"] == {"perf::page-faults": exactly(0), "r08": exactly(3)}


@pytest.mark.parametrize("event, reason", [
    ("perf::bus-cycles", "no such event"),
    ("r1e", "never scheduled"),  # CHAIN, which the driver opens and will not run
    ("r8000011", "more than the snippet's own work"),  # with the bit that counts the hypervisor
])
def test_an_event_that_cannot_count_is_null_and_spoils_no_other(daemon, event, reason):
    result = daemon.result("--events", f"{event},r08", THREE)
    assert result["events"] == {event: None, "r08": exactly(3)}
    assert reason in reasons(result)[event]


def test_a_validation_counter_that_counts_gives_a_warning(daemon):
    assert "validation" not in warnings(daemon.result(THREE))
    daemon.drop_in(mapping("validation: {surprises: inst_retired}"))
    assert "surprises counted 3 per pass" in warnings(daemon.result(THREE))["validation"]


def test_dead_counters_give_the_timer_and_null_and_never_zero(daemon):
    daemon.drop_in(mapping("cycles: r01, instructions: r02"))
    result = daemon.result(THREE)
    assert result["cycles"]["source"] == "timer"
    assert result["cycles"]["value"] > 0
    assert "counted nothing" in warnings(result)["cycle_counter_failed"]
    assert result["instructions"] is None
    assert "counted nothing" in reasons(result)["instructions"]


def test_verify_faults_only_the_cycles_that_the_timer_disputes(daemon):
    daemon.drop_in(mapping("resources: {Clock: r11, Retired: r08}, "
                           + checks("cycles: 8, instructions: 2, Clock: 8, Retired: 2")))
    found = daemon.document("mapping", "verify", status=1)["findings"]
    assert {item["counter"] for item in found if item["verdict"] != "ok"} == {"cycles"}
    assert {"cycles", "instructions", "Clock", "Retired"} <= {item["counter"] for item in found}


def test_verify_names_a_dead_counter(daemon):
    daemon.drop_in(mapping("resources: {Alive: r08, Dead: r1b}, " + checks("Alive: 2, Dead: 2")))
    assert wrong_counters(daemon) == {"Dead", "cycles"}
    said = daemon.uop("mapping", "verify").output
    assert "Dead in mapping trial does not count what it claims" in said


def test_verify_names_two_swapped_counters(daemon):
    daemon.drop_in(mapping("resources: {Clock: r08, Retired: r11}, "
                           + checks("cycles: 8, instructions: 2, Clock: 8, Retired: 2")))
    assert wrong_counters(daemon) == {"Clock", "Retired", "cycles"}


def test_verify_names_swapped_cycles_and_instructions(daemon):
    daemon.drop_in(mapping("cycles: inst_retired, instructions: cpu_cycles, "
                           + checks("cycles: 8, instructions: 2")))
    assert wrong_counters(daemon) == {"cycles", "instructions"}


def test_the_doctor_reports_a_cycle_counter_that_the_timer_disputes(daemon):
    daemon.drop_in(UNTESTED_CYCLES)
    report = daemon.document("doctor", "--counters", status=1)
    assert "`mul x0, x0, x0`: the timer gives 1.00 cycles" in "\n".join(report["problems"])
    result = report["timings"][1]["result"]
    assert result["cycles"]["value"] == 4
    assert result["timed_cycles"]["value"] == pytest.approx(1, rel=0.02)
