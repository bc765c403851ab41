"""What a static model says, and how that differs from a measurement."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Optional

from ._figures import Instruction, Row, Timing


@dataclass(frozen=True)
class Limit:
    """The likely bottleneck. `names` are of registers, units or a queue."""
    kind: Literal["dependency", "port", "front_end", "queue", "memory", "unclear"]
    names: list[str]
    sentence: str


@dataclass(frozen=True)
class Model:
    """LLVM's names are None if uopd's own simulator answered. `borrowed_from` is set where LLVM
    used another CPU's model."""
    cpu: str
    llvm_model: Optional[str]
    llvm_version: Optional[str]
    borrowed_from: Optional[str]
    engine: Literal["uopd", "llvm"]


@dataclass(frozen=True)
class Relaxation:
    """The cycles that the code would take if one limit were lifted."""
    what: str
    cycles: float


@dataclass(frozen=True)
class PredictedInstruction(Instruction):
    """`opcode` is LLVM's name if LLVM answered, and `throughput` is in cycles each."""
    opcode: Optional[str]
    uops: int
    latency: int
    throughput: Optional[float]
    pressure: dict[str, float]


@dataclass(frozen=True, repr=False)
class Prediction(Timing):
    """`pressure` is by the model's own units. The timeline and other views are in `document`.
    With `uops_upper_bound`, the CPU's counter may read less than `uops`, since it sees fused pairs.
    """
    uops_upper_bound: bool
    limit: Limit
    model: Model
    pressure: dict[str, float]
    listing: list[PredictedInstruction]
    sensitivity: Optional[list[Relaxation]]

    def row(self) -> Row:
        """A measurement's columns, with `source` model, and the kind of `limit`."""
        return {**self._shared_cells(), "mapping": self.model.cpu, "limit": self.limit.kind}

    def __repr__(self) -> str:
        return f"<Prediction for {self.model.cpu}: {self._describe_cycles()}>"


@dataclass(frozen=True)
class Difference:
    """Predicted minus measured. It is flagged if beyond the interval by more than `tolerance`,
    unless the higher figure is an upper bound."""
    figure: str
    measured: float
    predicted: float
    difference: float
    tolerance: float
    flagged: bool
    measured_upper_bound: bool
    predicted_upper_bound: bool


@dataclass(frozen=True)
class Explanation:
    """Whether the model accounts for the measured cycles; None if noise or a bound hides that."""
    explained: Optional[bool]
    sentence: str
