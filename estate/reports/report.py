"""A report, apart from the format it is shown in."""

import re
from collections.abc import Sequence
from typing import Literal

from estate.domain.errors import InputError, suggest
from estate.domain.values import Value
from estate.reports.picture import Picture

Cell = str | int | float | None
"""None is unknown, which is not zero. An empty string is nothing to say."""

Style = Literal["plain", "percent", "dollars", "score", "code", "prose", "command"]
"""`percent` takes a fraction, and `score` 0 to 100. In a terminal, `prose` and `command` have
lines of their own below the row, so that neither widens the table."""

Tone = Literal["", "good", "warn", "bad", "unknown", "c0", "c2", "c3"]
"""The numbered colours carry no judgement."""

UNKNOWN = "–"


def key_of(name: str) -> str:
    """A name as JSON, CSV headers and `--table` spell it."""
    return "_".join(re.findall(r"\w+", name.lower()))


def plural(number: int, noun: str, several: str = "") -> str:
    return f"{number:,} {noun if number == 1 else several or noun + 's'}"


def shown(cell: Cell, style: Style = "plain") -> str:
    if cell is None:
        return UNKNOWN
    if isinstance(cell, str):
        return cell
    if style == "percent":
        return f"{cell:.0%}"
    if style == "dollars":
        return f"${cell:,.4f}" if 0 < cell < 0.1 else f"${cell:,.2f}"
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:,.2f}".rstrip("0").rstrip(".")


class Figure(Value, frozen=True):
    """One headline number."""

    label: str
    value: Cell
    note: str = ""
    style: Style = "plain"
    tone: Tone = ""

    def __str__(self) -> str:
        return "unknown" if self.value is None else shown(self.value, self.style)


class Column(Value, frozen=True):
    name: str
    style: Style = "plain"


class Table(Value, frozen=True):
    title: str
    columns: Sequence[str | Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    empty: str = "None."
    """What is said when there are no rows."""
    known: bool = True
    """False if it has no rows for want of data."""

    @property
    def key(self) -> str:
        return key_of(self.title)

    @property
    def heads(self) -> list[Column]:
        return [Column(each) if isinstance(each, str) else each for each in self.columns]

    def numeric(self) -> list[bool]:
        """For each column, whether it has no text."""
        return [
            not any(isinstance(row[at], str) and row[at] for row in self.rows)
            and any(row[at] != "" for row in self.rows)
            for at in range(len(self.columns))
        ]


class Series(Value, frozen=True):
    name: str
    values: Sequence[float | None]
    tone: Tone = ""


class Chart(Value, frozen=True):
    """Each series has a value for each label. Bars stack their series; lines run over time."""

    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    kind: Literal["bars", "lines"] = "bars"
    style: Style = "plain"
    note: str = ""

    @property
    def telling(self) -> bool:
        """A chart of nothing but zeros is not drawn."""
        return any(any(series.values) for series in self.series)


class Report(Value, frozen=True):
    title: str
    lead: str
    """What it comes to, in a sentence or two."""
    tables: Sequence[Table] = ()
    """The first is the one a CSV file holds, unless another is asked for."""
    figures: Sequence[Figure] = ()
    charts: Sequence[Chart] = ()
    """Drawn on the HTML page only."""
    byline: str = ""
    """Of what, and when."""
    picture: Picture | None = None
    """On the HTML page only."""

    def table(self, name: str) -> Table:
        tables = {table.key: table for table in self.tables}
        if key_of(name) not in tables:
            raise InputError(
                f'this report has no table "{name}"{suggest(name, tables)}',
                f"Its tables are: {', '.join(tables)}",
            )
        return tables[key_of(name)]
