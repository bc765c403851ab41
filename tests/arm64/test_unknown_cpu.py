"""A CPU that neither conf.d nor libpfm knows. It has SVE and other recent extensions."""
import pytest

from figures import disputed, exactly, findings, reasons
from guest import LOCAL_MAPPING

MACHINE = {"cpu": "max,pauth-impdef=on,sve-max-vq=16", "shift": 2}
DEFAULT_LENGTH = "/proc/sys/abi/sve_default_vector_length"

RAW_MAPPING = """
version: 1
counter_sets:
  emulated:
    cycles: r11
    uops: r08
    resources: {Issue: r08, Busy: r11 + r08}
cpus:
  emulated: {match: {implementer: 0x00, part: 0x051}, counters: emulated}
"""


def test_it_gets_generic_cycles_and_a_hint(daemon):
    host = daemon.document("host")
    assert host["mapping"] is None
    assert "uop mapping new" in findings(host)["no_mapping"]
    result = daemon.result("nop; nop")
    assert (result["cycles"], result["instructions"]) == (disputed(8), exactly(2))
    assert result["uops"] is None
    assert "uop mapping new" in reasons(result)["uops"]


def test_libpfm_has_no_table_for_it(daemon):
    refusal = daemon.uop("measure", "--events", "inst_retired", "nop")
    assert refusal.status == 3
    assert "inst_retired" in refusal.output


def test_a_file_of_raw_events_comes_and_goes_live(daemon):
    daemon.drop_in(RAW_MAPPING)
    result = daemon.result("nop; nop")
    assert result["host"]["mapping"] == "emulated"
    assert (result["cycles"], result["uops"]) == (disputed(8), exactly(2))
    assert result["resources"] == {"Issue": exactly(2), "Busy": exactly(10)}
    daemon.take_out()
    assert daemon.result("nop; nop")["host"]["mapping"] is None


def test_mapping_new_writes_a_file_that_loads_and_counts(guest, daemon):
    said = daemon.uop("mapping", "new", "fresh").output
    daemon.drop_in(said[said.index("#"):])  # after the note on standard error
    calibration = daemon.document("mapping", "show", "fresh")["calibration"]
    assert calibration["nops_per_cycle"] == pytest.approx(1, abs=0.03)
    assert calibration["loads_per_cycle"] == pytest.approx(1, abs=0.1)
    assert "no faults, 1 CPU" in guest.run(f"uop mapping check {LOCAL_MAPPING}", "user")
    result = daemon.result("nop; nop")
    assert result["host"]["mapping"] == "fresh"
    assert (result["cycles"], result["instructions"]) == (disputed(8), exactly(2))
    found = daemon.document("mapping", "verify", status=1)["findings"]
    assert {item["counter"]: item["verdict"] for item in found} == {"cycles": "wrong",
                                                                    "instructions": "ok"}


def test_sve_starts_with_ones_in_every_lane_and_true_predicates(daemon):
    result = daemon.result("""
        faddv s1, p7, z31.s
        fcvtzu x0, s1
        cntw x1
        cmp x0, x1
        b.eq 1f
        brk 1
    1:""")
    assert result["instructions"] == exactly(5)
    registers = result["initial_state"]["registers"]
    assert (registers["z31"], registers["p7"]) == ({"f32": 1}, "0xffffffffffffffff")


@pytest.fixture
def widest_vectors(guest, daemon):
    def set_default(length):
        guest.run(f"echo {length} >{DEFAULT_LENGTH}")
        daemon.result("nop")  # uses up the runner that was started with the other default

    usual = guest.run(f"cat {DEFAULT_LENGTH}").strip()
    set_default(256)
    yield
    set_default(usual)


def test_a_page_is_mapped_under_the_widest_signal_frame(daemon, widest_vectors):
    result = daemon.result("""
        ld1w z0.s, p0/z, [x0]
        rdvl x1, 1
        tbnz x1, 8, 1f
        brk 1
    1:""")
    assert result["instructions"] == exactly(3)


@pytest.mark.parametrize("snippet", [
    "ldadd x28, x27, [x26]",
    "casp x26, x27, x24, x25, [x28]",
    "sdot v0.4s, v1.16b, v2.16b",
    "pacia1716",
])
def test_newer_instructions_run_whether_or_not_the_decoder_knows_them(daemon, snippet):
    assert daemon.result(snippet)["instructions"] == exactly(1)


@pytest.mark.parametrize("repetition, rewound", [("loop", ["x2"]), ("native", [])])
def test_an_sve_loop_stays_in_cache_and_has_doubles(daemon, repetition, rewound):
    result = daemon.result("--repetition", repetition, """
    1:  ld1d z0.d, p0/z, [x0, x2, lsl 3]
        fmul z0.d, z0.d, z1.d
        incd x2
        whilelo p0.d, x2, x3
        b.any 1b""")
    state = result["initial_state"]
    assert (state["rewound"], state["registers"]["z1"]) == (rewound, {"f64": 1})
    assert result["instructions"] == exactly(5)


def test_a_given_vector_fills_its_sve_register(daemon):
    result = daemon.result("-r", "v1=u32:1", """
        uaddv d0, p0, z1.s; fmov x0, d0; cntw x1; cmp x0, x1; b.eq 1f; brk 1; 1:""")
    assert result["instructions"] == exactly(5)


def test_sve_is_lifted_as_it_runs(guest):
    assert "[       OK ] sve_loops" in guest.run("/unit/test_lift")
