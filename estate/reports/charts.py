"""Where a chart's marks go, as percentages of its plot."""

from math import floor, log10
from typing import NamedTuple

from estate.reports.report import Chart, Series, shown


class Mark(NamedTuple):
    x: float
    extent: float
    """A bar's width, or how far down a point is."""
    colour: str
    tip: str


class Bar(NamedTuple):
    label: str
    parts: list[Mark]
    total: str


class Lines(NamedTuple):
    runs: list[list[Mark]]
    """Unbroken stretches: a line is not drawn across what is unknown."""
    ticks: list[str]
    """For the top, middle and bottom of the plot."""


def colour(chart: Chart, series: Series) -> str:
    return series.tone or f"c{chart.series.index(series) % 8}"


def bars(chart: Chart) -> list[Bar]:
    stacks = list(zip(*(series.values for series in chart.series), strict=True))
    totals = [sum(value or 0 for value in stack) for stack in stacks]
    full = {"score": 100, "percent": 1}.get(chart.style) or max(totals) or 1
    drawn = []
    for label, stack, total in zip(chart.labels, stacks, totals, strict=True):
        parts, x = [], 0.0
        for series, value in zip(chart.series, stack, strict=True):
            if value:
                tip = f"{series.name}: {shown(value, chart.style)}"
                parts.append(Mark(x, value * 100 / full, colour(chart, series), tip))
                x += value * 100 / full
        known = any(value is not None for value in stack)
        drawn.append(Bar(label, parts, shown(total if known else None, chart.style)))
    return drawn


def lines(chart: Chart) -> Lines:
    top = _round_up(max(value or 0 for series in chart.series for value in series.values))
    runs: list[list[Mark]] = []
    for series in chart.series:
        runs.append([])
        for at, (label, value) in enumerate(zip(chart.labels, series.values, strict=True)):
            if value is None:
                runs.append([])
                continue
            x = at * 100 / max(len(chart.labels) - 1, 1)
            tip = f"{series.name}, {label}: {shown(value, chart.style)}"
            runs[-1].append(Mark(x, 100 - value * 100 / top, colour(chart, series), tip))
    ticks = [shown(value, chart.style) for value in (top, top / 2, 0)]
    return Lines([run for run in runs if run], ticks)


def _round_up(value: float) -> float:
    unit = 10.0 ** floor(log10(value or 1))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= value)
