from pathlib import Path

import click
lazy from msgspec.structs import replace

from estate.cli.console import Console, console
from estate.domain.errors import EstateError
lazy from estate.pipeline.night_report import night_report, save
lazy from estate.pipeline.nightly import nightly
lazy from estate.reports.text import as_text

_TERMINAL_ROWS = 20


@click.command("nightly")
@click.option(
    "--out",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the report goes. By default, reports/ in the estate.",
)
@console
def command(out: Console, folder: Path | None) -> None:
    """Do everything that needs no person, then report what does.

    Pulls demand, rechecks sources, drafts, publishes what is signed, checks what is served and
    backs up. A step that fails stops only itself.
    """
    estate = out.estate()
    night = nightly(estate)
    report, folder = night_report(estate, night), folder or estate.root / "reports"
    needs, steps = report.tables
    if (more := len(needs.rows) - _TERMINAL_ROWS) > 0:
        note = f"The first {_TERMINAL_ROWS}; the report has {more:,} more."
        needs = replace(needs, rows=needs.rows[:_TERMINAL_ROWS], note=note)
    out.say(as_text(replace(report, tables=[needs, steps])))
    try:
        save(report, night, folder)
    except OSError as error:
        raise EstateError(f"the report cannot be written in {folder}: {error.strerror}") from error
    out.say(f"Report: {folder / 'nightly.html'}, also as .md and .json")
    out.finish(night, ok=night.ok)
