from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from estate.cli.console import Console, console, count
lazy from estate.adopt.generators import read_site
lazy from estate.adopt.old_site import OldSite
lazy from estate.adopt.supplements import supplement
lazy from estate.adopt.wordpress import is_url
lazy from estate.adopt.wordpress import read_site as read_wordpress
lazy from estate.domain.adoption import tally
lazy from estate.domain.values import short
lazy from estate.pipeline.adopting import Imported, adopt

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_SHOWN = 25
_OPTIONS = (
    click.option(
        "--live",
        metavar="URL",
        help="Where the old site is served. Its anchors, files and sitemap are then read too.",
    ),
    click.option(
        "--redirects",
        "tables",
        type=_FILE,
        multiple=True,
        metavar="FILE",
        help="A table of the old site's redirects, or of yours for its leftover addresses.",
    ),
    click.option(
        "--addresses",
        "lists",
        type=_FILE,
        multiple=True,
        metavar="FILE",
        help="A sitemap or list of further addresses that must be accounted for.",
    ),
    click.option(
        "--retire",
        multiple=True,
        metavar="WHAT",
        help="Give up leftover addresses: a kind such as `archive`, or a path such as `/tag/*`.",
    ),
    click.option("--dry-run", is_flag=True, help="Say what would be adopted, and write nothing."),
)


def _shared_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


@click.group("import")
def command() -> None:
    """Adopt an existing site, at the addresses it has."""


@command.command("markdown")
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.option(
    "--generator",
    type=click.Choice(["mkdocs", "hugo", "jekyll", "plain"]),
    help="Whose conventions the site follows. By default, whose settings file it has.",
)
@_shared_options
@console
def markdown(out: Console, folder: Path, generator: str | None, **options: Any) -> None:
    """Adopt a MkDocs, Hugo or Jekyll site, or any folder of Markdown."""
    _adopt(out, lambda: read_site(folder, generator), **options)


@command.command("wordpress")
@click.argument("source")
@click.option("--uploads", type=_FOLDER, metavar="DIR", help="A copy of wp-content/uploads.")
@_shared_options
@console
def wordpress(out: Console, source: str, uploads: Path | None, **options: Any) -> None:
    """Adopt a WordPress site. SOURCE is an export file, or the URL of the live site."""
    if is_url(source):
        options["live"] = options["live"] or source
    _adopt(out, lambda: read_wordpress(source, uploads), **options)


def _adopt(
    out: Console,
    read: Callable[[], OldSite],
    *,
    live: str | None,
    tables: tuple[Path, ...],
    lists: tuple[Path, ...],
    retire: tuple[str, ...],
    dry_run: bool,
) -> None:
    estate = out.estate()
    estate.ledger, estate.map  # noqa: B018 (their faults come before a long read)
    site = read()
    supplement(site, live, tables, lists)
    imported = adopt(estate, site, retire, dry_run=dry_run)
    _show(out, imported, dry_run)


def _show(out: Console, imported: Imported, dry_run: bool) -> None:
    takeover, plan = imported.takeover, imported.plan
    inventory, remarks = takeover.inventory, takeover.remarks
    unaccounted = sorted(address for address, old in inventory.items() if old.fate == "unaccounted")
    lines: dict[str, list[str]] = {}
    for remark in remarks:
        lines.setdefault(remark.kind, []).append(f"{remark.address}: {remark.detail}")
    lines["unaccounted for"] = [f"{address} ({inventory[address].kind})" for address in unaccounted]
    lines["changed here, so not written"] = imported.left
    for kind, listed in lines.items():
        if listed:
            more = [f"and {len(listed) - _SHOWN:,} more"] if len(listed) > _SHOWN else []
            out.say("\n  ".join([f"{kind} ({len(listed):,})", *listed[:_SHOWN], *more]))
    if unaccounted:
        out.say("To settle those unaccounted for, import again with `--redirects` or `--retire`.")
    out.say(f"Remarks: {tally(Counter(remark.kind for remark in remarks))}")
    out.say(f"Old addresses: {tally(Counter(old.fate for old in inventory.values()))}")
    pages = count(len(takeover.topics), "page")
    if plan:
        out.say(f"{pages}, {imported.new:,} to adopt. `estate report adoption` lists everything.")
        out.say(f"Next: `estate sign --plan {short(plan)} --key KEY`, then `estate publish`")
    else:
        out.say(f"{pages}; {'nothing was written' if dry_run else 'all adopted already'}")
    adopted = [
        {"topic": topic, "address": address, "anchors": inventory[address].anchors}
        for address, topic in takeover.topics.items()
    ]
    out.finish({"pages": adopted, "unaccounted": unaccounted, "plan": plan, "remarks": remarks})
