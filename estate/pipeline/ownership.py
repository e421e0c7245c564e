"""An address belongs to one topic forever."""

from collections.abc import Collection

from estate.domain.addresses import address_file
from estate.domain.errors import InputError
from estate.domain.releases import Addressed, Redirected
from estate.ledger import Transaction
from estate.pipeline.releases import lineage, live_release, site_of


def check_unclaimed(tx: Transaction, claims: Collection[Addressed]) -> None:
    """Refuse an address that was ever another topic's page, or that now leads to another."""
    if not claims:
        return
    releases = lineage(tx, live_release(tx))
    redirects = site_of(releases).redirects if releases else {}
    redirects |= {a: e.event.redirect for a, e in tx.latest(Redirected).items() if e.event.redirect}
    owners = {address_file(a): to.target.topic for a, to in redirects.items() if to.target}
    owners |= {address_file(e.event.address): e.event.topic for e in tx.history(Addressed)}
    faults = [
        f'{claim.address} cannot go to "{claim.topic}": it belongs to "{owner}" for good, since '
        "links to it may be in use. Choose another address in the map."
        for claim in claims
        if (owner := owners.get(address_file(claim.address), claim.topic)) != claim.topic
    ]
    if faults:
        raise InputError(*faults)
