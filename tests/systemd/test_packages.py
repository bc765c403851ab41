"""The Debian packages, installed by dpkg under a systemd of the tests' own."""
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from harness import BUILD, SOURCE
from manager import Manager

SETTINGS, STORE = "/etc/uopd/uopd.yaml", "/var/lib/uopd/uopd.db"
RELEASED = SOURCE / "tests/data/store-1"
THEIRS = {SETTINGS: "retention:\n  keep_days: 0\nlimits:\n  budget_ms: 5000\n",
          "/etc/uopd/conf.d/ours.yaml": "version: 1\ncpus:\n  ours: {match: {}}\n"}


@pytest.fixture(scope="module")
def packages():
    """By name. They are not optimised, to save time."""
    done = subprocess.run(["make", "-s", "-C", BUILD, "deb"], capture_output=True, text=True,
                          env={**os.environ, "DEB_BUILD_OPTIONS": "noopt noautodbgsym"})
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return {path.name.partition("_")[0]: path for path in (BUILD / "deb").glob("*.deb")}


@pytest.fixture
def machine(packages, tmp_path):
    """It has this machine's other packages, and ours wait in /home."""
    if os.geteuid() != 0:
        pytest.skip("only root can boot a systemd in namespaces")
    stage, root = tmp_path / "stage", tmp_path / "root"
    for folder in stage / "var/lib/dpkg/updates", stage / "home", root:
        folder.mkdir(parents=True)
    shutil.copy("/var/lib/dpkg/status", stage / "var/lib/dpkg")
    for name, path in packages.items():
        shutil.copy(path, stage / f"home/{name}.deb")
    with Manager(stage, root) as manager:
        manager.output("rm", "-f", "/usr/sbin/policy-rc.d")
        yield manager


def install(machine):
    machine.output("dpkg", "--install", "/home/uop.deb", "/home/uopd.deb")


def uop(machine, *arguments):
    return json.loads(machine.output("uop", *arguments, "--json"))


def test_lintian_misses_only_the_licence(packages):
    done = subprocess.run(["lintian", "--allow-root", *packages.values()], capture_output=True,
                          text=True)
    assert done.stdout.splitlines() == ["E: uop: no-copyright-file", "E: uopd: no-copyright-file"]


def test_they_install_upgrade_and_leave_nothing_of_their_own(machine):
    machine.output("dpkg", "--install", "/home/uop.deb")
    assert "Usage" in machine.output("uop", "web", "--help")
    install(machine)
    assert (machine.show("ActiveState"), machine.show("UnitFileState")) == ("active", "enabled")
    job, first = uop(machine, "measure", "nop", "--budget-ms", "50"), machine.show("MainPID")
    assert job["result"]["cycles"]["value"] > 0
    install(machine)
    assert machine.show("MainPID") not in (first, "0") and uop(machine, "show", job["id"]) == job
    machine.output("dpkg", "--purge", "uopd", "uop")
    assert not machine.processes("uopd")
    assert machine.output("find", "/etc", "/usr/bin", "/usr/sbin", "/usr/share/doc",
                          "/usr/lib/systemd", "-name", "uop*") == ""


def test_a_released_store_and_settings_outlast_an_upgrade_and_a_purge(machine, tmp_path):
    machine.output("mkdir", "-p", "/etc/uopd/conf.d", "/var/lib/uopd")
    for path, text in THEIRS.items():
        machine.outside(path).write_text(text)
    with closing(sqlite3.connect(tmp_path / "old.db")) as store:
        store.executescript((RELEASED / "uopd.sql").read_text())
    shutil.copy(tmp_path / "old.db", machine.outside(STORE))
    machine.output("systemd-sysusers", "--inline", "u uopd")
    machine.output("chown", "-R", "uopd:", "/var/lib/uopd")
    replies = json.loads((RELEASED / "replies.json").read_text())["replies"]
    old = next(reply for reply in replies.values() if "result" in reply)

    install(machine)
    assert uop(machine, "show", old["id"])["result"] == old["result"]
    assert uop(machine, "host")["mapping"] == "ours"
    assert "5000" in machine.run("uop", "measure", "nop", "--budget-ms", "6000").stderr
    machine.output("dpkg", "--purge", "uopd")
    assert {path: machine.outside(path).read_text() for path in THEIRS} == THEIRS
    install(machine)
    assert uop(machine, "show", old["id"])["result"] == old["result"]
