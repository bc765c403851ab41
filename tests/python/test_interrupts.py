"""KeyboardInterrupt cancels the work that a call waits for, wherever it is raised."""
import http.client
import io
import platform
import signal
import threading

import pytest

import uop
from harness import wait_for
from uop._session import Call

SPIN = "1: jmp 1b" if platform.machine() == "x86_64" else "1: b 1b"


@pytest.fixture
def interrupt_next_answer(monkeypatch):
    """The daemon gets the request and answers it, but the caller never learns the id."""
    read = http.client.HTTPResponse.read

    def interrupt(response):
        monkeypatch.setattr(http.client.HTTPResponse, "read", read)
        raise KeyboardInterrupt

    return lambda: monkeypatch.setattr(http.client.HTTPResponse, "read", interrupt)


def states_of(daemon, collection, label):
    found = daemon.get(f"/v1/{collection}?label={label}")[collection]
    return [daemon.get(f"/v1/{collection}/{each['id']}?wait=30")["state"] for each in found]


def test_a_job_is_cancelled_before_its_id_is_known(client, daemon):
    def interrupt(thread):
        wait_for(lambda: daemon.get("/v1/jobs?label=early")["jobs"])
        signal.pthread_kill(thread, signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, args=[threading.get_ident()]).start()
    with pytest.raises(KeyboardInterrupt):
        client.measure(SPIN, budget_ms=60000, label="early")
    assert states_of(daemon, "jobs", "early") == ["cancelled"]


def test_a_job_is_cancelled_in_a_later_wait(client, daemon, monkeypatch):
    def interrupt(self, path):
        raise KeyboardInterrupt

    monkeypatch.setattr(uop.Client, "get", interrupt)
    with pytest.raises(KeyboardInterrupt):
        client.measure(SPIN, budget_ms=60000, label="late")
    assert states_of(daemon, "jobs", "late") == ["cancelled"]


def test_a_batch_is_cancelled_before_its_id_is_known(client, daemon, interrupt_next_answer):
    interrupt_next_answer()
    with pytest.raises(KeyboardInterrupt):
        client.batch([SPIN] * 2, budget_ms=60000, label="sent")
    assert states_of(daemon, "batches", "sent") == ["cancelled"]


def test_a_batch_that_was_half_sent_is_not_sent_again():
    call = Call("POST", "/v1/batches", io.BytesIO(b"the rest"), {}, 0, was_begun=True)
    assert not call.may_have_arrived()
