from datetime import UTC, datetime
from pathlib import Path

import click

from estate.cli.console import Console, console, count
lazy from estate.pipeline.links import check_links


@click.group("links")
def command() -> None:
    """Links to the site that others hold."""


@command.command("check")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S"]),
    metavar="DATE",
    help="Also say what changed since then, in UTC. A day such as 2027-03-09 means its start.",
)
@click.option("--site", multiple=True, metavar="HOST", help="Another name that the site goes by.")
@console
def check(out: Console, file: Path, since: datetime | None, site: tuple[str, ...]) -> None:
    """Say whether each link to the site in FILE still finds its page and anchor.

    FILE is a deck (pptx), a report (docx, pdf, Markdown), a spreadsheet or a plain list.
    """
    report = check_links(out.estate(), file, since.replace(tzinfo=UTC) if since else None, site)
    for link in report.links:
        out.say(f"{link.outcome:11}  {link.link}  ({', '.join(link.places)})")
        for note in (*([f"leads to {link.address}"] if link.redirected else []), *link.changes):
            out.say(f"{'':11}  {note}")
    failed = sum(link.outcome != "ok" for link in report.links)
    changed = f", {sum(bool(link.changes) for link in report.links):,} changed" if since else ""
    out.say(
        f"{count(len(report.links), 'link')} to the site: {len(report.links) - failed:,} ok, "
        f"{failed:,} failed{changed}; {report.elsewhere:,} to other sites, not checked"
    )
    out.finish(report, ok=not failed)
