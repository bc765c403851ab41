"""The installed daemon under its own units, with all their hardening in force."""
import json
import os
import platform
import signal

import pytest

from access import make_certificate
from harness import Connection, Daemon, wait_for

ADDR_NO_RANDOMIZE = 0x40000


@pytest.fixture
def manager(booted):
    """With only the socket started, and the settings as shipped."""
    booted.output("systemctl", "start", "uopd.socket")
    yield booted
    booted.output("systemctl", "stop", "uopd.service", "uopd.socket")
    booted.output("systemctl", "reset-failed")
    booted.outside(booted.installed("uopd/uopd.yaml")).write_text("")


@pytest.fixture
def unconfined():
    with Daemon() as daemon:
        yield daemon


def socket_of(manager):
    return manager.output("systemctl", "show", "--value", "-p", "Listen", "uopd.socket").split()[0]


def call(manager, *arguments):
    connection = Connection(manager.outside(socket_of(manager)))
    reply = connection.call(*arguments)
    connection.close()
    return reply.json


def measure(manager, **request):
    return call(manager, "POST", "/v1/measurements", {"budget_ms": 20, **request})


def restart_with(manager, settings):
    manager.outside(manager.installed("uopd/uopd.yaml")).write_text(settings)
    return manager.run("systemctl", "restart", "uopd.service")


def priorities(manager, words):
    return [entry["PRIORITY"] for entry in manager.journal() if words in entry["MESSAGE"]]


def test_the_first_client_starts_it(manager):
    assert manager.show("ActiveState") == "inactive"
    assert "cycles" in manager.output(manager.installed("bin/uop"), "measure", "nop")
    wait_for(lambda: manager.show("ActiveState") == "active")


def test_the_group_decides_who_connects(manager):
    as_nobody = ["setpriv", "--reuid=nobody", "--regid=65534"]
    host = [manager.installed("bin/uop"), "host", "--json"]
    assert manager.run(*as_nobody, "--clear-groups", *host).returncode == 3
    user = json.loads(manager.output(*as_nobody, "--groups=uopd", *host))["user"]
    assert user == {"name": "nobody", "admin": False}


def test_the_hardening_takes_nothing_away(manager, unconfined):
    confined, free = call(manager, "GET", "/v1/host"), unconfined.get("/v1/host")
    for key in "cpu", "microcode", "mapping", "pmu":
        assert confined[key] == free[key]
    assert [each["code"] for each in confined["findings"]] == [
        each["code"] for each in free["findings"]]
    request = {"asm": "nop", "events": ["perf::task-clock"], "budget_ms": 20}
    assert measure(manager, **request)["result"]["unavailable"] == unconfined.result(
        **request)["unavailable"]
    personalities = wait_for(
        lambda: "".join(runner.read("personality") for runner in manager.processes("uopd-runner")))
    assert all(int(each, 16) & ADDR_NO_RANDOMIZE for each in personalities.split())


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the snippets are x86-64")
@pytest.mark.parametrize("text, code", [
    ("mov eax, 39; syscall", "forbidden_syscall"),  # getpid, which the unit allows
    ("mov eax, 103; syscall", "forbidden_syscall"),  # syslog, which it does not
    ("mov eax, 20; int 0x80", "forbidden_syscall"),
    ("mov rax, [8]", "fault"),
    ("1: jmp 1b; nop", "timeout"),
])
def test_a_bad_snippet_is_still_diagnosed(manager, text, code):
    assert measure(manager, asm=text)["error"]["code"] == code


def test_source_is_compiled_and_linked(manager):
    job = measure(manager, source="int f(void) { return 7; }", call="f()", budget_ms=20)
    assert job["result"]["returned"]["value"] == "7"


def test_only_the_supervisor_is_root(manager):
    manager.output("systemctl", "start", "uopd.service")
    uid = manager.output("id", "-u", "uopd")
    server, = manager.processes("uopd-server")
    assert int(server.status("CapPrm"), 16) == 0 and server.status("Seccomp") == "2"
    for process in server, *manager.processes("uopd-worker"):
        assert process.status("Uid").split() == [uid] * 4


def test_a_reload_ends_ready(manager):
    manager.output("systemctl", "start", "uopd.service")
    main = manager.show("MainPID")
    manager.outside(manager.installed("uopd/uopd.yaml")).write_text("cores: 0\n")
    manager.output("systemctl", "reload", "uopd.service")
    assert wait_for(lambda: priorities(manager, "takes a restart")) == ["4"]
    assert priorities(manager, "reloading the mappings") == ["6"]
    wait_for(lambda: manager.show("ActiveState") == "active")
    assert manager.show("MainPID") == main


def test_a_job_outlasts_a_restart_and_a_crash(manager):
    job = measure(manager, asm="nop")
    manager.output("systemctl", "restart", "uopd.service")
    assert manager.show("Result") == "success"
    supervisor, = manager.processes("uopd")
    os.kill(supervisor.pid, signal.SIGKILL)
    wait_for(lambda: (manager.show("NRestarts"), manager.show("ActiveState")) == ("1", "active"))
    assert call(manager, "GET", f"/v1/jobs/{job['id']}") == job


def test_the_store_can_be_backed_up_and_restored(manager):
    job = measure(manager, asm="nop")
    folder = manager.show("ReadWritePaths").lstrip("-")
    store = f"{folder}/uopd.db"
    manager.output("sqlite3", store, "VACUUM INTO '/var/backup.db'")
    manager.output("systemctl", "stop", "uopd.service", "uopd.socket")
    for file in manager.outside(folder).iterdir():
        file.unlink()
    manager.output("install", "-o", "uopd", "/var/backup.db", store)
    manager.output("sqlite3", store, "VACUUM")
    manager.output("systemctl", "start", "uopd.service")
    assert call(manager, "GET", f"/v1/jobs/{job['id']}") == job


def test_a_fault_in_the_settings_fails_the_start(manager):
    assert restart_with(manager, "# the cores\ncorse: 1\n").returncode != 0
    assert wait_for(lambda: priorities(manager, "uopd.yaml:2: ")) == ["3"]


def test_tls_on_a_low_port_with_a_key_that_only_root_reads(manager):
    certificate, key = make_certificate(manager.outside("/etc"))
    key.chmod(0o600)
    done = restart_with(manager, f"listen: 127.0.0.1:443\n"
                                 f"tls: {{certificate: /etc/{certificate.name}, "
                                 f"key: /etc/{key.name}}}\n")
    assert done.returncode == 0, manager.journal()
    token = call(manager, "POST", "/v1/tokens")["token"]
    assert '"user"' in manager.output("curl", "-sSf", "--cacert", f"/etc/{certificate.name}",
                                      "--oauth2-bearer", token, "https://127.0.0.1/v1/host")
    assert not priorities(manager, token)
