"""A sweep's plot. Only this module needs matplotlib."""
from __future__ import annotations

import math
from typing import Any

from ._sweep import Point, Sweep, figure_of

# Figures that span more than this factor would hide the smaller ones on an even scale.
WIDE_SPAN = 30


def draw_line(axes: Any, name: str, points: list[Point], per_element: bool) -> list[float]:
    """A noisy point is hollow, and a failed one is a cross at the foot. Returns the figures."""
    figures = [figure_of(point, per_element) for point in points]
    line, = axes.plot([point.x for point in points],
                      [each.value if each else math.nan for each in figures],
                      label=name.replace("$", r"\$"))
    colour = line.get_color()
    for point, figure in zip(points, figures):
        if figure and point.result:
            axes.vlines(point.x, figure.low, figure.high, color=colour, linewidth=1)
            axes.plot(point.x, figure.value, "o", color=colour, markersize=5,
                      markerfacecolor=colour if point.result.trusted else "white")
        else:
            axes.plot(point.x, 0, "x", color=colour, clip_on=False,
                      transform=axes.get_xaxis_transform())
    return [each.value for each in figures if each]


def choose_scales(axes: Any, places: list[int], values: list[float]) -> None:
    low, middle, high = places[0], places[(len(places) - 1) // 2], places[-1]
    is_crowded = low > 0 and len(places) > 2 and middle - low < (high - low) / 4
    if is_crowded:
        axes.set_xscale("log", base=2)
    # Beside an even scale, a logarithmic one would bend straight lines.
    if is_crowded and values and 0 < WIDE_SPAN * min(values) < max(values):
        axes.set_yscale("log")
    else:
        axes.set_ylim(0, 1.1 * max(values, default=0) or 1)


def draw(sweep: Sweep, axes: Any) -> Any:
    if axes is None:
        from matplotlib import pyplot
        axes = pyplot.subplots()[1]
    lines, per_element = sweep.lines(), sweep.per_element
    values = [value for name, points in lines.items()
              for value in draw_line(axes, name, points, per_element)]
    choose_scales(axes, sorted({point.x for point in sweep.points}), values)
    for crossover in sweep.crossovers():
        axes.axvspan(crossover.low, crossover.high, color="grey", alpha=0.15, linewidth=0)
    axes.set(xlabel=sweep.parameter, ylabel="cycles per element" if per_element else "cycles")
    if sweep.mismatches:
        axes.set_title("A and B give different results")
    if len(lines) > 1:
        axes.legend()
    return axes
