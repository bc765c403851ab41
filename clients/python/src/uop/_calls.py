"""What a call adds to a result or a comparison."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Optional

from ._figures import Figure, Instruction


@dataclass(frozen=True)
class Argument:
    """Only a buffer and `&{...}` have an address, and only braces have members."""
    text: str
    address: Optional[str]
    size: Optional[int]
    written: Optional[bool]
    members: Optional[list[Argument]]


@dataclass(frozen=True)
class Call:
    function: str
    arguments: list[Argument]
    has_signature: bool
    cycles_on_same_data: Optional[Figure]


@dataclass(frozen=True)
class Returned:
    """The two return registers in hex, and their value if the function's type is known."""
    integer: str
    floating_point: str
    value: Optional[str]


@dataclass(frozen=True)
class HottestLoop:
    function: str
    share: float
    listing: list[Instruction]


@dataclass(frozen=True)
class Mismatch:
    what: str
    detail: str
