"""`estate redirects plan`: the batches that would make the site agree with the map."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

from estate.domain.errors import EstateError
from estate.domain.moves import Batch, Reached, Stage, Undone
from estate.domain.plans import Closed, Proposed
from estate.domain.releases import Addressed, Frame
from estate.domain.topics import Address, TopicalMap
from estate.domain.values import Digest, digest, short
from estate.ledger import Transaction
from estate.pipeline import releases
from estate.pipeline.addressing import page_addresses
from estate.pipeline.estate import Estate
from estate.pipeline.grants import LIFETIME
from estate.pipeline.locks import alone
from estate.pipeline.ownership import check_unclaimed
from estate.pipeline.plans import open_plans, propose_all
from estate.redirects.planning import Difference, Traffic, compare, in_batches


class OpenBatch(NamedTuple):
    id: Digest
    batch: Batch
    signed: bool = False
    stage: Stage | None = None
    """Set while it is under way."""
    failed: bool = False
    """It was undone, and holds up the others until it is clean or no longer wanted."""

    @property
    def state(self) -> str:
        if self.stage or self.failed:
            return "under way" if self.stage else "failed"
        return "signed" if self.signed else "unsigned"


class Schedule(NamedTuple):
    batches: list[OpenBatch]
    traffic: dict[str, Traffic]
    waiting: list[str]
    staying: list[Address]


def plan_moves(estate: Estate, size: int, *, dry_run: bool = False) -> Schedule:
    """An open batch that the map still asks for stays as it is, and keeps its signature."""
    wanted, now = estate.map, datetime.now(UTC)
    with alone(estate, "redirects"), estate.ledger.transaction() as tx:
        standing = open_batches(tx)
        if standing and standing[0].stage:
            raise EstateError(
                f"batch {short(standing[0].id)} is under way; finish it with "
                "`estate redirects apply`, or take it back with `estate redirects apply --undo`"
            )
        found, traffic = difference(tx, wanted), read_traffic(tx)
        unplanned = {digest(move): move for move in found.moves}
        kept, stale = [], []
        for each in standing:
            names = set(map(digest, each.batch.moves))
            # One that nobody has signed is drawn up again, in today's order and size.
            fixed = each.signed or each.batch.expires
            if fixed and names <= unplanned.keys() and not each.batch.lapsed(now):
                kept.append(each)
                for name in names:
                    del unplanned[name]
            else:
                stale.append(each.id)
        new = [
            Batch(moves, now + LIFETIME if moves[0].kind == "remove" else None)
            for moves in in_batches(unplanned.values(), traffic, size)
        ]
        # Proposing them all again is what puts them in order.
        if not dry_run and stale != [digest(batch) for batch in new]:
            tx.append(*(Closed(name, "superseded") for name in stale))
            propose_all(tx, new)
        waiting = found.waiting + _moved_sections(tx, wanted)
    batches = kept + [OpenBatch(digest(batch), batch) for batch in new]
    return Schedule(batches, traffic, waiting, found.staying)


def open_batches(tx: Transaction) -> list[OpenBatch]:
    """In the order that they are applied: any that was begun, then as they were proposed."""
    plans = open_plans(tx)
    proposed, reached = tx.latest(Proposed, plans), tx.latest(Reached, plans)
    undone = {name: entry.seq for name, entry in tx.latest(Undone, plans).items()}
    batches = []
    for name, plan, signed in plans.values():
        if isinstance(plan, Batch):
            since, last = proposed[name].seq, reached.get(name)
            stage = (
                last.event.stage if last and last.seq > max(since, undone.get(name, 0)) else None
            )
            batches.append(OpenBatch(name, plan, bool(signed), stage, undone.get(name, 0) > since))
    return sorted(batches, key=lambda each: (not each.stage, not each.failed))


def difference(tx: Transaction, wanted: TopicalMap) -> Difference:
    site, pages = releases.next_site(tx, None), page_addresses(tx)
    gone = defaultdict(list)
    for _, _, placed in tx.history(Addressed):
        if placed.topic not in pages:
            gone[placed.topic].append(placed.address)
    served = {}
    if lineage := releases.lineage(tx, releases.live_release(tx)):
        anchors = {page.address: page.anchors for page in releases.build_of(tx, lineage).pages}
        served = {t: anchors.get(a, ()) for t, a in releases.site_of(lineage).addresses.items()}
    found = compare(wanted, site, served=served, gone=gone)
    check_unclaimed(tx, [Addressed(move.topic, move.new) for move in found.moves if move.new])
    return found


def read_traffic(tx: Transaction) -> dict[str, Traffic]:
    """By topic, for those that any query is routed to."""
    tx.define_views("demand")
    rows = tx.query(
        "SELECT topic, coalesce(sum(clicks), 0), coalesce(sum(searches), 0) "
        "FROM demand WHERE outcome = 'topic' GROUP BY topic"
    )
    return {topic: Traffic(clicks, searches) for topic, clicks, searches in rows}


def _moved_sections(tx: Transaction, wanted: TopicalMap) -> list[str]:
    """No server sees an anchor, so these are links on the page, and go live with the frame."""
    lineage = releases.lineage(tx, releases.live_release(tx))
    if not lineage:
        return []
    labels = dict(tx.get(Frame, lineage[-1].frame).labels)
    return [
        f'{topic.address}#{anchor} will lead to "{target.topic}{target.anchor and "#"}'
        f'{target.anchor}" after `estate sign --frame` and `estate publish`'
        for topic in wanted.topics.values()
        for anchor, target in topic.former_anchors.items()
        if topic.id in labels and labels[topic.id].former_anchors.get(anchor) != target
    ]
