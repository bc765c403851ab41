"""Requests, and their JSON. The daemon judges the values."""
from __future__ import annotations

import json
import math
import os
import re
from pathlib import Path
from typing import Any, Literal, Mapping, Sequence, TypedDict, Union

from ._source import ELF_MAGIC, compiled_fields

Lane = Union[int, float, str]
# A whole number, a hex string, or lanes that repeat, such as {"f32": 1.5}.
Value = Union[int, str, Mapping[str, Union[Lane, Sequence[Lane]]]]
CoreType = Literal["performance", "efficiency", "low-power"]


class Memory(TypedDict, total=False):
    address: Union[int, str]
    size: int
    fill: Union[Value, bytes, bytearray, memoryview, "os.PathLike[str]"]
    seed: int


class Pipeline(TypedDict, total=False):
    """Sizes for a prediction to assume. uopd's simulator takes any parameter of its model too."""
    load_queue: int
    store_queue: int
    width: int


class Options(TypedDict, total=False):
    """How to run a snippet."""
    syntax: Literal["intel", "att", "nasm", "masm"]
    mode: Literal["cycles", "uops", "latency", "inverse_throughput"]
    language: Literal["c", "c++"]
    files: Mapping[str, str]
    compiler: str
    flags: Sequence[str]
    region: Union[str, int]
    loop_body: bool
    elements: Union[float, str]
    parameters: Mapping[str, int]
    call: str
    setup: str
    registers: Mapping[str, Value]
    memory: Sequence[Memory]
    denormals: Literal["flush", "keep"]
    repetition: Literal["native", "loop", "duplicate", "min"]
    events: Sequence[str]
    budget_ms: int
    unroll: int
    align: int
    core: int
    core_type: CoreType
    label: str
    samples: bool


class Request(Options, total=False):
    """It has exactly one of the first five. The rest are for predictions."""
    asm: str
    hex: str
    instruction: str
    source: str
    object: Union[bytes, "os.PathLike[str]", str, Mapping[str, str]]
    predict: Union[bool, Literal["only"]]
    cpu: str
    engine: Literal["uopd", "llvm"]
    pipeline: Union[Pipeline, Mapping[str, float]]
    aliasing: bool
    timeline: int


# Assembly text, machine code or ELF, a file of assembly, C, C++ or ELF, or a whole request.
Snippet = Union[str, bytes, "os.PathLike[str]", Request, Mapping[str, Any]]


# A string literal is matched too, since a comment cannot start within one.
STRING_OR_COMMENT = re.compile(rb'("(?:\\.|[^"\\\n])*")|(?:#|//).*|/\*(?s:.*?)\*/')


def read_assembly(path: Path) -> str:
    """Comments need not be text: `clang -g` puts raw bytes in them, and old files Latin-1."""
    plain_comments = STRING_OR_COMMENT.sub(
        lambda found: found[1] or found[0].decode(errors="replace").encode(), path.read_bytes())
    try:
        return re.sub(r"\r\n?", "\n", plain_comments.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as that") from None


def fields_of(snippet: Snippet | None, flags: Any = None) -> Mapping[str, Any]:
    if snippet is None:
        return {}
    if isinstance(snippet, str):
        return {"asm": snippet}
    if isinstance(snippet, (bytes, bytearray)):
        return {"object": snippet} if snippet.startswith(ELF_MAGIC) else {"hex": snippet.hex()}
    if isinstance(snippet, os.PathLike):
        return compiled_fields(Path(snippet), flags) or {"asm": read_assembly(Path(snippet))}
    if isinstance(snippet, Mapping):
        return snippet
    raise TypeError(f"a snippet is a str, bytes, a Path or a dict, not {type(snippet).__name__}")


def is_blank(value: Any) -> bool:
    """An empty cell of a DataFrame is NaN, or pandas.NA."""
    return (value is None or (isinstance(value, float) and math.isnan(value))
            or type(value).__name__ == "NAType")


def request_of(snippet: Snippet | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """The snippet's own fields replace the options."""
    own = fields_of(snippet, options.get("flags"))
    return {key: value for fields in (options, own) for key, value in fields.items()
            if not is_blank(value)}


def plain(value: Any) -> Any:
    """NumPy's values become Python's, and numbers that JSON cannot carry become text."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [plain(each) for each in value]
    if isinstance(value, int) and not -2**63 <= value < 2**63:
        return hex(value)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value


def encode(document: Mapping[str, Any]) -> bytes:
    return json.dumps(plain(document), separators=(",", ":")).encode() + b"\n"
