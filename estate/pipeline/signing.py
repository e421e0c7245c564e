"""Signing a revision or the frame: what the editor is shown, and recording their signature."""

from typing import NamedTuple

from estate.domain.articles import Assessed, Revision
from estate.domain.errors import EstateError, InputError
from estate.domain.releases import Addressed, Frame
from estate.domain.signatures import FrameSigned, RevisionSigned, Signature
from estate.domain.topics import Address
from estate.domain.values import Digest, digest
from estate.domain.verdicts import Verification
from estate.ledger import Transaction
from estate.pipeline import keys, state
from estate.pipeline.copies import copy_name, read_copy
from estate.pipeline.editing import StaleError, refresh
from estate.pipeline.estate import Estate
from estate.pipeline.ownership import check_unclaimed
from estate.pipeline.plans import OpenPlan, usable_plans
lazy from estate.pipeline.frames import current_frame


class RevisionOffer(NamedTuple):
    assessed: Assessed
    revision: Revision
    verification: Verification
    address: Address | None
    """The one recorded for the topic, or else the map's, which signing will record."""
    signed: Revision | None
    """The revision that this one would replace."""
    settled: bool
    """A signature would record nothing new."""


class FrameOffer(NamedTuple):
    frame: Frame
    files: dict[Digest, bytes]
    signed: Frame | None


def offer_revision(estate: Estate, topic: str) -> RevisionOffer:
    assessed = refresh(estate, topic)
    if assessed.findings or not (assessed.revision and assessed.checks):
        reasons = "".join(f"\n  {finding}" for finding in assessed.findings)
        remedy = f"\nEdit {copy_name(estate, topic)} and try again." if assessed.copy else ""
        raise EstateError(f'"{topic}" is held, so it cannot be signed:{reasons}{remedy}')
    with estate.ledger.transaction() as tx:
        signed = state.signed_revisions(tx, topic).get(topic)
        placed = tx.latest(Addressed, [topic]).get(topic)
        address = placed.event.address if placed else estate.map.topics[topic].address
        as_signed = signed is not None and signed.event.revision == assessed.revision
        return RevisionOffer(
            assessed,
            tx.get(Revision, assessed.revision),
            tx.get(Verification, assessed.checks),
            address,
            tx.get(Revision, signed.event.revision) if signed else None,
            settled=as_signed and bool(placed or not address),
        )


def sign_revision(estate: Estate, offer: RevisionOffer, signature: Signature) -> None:
    """Record the signature, if the article is still the one that was offered."""
    topic, name = offer.revision.topic, digest(offer.revision)
    with estate.ledger.transaction() as tx:
        now, copy = state.standing(tx, topic), read_copy(estate, topic)
        if not now or now.findings or now.revision != name or (copy and copy.digest != now.copy):
            raise StaleError(estate, topic)
        placed = _first_addresses(tx, {topic: offer.address})
        keys.record(tx, RevisionSigned(topic, name, signature), *placed)


def offer_frame(estate: Estate) -> FrameOffer:
    with estate.ledger.transaction() as tx:
        entry = state.signed_frame(tx)
        signed = tx.get(Frame, entry.event.frame) if entry else None
    return FrameOffer(*current_frame(estate), signed)


def frame_is_signed(estate: Estate) -> bool:
    """Whether any frame is, so that there can be a release."""
    with estate.ledger.transaction() as tx:
        return state.signed_frame(tx) is not None


def frame_has_changed(estate: Estate) -> bool:
    """Whether the theme, settings or map show something that releases lack until it is signed."""
    try:
        offer = offer_frame(estate)
    except InputError:  # Files with a fault are not the ones that were signed.
        return True
    return offer.frame != offer.signed


def offer_plans(estate: Estate) -> list[OpenPlan]:
    with estate.ledger.transaction() as tx:
        return list(usable_plans(tx).values())


def sign_frame(estate: Estate, offer: FrameOffer, signature: Signature) -> None:
    with estate.ledger.transaction() as tx:
        name, *_ = tx.store(offer.frame, *offer.files.values())
        placed = _first_addresses(tx, {c.hub: c.address for c in offer.frame.clusters})
        keys.record(tx, FrameSigned(name, signature), *placed)


def _first_addresses(tx: Transaction, wanted: dict[str, Address | None]) -> list[Addressed]:
    """Addresses for those that have none yet. An address belongs to one topic forever."""
    placed = tx.latest(Addressed, wanted)
    new = [Addressed(name, a) for name, a in wanted.items() if a and name not in placed]
    check_unclaimed(tx, new)
    return new
