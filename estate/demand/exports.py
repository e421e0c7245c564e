"""An export of any keyword tool, or a plain list, as figures for each query."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from estate.demand import layouts, numbers
from estate.demand.intent import named_intent
from estate.demand.tally import Tally
from estate.domain.demand import Export, Figures, query_text
from estate.domain.errors import Fault, InputError
from estate.files.tables import TOP, Header, Table, read_tables

_LONGEST_QUERY = 2048
_MOST_FAULTS = 20
_DIMENSIONS = ("url", "date", "country", "device")
_VOLUMES = ("volume", "low", "high")
_READERS: dict[str, Callable[[str], Any]] = {
    "impressions": numbers.count,
    "clicks": numbers.count,
    "previous_impressions": numbers.count,
    "position": numbers.position,
    "url": lambda cell: cell or None,
    "intent": named_intent,
}
_TOTALS = {"Total", "TOTAL", "Total:", "Totals", "Grand total", "Grand Total"}
_BUCKETS = {None, 0, *(5 * 10**power for power in range(1, 8))}
"""Keyword Planner's stand-ins for 10–100, 100–1K and so on, for accounts that spend little."""

_WANTED = 'export the queries, or name a column "Keyword" or "Query"'

log = logging.getLogger(__name__)


def read_export(path: Path, name: str | None = None) -> Export:
    name = name or str(path)
    tables = read_tables(path, name)
    if len(tables) == 1 and _is_list(tables[0]):
        return _read_list(tables[0])
    headers = layouts.query_headers(tables)
    if not headers:
        raise InputError(Fault(name, 0, f"{_instead_of_queries(tables)}; {_WANTED}"))

    tally, faults = Tally(), list[Fault]()
    for header in headers:
        faults += islice(_read_rows(header, tally), _MOST_FAULTS)
    if faults:
        raise InputError(*faults)
    provider, figures = layouts.provider(headers[0]), tally.figures
    if not figures and any(headers[0].rows()):
        raise InputError(headers[0].table.fault(0, "has rows, but its column of queries is empty"))
    if not any(header.columns.keys() & layouts.MEASURES for header in headers):
        log.info('%s: no column is named "Volume" or "Impressions", so demand is unknown.', name)
    if provider == "keyword-planner" and all(each.volume in _BUCKETS for each in figures):
        figures = [replace(each, estimated=each.volume is not None) for each in figures]
    return Export(provider, figures, tally.pages, _period(tables))


def _read_rows(header: Header, tally: Tally) -> Iterator[Fault]:
    """Add a table's rows to the tally, and yield what is wrong with any."""
    width, columns = len(header.row.cells), header.columns
    counted = "impressions" in columns
    dimensions = [columns[name] for name in _DIMENSIONS if counted and name in columns]
    readers = [(name, columns[name], read) for name, read in _READERS.items() if name in columns]
    has_volume = bool(columns.keys() & {"volume", "low"})
    for line, cells in header.rows():
        try:
            if len(cells) > width and header.table.text and any(cells[width:]):
                raise ValueError(
                    "this row has more cells than the header; put quotation marks around "
                    "a cell that contains the separator"
                )
            query = _query(cells[columns["query"]])
            # Totals and ruled lines are rows too, with no query or with a label in its place.
            if not query.strip("`-=_") or query in _TOTALS:
                continue
            values = {name: read(cells[place]) for name, place, read in readers}
            if has_volume:
                values |= _volume(cells, columns)
            tally.add(Figures(query, **values), [cells[place] for place in dimensions])
        except ValueError as error:
            yield header.table.fault(line, str(error))


def _volume(cells: list[str], columns: dict[str, int]) -> dict[str, object]:
    exact, low, high = (cells[columns[name]] if name in columns else "" for name in _VOLUMES)
    volume, upper = numbers.bounds(exact)
    if volume is None:
        volume, upper = numbers.count(low), numbers.count(high)
    return {"volume": volume, "volume_high": upper, "estimated": upper is not None}


def _query(cell: str) -> str:
    if len(cell) > _LONGEST_QUERY:
        raise ValueError(f"this is too long for a query: over {_LONGEST_QUERY:,} characters")
    return query_text(cell)


def _is_list(table: Table) -> bool:
    """Whether it has one query a line. A comma before a space and a word is only punctuation."""
    if table.text:
        lines = list(islice(filter(str.strip, table.text[:100_000].splitlines()), TOP))
        if any(layouts.are_headings(line.split(",")) for line in lines):
            return False
        rows = [re.split(r"[\t;|]|,(?! [^\W\d])", _unquoted(line, ",;\t")) for line in lines]
    else:
        rows = [row.cells for row in islice(table, TOP)]
    split = [cells for cells in rows if sum(map(bool, cells)) > 1]
    headed = any(layouts.heads_queries(cell) for cells in split for cell in cells)
    return not headed and len(split) * 2 <= len(rows)


def _read_list(table: Table) -> Export:
    if table.text.lstrip().startswith(("<!", "<?", "<html", "{", "[\n", "[{")):
        raise InputError(table.fault(0, f"this is a web page or JSON, not a table; {_WANTED}"))
    tally = Tally()
    for line, text in _list_lines(table):
        try:
            query = _query(text)
        except ValueError as error:
            raise InputError(table.fault(line, f"{error}; put one query on each line")) from error
        tally.add(Figures(query))
    figures = tally.figures
    for place, each in enumerate(figures[:4]):
        # Below a title, only its capital tells a heading from a search for the word.
        if layouts.heads_queries(each.query) and (not place or each.query[0].isupper()):
            figures = figures[place + 1 :]
            break
    if not figures:
        raise InputError(table.fault(0, "holds no queries"))
    if sum(layouts.is_url(each.query) for each in figures) > len(figures) / 2:
        raise InputError(table.fault(0, f"holds pages, not queries; {_WANTED}"))
    return Export("list", figures)


def _list_lines(table: Table) -> Iterable[tuple[int, str]]:
    if not table.text:
        return ((line, next(filter(None, cells))) for line, cells in table)
    return enumerate(map(_unquoted, table.text.splitlines()), 1)


def _unquoted(line: str, dropped: str = "") -> str:
    """A line as it was before a spreadsheet saved it as a row of one cell."""
    line = line.strip(" ,;\t")
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', line):
        return quoted[1].replace('""', '"').translate(dict.fromkeys(map(ord, dropped)))
    return line


def _instead_of_queries(tables: list[Table]) -> str:
    shaped = (header for table in tables if (header := layouts.console_header(table)))
    if subjects := dict.fromkeys(map(layouts.subject, shaped)):
        return f"holds {' and '.join(subjects)}, not queries"
    return "has no column of queries"


def _period(tables: list[Table]) -> tuple[date, date] | None:
    """The days that Search Console's chart covers, which it exports beside the queries."""
    for table in tables if len(tables) > 1 else ():
        header = layouts.console_header(table)
        if header and layouts.subject(header) == "dates":
            try:
                days = [date.fromisoformat(row.cells[0]) for row in header.rows()]
            except ValueError:  # Re-saved in a spelling where day and month cannot be told apart.
                return None
            return min(days), max(days)
    return None
