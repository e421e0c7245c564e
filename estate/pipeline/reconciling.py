"""The live release's redirects and moved sections, against what the site answers."""

from collections.abc import Collection, Iterator
from html import escape
from typing import NamedTuple

from msgspec import Struct, field

from estate.domain.addresses import href
from estate.domain.errors import EstateError
from estate.domain.releases import Addressed, Frame, Site
from estate.domain.topics import Address, Target
from estate.ledger import Transaction
from estate.pipeline import releases
from estate.pipeline.batches import OpenBatch, open_batches, read_traffic
from estate.pipeline.estate import Estate
from estate.pipeline.hosting import live_site
from estate.redirects.connection import Answer
from estate.redirects.page_facts import PageFacts
from estate.redirects.planning import Traffic
from estate.redirects.probe import probe
from estate.redirects.reconcile import OK, WORST_FIRST, Finding, Outcome, Reconciliation
from estate.redirects.table import split_url
from estate.site.rules import rules


class Reconciled(Struct):
    source: str = field(name="from")
    to: str
    status: int | None
    """None for a moved section, which is a link on its old page."""
    outcome: str
    detail: str
    topic: str
    clicks: int | None
    searches: int | None
    """The topic's, in a month; None if no query is routed to it."""


class Survey(NamedTuple):
    rows: list[Reconciled]
    """Worst first, and then by the traffic at stake."""
    batches: list[OpenBatch]


def live_site_of(tx: Transaction) -> Site:
    lineage = releases.lineage(tx, releases.live_release(tx))
    if not lineage:
        raise EstateError("nothing has been published from this ledger; run `estate publish`")
    return releases.site_of(lineage)


def reconcile_live(
    estate: Estate, site: Site, sources: Collection[Address]
) -> dict[Address, Finding]:
    wanted = [r for r in rules(site) if r.source in sources and r.source in site.redirects]
    with live_site(estate) as web:
        return Reconciliation(
            web.origin,
            wanted,
            hosts=[split_url(estate.settings.site.url)[0]],
            pace=web.pace,
            forwarding=estate.settings.host.server == "static",
        ).run(twins=True)


def survey(estate: Estate) -> Survey:
    with estate.ledger.transaction() as tx:
        site, traffic, batches = live_site_of(tx), read_traffic(tx), open_batches(tx)
        frame = tx.get(Frame, site.frame)
        owners = {e.event.address: e.event.topic for e in tx.history(Addressed)}

    def row(source: str, to: str, status: int | None, finding: Finding, topic: str) -> Reconciled:
        return Reconciled(source, to, status, *finding, topic, *traffic.get(topic, (None, None)))

    findings = reconcile_live(estate, site, site.redirects)
    rows = []
    for rule in rules(site):
        if finding := findings.get(rule.source):
            target = site.redirects[rule.source].target
            topic = target.topic if target else owners.get(rule.source, "")
            rows.append(row(rule.source, rule.location, rule.status, finding, topic))
    for source, target, finding in _sections(estate, site, frame):
        to = href(site.addresses[target.topic], target.anchor)
        rows.append(row(source, to, None, finding, target.topic))
    rows.sort(key=lambda each: traffic.get(each.topic, Traffic()), reverse=True)
    rank: dict[str, int] = {outcome: place for place, outcome in enumerate(WORST_FIRST)}
    return Survey(sorted(rows, key=lambda each: rank[each.outcome]), batches)


class _Page(NamedTuple):
    status: int
    anchors: set[str]
    text: str


def _sections(estate: Estate, site: Site, frame: Frame) -> Iterator[tuple[str, Target, Finding]]:
    """Each retired anchor must be on its page, with a link if its material is on another."""
    moved = [
        (Target(topic, anchor), target)
        for topic, label in frame.labels
        for anchor, target in label.former_anchors.items()
        if {topic, target.topic} <= site.addresses.keys()
    ]

    def read(_: str, answer: Answer) -> _Page:
        text = answer.body.decode(errors="replace")
        return _Page(answer.status, PageFacts(answer.body).anchors, text)

    paths = {end.topic: href(site.addresses[end.topic]) for ends in moved for end in ends}
    with live_site(estate) as web:
        pages = probe(web.origin, paths.values(), read, web.pace)
    for old, new in moved:
        link = href(site.addresses[new.topic], new.anchor)
        finding = OK
        if new.topic != old.topic and f'{escape(link)}"' not in pages[paths[old.topic]].text:
            finding = Finding("missing", f"{paths[old.topic]} has no link to {link}")
        for end in (new, old):
            path, page = paths[end.topic], pages[paths[end.topic]]
            if page.status != 200:
                outcome: Outcome = "missing" if page.status in (404, 410) else "unreachable"
                finding = Finding(outcome, f"{path} answers {page.status or 'nothing'}")
            elif end.anchor and end.anchor not in page.anchors:
                finding = Finding("missing", f"{path} has no anchor #{end.anchor}")
        yield f"{site.addresses[old.topic]}#{old.anchor}", new, finding
