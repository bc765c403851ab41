"""The results of probing a core's pipeline, verifying its mapping and learning its model."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, Optional

from ._figures import Documented, Figure, Note, Unavailable
from ._results import Origin

Part = Literal["width", "reorder_buffer", "load_queue", "store_queue"]


@dataclass(frozen=True)
class Curve:
    """`points` are [fillers, cycles], and `step` has the fillers at its bottom and its top."""
    points: list[list[float]]
    step: Optional[list[int]]


@dataclass(frozen=True)
class Probe(Documented):
    """`pipeline` has the sizes that were found, as a mapping states them."""
    pipeline: dict[str, int]
    width: Optional[Figure]
    reorder_buffer: Optional[Figure]
    load_queue: Optional[Figure]
    store_queue: Optional[Figure]
    curves: dict[str, Curve]
    unavailable: list[Unavailable]
    warnings: list[Note]
    host: Origin


@dataclass(frozen=True)
class CounterCheck:
    """What one `verify` entry of a mapping, which `check` names, showed of one counter."""
    counter: str
    check: Optional[str]
    verdict: Literal["ok", "unsure", "wrong", "uncounted", "unchecked"]
    detail: str


@dataclass(frozen=True)
class Verification(Documented):
    findings: list[CounterCheck]
    host: Origin


@dataclass(frozen=True)
class LearntModel(Documented):
    """`text` is the model's file, to be saved under a name that ends in .model.yaml."""
    name: str
    forms: int
    classes: int
    experiments: int
    seconds: int
    host: Origin
    text: str = field(repr=False)
