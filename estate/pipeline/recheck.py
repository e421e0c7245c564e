"""Whether the sources still say what served pages cite them for. Nothing is rewritten."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from estate.domain.articles import Revision
from estate.domain.sources import Fetched, Passage, Snapshot
from estate.domain.values import Value
from estate.markup.claims import find_claims
from estate.pipeline.estate import Estate
from estate.pipeline.releases import live_modules
from estate.pipeline.snapshots import Library
from estate.pipeline.state import served
from estate.sources.drift import change_in


class Drift(Value, frozen=True):
    """A served claim whose passage is not known to stand."""

    topic: str
    address: str
    claim: str
    source: str
    outcome: Literal["changed", "vanished", "unread"]
    """An unread source neither supports nor refutes the claim."""
    old: str
    new: str
    reason: str
    """Why an unread source could not be read."""


class Recheck(Value, frozen=True):
    sources: int
    passages: int
    """How many passages the served pages cite."""
    drifted: tuple[Drift, ...]


def recheck(estate: Estate) -> Recheck:
    """Read every listed or cited source again, and compare each served citation with it."""
    with estate.ledger.transaction() as tx:
        modules = live_modules(tx)
        shown = [
            (entry.event.address, name)
            for topic, entry in served(tx).items()
            for name in (str(entry.event.revision), *modules.get(topic, ()))
        ]
        revisions = tx.load(Revision, {name for _, name in shown})
    cited: dict[str, set[Passage]] = defaultdict(set)
    for revision in revisions.values():
        for passage in revision.citations.values():
            cited[passage.source.name].add(passage)

    library = Library(estate)
    listed = library.take(estate.map.clusters, refetch=True)
    names = {item.source.name for items in listed.values() for item in items}
    library.read(cited.keys() - names, refetch=True)
    faults = {
        passage: fault
        for name, passages in cited.items()
        for passage, fault in _faults(estate, library.fetched[name], passages)
    }

    drifted = []
    for address, name in shown:
        revision = revisions[name]
        if faults.keys().isdisjoint(revision.citations.values()):
            continue
        for claim in find_claims(revision):
            passages = [revision.citations[m] for m in claim.markers if m in revision.citations]
            drifted += [
                Drift(revision.topic, address, claim.text, p.source.name, *faults[p])
                for p in passages
                if p in faults
            ]
    return Recheck(len(names | cited.keys()), sum(map(len, cited.values())), tuple(drifted))


_Fault = tuple[Literal["changed", "vanished", "unread"], str, str, str]


def _faults(
    estate: Estate, now: Fetched, passages: set[Passage]
) -> Iterator[tuple[Passage, _Fault]]:
    # A copy is supplied because a page cannot be read. That is news only if it may be gone.
    readable = now.state not in ("missing", "unreachable") if now.saved_copy else now.state == "ok"
    if not (now.snapshot and readable):
        yield from ((p, ("unread", p.text, "", f"{now.state}: {now.reason}")) for p in passages)
    elif older := [passage for passage in passages if passage.snapshot != now.snapshot]:
        with estate.ledger.transaction() as tx:
            snapshots = tx.load(Snapshot, [now.snapshot, *(passage.snapshot for passage in older)])
        for passage in older:
            old, new = snapshots[passage.snapshot].text, snapshots[now.snapshot].text
            if change := change_in(old, (passage.start, passage.end), new):
                yield passage, (*change, "")
