"""What the owner knows of an old site besides its content: redirects, addresses, its URL."""

from collections.abc import Sequence
from pathlib import Path

from estate.adopt.old_site import OldSite
from estate.redirects.table import read_addresses, read_table
lazy from estate.adopt.harvest import harvest


def supplement(
    site: OldSite, live: str | None, tables: Sequence[Path], lists: Sequence[Path]
) -> None:
    site.url = site.url or live or ""
    for path in tables:
        add_table(site, path)
    for path in lists:
        for address in sorted(read_addresses(path)):
            site.others.setdefault(address, "other")
    if live:
        harvest(site, live)


def add_table(site: OldSite, path: Path) -> None:
    table = read_table(path, site.url)
    site.redirects += reversed(table.rows) if table.first_wins else table.rows
