"""Many clients at once, and those that are slow, half-closed or gone."""
import contextlib
import json
import socket
import struct
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from access import Remote, dial, make_certificate, new_token, reply_on
from batching import BLOCKER, block, submit
from conftest import MEASURING_CORE
from harness import Connection, wait_for
from support import x86_only

JOB = json.dumps({"hex": "90909090", "budget_ms": 1}).encode()


@pytest.fixture
def start_set(start, folder):
    def start_daemon(settings="", *arguments, **options):
        (folder / "uopd.yaml").write_text(settings)
        return start("--config", folder / "uopd.yaml", "--listen", "127.0.0.1:0", *arguments,
                     **options)

    return start_daemon


def local(daemon):
    client = Connection(daemon.socket)
    client.connect()
    return client.sock


def request(token=""):
    return (f"POST /v1/measurements HTTP/1.1\r\nHost: uopd\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Length: {len(JOB)}\r\n\r\n").encode() + JOB


def is_closed(client):
    """Waits for that."""
    try:
        return client.recv(1) == b""
    except ConnectionResetError:
        return True


def prompt(client, text):
    client.sendall(text)
    return reply_on(client).status


def slow(client, text):
    for at in range(0, len(text), 20):
        client.sendall(text[at:at + 20])
        time.sleep(0.05)
    return reply_on(client).status


def half_closed(client, text):
    client.sendall(text)
    socket.socket.shutdown(client, socket.SHUT_WR)  # beneath TLS, which goes on
    return reply_on(client).status


def cut_short(client, text):
    client.sendall(text[:-5])
    socket.socket.shutdown(client, socket.SHUT_WR)


def gone(client, text):
    client.sendall(text)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


@pytest.mark.parametrize("way", ["unix", "tcp", "tls"])
def test_two_hundred_clients_at_once(start_set, folder, way):
    certificate, key = make_certificate(folder)
    authority = certificate if way == "tls" else None
    daemon = start_set("timeouts: {headers_seconds: 120}",  # the first waits for the last
                       *(["--tls-cert", certificate, "--tls-key", key] if authority else []))
    text = request(new_token(daemon)["token"])
    manners = [prompt, slow, half_closed, cut_short, gone] * 40
    all_connected = Barrier(len(manners), timeout=60)

    def connect():
        return local(daemon) if way == "unix" else dial(daemon, authority)

    def visit(manner):
        with connect() as client:
            all_connected.wait()
            return manner(client, text)

    with ThreadPoolExecutor(len(manners)) as pool:
        visits = [pool.submit(visit, manner) for manner in manners]
        while not all(each.done() for each in visits):
            with connect() as client:
                assert prompt(client, b"GET /healthz HTTP/1.1\r\nHost: uopd\r\n\r\n") == 200
            time.sleep(0.02)
    assert Counter(each.result() for each in visits) == {200: 120, None: 80}
    wait_for(lambda: daemon.metrics()["uopd_connections"] == 1)
    assert not [name for name in daemon.metrics() if 'code="5' in name]


def test_a_users_connections_are_limited_on_both_ways_in(start_set):
    daemon = start_set("limits: {connections: 3}")
    token = new_token(daemon)["token"]
    other = Remote(daemon, new_token(daemon, user="remote-1")["token"])
    held = [Connection(daemon.socket), Remote(daemon, token)]
    assert [each.call("GET", "/v1/host").status for each in held] == [200, 200]
    for extra in Connection(daemon.socket), Remote(daemon, token):
        reply = extra.call("POST", "/v1/measurements", JOB)
        assert (reply.status, reply.json["code"]) == (429, "too_many_connections")
        assert int(reply.headers["Retry-After"]) > 0 and "3 connections" in reply.json["detail"]
        assert extra.call("GET", "/healthz").status == 200
    assert other.call("GET", "/v1/host").status == 200
    held.pop().close()
    wait_for(lambda: Remote(daemon, token).call("GET", "/v1/host").status == 200)
    held.pop().close()


def start_waiting(client, path, token=""):
    """Returns once the daemon has counted the connection."""
    headers = f"HTTP/1.1\r\nHost: uopd\r\nAuthorization: Bearer {token}\r\n\r\n"
    assert prompt(client, f"GET /v1/tokens {headers}".encode()) == 200
    client.sendall(f"GET {path}?wait=3600 {headers}".encode())
    return client


@x86_only
@pytest.mark.parametrize("way", ["unix", "tcp", "tls"])
def test_a_client_that_left_while_waiting_does_not_count(start_set, folder, way):
    certificate, key = make_certificate(folder)
    authority = certificate if way == "tls" else None
    daemon = start_set("limits: {connections: 3}", "--cores", str(MEASURING_CORE),
                       *(["--tls-cert", certificate, "--tls-key", key] if authority else []))
    token, job, batch = new_token(daemon)["token"], block(daemon), submit(daemon, [BLOCKER])
    for path in [job, batch, batch + "/results"] * 10:
        client = local(daemon) if way == "unix" else dial(daemon, authority)
        start_waiting(client, path, token).close()
    wait_for(lambda: daemon.metrics()["uopd_connections"] <= 3)
    assert daemon.get(job)["state"] in ("queued", "running")


@x86_only
def test_clients_that_left_do_not_fill_the_daemon_for_others(start_set):
    daemon = start_set(wrapper=["prlimit", "--nofile=150"])
    job, token = block(daemon), new_token(daemon, user="other")["token"]
    for _ in range(200):
        start_waiting(local(daemon), job).close()
    assert Remote(daemon, token).call("GET", "/v1/host").status == 200


@x86_only
def test_a_half_closed_client_that_loses_its_place_is_still_answered(start_set):
    daemon = start_set("limits: {connections: 2}", "--cores", str(MEASURING_CORE))
    with local(daemon) as client:
        body = json.dumps(BLOCKER)
        client.sendall(f"POST /v1/measurements HTTP/1.1\r\nHost: uopd\r\n"
                       f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        wait_for(lambda: daemon.get("/v1/host")["queued"])
        client.shutdown(socket.SHUT_WR)
        assert Connection(daemon.socket).call("GET", "/v1/host").status == 200
        assert reply_on(client).status == 202


@x86_only
def test_a_user_at_the_limit_can_cancel(start_set, uop):
    daemon = start_set("limits: {connections: 1}")
    token = new_token(daemon)["token"]
    for cancel in (lambda path: Connection(daemon.socket).call("POST", path + "/cancel"),
                   lambda path: Remote(daemon, token).call("POST", path + "/cancel"),
                   lambda path: uop("cancel", path.split("/")[-1], host=daemon)):
        for path in block(daemon), submit(daemon, [BLOCKER]):
            cancel(path)
            assert daemon.get(path)["state"] == "cancelled"
    extra = Connection(daemon.socket)
    assert extra.call("POST", path + "/cancel").status == 200
    assert extra.call("GET", path).status == 429
    assert Remote(daemon, "wrong").call("POST", path + "/cancel").status == 401


def test_each_kind_of_silence_has_its_end(start_set):
    daemon = start_set("timeouts: {headers_seconds: 1, stall_seconds: 1, idle_seconds: 2}")
    with dial(daemon) as mute, dial(daemon) as dripping, local(daemon) as stalled, \
            local(daemon) as idle:
        stalled.sendall(request()[:-5])
        assert prompt(idle, request()) == 200
        dripping.sendall(b"GET /healthz HTTP/1.1\r\nX: ")
        with pytest.raises(OSError):
            for _ in range(400):
                dripping.sendall(b"x")
                time.sleep(0.05)
        assert is_closed(mute) and is_closed(stalled) and is_closed(idle)
    assert daemon.metrics()['uopd_dropped_connections_total{reason="slow"}'] >= 1


def test_waiting_for_a_job_is_not_silence(start_set):
    daemon = start_set("timeouts: {headers_seconds: 1, stall_seconds: 1, idle_seconds: 1}")
    endless = "1: jmp 1b; nop" if daemon.get("/v1/host")["architecture"] == "x86_64" else "b .; nop"
    assert daemon.error(asm=endless, budget_ms=2000)["code"] == "timeout"


def test_silent_strangers_cannot_keep_users_out(start_set):
    daemon = start_set(wrapper=["prlimit", "--nofile=400"])
    remote = Remote(daemon, new_token(daemon)["token"])
    assert remote.call("GET", "/v1/host").status == 200
    with contextlib.ExitStack() as stack:
        strangers = [stack.enter_context(dial(daemon)) for _ in range(500)]
        assert is_closed(strangers[0])
        for client in remote, Remote(daemon, new_token(daemon)["token"]), Connection(daemon.socket):
            assert client.call("POST", "/v1/measurements", JOB).json["state"] == "done"
            client.close()


@pytest.mark.parametrize("text", [
    b"GET /v1/host HTTP/1.1\r\nHost: uopd\r\nX: " + b"x" * 100000 + b"\r\n\r\n",
    b"GET /" + b"x" * 100000 + b" HTTP/1.1\r\nHost: uopd\r\n\r\n",
    b"GET /v1/\xff%1b?\xfe=%ff HTTP/1.1\r\nHost: uopd\r\n\r\n",
    b"GET /v1/host HTTP/1.1\r\nHost: uopd\r\nno colon\r\n\r\n",
    b"POST /v1/measurements HTTP/1.1\r\nHost: uopd\r\nContent-Length: -1\r\n\r\n",
    b"POST /v1/measurements HTTP/1.1\r\nHost: uopd\r\nContent-Length: " + b"9" * 30 + b"\r\n\r\n",
    b"POST /v1/measurements HTTP/1.1\r\nHost: uopd\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
], ids=["long-header", "long-path", "bytes", "no-colon", "negative", "overflow", "chunk"])
def test_malformed_http_is_the_clients_fault(daemon, text):
    with local(daemon) as client:
        with contextlib.suppress(ConnectionError):
            client.sendall(text)
        assert client.recv(10) == b"HTTP/1.1 4"
