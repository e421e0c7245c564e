"""`estate rollback`: older content at the current addresses, and the bad revisions withdrawn."""

from collections.abc import Collection, Iterable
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
    return release(estate, partial(_propose, topics), dry_run=dry_run)


def _propose(topics: Collection[str], tx: Transaction, today: date) -> Proposal:
    lineage = releases.lineage(tx, releases.live_release(tx))
    if not lineage:
        raise EstateError("nothing has been published, so there is nothing to roll back")
    live = releases.site_of(lineage)
    if unknown := [topic for topic in topics if topic not in live.editions]:
        raise InputError(*(f'"{t}" is not live{suggest(t, live.editions)}' for t in unknown))
    served = _served(lineage)
    signed = {entry.event.revision: entry for entry in tx.history(RevisionSigned)}
    signing: dict[str, list[Digest]] = {FRAME: [e.event.frame for e in tx.history(FrameSigned)]}
    for entry in sorted(signed.values(), key=lambda entry: entry.seq):
        signing.setdefault(entry.event.topic, []).append(entry.event.revision)

    content = {FRAME: live.frame} | {t: edition.revision for t, edition in live.editions.items()}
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


def _served(lineage: list[Release]) -> dict[str, list[tuple[int, Digest]]]:
    """For each topic, the revisions that no rollback has taken back, with the release of each."""
    served: dict[str, list[tuple[int, Digest]]] = {}
    for number, each in enumerate(lineage):
        changes = {t: edition.revision if edition else None for t, edition in each.editions.items()}
        for topic, name in (changes | {FRAME: each.frame}).items():
            stack = served.setdefault(topic, [])
            if each.rollback or name is None:
                while stack and stack[-1][1] != name:
                    stack.pop()
            if name and not (stack and stack[-1][1] == name):
                stack.append((number, name))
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


def _since(good: Digest | None, bad: Digest, signed: Iterable[Digest]) -> list[Digest]:
    """The bad one, and any signed in between, which the next publish would otherwise serve."""
    order = list(reversed(dict.fromkeys(reversed(list(signed)))))
    start = order.index(good) + 1 if good else 0
    return [*order[start : order.index(bad)], bad]
