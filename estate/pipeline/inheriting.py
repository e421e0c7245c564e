"""Revising an adopted page: what stands as it was taken over is not checked, and holds nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from estate.domain.articles import Claim, Revision
from estate.domain.signatures import RevisionSigned
from estate.domain.verdicts import Check, Verification
from estate.ledger import Transaction
from estate.markup.claims import find_claims
from estate.pipeline import state


def adopted_text(tx: Transaction, topic: str) -> Revision | None:
    """The topic's signed revision, or its withdrawn one, if any of that was taken over."""
    history = tx.history(RevisionSigned, topic)
    if not history:
        return None
    signed = state.signed_revisions(tx, topic).get(topic, history[-1])
    revision = tx.get(Revision, signed.event.revision)
    return revision if revision.adopted else None


def inherited(claims: Sequence[Claim], before: Revision | None) -> set[Claim]:
    """The claims that cite nothing, and that `before` made in the same words without citing."""
    standing = {_wording(c) for c in find_claims(before) if not c.markers} if before else set()
    return {claim for claim in claims if not claim.markers and _wording(claim) in standing}


def _wording(claim: Claim) -> tuple[str, bool]:
    return " ".join(claim.text.split()), claim.quotation


def labelled(revision: Revision, verification: Verification, before: Revision | None) -> Revision:
    """The revision, saying how much of it is still unverified."""
    if before and replace(revision, adopted=before.adopted) == before:
        return before
    remains = any(check.adopted for check in verification.checks)
    return replace(revision, adopted="part") if remains else revision


def unverified(revision: Revision) -> Verification:
    """The checks of a page as it is taken over."""
    return Verification(tuple(Check(c, None, adopted=True) for c in find_claims(revision)))
