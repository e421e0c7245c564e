"""`estate demand`."""

from collections import Counter
from operator import attrgetter
from pathlib import Path

import click
lazy from msgspec.structs import asdict

from estate.cli.console import Console, console, count
lazy from estate.demand.exports import read_export
lazy from estate.domain.errors import InputError
lazy from estate.pipeline.demand import preview_routes, route_demand
lazy from estate.pipeline.demand_pull import pull_demand
lazy from estate.pipeline.estate import SETTINGS

_FILE = click.argument("file", type=click.Path(path_type=Path))


@click.group("demand")
def command() -> None:
    """Read, pull and route what people search for."""


@command.command()
@_FILE
@console
def read(out: Console, file: Path) -> None:
    """Show the queries and figures in an export or a plain list. Needs no estate."""
    export = read_export(file)
    if not out.json:
        columns = ("query", "impressions", "clicks", "volume", "position")
        out.table(columns, map(attrgetter(*columns), export.figures))
    unknown = sum(each.impressions is None and each.volume is None for each in export.figures)
    out.say(f"{export.provider}: {_queries(len(export.figures))}, {unknown:,} with no figure.")
    rows = (asdict(each) | {"ctr": each.ctr, "source": export.provider} for each in export.figures)
    out.finish(list(rows) if out.json else None)


@command.command()
@_FILE
@console
def route(out: Console, file: Path) -> None:
    """Show where in the map each query of an export or a plain list belongs. Records nothing."""
    routes = preview_routes(out.estate(), read_export(file).figures)
    if not out.json:
        columns = ("query", "outcome", "cluster", "topic", "anchor", "intent")
        out.table(columns, map(attrgetter(*columns), routes))
    went = Counter(each.outcome for each in routes)
    out.say(
        f"{_queries(len(routes))}: {went['topic']:,} to a topic, "
        f"{went['gap']:,} to a gap, {went['out']:,} out."
    )
    out.finish(routes)


@command.command()
@console
def pull(out: Console) -> None:
    """Get new figures from the providers in settings, then route all recorded demand."""
    estate = out.estate()
    pulls = pull_demand(estate)
    if not pulls:
        raise InputError(
            f"{SETTINGS}: no provider is set; add `search_console:` or `dataforseo:` under "
            "`demand:`. Files in sources/demand/ need no pull: `estate run` reads them."
        )
    route_demand(estate)
    for each in pulls:
        hidden = f", and {each.anonymised:,} anonymised impressions" if each.anonymised else ""
        failure = f" Failed: {each.failure}" if each.failure else ""
        out.say(f"{each.provider}: {count(each.rows, 'new row')}{hidden}.{failure}")
    out.finish([asdict(each) for each in pulls], ok=not any(each.failure for each in pulls))


def _queries(number: int) -> str:
    return f"{number:,} {'query' if number == 1 else 'queries'}"
