"""`estate status`: what the ledger says is served, and what waits for whom."""

from datetime import datetime
from typing import NamedTuple

from estate.domain.articles import Finding
from estate.domain.releases import Observed
from estate.pipeline import state
from estate.pipeline.addressing import page_addresses
from estate.pipeline.estate import Estate


class Status(NamedTuple):
    served: list[Observed]
    signed: list[str]
    """Pages whose signed revision has not been seen served."""
    queued: list[str]
    held: dict[str, tuple[Finding, ...]]


def status(estate: Estate, at: datetime | None = None) -> Status:
    with estate.ledger.transaction() as now:
        tx = now.as_of(at) if at else now
        served = [entry.event for entry in state.served(tx).values()]
        signed, pages, queue = state.signed_revisions(tx), page_addresses(tx), state.queue(tx)
    live = {seen.revision for seen in served}
    return Status(
        sorted(served, key=lambda seen: seen.address),
        [topic for topic, e in signed.items() if topic in pages and e.event.revision not in live],
        list(queue.queued),
        {topic: entry.event.findings for topic, entry in queue.held.items()},
    )
