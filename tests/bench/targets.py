"""Figures beside their targets."""
from __future__ import annotations

from contextlib import contextmanager
from typing import Iterator


class Scoreboard:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.missed = 0

    @contextmanager
    def section(self, title: str) -> Iterator[None]:
        """Sets the figures that are added meanwhile under a title."""
        self.lines.append(f"  {title}")
        first = len(self.lines)
        yield
        self.lines[first:] = [f"  {line}" for line in self.lines[first:]]

    def note(self, name: str, value: float, unit: str, remark: str = "") -> None:
        self.lines.append(f"  {name:46} {value:8.2f} {unit:3} {remark}".rstrip())

    def judge(self, name: str, value: float, unit: str, target: str, met: bool) -> None:
        self.missed += not met
        self.note(name, value, unit, f"{target:14} {'met' if met else 'MISSED'}")

    def at_most(self, name: str, value: float, target: float, unit: str) -> None:
        self.judge(name, value, unit, f"at most {target:g}", value <= target)

    def at_least(self, name: str, value: float, target: float, unit: str) -> None:
        self.judge(name, value, unit, f"at least {target:g}", value >= target)
