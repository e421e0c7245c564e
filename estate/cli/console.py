"""What every command shares: `--root`, `--json`, and where its output goes."""

import functools
import logging
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
lazy import msgspec

lazy from estate.pipeline.estate import Estate

# Controls and direction overrides, with which a source's text could redraw the terminal.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Console:
    root: Path | None
    json: bool

    def estate(self) -> Estate:
        return Estate.find(self.root)

    def say(self, text: str = "") -> None:
        """Words for a person, kept off standard output when that carries JSON."""
        click.echo(_UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text), err=self.json)

    def table(self, names: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        cells = [["" if v is None else " ".join(str(v).split()) for v in row] for row in rows]
        widths = [max(map(len, column)) for column in zip(names, *cells, strict=True)]
        lines = [names, ["-" * width for width in widths], *cells]
        self.say(
            "\n".join(
                "  ".join(map(str.ljust, line, widths, strict=True)).rstrip() for line in lines
            )
        )

    def confirm(self, question: str) -> bool:
        """Only a `y` on standard input is a yes; no option stands in for it."""
        click.echo(f"{question} [y/N] ", nl=False, err=True)
        answer = sys.stdin.readline()
        if not sys.stdin.isatty():
            click.echo(err=True)
        return answer.strip().lower() in ("y", "yes")

    def finish(self, value: object, *, ok: bool = True) -> None:
        """End the command, with `value` as its JSON."""
        if self.json:
            click.echo(msgspec.json.encode(value))
        click.get_current_context().exit(0 if ok else 1)


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        Console(None, json=True).say(record.getMessage())


def console(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--root` and `--json`, and a `Console` as its first argument.

    What the package logs while the command runs is shown on standard error as progress.
    """

    @click.option(
        "--root",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="The estate. By default, the one around the current directory.",
    )
    @click.option("--json", is_flag=True, help="Print one JSON value on standard output.")
    @functools.wraps(function)
    def command(root: Path | None, json: bool, **arguments: Any) -> None:
        log = logging.getLogger("estate")
        log.setLevel(logging.INFO)
        log.handlers, log.propagate = [_Progress()], False
        function(Console(root, json), **arguments)

    return command


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
