"""Sweeps. Crossovers are found in figures that the tests set, so no host need be quiet."""
from dataclasses import replace

import numpy
import pandas
import pytest
from matplotlib.figure import Figure

import uop

BRIEF = {"budget_ms": 8}
NOPS = ".rept n; nop; .endr"


def with_figures(sweep, figures):
    """A negative figure is noisy."""
    def change(point, value):
        cycles = uop.Figure(abs(value), abs(value) - 0.1, abs(value) + 0.1, "timer")
        return replace(point, result=replace(point.result, cycles_per_element=cycles,
                                             quality="trusted" if value > 0 else "noisy"))
    return uop.Sweep(list(map(change, sweep.points, figures)))


def test_a_range_doubles():
    assert uop.doubling(16, 100) == [16, 32, 64] and uop.doubling(3, 3) == [3]
    with pytest.raises(ValueError, match="from 1 or more"):
        uop.doubling(0, 8)


@pytest.mark.parametrize("over", [{}, {"n": []}, {"n": range(10**12)}])
def test_a_sweep_has_a_limit(client, over):
    with pytest.raises(ValueError, match="1 to 10000 points"):
        client.sweep(NOPS, over=over)


def test_a_sweep_gives_rows_and_a_point_fails_alone(client):
    sweep = client.sweep(".rept n + low; nop; .endr", over={"n": numpy.array([2, 0]), "low": [1]},
                         elements="n", **BRIEF)
    frame = pandas.DataFrame(sweep.rows())
    assert list(frame["n"]) == [2, 0] and list(frame["parameter.low"]) == [1, 1]
    assert list(frame["state"]) == ["done", "failed"] and "1 failed" in repr(sweep)
    assert len(sweep.points[0].result.listing) == 3
    assert sweep.plot(Figure().subplots()).get_ylabel() == "cycles per element"


def test_a_crossover_needs_trusted_points_that_differ(client):
    sweep = client.sweep(NOPS, over={"n": uop.doubling(1, 16)}, elements="n", **BRIEF)
    both = uop.Sweep.join({"x": with_figures(sweep, [1, -9, 2.05, 3, 3]),
                           "y": with_figures(sweep, [2] * 5)})
    assert both.crossovers() == [uop.Crossover("n", 1, 8, "x", "y")]
    axes = both.plot(Figure().subplots())
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["x", "y"]


def test_a_comparison_keeps_its_mismatches(client):
    sweep = client.compare_sweep({"call": "abs(n)"}, {"call": "toupper(n)"}, over={"n": [65, 97]},
                                 **BRIEF)
    assert [row["series"] for row in sweep.rows()] == ["A", "B", "A", "B"]
    assert [parameters for parameters, _ in sweep.mismatches] == [{"n": 97}]
