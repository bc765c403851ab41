"""Measurements, comparisons, and the API's other documents."""
from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Optional

from ._calls import Call, HottestLoop, Mismatch, Returned
from ._decode import decode
from ._figures import (COLUMNS, Documented, Failure, Figure, Instruction, Note, Quality, Row,
                       Timing, value_of)
from ._predictions import Difference, Explanation, Prediction

State = Literal["queued", "running", "done", "failed", "cancelled"]


@dataclass(frozen=True)
class Origin:
    """Where a job ran."""
    cpu: str
    core: int
    core_type: Optional[str]
    mapping: Optional[str]
    mapping_hash: Optional[str]
    microcode: Optional[str]
    kernel: str
    version: str


@dataclass(frozen=True)
class PortSet:
    uops: int
    ports: list[str]


@dataclass(frozen=True)
class Ports:
    value: str
    sets: list[PortSet]
    source: Literal["counter", "inferred"]
    uncertain: bool


@dataclass(frozen=True)
class Mode:
    """One of the figures that code has, where that depends on the choice that `cause` names."""
    cycles: float
    share: float
    cause: str


@dataclass(frozen=True, repr=False)
class Result(Timing):
    """A measurement. The last four fields come with `predict=True`."""
    quality: Quality
    cycles_per_element: Optional[Figure]
    trips: list[int]
    modes: list[Mode]
    instructions: Optional[Figure]
    events: dict[str, Optional[Figure]]
    listing: list[Instruction]
    repetition: Literal["native", "loop", "duplicate"]
    unroll: int
    ports: Optional[Ports]
    host: Origin
    call: Optional[Call]
    nanoseconds: Optional[Figure]
    returned: Optional[Returned]
    hottest_loop: Optional[HottestLoop]
    prediction: Optional[Prediction]
    differences: list[Difference]
    explanation: Optional[Explanation]
    prediction_error: Optional[Failure]

    @property
    def trusted(self) -> bool:
        return self.quality == "trusted"

    @property
    def skipped(self) -> list[Instruction]:
        """The instructions that never ran on this data, not counting a compiler's padding."""
        return [each for each in self.listing
                if each.executed == 0 and "nop" not in each.text and each.hex != "6690"]

    def row(self) -> Row:
        """Flat, with a further column for each resource and event."""
        row = self._shared_cells()
        row.update(quality=self.quality, instructions=value_of(self.instructions),
                   ports=self.ports.value if self.ports else None, cpu=self.host.cpu,
                   mapping=self.host.mapping)
        knows_counts = any(each.executed is not None for each in self.listing)
        row.update(cycles_per_element=value_of(self.cycles_per_element),
                   modes=" ".join(f"{each.cause}={each.cycles:.7g}@{each.share:.3g}"
                                  for each in self.modes),
                   skipped=len(self.skipped) if knows_counts else None)
        row.update({f"event.{name}": value_of(each) for name, each in self.events.items()})
        if self.returned:
            row.update(nanoseconds=value_of(self.nanoseconds), returned=self.returned.value)
        if "prediction" in self.document:
            predicted = self.prediction.row() if self.prediction else {}
            row.update(predicted=predicted.get("cycles"), limit=predicted.get("limit"),
                       explained=self.explanation.explained if self.explanation else None)
            if "instruction" in self.document:
                row.update(predicted_upper_bound=predicted.get("upper_bound"))
        return row

    def __repr__(self) -> str:
        remarks = f", {len(self.modes)} modes" if self.modes else ""
        if self.skipped:
            remarks += f", {len(self.skipped)} of {len(self.listing)} instructions skipped"
        return f"<Result: {self._describe_cycles()}, {self.quality}{remarks}>"


@dataclass(frozen=True, repr=False)
class Comparison(Documented):
    """`ratio` is b over a, for the work that `per` names. Without a verdict, see `no_verdict`."""
    ratio: Figure
    per: Optional[Literal["element", "byte", "pass"]]
    verdict: Optional[Literal["a_faster", "b_faster", "same", "unsure"]]
    no_verdict: Optional[Note]
    mismatches: Optional[list[Mismatch]]
    quality: Quality
    a: Result
    b: Result
    host: Origin

    @property
    def trusted(self) -> bool:
        return self.quality == "trusted"

    def row(self) -> Row:
        """`low` and `high` are the ratio's, and `a` and `b` are cycles."""
        bounds = {f"{name}_upper_bound": side.upper_bound
                  for name, side in (("a", self.a), ("b", self.b))
                  if "instruction" in side.document}
        return {"quality": self.quality, "verdict": self.verdict, "ratio": self.ratio.value,
                "low": self.ratio.low, "high": self.ratio.high, "source": self.ratio.source,
                "a": self.a.cycles.value, "b": self.b.cycles.value, "cpu": self.host.cpu,
                "mapping": self.host.mapping, "per": self.per,
                "no_verdict": self.no_verdict.code if self.no_verdict else None, **bounds}

    def __repr__(self) -> str:
        if self.no_verdict:
            return f"<Comparison: no verdict, since {self.no_verdict.detail}>"
        bound = "at least " if self.a.upper_bound else "at most " if self.b.upper_bound else ""
        per = self.per if self.per in ("element", "byte") else self.a.unit
        return f"<Comparison: {self.verdict}, b/a per {per} {bound}{self.ratio}, {self.quality}>"


@dataclass(frozen=True)
class Job(Documented):
    """An item of a batch. It has an error if it failed."""
    id: str
    index: int
    state: State
    request: dict[str, Any]
    error: Optional[Failure]

    @cached_property
    def result(self) -> Optional[Result]:
        """The measurement, if there is one."""
        found = self.document.get("result")
        return decode(Result, found) if found and self.document["kind"] == "measurement" else None

    @cached_property
    def prediction(self) -> Optional[Prediction]:
        """From `predict=True` or `predict="only"`."""
        if self.result:
            return self.result.prediction
        found = self.document.get("result")
        return decode(Prediction, found) if found else None

    def row(self) -> Row:
        """A failed item has the same columns as the others, and no figures."""
        request = self.request if isinstance(self.request, dict) else {}
        outcome = self.result or self.prediction
        return {"index": self.index, "label": request.get("label"),
                "snippet": request.get("asm") or request.get("hex") or request.get("instruction"),
                "state": self.state, **(outcome.row() if outcome else dict.fromkeys(COLUMNS)),
                "error": self.error.code if self.error else None,
                "detail": self.error.detail if self.error else None}


@dataclass(frozen=True)
class Progress:
    """`failed`, `noisy` and `cancelled` count among the finished. All before `ready` have ended."""
    id: str
    state: State
    total: int
    finished: int
    failed: int
    noisy: int
    cancelled: int
    ready: int


@dataclass(frozen=True)
class Host(Documented):
    cpu: str
    architecture: str
    mapping: Optional[str]
    pmu: bool
    cores: list[int]
    findings: list[Note]
    queued: int
    version: str
    compilers: Optional[list[str]]


@dataclass(frozen=True)
class Form:
    """`skipped` says why it cannot be measured."""
    name: str
    mnemonic: str
    extension: str
    skipped: Optional[str]
