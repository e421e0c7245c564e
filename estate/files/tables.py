"""Tables as people save them: CSV, TSV, a workbook's sheets, or a zip of those."""

import csv
import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from estate.domain.errors import Fault, InputError
from estate.files.text import decode

LARGEST = 512 * 2**20
"""The most bytes that a file may hold, unpacked."""

TOP = 50
"""How many rows are looked at to find the separator and the header."""

_SEPARATORS = "\t;,|"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[\r\n]')
_MEMBERS = {".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"}
_ZIP, _GZIP, _OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    line: int
    """Where the row begins in the file, or its number in the sheet."""
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Iterates, as often as wanted, over the rows that are not empty. Cells are stripped."""

    name: str
    """What messages call it: the file, then the sheet or the zip's member in brackets."""
    text: str = ""
    """A text file's content; empty for a sheet."""
    sheet: Sequence[Sequence[object]] = ()

    def __iter__(self) -> Iterator[Row]:
        rows = self._parse() if self.text else self._cells()
        return (row for row in rows if any(row.cells))

    def fault(self, line: int, message: str) -> Fault:
        return Fault(self.name, line, message)

    def _cells(self) -> Iterator[Row]:
        for line, values in enumerate(self.sheet, 1):
            yield Row(line, [_spell(value) for value in values])

    def _parse(self) -> Iterator[Row]:
        hint = _SEPARATOR_HINT.match(self.text)
        reader = csv.reader(
            io.StringIO(self.text, newline=""),
            delimiter=hint[1] if hint else _separator(self.text),
            skipinitialspace=True,
            strict=True,
        )
        line = 1
        try:
            for cells in reader:
                if line > 1 or not hint:
                    yield Row(line, [*map(str.strip, cells)])
                line = reader.line_num + 1
        except csv.Error as error:
            advice = "put the cell in quotation marks, and double each one inside it"
            raise InputError(self.fault(line, f"this row is broken ({error}); {advice}")) from error


@dataclass(frozen=True)
class Header:
    """The row that names a table's columns."""

    table: Table
    row: Row
    columns: dict[str, int]
    """The position of each column that was found, under the caller's name for it."""

    def rows(self) -> Iterator[Row]:
        """The rows below it, none shorter than it, without any repeat of the header itself."""
        line, headings = self.row
        for row in self.table:
            if row.line > line and row.cells != headings:
                row.cells.extend([""] * (len(headings) - len(row.cells)))
                yield row

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line, and its cells under the names of the columns that were found."""
        for line, cells in self.rows():
            yield line, {name: cells[position] for name, position in self.columns.items()}


def read_tables(path: Path, name: str | None = None) -> list[Table]:
    """Every table in a file, which messages call `name`. Its content decides how it is read."""
    name = name or str(path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise InputError(Fault(name, 0, f"cannot be read: {error.strerror}")) from error
    _refuse_beyond_limit(len(data), name)
    return _tables(data, name)


def find_header(
    table: Table, columns: Mapping[str, Iterable[str]], required: Collection[str] = ()
) -> Header | None:
    """The first row near the top that names the most columns, and all the required ones.

    `columns` gives each column's other spellings, the preferred first. Its own name is the last.
    """
    spellings = {name: [*map(fold, others), fold(name)] for name, others in columns.items()}
    best = None
    for row in islice(table, TOP):
        headings = [fold(cell) for cell in row.cells]
        found = {}
        for name, wanted in spellings.items():
            if spelling := next((each for each in wanted if each in headings), None):
                found[name] = headings.index(spelling)
        if len(found) > (len(best.columns) if best else 0) and found.keys() >= set(required):
            best = Header(table, row, found)
    return best


def fold(heading: str) -> str:
    """A heading without its letter case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading.casefold())))


def _tables(data: bytes, name: str) -> list[Table]:
    if data.startswith(_ZIP):
        return _unpack(data, name)
    if data.startswith(_OLD_EXCEL):
        return _sheets(data, name)
    text = decode(_gunzip(data, name) if data.startswith(_GZIP) else data)
    if "\0" in text or text.startswith("%PDF-"):
        advice = "save it as CSV in UTF-8, or as an Excel workbook"
        raise InputError(Fault(name, 0, f"this is neither text nor a workbook; {advice}"))
    return [Table(name, text)]


def _unpack(data: bytes, name: str) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _refuse_beyond_limit(sum(member.file_size for member in archive.infolist()), name)
            names = archive.namelist()
            if {"[Content_Types].xml", "mimetype"} & set(names):
                return _sheets(data, name)
            members = {member: archive.read(member) for member in names if _is_table(member)}
    # zipfile raises RuntimeError for a password and for a compression that it lacks, and
    # ValueError for a file that has lost bytes.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise _not_unpacked(name, error) from error
    if not members:
        raise InputError(Fault(name, 0, "this zip holds no CSV file or workbook"))
    tables = []
    for member, content in members.items():
        read = _sheets if content.startswith(_ZIP) else _tables
        tables += read(content, f"{name}[{member}]")
    return tables


def _gunzip(data: bytes, name: str) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST + 1)
    except (OSError, zlib.error, EOFError) as error:
        raise _not_unpacked(name, error) from error
    _refuse_beyond_limit(len(content), name)
    return content


def _not_unpacked(name: str, error: Exception) -> InputError:
    return InputError(Fault(name, 0, f"cannot be unpacked ({error}); download or save it again"))


def _is_table(member: str) -> bool:
    path = PurePosixPath(member)
    # macOS packs a hidden twin beside each file.
    return path.suffix.lower() in _MEMBERS and not path.name.startswith(".")


def _sheets(data: bytes, name: str) -> list[Table]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Table(
                f"{name}[{sheet.name}]",
                sheet=workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                ),
            )
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except BaseException as error:
        # The library panics at a date far out of range, with an error that cannot be imported.
        if not (isinstance(error, CalamineError) or type(error).__name__ == "PanicException"):
            raise
        message = f"cannot be read as a workbook ({error}); save it as .xlsx with no password"
        raise InputError(Fault(name, 0, message)) from error


def _refuse_beyond_limit(size: int, name: str) -> None:
    if size > LARGEST:
        message = f"holds more than {LARGEST // 2**20} MB; split it into several files"
        raise InputError(Fault(name, 0, message))


def _separator(text: str) -> str:
    """The one that splits the most rows, and splits them most evenly."""
    top = text[:100_000]

    def evenness(separator: str) -> int:
        rows = csv.reader(io.StringIO(top, newline=""), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(filter(None, rows), TOP) if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=evenness)


def _spell(value: object) -> str:
    """A sheet's cell as its author typed it: sheets keep 7 as 7.0, and a day as its midnight."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value).strip()
