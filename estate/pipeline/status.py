"""`estate status`: what the ledger says is served, and what waits for whom."""

from datetime import datetime
from typing import NamedTuple

from estate.domain.articles import Finding
from estate.domain.releases import Observed
from estate.domain.signatures import RevisionSigned
from estate.pipeline import state
from estate.pipeline.addressing import page_addresses
from estate.pipeline.estate import Estate


class Status(NamedTuple):
    served: list[Observed]
    signed: list[str]
    """Pages whose signed revision has not been seen served."""
    queued: list[str]
    held: dict[str, tuple[Finding, ...]]
    adopted: set[str]
    """Those of `served` that are as they were taken over, with no claim checked."""


def status(estate: Estate, at: datetime | None = None) -> Status:
    with estate.ledger.transaction() as now:
        tx = now.as_of(at) if at else now
        served = [entry.event for entry in state.served(tx).values()]
        signed, pages, queue = state.signed_revisions(tx), page_addresses(tx), state.queue(tx)
        taken = {entry.event.revision for entry in tx.history(RevisionSigned) if entry.event.plan}
    live = {seen.revision for seen in served}
    return Status(
        sorted(served, key=lambda seen: seen.address),
        [topic for topic, e in signed.items() if topic in pages and e.event.revision not in live],
        list(queue.queued),
        {topic: entry.event.findings for topic, entry in queue.held.items()},
        {seen.topic for seen in served if seen.topic and seen.revision in taken},
    )
