"""Reading results."""
from __future__ import annotations

from typing import Any

import pytest


def exactly(value: float) -> dict[str, object]:
    """A counted figure with no doubt at all: the emulator's counters make no error."""
    return {"value": value, "low": value, "high": value, "source": "counter"}


def disputed(value: float) -> dict[str, object]:
    """Cycles where an instruction takes four. The timer takes it for one, and widens the range."""
    return {**exactly(value), "low": pytest.approx(value / 4, rel=0.05)}


def reasons(result: Any) -> dict[str, str]:
    return {item["what"]: item["reason"] for item in result["unavailable"]}


def warnings(result: Any) -> dict[str, str]:
    return {item["code"]: item["detail"] for item in result["warnings"]}


def findings(host: Any) -> dict[str, str]:
    return {item["code"]: item["detail"] for item in host["findings"]}


def changes(result: Any) -> list[str]:
    return [item["code"] for item in result["changes"]]
