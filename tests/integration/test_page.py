"""The web page's guards, in the daemon and in `uop web`. tests/web tries the page in a browser."""
import hashlib
import http.client
import os
import re
import signal
import socket
import stat
import statistics
import subprocess
from pathlib import Path

import pytest

from access import Remote, dial, new_token
from gateway import Gateway
from harness import SOURCE, Connection, Process, wait_for
from support import QUICK, needs_root

NOP = {"asm": "nop", **QUICK}
FOR_LINTERS = {"types.js"}


@pytest.fixture
def gateway(daemon):
    with Gateway("-H", daemon.socket) as started:
        yield started


def assert_guarded(headers):
    policy = dict(part.strip().split(" ", 1)
                  for part in headers["Content-Security-Policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert not [name for name in headers if re.match("(?i)access-control|set-cookie", name)]


def test_the_daemon_gives_anyone_the_page_and_nothing_more(start):
    daemon = start("--listen", "127.0.0.1:0")
    connection = http.client.HTTPConnection("uopd")
    connection.sock = dial(daemon)
    files = [path for path in (SOURCE / "clients/web").iterdir()
             if path.suffix in (".js", ".css", ".svg", ".html") and path.name not in FOR_LINTERS]
    for path in files:
        connection.request("GET", "/" if path.suffix == ".html" else f"/page/{path.name}")
        response = connection.getresponse()
        assert (response.status, response.read()) == (200, path.read_bytes()), path
        assert not response.will_close, "each file would cost a handshake"
        assert_guarded(response.headers)
    for path in "/page/../v1/host", "/page/", "/page/rules.am", "/v1/host":
        assert Remote(daemon, None).call("GET", path).status == 401
    assert Remote(daemon, None).call("POST", "/", NOP).status == 401


def test_a_browser_gets_no_leave_to_call_from_another_site(start):
    daemon = start("--listen", "127.0.0.1:0")
    preflight = Remote(daemon, None)
    preflight.headers = {"Origin": "http://other.test", "Access-Control-Request-Method": "POST",
                         "Access-Control-Request-Headers": "authorization"}
    reply = preflight.call("OPTIONS", "/v1/measurements")
    assert reply.status == 401 and "Access-Control-Allow-Origin" not in reply.headers


def test_the_socket_refuses_a_browser(daemon):
    connection = Connection(daemon.socket)
    connection.request("POST", "/v1/measurements", '{"asm": "nop"}',
                       {"Origin": "http://other.test"})
    response = connection.getresponse()
    assert response.status == 403 and b"uop web" in response.read()


def test_samples_are_those_behind_the_figure(daemon):
    assert "samples" not in daemon.result(**NOP)
    result = daemon.result(**NOP, samples=True)
    clean, disturbed = result["samples"]["clean"], result["samples"]["disturbed"]
    assert 0 < len(clean + disturbed) <= min(64, result["sampling"]["rounds"])
    if result["quality"] == "trusted":
        assert statistics.median(clean) == pytest.approx(result["cycles"]["value"], rel=0.1)
    refusal = daemon.call("POST", "/v1/measurements", {**NOP, "samples": 5})
    assert (refusal.status, refusal.json["detail"]) == (400, "`samples` must be true or false")


def test_a_link_works_once(gateway):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#/\?key=[0-9a-f]{32}", gateway.link)
    assert gateway.call("GET", "/v1/host", gateway.key).status == 401
    assert gateway.call("POST", "/session", "0" * 32).status == 401
    token = gateway.sign_in()
    assert gateway.call("POST", "/session", gateway.key).json["code"] == "link_needed"
    assert gateway.call("POST", "/session", token).status == 404
    reply = gateway.call("POST", "/v1/measurements", token, NOP)
    assert reply.json["state"] == "done"
    assert_guarded(reply.headers)


def test_only_its_holder_ends_a_session_and_the_next_has_another_token(gateway):
    token = gateway.sign_in()
    assert gateway.call("DELETE", "/session", "0" * 32).status == 401
    assert gateway.call("DELETE", "/session", token).status == 200
    gateway.press_enter()
    assert gateway.call("GET", "/v1/host", gateway.sign_in()).status == 200
    assert gateway.call("GET", "/v1/host", token).status == 401


def test_a_new_link_voids_the_last_and_signs_nobody_out(gateway):
    token = gateway.sign_in()
    gateway.press_enter()
    unused = gateway.key
    gateway.press_enter()
    assert gateway.call("POST", "/session", unused).status == 401
    for each in token, gateway.sign_in():
        assert gateway.call("GET", "/v1/host", each).status == 200


@pytest.mark.parametrize("headers", [
    {"Host": "other.test"}, {"Host": "127.0.0.1.other.test:80"}, {"Host": ""},
    {"Host": "other.test:80", "Origin": "http://other.test:80"},
    {"Origin": "http://other.test"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"},
], ids=str)
def test_another_site_is_refused_even_with_the_secrets(gateway, headers):
    assert gateway.call("GET", "/", **headers).status == 403
    assert gateway.call("POST", "/session", gateway.key, **headers).status == 403
    assert gateway.call("POST", "/v1/measurements", gateway.sign_in(), NOP, **headers).status == 403


def test_a_tunnel_may_change_the_port(gateway):
    reply = gateway.call("POST", "/v1/measurements", gateway.sign_in(), NOP,
                         Host="localhost:9000", Origin="http://localhost:9000")
    assert reply.status == 200


def test_only_the_calls_of_the_page_are_passed_on(gateway, daemon):
    token = gateway.sign_in()
    job = daemon.job(**NOP)["id"]
    for method, path in [("POST", "/v1/tokens"), ("POST", "/v1/reload"), ("GET", "/metrics"),
                         ("DELETE", f"/v1/jobs/{job}"), ("GET", "/v1/jobs/../tokens"),
                         ("GET", "/v1/jobs/..%2ftokens"), ("GET", "/v1/jobs/%2e%2e"),
                         ("GET", "/v1/jobs/..%252ftokens"), ("POST", "/v1/jobs/../cancel")]:
        assert gateway.call(method, path, token).status == 404, path
    assert gateway.call("GET", f"/v1/jobs/{job}", token).json["id"] == job


def test_text_passes_through_unchanged(gateway):
    token, label = gateway.sign_in(), "a&b=c #é+%20\r\nX: y"
    job = gateway.call("POST", "/v1/measurements", token, {**NOP, "label": label}).json
    query = "".join(f"%{byte:02x}" for byte in label.encode())
    assert gateway.call("GET", f"/v1/jobs?label={query}", token).json["jobs"] == [job]


def test_a_file_passes_through_whole(gateway):
    content = bytes(range(256)) * (5 << 12)
    stored = gateway.call("POST", "/v1/files", gateway.sign_in(), content).json
    assert stored["file"] == hashlib.sha256(content).hexdigest()


def test_a_bad_body_is_refused(gateway):
    token = gateway.sign_in()
    for body, code in [(b"{\xff", "invalid_json"), (b" " * (4 << 20) + b"{}", "too_large")]:
        assert gateway.call("POST", "/v1/measurements", token, body).json["code"] == code


@needs_root
def test_another_user_finds_no_secret_and_is_refused(gateway):
    def as_nobody(script):
        return subprocess.run(["bash", "-c", script], user=65534, capture_output=True,
                              text=True).stdout

    assert gateway.key not in Process(gateway.process.pid).read("cmdline")
    assert as_nobody(f"cat /proc/{gateway.process.pid}/fd/1 || echo refused") == "refused\n"
    gateway.sign_in()
    assert as_nobody(rf"""exec 3<>/dev/tcp/127.0.0.1/{gateway.port}
        printf 'GET /v1/jobs HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n' >&3; head -1 <&3
    """).startswith("HTTP/1.1 401")


def test_the_port_is_on_loopback_and_a_silent_caller_holds_nobody_up(gateway):
    assert f"0100007F:{gateway.port:04X} 00000000:0000 0A" in Path("/proc/net/tcp").read_text()
    with socket.create_connection(("127.0.0.1", gateway.port)) as silent:
        silent.sendall(b"POST /session HTTP/1.1\r\nHost: 127.")
        assert gateway.call("GET", "/v1/host", gateway.sign_in()).status == 200


def test_a_browser_is_given_a_private_file_that_goes_once_it_is_used(daemon, tmp_path):
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/opened\n')
    (tmp_path / "xdg-open").chmod(0o755)
    with Gateway("-H", daemon.socket, DISPLAY=":0", TMPDIR=str(tmp_path),
                 PATH=f"{tmp_path}:{os.environ['PATH']}") as gateway:
        opened = tmp_path / "opened"
        file = Path(wait_for(lambda: opened.exists() and opened.read_text().strip()))
        assert stat.S_IMODE(file.stat().st_mode) == 0o600 and gateway.link in file.read_text()
        gateway.sign_in()
        assert not file.exists()


def test_the_daemons_token_stays_with_uop_web(start):
    daemon = start("--listen", "127.0.0.1:0")
    issued = new_token(daemon)
    with Gateway("-H", daemon.url, UOP_TOKEN=issued["token"]) as gateway:
        token = gateway.sign_in()
        assert gateway.call("GET", "/v1/host", token).status == 200
        assert Remote(daemon, token).call("GET", "/v1/host").status == 401
        daemon.call("DELETE", f"/v1/tokens/{issued['id']}")
        assert "token" in gateway.call("GET", "/v1/host", token).json["detail"]


def test_a_private_daemon_ends_with_uop_web():
    with Gateway("--local") as gateway:
        assert gateway.call("POST", "/v1/measurements", gateway.sign_in(), NOP).status == 200
        family = Process(gateway.process.pid).family()
        gateway.process.send_signal(signal.SIGTERM)
        wait_for(lambda: not any(each.alive for each in family))


def test_mistakes_are_told_at_the_terminal(uop, gateway, daemon):
    taken = uop("web", "--port", str(gateway.port))
    assert taken.returncode == 2 and "give another --port" in taken.stderr
    assert uop("web", "--port", "70000").returncode == 2
    assert uop("web", "nosuchjob").returncode == 3
    assert uop("web", "-H", daemon.folder / "absent").returncode == 3
    job = daemon.job(**NOP)["id"]
    with Gateway("-H", daemon.socket, job) as opened:
        assert f"/#/jobs/{job}?key=" in opened.link
