import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from contract import Contract
from harness import BUILD, CheckedConnection, Daemon
from predicting import LLVM_VERSIONS, link_llvm, without_models
from storing import stop

MEASURING_CORE = max(os.sched_getaffinity(0))


def stop_cleanly(daemon):
    """A sanitizer's finding in any process shows in the log, and in the server also as a status."""
    was_running = daemon.process.poll() is None
    daemon.process.terminate()
    status = daemon.process.wait(30)
    log = daemon.log
    daemon.close()
    assert "Sanitizer" not in log and "runtime error" not in log, log
    assert status == 0 or not was_running, log


@pytest.fixture(scope="session", autouse=True)
def contract():
    """From now on, the harness checks every reply against the API's description."""
    describer = Daemon()
    try:
        CheckedConnection.contract = Contract(describer.get("/v1/openapi.json"))
    finally:
        stop_cleanly(describer)
    return CheckedConnection.contract


@pytest.fixture(scope="session")
def daemon():
    """One daemon with the shipped mappings, on one core, for tests that leave it as it was."""
    shared = Daemon("--cores", str(MEASURING_CORE))
    yield shared
    stop_cleanly(shared)


@pytest.fixture(scope="session", params=LLVM_VERSIONS, ids="llvm{}".format)
def predictor(request):
    """A daemon that predicts only with one version of LLVM, whose number is its `llvm`."""
    if request.param is None:
        pytest.skip("no llvm-mca-N is installed (Debian: llvm)")
    with tempfile.TemporaryDirectory(prefix="uopd-test-", dir="/tmp") as programs:
        os.chmod(programs, 0o755)
        link_llvm(Path(programs), request.param)
        shared = Daemon("--cores", str(MEASURING_CORE), *without_models(Path(programs)),
                        env={**os.environ, "PATH": programs})
        shared.llvm = request.param
        yield shared
        stop_cleanly(shared)


@pytest.fixture
def start(folder):
    """Starts daemons of the test's own. They stop before `folder`, which they may use, goes."""
    started = []

    def start_daemon(*arguments, **options):
        started.append(Daemon(*arguments, **options))
        return started[-1]

    yield start_daemon
    for each in started:
        stop_cleanly(each)


@pytest.fixture
def folder():
    """Unlike tmp_path, it can be read after the daemon has dropped root."""
    path = Path(tempfile.mkdtemp(prefix="uopd-test-", dir="/tmp"))
    path.chmod(0o755)
    yield path
    shutil.rmtree(path)


@pytest.fixture
def restart(start, folder):
    """Starts a daemon on the test's one state folder, after stopping the last."""
    running = []

    def start_again(settings=""):
        for daemon in running:
            stop(daemon)
        (folder / "uopd.yaml").write_text(settings)
        running[:] = [start("--state-dir", folder / "state", "--config", folder / "uopd.yaml",
                            "--cores", str(MEASURING_CORE))]
        return running[0]

    return start_again


@pytest.fixture
def start_with(start, folder):
    """Starts a daemon whose only mapping file holds the text."""
    def start_daemon(text):
        (folder / "test.yaml").write_text(text)
        return start("--conf-dir", folder, "--cores", str(MEASURING_CORE))

    return start_daemon


@pytest.fixture
def uop(daemon):
    def run(*arguments, stdin=b"", host=daemon, **environment):
        done = subprocess.run([BUILD / "uop", *arguments], input=stdin, capture_output=True,
                              env={**os.environ, "UOP_HOST": str(host.socket), **environment},
                              timeout=120)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
        return done

    return run
