"""An export of any keyword tool, or a plain list, as figures for each query."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from estate.demand import layouts, numbers
from estate.demand.intent import named_intent
from estate.domain.demand import Export, Figures, query_text
from estate.domain.errors import Fault, InputError
from estate.files.tables import TOP, Header, Table, fold, read_tables

_LONGEST_QUERY = 2048
_MOST_FAULTS = 20
_DIMENSIONS = ("url", "date", "country", "device")
_BUCKETS = {None, 0, *(5 * 10**power for power in range(1, 8))}
"""Keyword Planner's stand-ins for 10–100, 100–1K and so on, for accounts that spend little."""

_WANTED = 'export the queries, or name a column "Keyword" or "Query"'


def read_export(path: Path, name: str | None = None) -> Export:
    name = name or str(path)
    tables = read_tables(path, name)
    if len(tables) == 1 and _is_list(tables[0]):
        return _read_list(tables[0])
    headers = layouts.query_headers(tables)
    if not headers:
        raise InputError(Fault(name, 0, f"{_instead_of_queries(tables)}; {_WANTED}"))

    tally, faults = _Tally(), list[Fault]()
    for header in headers:
        faults += islice(_read_rows(header, tally), _MOST_FAULTS)
    if faults:
        raise InputError(*faults)
    provider, figures = layouts.provider(headers[0]), list(tally.queries.values())
    if provider == "keyword-planner" and all(each.volume in _BUCKETS for each in figures):
        figures = [replace(each, estimated=each.volume is not None) for each in figures]
    return Export(provider, figures, list(tally.pages.values()), _period(tables))


class _Tally:
    """Each query once, however many rows name it."""

    def __init__(self) -> None:
        self.queries: dict[str, Figures] = {}
        self.pages: dict[tuple[str, str], Figures] = {}
        self._seen: set[tuple[str, ...]] = set()

    def add(self, row: Figures, dimensions: tuple[str, ...] = ()) -> None:
        """Impressions add up over pages, days, countries and devices. A repeat adds nothing."""
        key = row.query.lower()
        adds = bool(dimensions) and (key, *dimensions) not in self._seen
        if adds:
            self._seen.add((key, *dimensions))
        self.queries[key] = _merge(self.queries.get(key), row, adds)
        if row.url:
            self.pages[key, row.url] = _merge(self.pages.get((key, row.url)), row, adds)


def _merge(first: Figures | None, second: Figures, adds: bool) -> Figures:
    if first is None:
        return second
    both = (first, second)
    best = min(both, key=lambda each: each.position or float("inf"))
    # A volume belongs to the query, so it is the same on every row and is never added.
    largest = max(both, key=lambda each: -1 if each.volume is None else each.volume)

    def total(*counts: int | None) -> int | None:
        known = [each for each in counts if each is not None]
        return (sum(known) if adds else max(known)) if known else None

    return replace(
        largest,
        query=first.query,
        impressions=total(first.impressions, second.impressions),
        clicks=total(first.clicks, second.clicks),
        position=best.position,
        url=best.url,
        intent=first.intent or second.intent,
    )


def _read_rows(header: Header, tally: _Tally) -> Iterator[Fault]:
    """Add a table's rows to the tally, and yield what is wrong with any."""
    width = len(header.row.cells)
    counted = "impressions" in header.columns
    dimensions = [name for name in _DIMENSIONS if counted and name in header.columns]
    for line, cells in header.rows():
        record = {name: cells[place] for name, place in header.columns.items()}
        try:
            if header.table.text and any(cells[width:]):
                raise ValueError(
                    "this row has more cells than the header; put quotation marks around "
                    "a cell that contains the separator"
                )
            # Tools and spreadsheets put their totals on a row with no query, or with this label.
            if (query := _query(record["query"])) and not _is_total(query):
                tally.add(_figures(query, record), tuple(record[name] for name in dimensions))
        except ValueError as error:
            yield header.table.fault(line, str(error))


def _figures(query: str, record: dict[str, str]) -> Figures:
    def count(name: str) -> int | None:
        return numbers.count(record[name]) if name in record else None

    volume, high = numbers.bounds(record["volume"]) if "volume" in record else (None, None)
    if volume is None:
        volume, high = count("low"), count("high")
    return Figures(
        query=query,
        impressions=count("impressions"),
        clicks=count("clicks"),
        volume=volume,
        volume_high=high,
        estimated=high is not None,
        position=numbers.position(record.get("position", "")),
        url=record.get("url") or None,
        previous_impressions=count("previous_impressions"),
        intent=named_intent(record.get("intent", "")),
    )


def _query(cell: str) -> str:
    if len(cell) > _LONGEST_QUERY:
        raise ValueError(f"this is too long for a query: over {_LONGEST_QUERY:,} characters")
    return query_text(cell)


def _is_total(query: str) -> bool:
    return query[0].isupper() and fold(query) in ("total", "totals", "grandtotal")


def _is_list(table: Table) -> bool:
    """Whether it has one query a line. A comma before a space and a word is only punctuation."""
    if table.text:
        lines = islice(filter(str.strip, table.text[:100_000].splitlines()), TOP)
        rows = [re.split(r"[\t;|]|,(?! [^\W\d])", _unquoted(line, ",;\t")) for line in lines]
    else:
        rows = [row.cells for row in islice(table, TOP)]
    split = [cells for cells in rows if sum(map(bool, cells)) > 1]
    headed = any(layouts.heads_queries(cell) for cells in split for cell in cells)
    return not headed and len(split) * 2 <= len(rows)


def _read_list(table: Table) -> Export:
    if table.text.lstrip().startswith(("<!", "<?", "<html", "{", "[\n", "[{")):
        raise InputError(table.fault(0, f"this is a web page or JSON, not a table; {_WANTED}"))
    tally = _Tally()
    for line, text in _list_lines(table):
        try:
            query = _query(text)
        except ValueError as error:
            raise InputError(table.fault(line, f"{error}; put one query on each line")) from error
        if query and (tally.queries or not layouts.heads_queries(query)):
            tally.add(Figures(query))
    figures = list(tally.queries.values())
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
