"""`uop model export`, and an audit's overrides, through the real llvm-tblgen."""
import json
import re

import pytest

from harness import SOURCE
from made_results import figure, row, save
from predicting import needs_llvm, needs_tables
from stub_target import IS_INSTALLED, MISSING, run_tblgen, write_stub
from support import x86_only

pytestmark = [x86_only, needs_llvm]
needs_tblgen = pytest.mark.skipif(not IS_INSTALLED, reason=MISSING)

TOY = SOURCE / "tests/data/toy.model.yaml"


def export(uop, *arguments):
    done = uop("model", "export", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def opcodes_of(uop, model):
    return json.loads(export(uop, model, "--format", "json"))["opcodes"]


@needs_tblgen
@pytest.mark.parametrize("model", [TOY, *sorted(SOURCE.glob("conf.d/*.model.yaml"))],
                         ids=lambda path: path.name)
def test_tblgen_accepts_every_shipped_model(uop, folder, model):
    text = export(uop, model)
    name, = re.findall(r"def (\w+) : SchedMachineModel", text)
    stub = write_stub(folder / "stub.td", opcodes_of(uop, model), text, name)
    tables = run_tblgen(stub, "subtarget")
    assert all(word in tables for word in (f"{name}SchedClasses", "isZeroIdiom", "Stub::MOV64rr"))
    if "PfmCounters" in text:
        assert "cycles_not_in_halt" in run_tblgen(stub, "exegesis")


def test_latencies_become_a_write_and_read_advances(uop):
    opcodes = opcodes_of(uop, TOY)

    def gist(opcode):
        return [opcodes[opcode][key] for key in ("class", "latency", "read_advances", "ports")]

    assert gist("ADD64rm") == ["ALULd", 6, [5], {"L01": 1, "P012": 1}]
    assert gist("CRC32r64r64") == ["CRC32r64r64", 4, [3], {"P0": 1, "P2": 1}]
    assert gist("MOV64mr") == ["Store", 1, [], {"S0": 1}]
    assert opcodes["XOR32rr"]["idiom"]["ports"] == {} and opcodes["ADD64rr"]["idiom"] is None
    text = " ".join(export(uop, TOY).split())
    assert ("def ToyWriteSQRTPSr : SchedWriteRes<[ToyP0, ToyVectorDivider]> { let Latency = 12; "
            "let ReleaseAtCycles = [1, 7]; }") in text
    assert "InstRW<[ToyWriteALULd, ToyReadAdvance5], (instrs ADD64rm)>" in text


def test_forms_that_the_host_may_lack_have_opcodes(uop, folder):
    """No CPU has both XOP and AVX-512."""
    path = folder / "rare.model.yaml"
    path.write_text(TOY.read_text().replace(
        '"paddd xmm, xmm"', '"vprotd xmm, xmm, xmm", "vpaddd zmm, zmm, zmm"'))
    assert {"VPROTDrr", "VPADDDZrr"} <= set(opcodes_of(uop, path))
    for opcode, cpu in ("VPROTDrr", "bdver2"), ("VPADDDZrr", "skylake-avx512"):
        assert uop("predict", "--opcode-name", opcode, "--cpu", cpu).returncode == 0


def test_the_counters_go_to_a_file_of_their_own(uop, folder):
    export(uop, "znver2", "-o", folder / "X86Zen.td")
    assert "Pfm" not in (folder / "X86Zen.td").read_text()
    counters = (folder / "X86ZenPfmCounters.td").read_text()
    assert 'PfmCountersBinding<"znver2", Znver2PfmCounters>' in counters
    assert 'PfmIssueCounter<"Znver2FP0"' in counters


@needs_tblgen
def test_odd_names_stay_names_and_comments(uop, folder):
    path = folder / "odd.model.yaml"
    path.write_text(TOY.read_text().replace(
        "name: toy", 'name: 3d-x.y\nlearnt: {cpu: "a\\ndef Oops; */", date: today}'))
    stub = write_stub(folder / "stub.td", opcodes_of(uop, path), export(uop, path), "X3dXYModel")
    assert "Oops" not in run_tblgen(stub, "subtarget")


@needs_tables
def test_overrides_are_in_the_models_own_resources(uop, folder):
    host = {"cpu": "Zen", "mapping": "znver3"}
    table = save(folder / "t.jsonl", [
        row("pdep r64, r64, [m64]", 3, 1 / 3, host=host,
            pairs=[("op2", "op1", figure(3)), ("base", "op1", figure(7))]),
        row("vmulps xmm, xmm, xmm", 3, 2, host=host)])
    text = " ".join(uop("audit", table, "--format", "tablegen").stdout.split())
    assert re.search(r"WritePDEP64rm : SchedWriteRes<\[Zn3Load, Zn3AGU012, Zn3ALU0123\]> \{ let "
                     r"Latency = 7; \} def : InstRW<\[\w+, \w+ReadAdvance4\], \(instrs PDEP64rm",
                     text)
    assert re.search(r"<\[Zn3FP\w+01\]> \{ let Latency = 3; let ReleaseAtCycles = \[4\];", text)
    assert "op2->op1 is 3.00, not 1.00" in text and "--instruction 'pdep r64, r64, [m64]'" in text


@needs_tables
def test_an_override_of_a_stand_in_keeps_the_time_of_its_load(uop):
    text = " ".join(uop("audit", SOURCE / "conf.d/znver2.model.yaml", "vpmaskmovd", "--limit", "0",
                        "--format", "tablegen").stdout.split())
    assert re.search(r"WriteVPMASKMOVDY?rm : [^}]* Latency = [78];", text)


@needs_tables
@needs_tblgen
def test_tblgen_accepts_the_overrides_for_a_whole_model(uop, daemon, folder):
    resources = daemon.get("/v1/llvm/tables/znver3")["resources"]
    units = [name for name, each in resources.items() if not each["members"]]
    groups = {**dict.fromkeys(units), "All": units,
              **{name: each["members"] for name, each in resources.items()}}
    text = "\n".join([
        "def Stock : SchedMachineModel { let CompleteModel = 0; }", "let SchedModel = Stock in {",
        *(f"def {name} : ProcResGroup<[{', '.join(members)}]>;" if members else
          f"def {name} : ProcResource<{resources[name]['units']}>;"
          for name, members in groups.items()),
        uop("audit", "--model", "znver3", "--format", "tablegen").stdout, "}"])
    stub = write_stub(folder / "stub.td", opcodes_of(uop, "znver3"), text, "Stock")
    assert "Znver3MeasuredWritePDEP" in run_tblgen(stub, "subtarget")
