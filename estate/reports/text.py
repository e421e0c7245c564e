"""Reports as text: for a terminal, and in Markdown."""

import re
import textwrap
from collections.abc import Iterator
from unicodedata import combining, east_asian_width

from estate.reports.report import Cell, Report, Style, Table, shown

_MEASURE = 100
_BELOW = ("prose", "command")
_SCORES = 6
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]")


def as_text(report: Report, limit: int | None = None) -> str:
    """With at most `limit` rows of each table. The figures come last, where the eye rests."""
    blocks = [report.title.upper()]
    blocks += [table_text(table, limit) for table in report.tables]
    width = max((len(figure.label) for figure in report.figures), default=0)
    figures = (
        f"{figure.label:{width}}  {figure}" + (f"  ({figure.note})" if figure.note else "")
        for figure in report.figures
    )
    blocks += ["\n".join(figures), _wrapped(report.lead)]
    return "\n\n".join(filter(None, blocks))


def table_text(table: Table, limit: int | None = None) -> str:
    if not table.rows:
        return f"{table.title}\n{_wrapped(table.empty)}"
    lines = [table.title, _wrapped(table.note), *_grid(table, limit)]
    if limit is not None and len(table.rows) > limit:
        lines.append(f"… and {len(table.rows) - limit:,} more: `--table {table.key}`")
    return "\n".join(filter(None, lines))


def _grid(table: Table, limit: int | None) -> Iterator[str]:
    heads, rows, numeric = table.heads, table.rows[:limit], table.numeric()
    beside = [at for at, head in enumerate(heads) if head.style not in _BELOW]
    below = [at for at in range(len(heads)) if at not in beside]
    # Eighteen whole names would be wider than a terminal.
    crowded = sum(head.style == "score" for head in heads) > _SCORES
    names = [
        heads[at].name[: 4 if crowded and heads[at].style == "score" else None] for at in beside
    ]
    cells = [[" ".join(shown(row[at], heads[at].style).split()) for at in beside] for row in rows]
    widths = [max(map(_width, column)) for column in zip(names, *cells, strict=True)]

    def line(texts: list[str]) -> str:
        padded = (
            " " * (width - _width(text)) + text
            if numeric[at]
            else text + " " * (width - _width(text))
            for at, width, text in zip(beside, widths, texts, strict=True)
        )
        return "  ".join(padded).rstrip()

    yield line(names)
    yield line(["-" * width for width in widths])
    for row, texts in zip(rows, cells, strict=True):
        yield line(texts)
        for at in below:
            if row[at] and heads[at].style == "command":
                yield f"    {row[at]}"
            elif row[at]:
                yield _wrapped(f"{heads[at].name}: {row[at]}", "    ")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def _wrapped(text: str, indent: str = "") -> str:
    wrapper = textwrap.TextWrapper(
        _MEASURE, indent, indent, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, filter(None, text.splitlines())))


def as_markdown(report: Report) -> str:
    figures = (
        f"- {_escaped(f.label)}: **{_escaped(str(f))}**" + (f.note and f" ({_escaped(f.note)})")
        for f in report.figures
    )
    blocks = [f"# {_escaped(report.title)}", _escaped(report.byline), _escaped(report.lead)]
    blocks.append("\n".join(figures))
    for table in report.tables:
        blocks.append(f"## {_escaped(table.title)}")
        blocks += [_escaped(table.note), _pipes(table)] if table.rows else [_escaped(table.empty)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _pipes(table: Table) -> str:
    styles = [head.style for head in table.heads]
    lines = [
        [_escaped(head.name) for head in table.heads],
        ["--:" if numeric else "---" for numeric in table.numeric()],
        *(list(map(_escaped, row, styles, strict=True)) for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escaped(cell: Cell, style: Style = "plain") -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", shown(cell, style)).splitlines())
