"""What people said, as sentences: a survey's column of comments."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from statistics import fmean

from estate.domain.errors import InputError, suggest
from estate.files.tables import TOP, Header, Row, Table, fold, read_tables
from estate.markup.sentences import sentences
from estate.reports.themes import Utterance

_PROSE = 3
"""The mean number of words in a cell, from which a column holds comments."""
_DATES = re.compile("date|time|submitted|created|month")
_YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/._](0?[1-9]|1[0-2])(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?!\d)")
_SERIAL = re.compile(r"([3-5]\d{4})(?:[.,]\d+)?")
"""A spreadsheet's count of days, for a date from 1982 to 2064."""
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_IN_WORDS = re.compile(rf"({'|'.join(_MONTHS)})[a-z]*\W+(?:\d\d?\w*\W+)?(\d{{4}})", re.IGNORECASE)


def split(text: str) -> list[str]:
    return [" ".join(text[start:end].split()) for start, end in sentences(text)]


def survey(path: Path, column: str = "", date_column: str = "") -> tuple[list[Utterance], str]:
    """The sentences of one column, and a word on any dates that could not be used."""
    headers = [header for table in read_tables(path) if (header := _header(table))]
    header, position = _comments(path, headers, column)
    rows = [row for row in header.rows() if row.cells[position]]
    if not rows:
        raise InputError(header.table.fault(header.row.line, "the column has no comments"))
    dated = _named(path, [header], date_column)[1] if date_column else _date_column(header, rows)
    months, caveat = [""] * len(rows), ""
    if dated is not None:
        months, caveat = _months(header.row.cells[dated], [row.cells[dated] for row in rows])
    utterances = [
        Utterance(each, f"row {row.line}", "comment", month)
        for row, month in zip(rows, months, strict=True)
        for each in split(row.cells[position])
    ]
    return utterances, caveat


def _header(table: Table) -> Header | None:
    """The first of the fullest rows, so that a title above it is passed over."""
    row = max(islice(table, TOP), key=lambda row: sum(map(bool, row.cells)), default=None)
    return row and Header(table, row, {cell: at for at, cell in enumerate(row.cells) if cell})


def _named(path: Path, headers: Sequence[Header], name: str) -> tuple[Header, int]:
    columns = {
        heading: (header, at) for header in headers for heading, at in header.columns.items()
    }
    for heading, found in columns.items():
        if fold(heading) == fold(name):
            return found
    raise InputError(
        f'{path}: no column is named "{name}"{suggest(name, columns)}',
        f"Its columns are: {'; '.join(columns)}",
    )


def _comments(path: Path, headers: Sequence[Header], name: str) -> tuple[Header, int]:
    if name:
        return _named(path, headers, name)
    prose = {}
    for header in headers:
        rows = list(islice(header.rows(), 1000))
        for heading, at in header.columns.items():
            cells = [row.cells[at] for row in rows if row.cells[at]] or [""]
            if (
                fmean(len(re.findall(r"[^\W\d]{2,} ", f"{cell} ")) + 1 for cell in cells)
                >= _PROSE + 1
            ):
                prose[heading] = header, at
    if len(prose) == 1:
        return next(iter(prose.values()))
    found = "several columns hold sentences" if prose else "no column holds sentences"
    among = prose or [heading for header in headers for heading in header.columns]
    raise InputError(
        f"{path}: {found}; name one with `--column`: {'; '.join(among) or 'it is empty'}"
    )


def _date_column(header: Header, rows: Sequence[Row]) -> int | None:
    named = (at for heading, at in header.columns.items() if _DATES.search(fold(heading)))
    return next((at for at in named if any(month_in(r.cells[at], True) for r in rows[:TOP])), None)


def _months(heading: str, cells: Sequence[str]) -> tuple[list[str], str]:
    """Whether days or months come first is settled for the whole column, by a number over 12."""
    numbers = [found for cell in cells if (found := _YEAR_LAST.match(cell))]
    day_first = any(int(found[1]) > 12 for found in numbers)
    if numbers and day_first == any(int(found[2]) > 12 for found in numbers):
        caveat = f'Dates were not used: "{heading}" may have the day or the month first.'
        return [""] * len(cells), f"{caveat} Write them as 2026-03-31."
    months = [month_in(cell, day_first) for cell in cells]
    unread = months.count("")
    return months, f'Rows with no date in "{heading}": {unread:,}.' if unread else ""


def month_in(text: str, day_first: bool | None) -> str:
    if day_first is not None and (found := _YEAR_LAST.match(text)):
        month = int(found[2 if day_first else 1])
        return f"{found[3] if len(found[3]) == 4 else '20' + found[3]}-{month:02}"
    if found := _SERIAL.fullmatch(text):
        return f"{date(1899, 12, 30) + timedelta(int(found[1])):%Y-%m}"
    if found := _YEAR_FIRST.search(text):
        return f"{found[1]}-{int(found[2]):02}"
    if found := _IN_WORDS.search(text):
        return f"{found[2]}-{_MONTHS.index(found[1].lower()) + 1:02}"
    return ""
