"""What measurements and predictions share. What could not be had is None, never 0."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, Optional, Union

from ._decode import decode
from ._errors import Error

Quality = Literal["trusted", "noisy"]
Row = dict[str, Union[str, int, float, None]]

# Every row has these, so that a script finds its columns on any host and after any failure.
COLUMNS = ("quality", "cycles", "low", "high", "source", "instructions", "uops", "ports",
           "warnings", "cpu", "mapping", "unit", "stride", "cycles_per_element", "modes", "skipped")


@dataclass(frozen=True)
class Documented:
    """`document` is the API's JSON, with every field."""
    document: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class Figure:
    """`low` to `high` is a 95% interval."""
    value: float
    low: float
    high: float
    source: Literal["counter", "timer", "inferred", "model"]

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __str__(self) -> str:
        interval = "" if self.source == "model" else f"{self.low:.2f} to {self.high:.2f}, "
        return f"{self.value:.2f} ({interval}by {self.source})"


def value_of(figure: Optional[Figure]) -> Optional[float]:
    return figure.value if figure else None


@dataclass(frozen=True)
class Note:
    code: str
    detail: str


@dataclass(frozen=True)
class Unavailable:
    what: str
    reason: str


@dataclass(frozen=True)
class Instruction:
    """`executed` is how often it ran in a pass, iteration or call, on average; None if unknown.
    A prediction for another architecture has no offsets or bytes."""
    offset: Optional[int]
    hex: Optional[str]
    text: str
    line: Optional[int]
    executed: Optional[float]


@dataclass(frozen=True)
class Choice:
    """A marked region, a loop or a function. `main` marks the likely main loop of its function."""
    number: int
    name: str
    kind: Literal["region", "loop", "function"]
    instructions: int
    first_line: Optional[int]
    last_line: Optional[int]
    function: Optional[str]
    main: bool
    depth: Optional[int]


@dataclass(frozen=True)
class Latency(Documented):
    """A predicted one has no quality."""
    cycles: Figure
    upper_bound: bool
    quality: Optional[Quality]

    @property
    def operands(self) -> tuple[str, str]:
        """From which operand, to which."""
        return self.document["from"], self.document["to"]


@dataclass(frozen=True)
class Failure:
    code: str
    detail: str
    line: Optional[int]
    offset: Optional[int]
    instruction: Optional[str]
    signal: Optional[str]
    address: Optional[str]
    side: Optional[Literal["a", "b"]]
    choices: list[Choice]

    def __str__(self) -> str:
        side = f"{self.side}: " if self.side else ""
        line = f"line {self.line}: " if self.line else ""
        return f"{side}{line}{self.detail} [{self.code}]"


@dataclass(frozen=True)
class Timing(Documented):
    """Figures are for one `unit`, or one instruction of a form. `stride` is per iteration."""
    uops: Optional[Figure]
    resources: dict[str, Optional[Figure]]
    latencies: list[Latency]
    unavailable: list[Unavailable]
    warnings: list[Note]
    changes: list[Note]
    region: Optional[Choice]
    loop_body: bool
    upper_bound: bool
    stride: Optional[int]

    @property
    def unit(self) -> Literal["pass", "iteration", "call"]:
        """Through a snippet, of a loop, or of a function."""
        if self.loop_body:
            return "iteration"
        return "call" if self.document.get("repetition") == "native" else "pass"

    @property
    def cycles(self) -> Figure:
        """Raises Error for the latency of a form that has none, such as a store's."""
        if self.document["cycles"] is None:
            raise Error(f"{self.document['instruction']} has no latency to a register; see "
                        "latencies, or ask for mode='inverse_throughput'")
        return decode(Figure, self.document["cycles"])

    def _describe_cycles(self) -> str:
        bound = ", an upper bound" if self.upper_bound else ""
        unit = "" if self.unit == "pass" else f" a {self.unit}"
        return f"cycles{unit} {self.cycles}{bound}" if self.document["cycles"] else "no latency"

    def _shared_cells(self) -> Row:
        row: Row = dict.fromkeys(COLUMNS)
        if self.document["cycles"]:
            cycles = self.cycles
            row.update(cycles=cycles.value, low=cycles.low, high=cycles.high, source=cycles.source)
        row.update(uops=value_of(self.uops), warnings=" ".join(note.code for note in self.warnings))
        row.update(unit=self.unit, stride=self.stride)
        row.update({f"resource.{name}": value_of(each) for name, each in self.resources.items()})
        if "instruction" in self.document:
            row.update(measures=self.document["measures"], upper_bound=self.upper_bound)
        return row
