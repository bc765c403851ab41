"""From a git clone and its tarball, uopd installs, and measures with its sources gone.

The packages of tests/systemd/test_packages.py are a full build from a git checkout.
"""
import json
import os
import re
import shutil
import subprocess

import pytest

from harness import SOURCE, Daemon

pytestmark = pytest.mark.skipif(not (SOURCE / ".git").exists(), reason="this is not a git checkout")

# A calling make's variables are meant for its own build.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if name not in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "UOP_HOST")}
SETTINGS = "etc/uopd/uopd.yaml"
PROMISED = {
    "bin/uop", "sbin/uopd", SETTINGS, "share/uopd/conf.d/intel-core.yaml",
    "share/uopd/uop-batch.sbatch", "share/doc/uopd/client.md", "share/man/man1/uop.1",
    "share/man/man5/uopd.yaml.5", "share/man/man8/uopd.8", "share/bash-completion/completions/uop",
    "share/bash-completion/completions/uopd", "lib/systemd/system/uopd.service",
    "lib/systemd/system/uopd.socket", "lib/sysusers.d/uopd.conf",
}


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def make(folder, *arguments):
    run(folder, "make", "-s", f"-j{len(os.sched_getaffinity(0))}", *arguments)


def configure(folder, script, prefix, *options):
    run(folder, script, f"--prefix={prefix}", "--disable-dependency-tracking", "CFLAGS=-O0",
        *options)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def assert_it_measures(prefix):
    assert PROMISED <= files_in(prefix)
    measure = [prefix / "bin/uop", "measure", "nop", "--json", "--budget-ms", "50"]
    with Daemon("--config", prefix / SETTINGS, program=prefix / "sbin/uopd") as daemon:
        assert "skylake" in {cpu["name"] for cpu in daemon.get("/v1/mappings")["cpus"]}
        shared = json.loads(run("/", *measure, "-H", daemon.socket))
    # The machine's settings are not for a private daemon, which these would stop.
    (prefix / SETTINGS).write_text("no_such_key: 1\n")
    private = json.loads(run("/", *measure, "--local"))
    assert shared["result"]["cycles"]["value"] > 0 and private["result"]["cycles"]["value"] > 0
    assert shared["result"]["host"]["mapping"] == private["result"]["host"]["mapping"]
    assert not (prefix / "var/lib/uopd/uopd.db").exists()


@pytest.fixture(scope="module")
def clone(site):
    """Of what is committed, configured in its own tree. Its tarball is moved beside it."""
    folder = site / "clone"
    run(site, "git", "clone", "-q", SOURCE, folder)
    (site / "tracked").write_text(run(folder, "git", "ls-files"))
    run(folder, "autoreconf", "-i")
    configure(folder, "./configure", site / "from-clone")
    make(folder, "dist")
    next(folder.glob("*.tar.gz")).rename(site / "uopd.tar.gz")
    return folder


def hide_the_daemons_libraries(folder):
    """Gives configure's variables: pkg-config knows only the client's, and headers fail."""
    for header in ("yaml.h", "microhttpd.h", "seccomp.h", "sqlite3.h", "libelf.h", "Zydis/Zydis.h",
                   "perfmon/pfmlib.h", "sys/capability.h", "systemd/sd-daemon.h"):
        (folder / header).parent.mkdir(parents=True, exist_ok=True)
        (folder / header).write_text("#error this is the daemon's\n")
    for name in "jansson", "libcurl", "gnutls", "inih":
        version, libraries = (run("/", "pkg-config", option, name).strip()
                              for option in ("--modversion", "--libs"))
        (folder / f"{name}.pc").write_text(
            f"Name: {name}\nDescription:\nVersion: {version}\nLibs: {libraries}\n")
    return f"PKG_CONFIG_LIBDIR={folder}", f"CPPFLAGS=-I{folder}"


def test_the_client_alone_from_a_clone(site, clone):
    prefix = site / "client"
    configure(clone, "./configure", prefix, "--disable-daemon",
              *hide_the_daemons_libraries(site / "libraries"))
    make(clone, "install")
    shutil.rmtree(clone)
    assert files_in(prefix) & PROMISED == {name for name in PROMISED if re.search(
        r"/uop(\.1)?$|sbatch|client", name)}
    assert not re.search("pfm|yaml|microhttpd|seccomp|sqlite|Zydis|libelf",
                         run("/", "readelf", "-d", prefix / "bin/uop"))
    with Daemon() as daemon:
        job = json.loads(run("/", prefix / "bin/uop", "-H", daemon.socket, "measure", "nop",
                             "--json", "--budget-ms", "50"))
    assert job["result"]["cycles"]["value"] > 0


def test_from_the_tarball_over_an_administrators_files(site, clone):
    prefix, source, build = site / "from-tarball", site / "source", site / "build"
    source.mkdir()
    build.mkdir()
    run(source, "tar", "-xf", site / "uopd.tar.gz", "--strip-components=1")
    assert set((site / "tracked").read_text().splitlines()) - files_in(source) == {".gitignore"}
    configure(build, source / "configure", prefix)
    make(build, "install")
    theirs = {SETTINGS: "retention: {keep_days: 7}\n",
              "etc/uopd/conf.d/intel-core.yaml": "version: 1\n"}
    for name, text in theirs.items():
        (prefix / name).write_text(text)
    make(build, "uninstall")
    assert files_in(prefix) == set(theirs)
    make(build, "install")
    assert {name: (prefix / name).read_text() for name in theirs} == theirs
    make(build, "distcleancheck")
    shutil.rmtree(source)
    shutil.rmtree(build)
    assert_it_measures(prefix)
