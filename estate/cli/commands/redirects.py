from pathlib import Path

import click

from estate.cli.console import Console, console, count
from estate.cli.reporting import Output, reporting
lazy from estate.cli.redirects import finish_progress, finish_schedule, tally
lazy from estate.pipeline.batches import plan_moves
lazy from estate.pipeline.moving import apply_batches, undo_batch
lazy from estate.pipeline.reconciling import survey
lazy from estate.pipeline.redirect_report import redirect_report
lazy from estate.redirects import checking
lazy from estate.redirects.flatten import flatten
lazy from estate.redirects.formats import Format
lazy from estate.redirects.probe import Pace
lazy from estate.redirects.table import read_addresses, read_table
lazy from estate.topical_map.readdress import plan_readdressing

_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("redirects")
def command() -> None:
    """Move pages in reconciled batches, and check or export any redirect table."""


@command.command("check")
@click.argument("file", type=_file)
@click.option("--base-url", required=True, metavar="URL", help="The site to ask.")
@click.option("--quick", is_flag=True, help="Ask for each source only as it is written.")
@click.option("--both-spellings", is_flag=True, help="Insist on /a as well as /a/.")
@click.option(
    "--connections",
    type=click.IntRange(1, 500),
    metavar="N",
    help="By default 4, or 32 on this machine.",
)
@click.option(
    "--rate",
    type=click.FloatRange(0),
    metavar="N",
    help="Requests a second, 0 for no limit. By default 20, or no limit on this machine.",
)
@console
def check(
    out: Console,
    file: Path,
    base_url: str,
    quick: bool,
    both_spellings: bool,
    connections: int | None,
    rate: float | None,
) -> None:
    """Compare a redirect table with what a site answers. Needs no estate."""
    origin = checking.origin_of(base_url)
    usual = Pace.toward(origin)
    pace = Pace(connections or usual.connections, usual.per_second if rate is None else rate)
    table = read_table(file, origin)
    flat = flatten(table)
    twins = both_spellings or None
    rows, requests = checking.check_table(table, flat, origin, pace, quick=quick, twins=twins)
    held = set(flat.held)
    lines = [str(notice) for notice in flat.notices if notice not in held]
    faulty = [(row, it) for row, it in zip(table.rows, rows, strict=True) if it.outcome != "ok"]
    lines += [row.remark(it.outcome, it.detail) for row, it in faulty]
    summary = f"{count(len(rows), 'rule')}, {count(requests, 'request')}"
    out.say("\n".join([*lines, f"{summary}: {tally(row.outcome for row in rows)}"]))
    out.finish(rows, ok=not faulty)


@command.command("export")
@click.argument("file", type=_file)
@click.option(
    "--host",
    required=True,
    type=click.Choice(["nginx", "caddy", "apache", "netlify", "cloudflare"], case_sensitive=False),
)
@click.option("--base-url", metavar="URL", help="The site, whose full URLs become paths.")
@click.option("--live", type=_file, help="The site's pages: a sitemap, or one address a line.")
@console
def export(out: Console, file: Path, host: Format, base_url: str | None, live: Path | None) -> None:
    """Write a redirect table as a host's rules, each of one hop. Needs no estate."""
    table = read_table(file, checking.origin_of(base_url) if base_url else "")
    pages = read_addresses(live) if live else None
    flat = flatten(table, pages)
    text, rules, refused = checking.export(flat, host, pages or ())
    notices = [*flat.notices, *refused]
    if not out.json:
        click.echo(text.encode(), nl=False)
    summary = f"{count(len(table.rows), 'row')}, {count(rules, 'rule')} exported"
    noted = f"; {tally(notice.problem for notice in notices)}" if notices else ""
    Console(None, json=True).say("\n".join([*map(str, notices), summary + noted]))
    listed = [
        {"line": row.line, "from": row.source, "problem": problem, "detail": message}
        for row, problem, message in notices
    ]
    out.finish({"rules": text, "notices": listed}, ok=not (flat.held or refused))


@command.command("move")
@click.argument("old")
@click.argument("new")
@click.option("--dry-run", is_flag=True, help="Show the new addresses, and change nothing.")
@console
def move(out: Console, old: str, new: str, dry_run: bool) -> None:
    """Give a page, and every page below it, a new address in the map."""
    edit, changes = plan_readdressing(out.estate().map_folder, old, new)
    if not dry_run:
        edit.apply()
    out.say("\n".join(f"{before} -> {after}" for before, after in changes.items()))
    ending = "would change" if dry_run else "changed in the map. Next: `estate redirects plan`"
    out.say(f"{count(len(changes), 'page')} {ending}")
    out.finish([{"from": before, "to": after} for before, after in changes.items()])


@command.command("plan")
@click.option("--size", type=click.IntRange(1), default=10, metavar="N", help="Moves in a batch.")
@click.option("--dry-run", is_flag=True, help="Show the batches, and propose none.")
@console
def plan(out: Console, size: int, dry_run: bool) -> None:
    """Compare the map with what is served, and propose batches to sign."""
    finish_schedule(out, plan_moves(out.estate(), size, dry_run=dry_run), dry_run=dry_run)


@command.command("apply")
@click.option("--batches", type=click.IntRange(1), metavar="N", help="Stop after so many.")
@click.option("--undo", is_flag=True, help="Take back the batch that is under way.")
@console
def apply(out: Console, batches: int | None, undo: bool) -> None:
    """Move the pages of each signed batch in turn, and reconcile."""
    progress = undo_batch(out.estate()) if undo else apply_batches(out.estate(), batches)
    finish_progress(out, progress, wanted="undone" if undo else "clean")


@command.command("report")
@reporting
def report(out: Console, output: Output) -> None:
    """Reconcile every live redirect and moved section, worst first."""
    found = survey(out.estate())
    clean = all(row.outcome == "ok" for row in found.rows)
    output.finish(redirect_report(found), value=found.rows, ok=clean)
