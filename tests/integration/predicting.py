"""Finds the versions of LLVM to test with, and asks for predictions."""
import os
import shutil
import subprocess

import pytest

from batching import results, submit
from harness import SOURCE

INSTALLED = [number for number in range(14, 100) if shutil.which(f"llvm-mca-{number}")]
# Those that are named must be installed. Otherwise the oldest and the newest will do.
LLVM_VERSIONS = ([int(word) for word in os.environ.get("UOPD_LLVM_VERSIONS", "").split()] or
                 sorted({*INSTALLED[:1], *INSTALLED[-1:]}) or [None])

needs_llvm = pytest.mark.skipif(not INSTALLED, reason="no llvm-mca-N is installed (Debian: llvm)")
needs_tables = pytest.mark.skipif(max(INSTALLED, default=0) < 21,
                                  reason="only LLVM 21 and later print their tables")


def link_llvm(folder, version, suffix=None):
    for name in "llvm-mca", "llvm-mc":
        program = shutil.which(f"{name}-{version}")
        assert program, f"{name}-{version} is not installed"
        (folder / (name + (f"-{version}" if suffix is None else suffix))).symlink_to(program)


def without_models(folder):
    """A daemon's options for the shipped mappings alone, which leave every CPU to LLVM."""
    shutil.copytree(SOURCE / "conf.d", folder / "conf.d",
                    ignore=shutil.ignore_patterns("*.model.yaml"))
    return "--conf-dir", folder / "conf.d"


def llvm_mca(version, text, *options):
    """Runs it directly, as a check on the daemon."""
    return subprocess.run([f"llvm-mca-{version}", *options], input=text, capture_output=True,
                          text=True, timeout=60)


def ask(daemon, **request):
    reply = daemon.call("POST", "/v1/predictions", {"cpu": "skylake", **request})
    assert reply.status == 200, reply
    return reply.json


def predict(daemon, **request):
    job = ask(daemon, **request)
    assert (job["kind"], job["state"]) == ("prediction", "done"), job
    return job["result"]


def ask_all(daemon, requests, **defaults):
    """In one batch, since its items share the runs of LLVM."""
    return results(daemon, submit(daemon, requests,
                                  **{"cpu": "skylake", "predict": "only", **defaults}))


def predict_all(daemon, requests, **defaults):
    jobs = ask_all(daemon, requests, **defaults)
    assert [job.get("error") for job in jobs] == [None] * len(requests)
    return [job["result"] for job in jobs]


def cycles_of(prediction):
    return prediction["cycles"]["value"]


def opcodes_of(prediction):
    return [entry["opcode"] for entry in prediction["listing"]]
