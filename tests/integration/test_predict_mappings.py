"""Every shipped mapping's llvm_model, model_units and own_model_unit, against the real llvm-mca."""
import itertools
import re

import pytest

from predicting import LLVM_VERSIONS, ask_all, llvm_mca
from support import reasons_of, warnings_of, x86_only

pytestmark = x86_only

# The mappings are written for this version. An older one lacks some models, and some units.
WRITTEN_FOR = 22
NOT_MODELLED = {"Zn3Divider", "Zn4Divider", "LNLPPort00_02_04", "LNLPPort01_03_05"}
# The models hold these for more than a cycle, where a counter sees one uop.
HELD_LONGER = {"ZnFPU3", "ZnDivider", "Zn2FPU3", "Zn2Divider", "Zn3Store", "Zn4Store", "Zn4AGU"}
# LLVM 14's models put these uops on other units than the hardware does.
WRONG_IN_14 = {"PdFPU1", "PdFPU2", "PdFPU3", "ZnFPU1", "ZnFPU2", "Zn2FPU1", "Zn2FPU2", "ICXPort78"}
# No snippet loads one of these without the other.
ALWAYS_ALIKE = [*((f"{core}Port2", f"{core}Port3") for core in ("HW", "BW", "SKL", "SKX")),
                ("ICXPort49", "ICXPort78"), ("SPRPort04_09", "SPRPort07_08"),
                ("ADLPPort04_09", "ADLPPort07_08"), ("LNLPPort10_11", "LNLPPort25_26_27"),
                ("LNLPPort00_01_02_03_04_05", "LNLPIntALU"), ("PdFPU2", "PdFPU3")]
LENDERS = {"skylake": None, "znver2": None, "cortex-a57": None, "core2": "sandybridge",
           "cascadelake": "skylake-avx512", "knl": "haswell", "cortex-a72": "cortex-a57"}


@pytest.fixture(scope="module")
def mappings(daemon):
    return {cpu["name"]: daemon.get(f"/v1/mappings/{cpu['name']}")
            for cpu in daemon.get("/v1/mappings")["cpus"] if cpu["llvm_model"]}


def counted_by(mapping):
    return {*mapping["resources"], *mapping["groups"]}


def checks_of(mapping):
    """What `uop mapping verify` expects of the resources."""
    return [check for check in mapping["verify"] if counted_by(mapping) & set(check["expect"])]


@pytest.fixture(scope="module")
def jobs(predictor, mappings):
    """For each CPU, that of a NOP and then those of its checks. Each CPU costs several runs of
    LLVM, so one that is like an earlier one gets only the NOP, and only from the newest version."""
    asked, seen = [], []
    for name, mapping in mappings.items():
        is_arm = "implementer" in mapping["match"][0]
        likeness = (mapping.get("own_model_unit"), mapping.get("model_units"), checks_of(mapping))
        if likeness not in seen or name in LENDERS or predictor.llvm == max(LLVM_VERSIONS):
            asked.append((name, None, {"hex": "1f2003d5" if is_arm else "90"}))
        if likeness not in seen:
            asked += [(name, check, {"asm": check["asm"]}) for check in checks_of(mapping)]
        seen.append(likeness)
    ended = ask_all(predictor, [{"cpu": name, **code} for name, _, code in asked])
    return [(mappings[name], check, job) for (name, check, _), job in zip(asked, ended)]


@pytest.fixture(scope="module")
def predictions(jobs):
    return {mapping["name"]: job["result"] for mapping, check, job in jobs
            if not check and "result" in job}


def test_each_model_is_found_or_said_to_be_missing(predictor, mappings, jobs, predictions):
    is_complete = max(LLVM_VERSIONS) == predictor.llvm >= WRITTEN_FOR
    assert len(predictions) >= (len(mappings) if is_complete else 20)
    for name, result in predictions.items():
        assert result["model"]["llvm_model"] == mappings[name]["llvm_model"]
    failed = [(mapping, job["error"]) for mapping, _, job in jobs if "error" in job]
    for mapping, error in failed:
        assert error["code"] == "no_model" and "install a newer llvm" in error["detail"]
        assert f"no model of {mapping['llvm_model']}" in error["detail"]


def test_each_resource_is_the_sum_of_units_that_the_model_has(predictor, mappings, predictions):
    for name, result in predictions.items():
        mapping, units = mappings[name], {unit.split(".")[0] for unit in result["pressure"]}
        lacking = {resource for resource in mapping["resources"]
                   if not units >= set(mapping.get("model_units", {}).get(resource, [resource]))}
        assert set(result["resources"]) == counted_by(mapping)
        nulls = {resource for resource, figure in result["resources"].items() if figure is None}
        assert nulls - set(mapping["groups"]) == lacking and nulls == set(reasons_of(result)), name
        assert predictor.llvm < WRITTEN_FOR or lacking <= NOT_MODELLED, name


def test_the_units_count_what_the_counters_are_expected_to(predictor, jobs):
    excused = HELD_LONGER | (WRONG_IN_14 if predictor.llvm < 19 else set())
    compared = 0
    for mapping, check, job in jobs:
        for name, expected in check["expect"].items() if check and "result" in job else ():
            figure = job["result"]["resources"].get(name)
            if figure and name not in excused:
                assert expected["low"] <= figure["value"] <= expected["high"], (
                    mapping["name"], check["asm"], name)
                compared += 1
    assert compared > 50


def test_a_counter_that_reads_another_port_fails_its_own_checks(predictor, jobs):
    if predictor.llvm < WRITTEN_FOR:
        pytest.skip("an older model has some uops on the wrong ports")
    pairs, told_apart = set(), set()
    for _, check, job in jobs:
        counts = job["result"]["resources"] if check else {}
        for name, other in itertools.permutations(set(counts) - NOT_MODELLED - HELD_LONGER, 2):
            pairs.add((name, other))
            bounds = check["expect"].get(name)
            if bounds and not bounds["low"] <= counts[other]["value"] <= bounds["high"]:
                told_apart.add((name, other))
    assert len(told_apart) > 300
    assert {frozenset(pair) for pair in pairs - told_apart} == set(map(frozenset, ALWAYS_ALIKE))


def test_a_borrowed_model_is_named(predictor, predictions):
    lenders = {name: result["model"]["borrowed_from"] for name, result in predictions.items()}
    expected = dict(LENDERS)
    if predictor.llvm == 14:
        expected |= {"sapphirerapids": "skylake-avx512", "neoverse-n1": "cortex-a57"}
    if predictor.llvm >= 19:
        expected |= {"sapphirerapids": None, "neoverse-n1": None}
    assert {name: lenders[name] for name in expected} == expected
    for name, result in predictions.items():
        lender = lenders[name]
        assert result["model"]["borrowed"] == bool(lender)
        warning = warnings_of(result).get("borrowed_model", "")
        assert warning.endswith(f"uses that of {lender}") == bool(lender)
        assert set(result["pressure"]) == set(predictions[lender or name]["pressure"])
    owned = [frozenset(predictions[name]["pressure"]) for name in lenders if not lenders[name]]
    assert len(set(owned)) == len(owned), "two CPUs claim one model"


def test_the_units_are_those_that_llvm_mca_lists(predictor, predictions):
    """Zen's names hold control characters in llvm-mca's JSON, and some have several units."""
    text = llvm_mca(predictor.llvm, "nop", "-mcpu=znver3").stdout
    listed = re.findall(r"(?m)^\[\d+(\.\d)?\] +- (\w+)$", text)
    assert list(predictions["znver3"]["pressure"]) == [name + part for part, name in listed]
    assert "Zn3Load.2" in predictions["znver3"]["pressure"]


def test_uops_are_a_bound_only_where_the_counter_can_fuse_what_the_model_does_not(predictor):
    branch = "cmp rax, rbx; jne 1f; 1: nop"
    cases = [("skylake-avx512", "add rax, [rsi]", True), ("skylake-avx512", "push rax", True),
             ("skylake-avx512", branch, True), ("skylake-avx512", "mov rax, [rsi]", False),
             ("skylake-avx512", "bswap rax", False), ("znver2", "add rax, [rsi]", True),
             ("znver3", "mul qword ptr [rsi]", False), ("znver3", branch, True),
             ("cortex-a57", "ldr x0, [x1], 8", False)]
    jobs = ask_all(predictor, [{"cpu": cpu, "asm": asm} for cpu, asm, _ in cases])
    assert [(cpu, asm, job["result"]["uops_upper_bound"])
            for (cpu, asm, _), job in zip(cases, jobs)] == cases
