"""The shipped mappings with Debian 13's libpfm, beside the one that is installed."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, Daemon

SOURCE = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def newer():
    """An environment in which programs load that library."""
    if not shutil.which("apt-get"):
        pytest.skip("fetching Debian's package needs apt-get")
    folder = BUILD / "libpfm"
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    subprocess.run([SOURCE / "tests/fetch-libpfm", folder, architecture], check=True)
    if not (folder / "libpfm.so.4").exists():
        pytest.skip("no apt source of this machine is a Debian mirror")
    return {**os.environ, "LD_LIBRARY_PATH": str(folder), "UOPD_SOURCE_DIR": str(SOURCE)}


def mappings_of(daemon):
    listed = daemon.get("/v1/mappings")
    assert listed["cpus"] and listed["errors"] == []
    return {cpu["name"]: daemon.get(f"/v1/mappings/{cpu['name']}") for cpu in listed["cpus"]}


def test_every_mapping_has_the_same_codes(newer):
    with Daemon() as installed, Daemon(env=newer) as other:
        assert newer["LD_LIBRARY_PATH"] in Path(f"/proc/{other.process.pid}/maps").read_text()
        assert mappings_of(other) == mappings_of(installed)


@pytest.mark.parametrize("name", ["test_encode", "test_mapping_shipped"])
def test_the_unit_tests_pass(newer, name):
    assert subprocess.run([BUILD / "tests/unit" / name], env=newer).returncode == 0


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="the table is one of Intel's")
def test_a_table_that_the_installed_header_lacks_can_be_used(newer, tmp_path):
    path = tmp_path / "small.yaml"
    path.write_text("version: 1\ncounter_sets:\n"
                    "  small: {pmu: adl_grt, resources: {Calls: 'br_inst_retired:near_call'}}\n")
    checked = subprocess.run([BUILD / "uopd", "--check", "--config", os.devnull,
                              "--conf-dir", tmp_path], env=newer, capture_output=True, text=True)
    assert checked.returncode == 0 and "no faults" in checked.stdout, checked
