"""uop -H ssh://, through a real sshd that has its own keys and settings."""
import getpass
import hashlib
import json
import os
import platform
import signal

import pytest

from gateway import Gateway
from harness import Process, wait_for
from servers import assert_whole, jobs_in, listening_addresses, write_items
from sshd import open_lab

SPIN = {"asm": "1: jmp 1b" if platform.machine() == "x86_64" else "1: b 1b", "budget_ms": 30}


@pytest.fixture(scope="module")
def lab(site):
    with open_lab(site) as opened:
        yield opened


def test_it_measures_as_the_user_who_logged_in(lab):
    before = lab.logins()
    done = lab.uop("measure", "--json", "nop", "--budget-ms", "20")
    assert (done.returncode, done.stderr) == (0, "")
    job = json.loads(done.stdout)
    assert job["user"] == getpass.getuser() and job["result"]["cycles"]["value"] > 0
    assert lab.daemon.get(f"/v1/jobs/{job['id']}")["state"] == "done"
    assert lab.logins() == before + 1


def test_an_address_may_name_the_user_and_the_port(lab):
    address = f"ssh://{getpass.getuser()}@127.0.0.1:{lab.port}{lab.daemon.socket}"
    assert lab.daemon.get("/v1/host")["cpu"] in lab.uop("host", "-H", address).stdout


def test_a_sockets_name_never_meets_a_shell(lab):
    link = lab.folder / "a b;'$(touch ran)'"
    link.symlink_to(lab.daemon.socket)
    assert lab.uop("host", "-H", f"ssh://lab{link}").returncode == 0


def test_a_large_batch_takes_one_login(lab):
    # Each item is refused, which is quick; together they are more than any buffer on the way.
    items = write_items(lab.folder / "large", 3000, hex="zz" * 500)
    before = lab.logins()
    lab.uop("batch", items, "-o", lab.folder / "large.out")
    assert_whole(lab.folder / "large.out", 3000)
    assert lab.logins() == before + 1


def test_a_file_fills_memory_on_the_far_side(lab):
    data = os.urandom(3 << 20)
    (lab.folder / "data.bin").write_bytes(data)
    done = lab.uop("measure", "--json", "nop", "--budget-ms", "5",
                   f"--memory=0x20000::@{lab.folder}/data.bin")
    region, = json.loads(done.stdout)["result"]["initial_state"]["memory"]
    assert (region["size"], region["file"]) == (len(data), hashlib.sha256(data).hexdigest())


def start_batch(lab, name, count):
    output = lab.folder / f"{name}.out"
    client = lab.start("batch", write_items(lab.folder / name, count, **SPIN), "-o", output)
    wait_for(lambda: output.exists() and output.stat().st_size)
    return client, output


def test_a_lost_connection_is_made_again_and_no_port_is_opened(lab):
    client, output = start_batch(lab, "lost", 40)
    assert not listening_addresses(client.pid) | listening_addresses(lab.daemon.process.pid)
    before = lab.logins()
    os.kill(Process(client.pid).family()[1].pid, signal.SIGKILL)
    client.communicate(timeout=60)
    assert len({job["batch"] for job in assert_whole(output, 40)}) == 1
    assert lab.logins() == before + 1


def test_ctrl_c_still_reaches_the_daemon(lab):
    client, output = start_batch(lab, "stopped", 2000)
    ssh = Process(client.pid).family()[1]
    os.killpg(client.pid, signal.SIGINT)
    client.communicate(timeout=60)
    assert lab.daemon.get(f"/v1/batches/{jobs_in(output)[0]['batch']}")["state"] == "cancelled"
    wait_for(lambda: not ssh.alive)


def test_a_forced_command_fixes_the_socket(lab):
    assert lab.uop("host", "-H", "ssh://forced/some/other/socket").returncode == 0


def test_a_login_script_may_print(lab):
    done = lab.uop("host", "--json", "-H", f"ssh://chatty{lab.daemon.socket}")
    assert json.loads(done.stdout)["cores"] == lab.daemon.get("/v1/host")["cores"]


def test_each_failure_names_its_cause(lab):
    socket = lab.daemon.socket
    for address, environment, words in [
        (f"ssh://stranger{socket}", {}, "Permission denied"),
        (f"ssh://unknown{socket}", {}, "Host key verification failed"),
        (f"ssh://lab{lab.folder}/absent", {}, "start uopd, or name its socket"),
        (lab.address, {"UOP_SSH_PROGRAM": f"{lab.folder}/absent"}, "set UOP_SSH_PROGRAM"),
        (lab.address, {"PATH": str(lab.folder)}, "cannot run ssh"),
    ]:
        done = lab.uop("host", "-H", address, **environment)
        assert (done.returncode, done.stdout) == (3, "") and words in done.stderr


def test_the_web_page_takes_one_login(lab):
    before = lab.logins()
    with Gateway("-H", lab.address, PATH=f"{lab.folder}/bin:{os.environ['PATH']}") as gateway:
        token = gateway.sign_in()
        assert "<title>uopd</title>" in gateway.call("GET", "/").json
        job = gateway.call("POST", "/v1/measurements", token, {"asm": "nop", "budget_ms": 20}).json
        assert gateway.call("GET", "/v1/jobs/absent", token).status == 404
        assert gateway.call("GET", f"/v1/jobs/{job['id']}", token).json["state"] == "done"
    assert lab.logins() == before + 1


def test_ctrl_c_cancels_a_job_without_another_login(lab):
    before = lab.logins()
    client = lab.start("measure", SPIN["asm"], "--budget-ms", "60000", "--label", "interrupted")
    [job] = wait_for(lambda: lab.daemon.get("/v1/jobs?label=interrupted")["jobs"])
    os.killpg(client.pid, signal.SIGINT)
    client.communicate(timeout=30)
    assert (client.returncode, lab.logins()) == (-signal.SIGINT, before + 1)
    assert lab.daemon.get(f"/v1/jobs/{job['id']}?wait=30")["state"] == "cancelled"
