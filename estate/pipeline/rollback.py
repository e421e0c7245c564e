"""`estate rollback`: older content at the current addresses, and the bad revisions withdrawn."""

from collections.abc import Collection
from datetime import date
from functools import partial

from estate.domain.errors import EstateError, InputError, suggest
from estate.domain.releases import Release, Site
from estate.domain.signatures import FrameSigned, RevisionSigned, Withdrawn
from estate.domain.values import Digest
from estate.ledger import Transaction
from estate.pipeline import releases
from estate.pipeline.estate import Estate
from estate.pipeline.publishing import Outcome, Proposal, release

FRAME = ""
"""The frame, where a topic's id would stand."""


def rollback(estate: Estate, topics: Collection[str] = (), *, dry_run: bool = False) -> Outcome:
    """Take back these topics' live revisions, or else all that the last release brought."""
    with estate.ledger.transaction() as tx:
        before = releases.live_release(tx)
    return release(estate, partial(_propose, topics, before), dry_run=dry_run)


def _propose(
    topics: Collection[str], before: Digest | None, tx: Transaction, today: date
) -> Proposal:
    current = releases.live_release(tx)
    lineage = releases.lineage(tx, current)
    if not lineage:
        raise EstateError("nothing has been published, so there is nothing to roll back")
    live = releases.site_of(lineage)
    if current != before and lineage[-1].rollback:
        return Proposal(live)  # This run has finished a killed one, and must not go back twice.
    if unknown := [topic for topic in topics if topic not in live.editions]:
        raise InputError(*(f'"{t}" is not live{suggest(t, live.editions)}' for t in unknown))

    signed = {entry.event.revision: entry for entry in tx.history(RevisionSigned)}
    frames = {entry.event.frame: entry.seq for entry in tx.history(FrameSigned)}
    last_signed = frames | {name: entry.seq for name, entry in signed.items()}
    signing: dict[str, list[Digest]] = {}
    for name in sorted(last_signed, key=last_signed.__getitem__):
        signing.setdefault(FRAME if name in frames else signed[name].event.topic, []).append(name)
    content = {FRAME: live.frame} | {t: edition.revision for t, edition in live.editions.items()}
    withdrawn = {
        e.event.revision for e in tx.history(Withdrawn) if e.seq > last_signed[e.event.revision]
    }
    served = _served(lineage, withdrawn - {*content.values()})

    withdrawals = []
    for topic in topics or _last_changed(served, live):
        *earlier, (_, bad) = served[topic]
        good = next((name for _, name in reversed(earlier) if name != bad), None)
        withdrawals += [Withdrawn(topic, name) for name in _since(good, bad, signing[topic])]
        del content[topic]
        if good:
            content[topic] = good
    frame = content.pop(FRAME)
    revisions = {topic: signed[name] for topic, name in content.items()}
    return Proposal(releases.assemble(tx, frame, revisions, today), tuple(withdrawals))


def _served(lineage: list[Release], withdrawn: set[Digest]) -> dict[str, list[tuple[int, Digest]]]:
    """For each topic, its revisions in turn, each with the release that brought it."""
    served: dict[str, list[tuple[int, Digest]]] = {}
    for number, each in enumerate(lineage):
        brought = {topic: edition.revision for topic, edition in each.editions.items() if edition}
        for topic, name in (brought | {FRAME: each.frame}).items():
            turns = served.setdefault(topic, [])
            if name not in withdrawn and not (turns and turns[-1][1] == name):
                turns.append((number, name))
    return served


def _last_changed(served: dict[str, list[tuple[int, Digest]]], live: Site) -> list[str]:
    # The first frame stays, since there is no site without one.
    latest = {topic: served[topic][-1][0] for topic in live.editions}
    if len(served[FRAME]) > 1:
        latest[FRAME] = served[FRAME][-1][0]
    if not latest:
        raise EstateError("every release has been rolled back already")
    last = max(latest.values())
    return [topic for topic, number in latest.items() if number == last]


def _since(good: Digest | None, bad: Digest, order: list[Digest]) -> list[Digest]:
    """The bad one, and any signed in between, which the next publish would otherwise serve."""
    start = order.index(good) + 1 if good else 0
    return [*order[start : order.index(bad)], bad]
