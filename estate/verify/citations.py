"""From a claim's markers to what the verifier is asked about it."""

from collections.abc import Mapping

from estate.domain.articles import OWN, Claim, Revision
from estate.domain.verdicts import Question, Verdict


def pose(
    claim: Claim, revision: Revision, unresolved: Mapping[str, str], language: str
) -> Question | Verdict | None:
    """The question that a claim raises, the verdict on one that cannot be asked, or None for a
    person's own statement. `unresolved` says why a citation in the working copy led nowhere."""
    if claim.markers == (OWN,):
        return None
    if reason := _unfit(claim, revision, unresolved):
        return Verdict(supported=False, score=0, reason=reason)
    passages = tuple(revision.citations[label].text for label in claim.markers)
    return Question(claim.text, passages, claim.quotation, claim.context, language)


def _unfit(claim: Claim, revision: Revision, unresolved: Mapping[str, str]) -> str:
    if not claim.markers:
        if claim.field == "title":
            return "this is not the map's title, so it needs a citation"
        return f"no citation; add one, or mark it as your own statement with [^{OWN}]"
    if OWN in claim.markers:
        return "marked both as your own statement and as a source's; keep one"
    if claim.quotation and len(claim.markers) > 1:
        return "a quotation has one source; give each passage its own block quote"
    for label in claim.markers:
        if label not in revision.citations:
            return f"[^{label}] {unresolved.get(label, 'refers to no source')}"
    return ""
