"""/v1/openapi.json agrees with the code, and the API page's commands work.

The harness checks every other test's replies against the same document.
"""
import copy
import os
import re
import shutil
import subprocess

import pytest

from access import make_certificate
from contract import CHECKED, UNCHECKED
from harness import SOURCE
from predicting import needs_tables
from support import QUICK, x86_only


def walk(node):
    yield node
    for child in node.values() if isinstance(node, dict) else node if type(node) is list else ():
        yield from walk(child)


def schemas_under(schema):
    yield schema
    children = [*schema.get("properties", {}).values(), *schema.get("allOf", ()),
                *schema.get("oneOf", ()), *schema.get("anyOf", ()), schema.get("items"),
                schema.get("additionalProperties")]
    for child in filter(lambda each: isinstance(each, dict), children):
        yield from schemas_under(child)


def test_the_route_table_and_the_document_agree(contract):
    source = (SOURCE / "daemon/http/routes.c").read_text()
    for name, text in re.findall(r'#define (\w+) (".*")', source):
        source = source.replace(name, text)
    served = {(method, path): set(re.findall(r"[a-z_]+", parameters)) for method, path, parameters
              in re.findall(r'\{"([A-Z]+)", "(/[^"]*)", (NULL|"[^"]*"),', source)}
    declared = {
        (method.upper(), re.sub(r"\{\w+\}", "*", path)):
            {each["name"] for each in map(contract.resolve, operation.get("parameters", ()))
             if each["in"] == "query"}
        for path, item in contract.document["paths"].items()
        for method, operation in item.items() if method != "parameters"}
    assert {**served, ("GET", "/"): set()} == declared  # the page is served ahead of the table


def test_the_fields_of_a_request_and_the_document_agree(contract):
    table = (SOURCE / "daemon/request/request.c").read_text().partition("code_readers")[2]
    read = re.findall(r'\{"(\w+)", \w+\}', table)
    assert set(read) == set(contract.document["components"]["schemas"]["Request"]["properties"])


def test_the_document_is_well_formed(contract, daemon):
    document = contract.document
    assert document["info"]["version"] == daemon.get("/v1/host")["version"]
    nodes = [node for node in walk(document) if isinstance(node, dict)]
    assert {node["$ref"] for node in nodes if "$ref" in node} == {
        f"#/components/{section}/{name}" for section, names in document["components"].items()
        for name in names if section != "securitySchemes"}
    roots = [*document["components"]["schemas"].values(),
             *(node["schema"] for node in nodes if "schema" in node)]
    for schema in (each for root in roots for each in schemas_under(root)):
        assert set(schema) <= CHECKED | UNCHECKED, schema
        assert set(schema.get("required", ())) <= set(schema.get("properties", ())), schema


def test_each_operation_has_a_name_a_refusal_and_its_path_parameters(contract):
    names = []
    for path, item in contract.document["paths"].items():
        for operation in (item[method] for method in item.keys() - {"parameters"}):
            names.append(operation["operationId"])
            given = [contract.resolve(each) for holder in (item, operation)
                     for each in holder.get("parameters", ())]
            assert [each["name"] for each in given if each["in"] == "path"] == re.findall(
                r"\{(\w+)\}", path)
            assert operation["summary"] and "default" in operation["responses"]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("spoil, fault", [
    (lambda result: result["host"].update(extra=1), ".result.host.extra is not declared"),
    (lambda result: result["cycles"].pop("low"), ".result.cycles.low is missing"),
    (lambda result: result.update(unroll=True), ".result.unroll is not of type integer"),
    (lambda result: result.update(quality="good"), ".result.quality is not one of"),
])
def test_the_check_finds_a_departure(contract, daemon, spoil, fault):
    job = copy.deepcopy(daemon.job(asm="nop", **QUICK))
    spoil(job["result"])
    found, = contract.faults(job, {"$ref": "#/components/schemas/Job"})
    assert found.startswith(fault)


def test_the_harness_checks_each_reply(contract, daemon, monkeypatch):
    monkeypatch.delitem(contract.document["components"]["schemas"]["Host"]["properties"], "kernel")
    with pytest.raises(AssertionError, match="kernel is not declared"):
        daemon.get("/v1/host")


@x86_only
@pytest.mark.skipif(not all(map(shutil.which, ["curl", "jq", "llvm-mca"])),
                    reason="it needs curl, jq and llvm-mca")
@needs_tables
def test_the_commands_of_the_api_page(start, folder, contract):
    certificate, key = make_certificate(folder, "lab")
    daemon = start("--listen", "127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key)
    script = "".join(re.findall(r"(?s)```sh\n(.*?)```", (SOURCE / "docs/api.md").read_text()))
    script = script.replace("/run/uopd/uopd.sock", str(daemon.socket))
    script = script.replace("https://lab:8443", daemon.url)
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=folder, text=True,
                          env={"PATH": os.environ["PATH"], "HOME": str(folder)},
                          capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert "null" not in done.stdout.splitlines(), "jq was asked for a field that is not there"
    for path in contract.document["paths"]:
        assert re.search(re.sub(r"\{\w+\}", r"[^/ ]+", path), script), f"{path} is not shown"
