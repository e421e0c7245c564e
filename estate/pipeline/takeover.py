"""One ledger owns a site. Another can replace it only under a signed grant."""

from typing import NamedTuple

from estate.domain.topics import Address
from estate.domain.values import Digest
from estate.ledger import Transaction
from estate.pipeline import releases, switching
from estate.pipeline.estate import Estate
from estate.pipeline.grants import request_grant
from estate.pipeline.hosting import ForeignReleaseError, hosting
from estate.pipeline.plans import open_plans
from estate.pipeline.publishing import today
from estate.pipeline.staging import build_aside, scratch
from estate.publish.delivery import marker_on
from estate.publish.hosts import open_host
from estate.publish.losses import unanswered


class Takeover(NamedTuple):
    grant: Digest
    lost: list[Address]
    """The live addresses that this ledger's site would not answer at."""


def request_takeover(estate: Estate) -> Takeover | None:
    """A grant for an editor to sign, or None if a publish can go ahead as it is."""
    with hosting(estate) as at:
        try:
            switching.observe(at, settle=False)
            return None
        except ForeignReleaseError as error:
            target = error.target
        with estate.ledger.transaction() as tx:
            site = releases.next_site(tx, today())
        with scratch(estate.cache) as folder:
            lost = unanswered(at.inventory(), build_aside(estate, site, folder).build)
        with estate.ledger.transaction() as tx:
            grant = request_grant(tx, "take over", target)
            return None if open_plans(tx)[grant].signed else Takeover(grant, lost)


def lost_since_release(estate: Estate, tx: Transaction) -> list[str]:
    """Offline, why the ledger does not reach the head that its last local release published."""
    settings = estate.settings.host
    if settings.kind in ("rsync", "wordpress"):
        return []
    marker = marker_on(open_host(settings, estate.root, estate.cache))
    if marker is None or releases.marker_at(tx, marker.entries) == marker:
        return []
    return [
        f"the live release was recorded as entry {marker.entries:,}, which this ledger lacks, so "
        "the ledger was shortened or replaced. Run `estate ledger restore`."
    ]
