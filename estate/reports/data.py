"""Reports for programs and spreadsheets: JSON and CSV."""

import csv
import io

from estate.reports.report import Cell, Report, Table, key_of


def as_data(report: Report) -> dict[str, object]:
    return {
        "title": report.title,
        "lead": report.lead,
        "figures": {key_of(figure.label): figure.value for figure in report.figures},
        "tables": {table.key: records(table) for table in report.tables},
    }


def records(table: Table) -> list[dict[str, Cell]]:
    keys = _keys(table)
    return [dict(zip(keys, row, strict=True)) for row in table.rows]


def as_csv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_keys(table))
    writer.writerows(map(_inert, row) for row in table.rows)
    return text.getvalue()


def _keys(table: Table) -> list[str]:
    return [key_of(column.name) for column in table.heads]


def _inert(cell: Cell) -> Cell:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{cell}"
    return cell
