"""Uploaded files: filling memory from them, whose they are, and how long they stay."""
import hashlib
import json
import os
import random
import socket

import pytest

from access import Remote, make_certificate, new_token, reply_on
from batching import block_jobs, cancel, endings, leave, results, submit
from conftest import MEASURING_CORE
from harness import wait_for
from storing import HOUR_MS, in_store, stop
from support import x86_only
from test_state import HIGH, check, holds

pytestmark = x86_only

DATA = random.Random(1).randbytes(5_000_003)  # more than a request or the image of one holds


def upload(client, data):
    reply = client.call("POST", "/v1/files", data)
    assert reply.status == 201, reply
    assert reply.json == {"file": hashlib.sha256(data).hexdigest(), "size": len(data)}
    return reply.json["file"]


def filled(name, size=64, address=HIGH):
    return {"address": address, "size": size, "fill": {"file": name}}


def using(name):
    return {"asm": "nop", "budget_ms": 2, "memory": [filled(name)]}


def has_bytes(data, *offsets, address=HIGH):
    """Traps unless memory holds the repeated data at each offset."""
    return holds(*(f"movabs al, [{address + at}]; cmp al, {data[at % len(data)]}"
                   for at in offsets))


def is_kept(client, name):
    return client.call("GET", f"/v1/files/{name}").status == 200


def on_disk(state):
    return set(os.listdir(state / "files"))


@pytest.mark.parametrize("size", [1, 4097, len(DATA), 3 * len(DATA) + 5])
def test_a_file_is_cut_or_repeated(daemon, size):
    name = upload(daemon, DATA)
    text = has_bytes(DATA, 0, size // 2, size - 1, address=HIGH + 3)
    text += has_bytes(b"\0", size, address=HIGH + 3)
    result = check(daemon, text, memory=[filled(name.upper(), size, HIGH + 3)])
    assert result["initial_state"]["memory"][0]["file"] == name


def test_each_region_gets_its_own_file_and_no_descriptor_stays(daemon):
    contents = {HIGH - 4096 * n: bytes([n, 255 - n]) for n in range(32)}
    check(daemon, "".join(has_bytes(data, 0, 63, address=at) for at, data in contents.items()),
          memory=[filled(upload(daemon, data), address=at) for at, data in contents.items()])
    wait_for(lambda: not any("/files/" in text for process in daemon.processes()
                             for text in (*process.descriptors(), process.read("maps"))))


def test_a_snippet_writes_only_to_its_copy(daemon):
    memory = [filled(upload(daemon, b"\1"))]
    check(daemon, f"mov al, 2; movabs [{HIGH}], al", memory=memory)
    check(daemon, has_bytes(b"\1", 0), memory=memory)


def test_the_runner_has_the_file_read_only_and_the_worker_does_not_read_it(start):
    daemon = start("--cores", str(MEASURING_CORE))
    worker, = daemon.processes("uopd-worker")
    memory = [filled(upload(daemon, bytes(64 << 20)), 64 << 20)]
    before = int(worker.status("VmHWM").split()[0])
    job = leave(daemon, {"hex": "ebfe", "budget_ms": 60000, "memory": memory})
    runner = daemon.await_runner(b"\xeb\xfe")
    wait_for(lambda: any("/files/" in target for target in runner.descriptors()))
    assert [os.lstat(path).st_mode & 0o600 for entry in runner.entries("fd")
            if "/files/" in os.readlink(path := f"/proc/{runner.pid}/fd/{entry}")] == [0o400]
    assert int(worker.status("VmHWM").split()[0]) - before < 16000
    daemon.call("POST", job + "/cancel")


def test_a_file_belongs_to_those_who_sent_it_and_is_stored_once(start):
    daemon = start("--listen", "127.0.0.1:0")
    ada, bob = (Remote(daemon, new_token(daemon, user=name)["token"]) for name in ("ada", "bob"))
    name = upload(ada, b"secret")
    refused = bob.call("POST", "/v1/comparisons", {"a": {"asm": "nop"}, "b": using(name)})
    assert (refused.status, refused.json["code"]) == (400, "unknown_file")
    assert is_kept(ada, name) and not is_kept(bob, name)
    upload(bob, b"secret")
    assert bob.call("POST", "/v1/measurements", using(name)).json["state"] == "done"
    assert on_disk(daemon.folder / "state") == {name}


def test_an_item_with_an_unknown_file_fails_alone(daemon):
    batch = submit(daemon, [using("0" * 64), using(upload(daemon, b"x"))])
    assert endings(results(daemon, batch)) == ["unknown_file", "done"]


def start_upload(daemon, size):
    client = socket.socket(socket.AF_UNIX)
    client.connect(str(daemon.socket))
    client.sendall(b"POST /v1/files HTTP/1.1\r\nHost: uopd\r\nContent-Length: %d\r\n\r\nabc" % size)
    return client


def test_an_empty_or_oversized_upload_is_refused_at_once(daemon):
    assert "empty" in daemon.call("POST", "/v1/files", b"").json["detail"]
    with start_upload(daemon, (1 << 30) + 1) as client:
        assert reply_on(client).json["code"] == "too_large"


def test_a_broken_upload_leaves_nothing(restart, folder):
    daemon, state = restart(), folder / "state"
    kept = {upload(daemon, b"kept")}
    with start_upload(daemon, 100):
        wait_for(lambda: on_disk(state) != kept)
    wait_for(lambda: on_disk(state) == kept)
    stop(daemon)
    (state / "files/upload-9").write_text("as a server that was killed leaves it")
    restart()
    assert on_disk(state) == kept


def test_a_file_outlasts_its_time_only_for_unfinished_work(restart, folder):
    daemon = restart()
    idle, needed = upload(daemon, b"idle"), upload(daemon, b"needed")
    in_store(folder, f"UPDATE files SET used = used - {HOUR_MS}")
    blockers, job = block_jobs(daemon), leave(daemon, using(needed))
    stop(daemon)
    in_store(folder, f"UPDATE files SET used = used - {100 * HOUR_MS}")
    in_store(folder, f"UPDATE orders SET created = created - {100 * HOUR_MS}")
    daemon = restart("retention: {keep_days: 2}")
    wait_for(lambda: idle not in on_disk(folder / "state"))
    cancel(daemon, blockers)
    assert daemon.get(job + "?wait=60")["state"] == "done"

    daemon = restart("retention: {keep_days: 2}")
    wait_for(lambda: not on_disk(folder / "state"))
    refused = daemon.call("POST", job + "/rerun").json
    assert refused["code"] == "unknown_file" and "no longer kept" in refused["detail"]
    upload(daemon, b"needed")
    assert daemon.call("POST", job + "/rerun").json["state"] == "done"


def test_files_count_towards_the_size_of_the_store(restart, folder):
    daemon = restart()
    old, new = upload(daemon, DATA), upload(daemon, DATA[1:])
    assert daemon.metrics()["uopd_store_bytes"] > 2 * len(DATA)
    in_store(folder, f"UPDATE files SET used = used - {2 * HOUR_MS} WHERE hash = '{old}'")
    restart("retention: {keep_megabytes: 1}")
    wait_for(lambda: on_disk(folder / "state") == {new})


def test_a_users_oldest_files_make_way_unless_work_needs_them(restart, folder):
    daemon = restart("limits: {file_megabytes: 1}")
    assert daemon.call("POST", "/v1/files", DATA).status == 413
    names = [upload(daemon, DATA[n:n + 400_000]) for n in range(3)]
    assert on_disk(folder / "state") == set(names[1:])
    blockers, job = block_jobs(daemon), leave(daemon, using(names[1]))
    assert daemon.call("POST", "/v1/files", DATA[:700_000]).json["code"] == "queue_full"
    wait_for(lambda: on_disk(folder / "state") == set(names[1:]))  # its copy outlasts the reply
    cancel(daemon, blockers)
    assert daemon.get(job + "?wait=60")["state"] == "done"
    assert {upload(daemon, DATA[:700_000])} == on_disk(folder / "state")


def test_a_file_that_a_backup_lacks_can_be_sent_again(restart, folder):
    daemon = restart()
    name = upload(daemon, b"lost")
    (folder / "state/files" / name).unlink()
    assert not is_kept(daemon, name)
    assert daemon.job(**using(upload(daemon, b"lost")))["state"] == "done"


@pytest.fixture
def data_option(folder):
    (folder / "a:b.bin").write_bytes(DATA)
    return f"--memory={HIGH}::@{folder}/a:b.bin", "--budget-ms=5"


LAST_BYTE = has_bytes(DATA, len(DATA) - 1)


def test_the_client_sends_a_file_once_for_any_command(uop, start, folder, data_option):
    host = start("--cores", str(MEASURING_CORE))
    (folder / "item.s").write_text(LAST_BYTE)
    job = json.loads(uop("measure", "--json", LAST_BYTE, *data_option, host=host).stdout)
    assert job["result"]["initial_state"]["memory"][0]["size"] == len(DATA)
    for done in (uop("compare", LAST_BYTE, LAST_BYTE, *data_option, host=host),
                 uop("batch", folder / "item.s", *data_option, host=host),
                 uop("rerun", job["id"], host=host)):
        assert done.returncode == 0, done.stderr
    assert host.metrics()['uopd_http_replies_total{code="201"}'] == 1


def test_a_batch_sends_its_file_to_a_private_daemon_which_leaves_nothing(uop, folder, data_option):
    (folder / "item.s").write_text(LAST_BYTE)
    (folder / "tmp").mkdir()
    done = uop("batch", "--local", folder / "item.s", *data_option, TMPDIR=str(folder / "tmp"))
    assert done.returncode == 0, done.stderr
    assert not os.listdir(folder / "tmp")


def test_the_client_sends_a_pipe_to_several_hosts_and_over_https(uop, start, folder):
    certificate, key = make_certificate(folder)
    near = start()
    far = start("--listen", "127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key)
    (folder / "uop").mkdir()
    (folder / "uop/hosts").write_text(f"[far]\naddress = {far.url}\nca-cert = {certificate}\n"
                                      f"token = {new_token(far)['token']}\n")
    (folder / "uop/hosts").chmod(0o600)
    done = uop("measure", has_bytes(DATA, (2 << 20) - 1), "-H", f"{near.socket},far",
               "--budget-ms=5", f"--memory={HIGH}:2M:@/dev/stdin", stdin=DATA,
               XDG_CONFIG_HOME=str(folder))
    assert done.returncode == 0, done.stderr
    for host in near, far:
        assert on_disk(host.folder / "state") == {hashlib.sha256(DATA[:2 << 20]).hexdigest()}


@pytest.mark.parametrize("name, words", [("absent", "No such file"), ("empty", "is empty"),
                                         (".", "Is a directory"), ("huge", "1 GiB")])
def test_the_client_says_why_it_cannot_use_a_file(uop, folder, name, words):
    (folder / "empty").touch()
    (folder / "huge").touch()
    os.truncate(folder / "huge", 2 << 30)
    done = uop("measure", "nop", f"--memory={HIGH}::@{folder / name}")
    assert done.returncode == 2 and words in done.stderr
