"""Checks the daemon's replies against its /v1/openapi.json.

It is stricter than JSON Schema, in that an object may have only the fields that are declared.
"""
from __future__ import annotations

import json
import re
from email.message import Message
from typing import Any, Iterator
from urllib.parse import unquote, urlsplit

TYPES = {dict: {"object"}, list: {"array"}, str: {"string"}, bool: {"boolean"},
         int: {"integer", "number"}, float: {"number"}, type(None): {"null"}}
CHECKED = {"$ref", "allOf", "oneOf", "anyOf", "type", "enum", "const", "pattern", "minimum",
           "exclusiveMinimum", "maximum", "items", "maxItems", "properties", "required",
           "additionalProperties", "propertyNames", "minItems", "minProperties", "maxProperties"}
UNCHECKED = {"description", "examples", "default", "format", "maxLength"}
LINES_CHECKED = 200  # of a batch's results


def without_nulls(value: Any) -> Any:
    """In a request, a null field counts as absent."""
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return [without_nulls(each) for each in value] if isinstance(value, list) else value


def scalar_faults(value: Any, schema: Any) -> Iterator[str]:
    choices = [schema["const"]] if "const" in schema else schema.get("enum")
    if choices and value not in choices:
        yield f"is not one of {choices}"
    if isinstance(value, str) and not re.search(schema.get("pattern", ""), value):
        yield f"does not match {schema['pattern']}"
    if type(value) in (int, float) and not (
            schema.get("minimum", value) <= value <= schema.get("maximum", value)
            and value != schema.get("exclusiveMinimum")):
        yield "is out of range"


def has_type(value: Any, wanted: str | list[str]) -> bool:
    is_whole = isinstance(value, float) and value.is_integer()
    types = TYPES[type(0 if is_whole else value)]
    return not types.isdisjoint([wanted] if isinstance(wanted, str) else wanted)


class Contract:
    def __init__(self, document: Any) -> None:
        self.document = document
        self.routes = [(re.compile(re.sub(r"\{\w+\}", "[^/]*", path)), item)
                       for path, item in document["paths"].items()]

    def resolve(self, node: Any) -> Any:
        """Follows a reference, and joins the objects of an allOf."""
        if "$ref" in node:
            _, _, section, name = node["$ref"].split("/")
            return self.resolve(self.document["components"][section][name])
        if "allOf" not in node:
            return node
        parts = [self.resolve(part) for part in node["allOf"]]
        return {"type": "object", "required": [key for part in parts for key in part["required"]],
                "properties": dict(pair for part in parts for pair in part["properties"].items())}

    def faults(self, value: Any, schema: Any, where: str = "") -> Iterator[str]:
        schema = self.resolve(schema)
        if options := schema.get("oneOf") or schema.get("anyOf"):
            yield from self.option_faults(value, options, where)
        elif "type" in schema and not has_type(value, schema["type"]):
            yield f"{where} is not of type {schema['type']}: {value!r:.60}"
        elif isinstance(value, dict) and "type" in schema:
            yield from self.object_faults(value, schema, where)
        elif isinstance(value, list) and "type" in schema:
            if not schema.get("minItems", 0) <= len(value) <= schema.get("maxItems", len(value)):
                yield f"{where} has too few or too many items"
            for index, item in enumerate(value):
                yield from self.faults(item, schema["items"], f"{where}[{index}]")
        else:
            yield from (f"{where} {fault}: {value!r:.60}" for fault in scalar_faults(value, schema))

    def option_faults(self, value: Any, options: list[Any], where: str) -> list[str]:
        """Those of the option that was most likely meant."""
        if any(next(self.faults(value, option), None) is None for option in options):
            return []
        meant = [option for option in options if option != {"type": "null"}]
        return min((list(self.faults(value, option, where)) for option in meant), key=len)

    def object_faults(self, value: Any, schema: Any, where: str) -> Iterator[str]:
        yield from (f"{where}.{key} is missing" for key in schema.get("required", ())
                    if key not in value)
        size = len(value)
        if not schema.get("minProperties", 0) <= size <= schema.get("maxProperties", size):
            yield f"{where} has too few or too many members"
        for key, each in value.items():
            declared = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
            if not declared:
                yield f"{where}.{key} is not declared"
            elif declared is not True:
                yield from self.faults(each, declared, f"{where}.{key}")
            if "propertyNames" in schema:
                yield from self.faults(key, schema["propertyNames"], f"a key of {where}")

    def operation(self, method: str, target: str) -> Any:
        path = unquote(urlsplit(target).path)
        item: Any = next((item for pattern, item in self.routes if pattern.fullmatch(path)), {})
        return item.get("get" if method == "HEAD" else method.lower(), {})

    def reply_faults(self, method: str, target: str, status: int, headers: Message,
                     body: bytes) -> Iterator[str]:
        declared = self.operation(method, target).get("responses", {}).get(str(status))
        if not declared and status < 400:
            yield f"status {status} is not declared"
            return
        response = self.resolve(declared or {"$ref": "#/components/responses/Refusal"})
        yield from (f"header {name} is missing"
                    for name, each in response.get("headers", {}).items()
                    if self.resolve(each).get("required") and name not in headers)
        media = headers.get_content_type()
        if media not in response["content"]:
            yield f"type {media} is not declared"
        elif media.endswith("json"):
            for line in body.splitlines()[:LINES_CHECKED]:
                yield from self.faults(json.loads(line), response["content"][media]["schema"])

    def request_faults(self, method: str, target: str, body: Any) -> Iterator[str]:
        """Of a request that the daemon accepted. A batch is accepted with bad items too."""
        declared = self.operation(method, target).get("requestBody")
        if declared and "items" not in body:
            yield from self.faults(without_nulls(body),
                                   declared["content"]["application/json"]["schema"], "request")


def insist(faults: Iterator[str], method: str, target: str) -> None:
    found = list(faults)
    assert not found, f"{method} {target:.80} departs from daemon/http/openapi/: {found[:10]}"
