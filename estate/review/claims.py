"""An article's claims as its page presents them."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from markupsafe import Markup

from estate.domain.articles import Claim, Field, Revision
from estate.domain.sources import Passage
from estate.domain.topics import Address
from estate.domain.verdicts import Check, Verdict
from estate.markup import fixes
from estate.markup.claims import find_claims
from estate.markup.reading import Run, read
from estate.pipeline.dossiers import Dossier
from estate.pipeline.fixing import nearest_sentence
from estate.pipeline.overview import Grade, grade
from estate.review.marking import mark_claims
from estate.review.passages import Piece, in_context
from estate.site import render_revision


class Cited(NamedTuple):
    passage: Passage
    pieces: list[Piece]


class Card(NamedTuple):
    number: int
    claim: Claim
    verdict: Verdict | None
    grade: Grade
    seen_before: bool
    """The same words, on the same passages, were in a text that an editor has reviewed."""
    markdown: str
    cited: list[Cited]
    quotation: str
    """The source's words that could take its place; empty if none can."""

    @property
    def wants_attention(self) -> bool:
        return self.grade == "failed" or (self.grade in ("weak", "own") and not self.seen_before)


class Article(NamedTuple):
    html: dict[Field, Markup]
    cards: list[Card]
    """Failed, weakly supported and own statements first, then new ones, then the rest."""
    second_look: bool


def present(dossier: Dossier, revision: Revision, addresses: Mapping[str, Address]) -> Article:
    runs = {field: read(getattr(revision, field)).runs for field in get_args(Field)}
    reviewed = [old for kind, old in dossier.earlier.items() if kind != "edited"]
    known = {identity(claim, old) for old in reviewed for claim in find_claims(old)}
    cards = [
        _card(number, check, dossier, revision, runs[check.claim.field], known)
        for number, check in enumerate(dossier.checks)
    ]
    fresh = " new" if reviewed else ""
    classes = {card.number: card.grade + ("" if card.seen_before else fresh) for card in cards}
    rendered = render_revision(revision, addresses, dossier.images)
    html = {
        field: mark_claims(
            getattr(rendered, field),
            runs[field],
            {card.number: card.claim for card in cards if card.claim.field == field},
            classes,
        )
        for field in runs
    }
    return Article(html, sorted(cards, key=_urgency), bool(reviewed))


def identity(claim: Claim, revision: Revision) -> tuple[object, ...]:
    """Equal for claims that say the same on the same evidence, however their markers are named."""
    passages = (revision.citations.get(label) for label in claim.markers)
    return claim.text, claim.quotation, *(p and (p.source.name, p.text) for p in passages)


def quotation(check: Check, revision: Revision) -> tuple[Passage, str] | None:
    """The cited passage that bears most on a claim, and the words of it that do."""
    claim, evidence = check.claim, check.verdict.evidence if check.verdict else ()
    if evidence:
        passage = revision.citations[claim.markers[evidence[0].source]]
        return passage, passage.text[evidence[0].start : evidence[0].end]
    passages = (revision.citations[label] for label in claim.markers if label in revision.citations)
    return next(((passage, nearest_sentence(claim, passage)) for passage in passages), None)


def _card(
    number: int,
    check: Check,
    dossier: Dossier,
    revision: Revision,
    runs: list[Run],
    known: set[tuple[object, ...]],
) -> Card:
    claim, verdict = check.claim, check.verdict
    cited = []
    for index, label in enumerate(claim.markers):
        if passage := revision.citations.get(label):
            spans = (
                [(e.start, e.end) for e in verdict.evidence if e.source == index] if verdict else []
            )
            snapshot = dossier.snapshots[passage.snapshot]
            cited.append(Cited(passage, in_context(passage, snapshot, spans)))
    quotable = grade(check) != "exact" and fixes.is_quotable(runs, claim)
    quoted = quotation(check, revision) if quotable else None
    return Card(
        number,
        claim,
        verdict,
        grade(check),
        identity(claim, revision) in known,
        fixes.wording(getattr(revision, claim.field), runs, claim.start, claim.end),
        cited,
        quoted[1] if quoted else "",
    )


def _urgency(card: Card) -> tuple[int, bool]:
    order = get_args(Grade)
    return order.index(card.grade) if card.wants_attention else len(order), card.seen_before
