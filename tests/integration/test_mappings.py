"""Mapping files, through the daemon and the client. The loader's own cases are unit tests."""
import json
import platform
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import BUILD, SOURCE, wait_for
from support import QUICK, SOFTWARE_MAPPING, skip_unless_perf_works, x86_only

BROKEN = SOFTWARE_MAPPING.replace("    groups:", "    gruops:")
BROKEN_LINE = BROKEN.splitlines().index("    gruops:") + 1


def cpu(name):
    return f"version: 1\ncpus:\n  {name}: {{match: {{}}}}\n"


def mapping_of(daemon):
    return daemon.get("/v1/host")["mapping"]


def check(*arguments):
    return subprocess.run([BUILD / "uopd", "--check", *arguments], capture_output=True, text=True)


@x86_only
@pytest.mark.parametrize("name, resource, configs", [
    ("skylake", "SKLPort1", ["0x2a1"]),
    ("skylake-avx512", "SKXPort7", ["0x80a1"]),
    ("haswell", "HWPort0", ["0x1a1"]),
    ("znver2", "Zn2AGU", ["0x429", "0x129", "0x229"]),
])
def test_shipped_events_are_encoded_on_any_host(daemon, name, resource, configs):
    mapping = daemon.get(f"/v1/mappings/{name}")
    assert [event["config"] for event in mapping["resources"][resource]] == configs
    assert set(mapping["cycles"][0]) == {"event", "type", "config", "config1"}


def test_the_shipped_files_have_no_fault(daemon):
    assert daemon.get("/v1/mappings")["errors"] == []
    done = check("--conf-dir", SOURCE / "conf.d")
    assert (done.returncode, done.stderr) == (0, "")


def test_check_gives_file_line_and_cause(folder, uop):
    file = folder / "broken.yaml"
    file.write_text(BROKEN)
    for done in check("--conf-dir", folder), uop("mapping", "check", file):
        assert done.returncode == 1
        assert done.stderr.startswith(f"{file}:{BROKEN_LINE}: ") and "groups" in done.stderr
    assert "cannot read" in uop("mapping", "check", folder / "absent.yaml").stderr


def test_a_cpu_that_a_later_file_replaces_does_not_pass_unchecked(folder, tmp_path, uop):
    text = "version: 1\ncpus:\n  mine:\n    match: {vendor: Nobody}\n"
    (folder / "mine.yaml").write_text(text)
    draft = tmp_path / "draft.yaml"
    draft.write_text(text + "    counters: absent\n")
    done = uop("mapping", "check", "--conf-dir", folder, draft)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"{draft}:3: {folder}/mine.yaml is read later")


@x86_only
def test_a_checked_file_may_extend_a_shipped_set(folder, uop):
    file = folder / "mine.yaml"
    file.write_text("version: 1\ncounter_sets:\n  mine:\n    extends: broadwell\n"
                    "    resources: {Extra: uops_dispatched_port:port_0}\n")
    done = uop("mapping", "check", file)
    assert done.returncode == 1 and f"{file}:5: " in done.stderr
    assert "uops_executed_port" in done.stderr
    file.write_text(file.read_text().replace("dispatched", "executed"))
    assert uop("mapping", "check", file).returncode == 0


def test_files_take_effect_by_themselves(start_with, folder):
    daemon = start_with(cpu("first"))
    (folder / "z.yml").write_text(cpu("added"))
    wait_for(lambda: mapping_of(daemon) == "added")
    (folder / "z.yml").write_text(cpu("changed"))
    wait_for(lambda: mapping_of(daemon) == "changed")
    assert daemon.result(asm="nop", budget_ms=1)["host"]["mapping"] == "changed"
    (folder / "z.yml").unlink()
    wait_for(lambda: mapping_of(daemon) == "first")


def test_a_reload_can_be_asked_for(start_with, folder):
    daemon = start_with(cpu("first"))
    (folder / "test.yaml").write_text(cpu("posted"))
    assert [each["name"] for each in daemon.call("POST", "/v1/reload").json["cpus"]] == ["posted"]
    (folder / "test.yaml").write_text(cpu("signalled"))
    daemon.process.send_signal(signal.SIGHUP)
    wait_for(lambda: mapping_of(daemon) == "signalled")


def test_rewrites_in_place_never_leave_a_core_without_its_mapping(start_with, folder):
    daemon = start_with(cpu("whole"))

    def rewrite():
        for pause in [0, 0.001, 0.01] * 100 + [0.3] * 3:
            with open(folder / "test.yaml", "wb", buffering=0) as file:
                first, rest = cpu("whole").encode().split(b"\n", 1)
                file.write(first + b"\n")
                time.sleep(pause)
                file.write(rest)

    with ThreadPoolExecutor() as pool:
        rewriting = pool.submit(rewrite)
        while not rewriting.done():
            daemon.call("POST", "/v1/reload")
            assert mapping_of(daemon) == "whole"
        rewriting.result()
    wait_for(lambda: not daemon.get("/v1/mappings")["errors"])


def test_a_broken_file_keeps_its_last_good_version_and_is_shown(start_with, folder, uop):
    daemon = start_with(SOFTWARE_MAPPING)
    (folder / "test.yaml").write_text(BROKEN)
    (error,) = daemon.call("POST", "/v1/reload").json["errors"]
    place = f"{folder}/test.yaml:{BROKEN_LINE}: "
    assert f"{error['file']}:{error['line']}: " == place
    assert list(daemon.get("/v1/mappings/anything")["groups"]) == ["Both"]
    assert place in daemon.log and place in uop("host", host=daemon).stdout


def test_a_broken_file_does_not_stop_a_start(start_with, folder):
    (folder / "other.yaml").write_text(cpu("other"))
    daemon = start_with("version: [")
    assert mapping_of(daemon) == "other" and len(daemon.get("/v1/mappings")["errors"]) == 1


@x86_only
def test_a_running_job_keeps_its_mapping(start_with, folder):
    daemon = start_with(cpu("old"))
    code = "b940548900 480fafc0 ffc9 75f8"  # mov ecx, 9000000; 1: imul rax, rax; dec ecx; jnz 1b
    slow = {"hex": code, "budget_ms": 1000}
    location = daemon.call("POST", "/v1/measurements?wait=0", slow).headers["Location"]
    daemon.await_runner(bytes.fromhex(code))
    (folder / "test.yaml").write_text(cpu("new"))
    daemon.call("POST", "/v1/reload")
    assert daemon.get(location + "?wait=60")["result"]["host"]["mapping"] == "old"
    assert mapping_of(daemon) == "new"


def test_list_and_show(start_with, uop):
    daemon = start_with(SOFTWARE_MAPPING)
    assert "* anything" in uop("mapping", "list", host=daemon).stdout
    shown = uop("mapping", "show", host=daemon).stdout
    assert "perf::page-faults" in shown and "Clock + Twice" in shown
    document = json.loads(uop("mapping", "show", "anything", "--json", host=daemon).stdout)
    assert document == daemon.get("/v1/mappings/anything")
    assert "nearest is anything" in uop("mapping", "show", "anythin", host=daemon).stderr


def test_new_writes_a_file_that_takes_this_host(start_with, folder, uop):
    daemon = start_with("version: 1\n")
    (folder / "mine.yaml").write_text(uop("mapping", "new", "mine", host=daemon).stdout)
    assert uop("mapping", "check", folder / "mine.yaml").returncode == 0
    wait_for(lambda: mapping_of(daemon))
    assert daemon.result(asm="nop", **QUICK)["host"]["mapping"].startswith("mine")
    mapping = daemon.get(f"/v1/mappings/{mapping_of(daemon)}")
    llvm = daemon.call("GET", "/v1/llvm").json
    assert mapping["llvm_model"] == llvm.get("host_cpu")
    rates = [value for key, value in mapping["calibration"].items() if key.endswith("_per_cycle")]
    text = (folder / "mine.yaml").read_text()
    assert all(rates[:5]) or "never seen quiet" in text
    assert mapping["pipeline"]["width"] or "# width: " in text or "aarch64" in platform.machine()


@x86_only
@pytest.mark.parametrize("table, uops, resources", [
    ("skl", "skl::uops_issued:any", [f"port_{number}" for number in range(8)]),
    ("amd64_fam19h_zen3", "amd64_fam19h_zen3::retired_ops", ["ld_dispatch", "store_dispatch"])])
def test_new_takes_the_events_that_libpfm_offers(start_with, uop, table, uops, resources):
    daemon = start_with(f"version: 1\ncounter_sets: {{old: {{pmu: {table}}}}}\n"
                        "cpus: {old: {match: {}, counters: old, llvm_model: btver2}}\n")
    mapping = start_with(uop("mapping", "new", "mine", host=daemon).stdout).get("/v1/mappings/mine")
    assert (mapping["llvm_model"], mapping["uops"][0]["event"]) == ("btver2", uops)
    assert sorted(mapping["resources"]) == resources
    proven = {name for check in mapping["verify"] for name, bounds in check["expect"].items()
              if bounds["low"] > 0}
    assert proven == {"instructions", "uops", *resources}


@x86_only
def test_verify_names_swapped_counters(start_with, uop):
    """With the two swapped, the clock stands still and the faults run."""
    text = f"""\
version: 1
counter_sets:
  software:
    resources: {{Clock: perf::task-clock, Faults: perf::major-faults, Spare: perf::minor-faults}}
    verify:
      - name: long
        asm: .rept 400; imul rax, rax; .endr
        expect: {{Clock: [50, {10**8}], Faults: 0}}
cpus:
  anything: {{match: {{}}, counters: software}}
"""
    daemon = start_with(text)
    skip_unless_perf_works(daemon)
    done = uop("mapping", "verify", host=daemon)
    assert done.returncode == 0 and "unchecked  Spare" in done.stdout

    swapped = start_with(text.replace("Clock: perf::task-clock, Faults: perf::major-faults",
                                      "Clock: perf::major-faults, Faults: perf::task-clock"))
    done = uop("mapping", "verify", host=swapped)
    assert done.returncode == 1
    assert "Clock in mapping anything does not count what it claims" in done.stdout
