"""What every command that ends in a report shares: `--format`, `--out` and `--table`."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
lazy import msgspec
lazy from msgspec.structs import replace

from estate.cli.console import Console, console
lazy from estate.files.atomic import write_atomically
lazy from estate.reports import data, text
lazy from estate.reports.html import as_html
lazy from estate.reports.report import Report

_FORMATS = {".txt": "table", ".csv": "csv", ".json": "json", ".md": "markdown", ".html": "html"}
_TERMINAL_ROWS = 18


@dataclass(frozen=True)
class Output:
    console: Console
    format: str
    path: Path | None
    table: str | None

    def finish(self, report: Report, *, value: object = None, ok: bool = True) -> None:
        """End the command. `value` is its JSON, where that is not simply the report's."""
        if self.table:
            report = replace(report, tables=[report.table(self.table)])
            value = data.records(report.tables[0])
        elif value is None:
            value = data.as_data(report)
        if self.path:
            save(self.path, self._rendered(report, value))
            self.console.say(f"Wrote {self.path}\n{report.lead}")
        elif self.format == "table":
            self.console.say(text.as_text(report, None if self.table else _TERMINAL_ROWS))
        elif not self.console.json:
            click.echo(self._rendered(report, value), nl=False)
        self.console.finish(value, ok=ok)

    def _rendered(self, report: Report, value: object) -> bytes:
        match self.format:
            case "json":
                return msgspec.json.encode(value) + b"\n"
            case "csv":
                # Without a byte order mark, Excel takes a file for the machine's legacy encoding.
                return data.as_csv(report.tables[0]).encode("utf-8-sig" if self.path else "utf-8")
            case "markdown":
                return text.as_markdown(report).encode()
            case "html":
                return as_html(report).encode()
        return f"{text.as_text(report)}\n".encode()


def save(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise click.UsageError(f"{path} cannot be written: {error.strerror}") from error


def reporting(function: Callable[..., None]) -> Callable[..., None]:
    """As `console`, with the options above, and an `Output` as the second argument."""

    @click.option(
        "--format",
        type=click.Choice(list(_FORMATS.values()), case_sensitive=False),
        help="By default, what the name given to --out ends in, or else a table.",
    )
    @click.option(
        "--out",
        "path",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE",
        help="Write the report to a file.",
    )
    @click.option("--table", metavar="NAME", help="Only this table, in full. CSV holds the first.")
    @console
    @functools.wraps(function)
    def command(
        out: Console, format: str | None, path: Path | None, table: str | None, **arguments: Any
    ) -> None:
        if out.json and not path and format not in (None, "json"):
            raise click.UsageError("--json takes standard output; give --format a file with --out")
        format = format or (_FORMATS.get(path.suffix.lower()) if path else "table")
        if format is None:
            raise click.UsageError(f"give --format, or a name that ends in {', '.join(_FORMATS)}")
        function(out, Output(out, format, path, table), **arguments)

    return command
