"""`estate report`: what to do next, and what it has cost so far."""

from collections import Counter
from pathlib import Path

import click

from estate.cli.console import Console, console
from estate.cli.reporting import Output, reporting, save
from estate.pipeline.reports import REPORTS, dated, make_report
lazy from estate.cli.releases import show_drift
lazy from estate.pipeline.adoption_reports import adoption_report, cutover_report
lazy from estate.pipeline.drift import find_drift
lazy from estate.pipeline.reports.entities import of_estate
lazy from estate.pipeline.reports.voices import of_voices


@click.group("report")
def command() -> None:
    """Reports on the site."""


def _add(name: str) -> None:
    @command.command(name, help=REPORTS[name])
    @reporting
    def report(out: Console, output: Output) -> None:
        output.finish(make_report(out.estate(), name))


for _name in ("gaps", "map", "scorecard", "operations"):
    _add(_name)


@command.command("entities", help=REPORTS["entities"])
@click.option(
    "--from",
    "voices",
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="Instead, the themes of a folder of interviews or a table of comments. Needs no estate.",
)
@click.option("--column", default="", metavar="NAME", help="The comments, if it is not plain.")
@click.option("--date-column", default="", metavar="NAME", help="Their dates, likewise.")
@click.option("--no-sentiment", is_flag=True, help="Skip the slow step, which needs a model.")
@click.option(
    "--graphml",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the graph, for Gephi or networkx.",
)
@reporting
def entities(
    out: Console,
    output: Output,
    voices: Path | None,
    column: str,
    date_column: str,
    no_sentiment: bool,
    graphml: Path | None,
) -> None:
    if voices:
        report, themes = of_voices(voices, column, date_column, sentiment=not no_sentiment)
        report = dated(report, voices.resolve().name)
    elif column or date_column:
        raise click.UsageError("a column needs a table: give `--from FILE`")
    else:
        report, themes = of_estate(estate := out.estate())
        report = dated(report, estate.map.entity)
    if graphml:
        save(graphml, themes.graphml())
    output.finish(report)


@command.command("drift")
@console
def drift(out: Console) -> None:
    """Pages changed, missing or added behind the ledger's back."""
    found = find_drift(out.estate())
    rows = show_drift(out, found)
    if rows:
        out.say("`estate publish` serves the signed site again.")
    kinds = Counter(row["fault"] for row in rows)
    counts = [f"{number:,} {kind}" for kind, number in sorted(kinds.items())] or ["0 drifted"]
    out.say(", ".join([f"{found.checked:,} checked", *counts]))
    out.finish({"release": found.release, "checked": found.checked, "drift": rows}, ok=not rows)


@command.command("adoption")
@reporting
def adoption(out: Console, output: Output) -> None:
    """Every imported page and old address, and what could not be carried over."""
    estate = out.estate()
    output.finish(dated(adoption_report(estate), estate.map.entity))


@command.command("cutover")
@click.option("--old", default="", metavar="URL", help="The old site, while it is still served.")
@click.option("--new", default="", metavar="URL", help="By default, where live checks go.")
@reporting
def cutover(out: Console, output: Output, old: str, new: str) -> None:
    """Whether the new site answers for every address of the adopted one. Exit 1 until it does."""
    estate = out.estate()
    report, ready = cutover_report(estate, old, new)
    output.finish(dated(report, estate.map.entity), ok=ready)
