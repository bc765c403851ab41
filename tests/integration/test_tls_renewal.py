"""SIGHUP replaces the certificate of a running daemon."""
import os
import signal
import ssl
import subprocess

import pytest

from access import Remote, dial, make_certificate, new_token
from harness import wait_for


@pytest.fixture
def served(start, folder):
    """A daemon, and a copy of the certificate that it started with."""
    certificate, key = make_certificate(folder)
    (folder / "old.crt").write_bytes(certificate.read_bytes())
    return (start("--listen", "127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key),
            folder / "old.crt")


def is_trusted(daemon, authority):
    try:
        return Remote(daemon, None, authority).call("GET", "/healthz").status == 200
    except ssl.SSLCertVerificationError:
        return False


def test_new_files_serve_new_connections_and_old_ones_go_on(served, folder):
    daemon, old = served
    earlier = Remote(daemon, new_token(daemon)["token"], old)
    assert earlier.call("GET", "/v1/host").status == 200
    new, _ = make_certificate(folder)
    assert is_trusted(daemon, old)
    daemon.process.send_signal(signal.SIGHUP)
    wait_for(lambda: is_trusted(daemon, new))
    assert not is_trusted(daemon, old) and earlier.call("GET", "/v1/host").status == 200

    server, = daemon.processes("uopd-server")
    os.kill(server.pid, signal.SIGKILL)
    wait_for(lambda: daemon.log.count("is listening") == 2)
    assert is_trusted(daemon, new)


@pytest.mark.parametrize("fault", ["another key", "missing", "cut"])
def test_files_that_cannot_be_used_leave_the_old_ones(served, folder, fault):
    daemon, old = served
    key = folder / "server.key"
    if fault == "missing":
        key.unlink()
    else:
        key.write_text(key.read_text()[:100] if fault == "cut"
                       else make_certificate(folder, "other")[1].read_text())
    daemon.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "the old TLS files stay in use" in daemon.log)
    assert is_trusted(daemon, old)


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
def test_a_renewal_may_bring_a_chain_and_another_kind_of_key(served, folder, version):
    daemon, _ = served

    def issue(name, *signer):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2",
                        "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1",
                        "-addext", "keyUsage=keyCertSign,digitalSignature",
                        "-out", f"{name}.crt", "-keyout", f"{name}.key", *signer],
                       cwd=folder, check=True, capture_output=True)
        return (folder / f"{name}.crt").read_text()

    issue("root")
    middle = issue("middle", "-CA", "root.crt", "-CAkey", "root.key")
    own = issue("server", "-CA", "middle.crt", "-CAkey", "middle.key")
    (folder / "server.crt").write_text(own + middle)
    daemon.process.send_signal(signal.SIGHUP)
    wait_for(lambda: is_trusted(daemon, folder / "root.crt"))
    context = ssl.create_default_context(cafile=folder / "root.crt")
    context.minimum_version = context.maximum_version = version
    context.wrap_socket(dial(daemon), server_hostname="127.0.0.1").close()
