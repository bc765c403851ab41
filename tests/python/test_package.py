"""The wheel, its types, its example and its manual."""
import dataclasses
import importlib.metadata
import platform
import re
import subprocess
import sys
from pathlib import Path

import pytest

import uop
from harness import SOURCE


def test_it_is_installed_and_needs_nothing(client):
    assert Path(uop.__file__).is_relative_to(sys.prefix)
    assert all("extra ==" in each for each in importlib.metadata.requires("uop"))
    assert importlib.metadata.version("uop") == client.host().version


def test_options_are_the_fields_of_the_api(client):
    schemas = client.get("/v1/openapi.json")["components"]["schemas"]
    assert set(uop.Request.__annotations__) == set(schemas["Request"]["properties"])


def test_attributes_are_fields_of_the_api(client):
    """One that was misspelt or renamed would quietly be None."""
    schemas = client.get("/v1/openapi.json")["components"]["schemas"]
    renamed = {"Result": "Measurement", "Choice": "Region", "Progress": "Batch",
               "Verification": "VerificationResult"}
    pairs = [(getattr(uop, name), schemas.get(renamed.get(name, name))) for name in uop.__all__]
    described = [(kind, schema) for kind, schema in pairs
                 if schema and dataclasses.is_dataclass(kind)]
    assert len(described) >= 16
    for kind, schema in described:
        names = {field.name for field in dataclasses.fields(kind)}
        assert names - set(schema.get("items", schema)["properties"]) <= {"document"}, kind


def test_a_type_checker_sees_its_types(tmp_path):
    (tmp_path / "use.py").write_text(
        "import uop\n"
        "result = uop.Client().measure('nop', mode='uops', registers={'ymm0': {'f32': 1.5}})\n"
        "cycles: float = result.cycles.value\n"
        "result.uops.value\n"
        "uop.Client().measure('nop', mode='ups')\n")
    done = subprocess.run([sys.executable, "-m", "mypy", "--strict", "--cache-dir=/dev/null",
                           "--enable-incomplete-feature=Unpack", "use.py"],
                          cwd=tmp_path, capture_output=True, text=True)
    assert re.findall(r"use.py:(\d+): error", done.stdout) == ["4", "5"], done.stdout


def test_the_example_plots(daemon, tmp_path):
    done = subprocess.run([sys.executable, SOURCE / "clients/python/examples/cache_hierarchy.py",
                           "-H", daemon.socket, "--largest-mib", "1", "--budget-ms", "30"],
                          cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "33 of 33 finished" in done.stderr, done.stderr
    assert (tmp_path / "caches.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the snippets are x86-64")
def test_the_manual_runs(daemon, tmp_path, monkeypatch):
    monkeypatch.setenv("UOP_HOST", str(daemon.socket))
    (tmp_path / "uop").mkdir()
    (tmp_path / "uop/hosts").write_text(f"[skx]\naddress={daemon.socket}\n"
                                        f"[zen4]\naddress={daemon.socket}\n")
    names = {}
    for block in re.findall(r"(?s)```python\n(.*?)```", (SOURCE / "docs/python.md").read_text()):
        exec(block, names)
    assert names["frame"]["cycles"].notna().all() and len(names["results"]) == 2
