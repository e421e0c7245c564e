"""A whole table, checked against a site or written out for a host."""

import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import urlsplit

from msgspec import Struct, field

from estate.domain.errors import EstateError, InputError
from estate.domain.topics import Address
from estate.redirects.flatten import Flat
from estate.redirects.formats import Format, render
from estate.redirects.limits import refusals
from estate.redirects.probe import Pace, fetch
from estate.redirects.reconcile import NOWHERE, Reconciliation
from estate.redirects.rules import address_in, with_both_spellings
from estate.redirects.table import Notice, RedirectTable, split_url


class Checked(Struct, gc=False):
    """One row of a table. Its outcome is a `reconcile.Outcome`, or why the row has no rule."""

    source: str = field(name="from")
    to: str
    outcome: str
    detail: str
    line: int


class Export(NamedTuple):
    text: str
    rules: int
    refused: list[Notice]


def origin_of(base_url: str) -> str:
    try:
        url = urlsplit(base_url)
        (url.hostname or "").encode("idna")
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"\s", base_url):
        raise InputError(f'--base-url: "{base_url}" should look like https://example.org')
    return f"{url.scheme}://{url.netloc}"


def check_table(
    table: RedirectTable, flat: Flat, origin: str, pace: Pace, *, quick: bool, twins: bool | None
) -> tuple[list[Checked], int]:
    """Every row's outcome, and how many requests it took."""
    _refuse_alias(origin)
    steps = {n.row.rule.source: n.row.rule for n in flat.notices if n.problem == "chain"}
    reconciliation = Reconciliation(origin, [*flat.rules.values()], hosts=table.hosts, pace=pace)
    findings = reconciliation.run(twins=twins, quick=quick, steps=steps)
    held = {notice.row: (notice.problem, notice.message) for notice in flat.held}
    checked = []
    for row in table.rows:
        outcome, detail = (held and held.get(row)) or findings[row.rule.source]
        checked.append(Checked(row.source, row.target, outcome, detail, row.line))
    return checked, len(reconciliation.requests)


def _refuse_alias(origin: str) -> None:
    """At a name that only leads to the site's real one, every rule would seem to be a loop."""
    location = fetch(origin, NOWHERE).location
    real = location.removesuffix(NOWHERE)
    if real not in (location, origin) and split_url(real)[0] == split_url(origin)[0]:
        raise InputError(f"every address there leads to {real}; use `--base-url {real}`")


def export(flat: Flat, server: Format, pages: Collection[Address]) -> Export:
    """The rules that a host can express, in both slash spellings, and the rows that it cannot."""
    targets = {address_in(rule.location) or "" for rule in flat.rules.values()}
    hidden = {notice.row.rule.source for notice in flat.notices if notice.problem == "live source"}
    rules = with_both_spellings(flat.rules.values(), {*pages, *targets, *hidden})
    refused = dict(refusals(server, rules))
    if whole := refused.get(""):
        raise EstateError(f"Nothing was exported: {whole}.")
    notices = [
        Notice(row, "unsupported", refused[source])
        for source, row in flat.rows.items()
        if source in refused
    ]
    rules = [rule for rule in rules if rule.source not in refused]
    return Export(render(server, rules), len(flat.rules) - len(notices), notices)
