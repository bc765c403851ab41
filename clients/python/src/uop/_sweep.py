"""A sweep's points, as rows, crossovers and a plot."""
from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any, Iterable, Iterator, Mapping, Optional

from ._calls import Mismatch
from ._decode import decode
from ._figures import COLUMNS, Failure, Figure, Row
from ._request import plain
from ._results import Comparison, Result

# The values of each parameter, such as {"n": [16, 32]}.
Values = Mapping[str, Iterable[int]]
MAX_POINTS = 10000


def doubling(first: int, last: int) -> list[int]:
    """`first`, twice that, and so on, as far as `last`."""
    if not 0 < first <= last:
        raise ValueError(f"a range that doubles must rise from 1 or more, not {first} to {last}")
    return [first << shift for shift in range(int(last // first).bit_length())]


def lists_of(over: Values) -> dict[str, list[int]]:
    lists = {name: plain(list(itertools.islice(values, MAX_POINTS + 1)))
             for name, values in over.items()}
    if not lists or not 0 < math.prod(map(len, lists.values())) <= MAX_POINTS:
        raise ValueError(f"a sweep has 1 to {MAX_POINTS} points, as in over={{'n': [16, 32]}}")
    return lists


def combinations(lists: Mapping[str, list[int]]) -> list[dict[str, int]]:
    """In the order of a batch's items."""
    return [dict(zip(lists, values)) for values in itertools.product(*lists.values())]


@dataclass(frozen=True)
class Point:
    """One side, at one combination of the swept `parameters`. A failed one has no result."""
    parameters: dict[str, int]
    state: str
    result: Optional[Result]
    error: Optional[Failure]
    side: str = ""
    comparison: Optional[Comparison] = None
    group: str = ""

    @property
    def x(self) -> int:
        return next(iter(self.parameters.values()))

    @property
    def others(self) -> str:
        return " ".join(f"{name}={value}" for name, value in list(self.parameters.items())[1:])

    @property
    def series(self) -> str:
        """The name of its line."""
        return " ".join(filter(None, [self.group, self.side, self.others]))

    def row(self) -> Row:
        row: Row = {"series": self.series, "state": self.state,
                    **(self.result.row() if self.result else dict.fromkeys(COLUMNS)),
                    "error": self.error.code if self.error else None,
                    "detail": self.error.detail if self.error else None}
        if self.side:
            both = self.comparison
            row.update(side=self.side, verdict=both.verdict if both else None,
                       ratio=both.ratio.value if both and both.verdict else None,
                       mismatches="; ".join(each.what for each in mismatches_of(self)))
        return {**{f"parameter.{name}" if name in row else name: value
                   for name, value in self.parameters.items()}, **row}


def mismatches_of(point: Point) -> list[Mismatch]:
    return (point.comparison.mismatches or []) if point.comparison else []


def points_of(job: Mapping[str, Any], parameters: dict[str, int]) -> list[Point]:
    found = job.get("result")
    error = decode(Failure, job["error"]) if "error" in job else None
    if job["kind"] != "comparison":
        return [Point(parameters, job["state"], decode(Result, found) if found else None, error)]
    both = decode(Comparison, found) if found else None
    return [Point(parameters, job["state"], getattr(both, side.lower(), None), error, side, both)
            for side in "AB"]


@dataclass(frozen=True)
class Crossover:
    """The line `before` takes fewer cycles at `low`, and the line `after` does at `high`."""
    parameter: str
    low: int
    high: int
    before: str
    after: str


def are_rivals(first: Point, second: Point) -> bool:
    """The sides of a comparison, or else lines that differ in one way only."""
    differences = (first.group != second.group) + (first.others != second.others)
    return differences == (0 if first.side else 1)


@dataclass(frozen=True, repr=False)
class Sweep:
    """The first swept parameter runs along each line. There is a line for each side of a
    comparison, and for each combination of the other parameters."""
    points: list[Point]

    @staticmethod
    def join(sweeps: Mapping[str, Sweep]) -> Sweep:
        """One sweep with the lines of several, such as those of several hosts, by name."""
        points = [replace(point, group=f"{name} {point.group}".strip())
                  for name, sweep in sweeps.items() for point in sweep.points]
        if len({tuple(point.parameters) for point in points}) != 1:
            raise ValueError("the sweeps must be over the same parameters, in the same order")
        return Sweep(points)

    @property
    def parameter(self) -> str:
        return next(iter(self.points[0].parameters))

    @property
    def per_element(self) -> bool:
        """Whether the plot and the crossovers are of `cycles_per_element`."""
        return all(point.result.cycles_per_element for point in self.points if point.result)

    @property
    def mismatches(self) -> list[tuple[dict[str, int], Mismatch]]:
        """Where the two calls of a comparison returned or wrote different things."""
        return [(point.parameters, each) for point in self.points if point.side == "B"
                for each in mismatches_of(point)]

    def rows(self) -> Iterator[Row]:
        """For pandas.DataFrame."""
        return (point.row() for point in self.points)

    def lines(self) -> dict[str, list[Point]]:
        lines: dict[str, list[Point]] = {}
        for point in sorted(self.points, key=lambda each: each.x):
            lines.setdefault(point.series, []).append(point)
        return lines

    def crossovers(self) -> list[Crossover]:
        """Only trusted points whose intervals differ count."""
        per_element = self.per_element
        return [found for first, second in itertools.combinations(self.lines().values(), 2)
                if are_rivals(first[0], second[0])
                for found in follow(self.parameter, first, second, per_element)]

    def plot(self, axes: Any = None) -> Any:
        """Draws on matplotlib's axes, or on new ones, and returns them."""
        from ._sweep_plot import draw
        return draw(self, axes)

    def __repr__(self) -> str:
        counts = {"noisy": sum(not each.result.trusted for each in self.points if each.result),
                  "failed": sum(not each.result for each in self.points),
                  "mismatched": len(self.mismatches)}
        notes = "".join(f", {count} {name}" for name, count in counts.items() if count)
        return f"<Sweep over {self.parameter}: {len(self.points)} points{notes}>"


def figure_of(point: Point, per_element: bool) -> Optional[Figure]:
    if not point.result:
        return None
    return point.result.cycles_per_element if per_element else point.result.cycles


def leader(first: Point, second: Point, per_element: bool) -> Optional[Point]:
    """The sides of a comparison have its verdict, which is for equal work."""
    both = first.comparison
    if both and both is second.comparison:
        return {"a_faster": first, "b_faster": second}.get(both.verdict or "") \
            if both.trusted else None
    a, b = (figure_of(point, per_element) if point.result and point.result.trusted else None
            for point in (first, second))
    if not a or not b:
        return None
    return first if a.high < b.low else second if b.high < a.low else None


def follow(name: str, first: list[Point], second: list[Point],
           per_element: bool) -> list[Crossover]:
    own = {point.x: point for point in first}
    leaders = [found for x, point in {point.x: point for point in second}.items()
               if x in own and (found := leader(own[x], point, per_element))]
    return [Crossover(name, earlier.x, later.x, earlier.series, later.series)
            for earlier, later in zip(leaders, leaders[1:]) if earlier.series != later.series]
