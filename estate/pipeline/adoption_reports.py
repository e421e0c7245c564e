"""`estate report adoption` and `estate report cutover`, as tables."""

from collections import Counter
from typing import get_args

from estate.domain.adoption import Adoption, Fate, tally
from estate.domain.errors import EstateError
from estate.pipeline import adoptions, plans
from estate.pipeline.addressing import page_addresses
from estate.pipeline.estate import Estate
from estate.reports.report import Column, Figure, Report, Table, plural
lazy from estate.adopt.cutover import SETTLED, compare
lazy from estate.pipeline.hosting import live_site

_ADDRESS, _DETAIL = Column("Address", "code"), Column("Detail", "prose")


def adoption_report(estate: Estate) -> Report:
    """Of the signed plans, and of those that wait for a signature."""
    with estate.ledger.transaction() as tx:
        signed, waiting = adoptions.signed_adoptions(tx), list(plans.open_adoptions(tx).values())
    known = _some([*signed, *waiting])
    inventory = adoptions.inventory(known)
    pages = {page.address: page.topic for plan in known for page in plan.pages}
    unsigned = {page.address for plan in waiting for page in plan.pages}
    remarks = [r for plan in {p.source: p for p in known}.values() for r in plan.remarks]
    fates = Counter(old.fate for old in inventory.values())
    order = get_args(Fate)[::-1]
    tables = [
        Table(
            "Remarks",
            [_ADDRESS, "Kind", _DETAIL],
            sorted((remark.address, remark.kind, remark.detail) for remark in remarks),
            note="None of these holds the adoption back.",
        ),
        Table(
            "Addresses",
            [_ADDRESS, "Kind", "Fate", Column("To", "code")],
            [
                (address, old.kind, old.fate, old.to)
                for address, old in sorted(inventory.items(), key=lambda e: order.index(e[1].fate))
            ],
        ),
        Table(
            "Pages",
            [_ADDRESS, Column("Topic", "code"), "Anchors", "Plan"],
            [
                (a, topic, len(inventory[a].anchors), "unsigned" if a in unsigned else "signed")
                for a, topic in sorted(pages.items())
            ],
        ),
    ]
    figures = [
        Figure("Pages", len(pages), "unverified"),
        Figure("Remarks", len(remarks)),
        Figure(
            "Unaccounted for", fates["unaccounted"], tone="bad" if fates["unaccounted"] else "good"
        ),
    ]
    lead = f"{plural(len(pages), 'page')} from {known[-1].source}. Old addresses: {tally(fates)}."
    return Report("Adoption", lead, tables, figures)


def cutover_report(estate: Estate, old_url: str, new_url: str) -> tuple[Report, bool]:
    """And whether it passes. Without `new_url`, the new site is where live checks go."""
    with estate.ledger.transaction() as tx:
        signed, now = _some(adoptions.signed_adoptions(tx)), page_addresses(tx)
    moved = {p.address: now[p.topic] for plan in signed for p in plan.pages if p.topic in now}
    recorded = (adoptions.inventory(signed), moved, signed[-1].url)
    if new_url:
        rows = compare(*recorded, new_url, old_url)
    else:
        with live_site(estate) as web:
            rows = compare(*recorded, web.origin, old_url, web.pace)
    outcomes = Counter(row.outcome for row in rows)
    faults = sum(row.outcome not in SETTLED for row in rows)
    table = Table(
        "Addresses",
        ["Outcome", _ADDRESS, "Kind", "Old", "New", _DETAIL],
        [(r.outcome, r.address, r.kind, r.old, r.new, r.detail) for r in rows],
        note="Worst first." + " The old site was not asked; `--old URL` does that." * (not old_url),
    )
    figures = [
        Figure("Old addresses", len(rows)),
        Figure("To settle", faults, tone="bad" if faults else "good"),
    ]
    lead = f"{'Not ready' if faults else 'Ready'} to cut over: {tally(outcomes)}."
    return Report("Cutover", lead, [table], figures), not faults


def _some(known: list[Adoption]) -> list[Adoption]:
    if not known:
        raise EstateError(
            "nothing is adopted; run `estate import`, and sign the plan that it gives"
        )
    return known
