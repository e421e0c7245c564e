"""Verify, then judge: the one way that a text, a writer's or a person's, reaches the queue."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from estate import verify
from estate.domain.articles import Assessed, Claim, Finding, Rejected, Revision
from estate.domain.briefs import Assignment, Judgement
from estate.domain.errors import InputError
from estate.domain.sources import Listed
from estate.domain.values import Digest, Value, digest
from estate.domain.verdicts import Check, Question, Verdict, Verification
from estate.ledger import Transaction
from estate.markup.claims import find_claims
from estate.markup.reading import read
from estate.pipeline import inheriting, state
from estate.pipeline.copies import Copy, Resolved, resolve
from estate.pipeline.estate import Estate
from estate.pipeline.staff import Staff
from estate.pipeline.stages import Stages
from estate.verify.citations import pose
from estate.verify.structure import check_structure
from estate.writing.style import check_style


class Case(NamedTuple):
    """One topic, with all that its article is written from and checked against."""

    estate: Estate
    staff: Staff
    assignment: Assignment
    listed: tuple[Listed, ...]
    surroundings: Digest
    """Stands for the rest of what an outcome depends on: sources, style, models, other topics."""

    @property
    def topic(self) -> str:
        return self.assignment.topic.id

    def basis(self, copy: Copy | None) -> Digest:
        entry, queries = self.assignment.topic, sorted(self.assignment.queries)
        return digest((self.surroundings, entry, queries, copy and copy.digest))


class Assessment(NamedTuple):
    findings: tuple[Finding, ...]
    copy: Copy | None = None
    revision: Revision | None = None
    verification: Verification | None = None


def assess(case: Case, copy: Copy, stages: Stages) -> Assessment:
    try:
        resolved = resolve(case.estate, copy, case.listed)
    except InputError as error:
        return Assessment(tuple(Finding("verify", str(fault)) for fault in error.faults), copy)
    with case.estate.ledger.transaction() as tx:
        promised = _promised_anchors(tx, case.topic)
        adopted = inheriting.adopted_text(tx, case.topic)
    verification = _verify(case, resolved, adopted, stages)
    revision = inheriting.labelled(resolved.revision, verification, adopted)
    with case.estate.ledger.transaction() as tx:
        findings = _rejections(tx, revision)
    findings += [
        Finding("verify", check.verdict.reason, check.claim.text, check.claim.anchor)
        for check in verification.checks
        if check.verdict and not check.verdict.supported
    ]
    topics = case.estate.map.topics
    excused = check_structure(adopted, topics, ()) if adopted else []
    findings += [
        each for each in check_structure(revision, topics, promised) if each not in excused
    ]
    written = [check.claim for check in verification.checks if not check.adopted]
    findings += check_style(case.staff.style, written)
    if not findings:
        findings += _judgement(case, revision, adopted, written, stages)
    return Assessment(tuple(findings), copy, revision, verification)


def _judgement(
    case: Case, revision: Revision, adopted: Revision | None, written: list[Claim], stages: Stages
) -> Sequence[Finding]:
    judge = case.staff.judge(case.topic)

    def objections(text: Revision) -> Sequence[Finding]:
        inputs = judge.identity, case.assignment, text
        ask = partial(judge.judge, case.assignment, text)
        return stages.one("judge", Judgement, inputs, ask).findings

    if adopted is None or not revision.adopted:
        return objections(revision)
    # Only what an edit brought about counts: in a section that it changed, and not there before.
    changed = {claim.anchor for claim in written}
    found = [each for each in objections(revision) if each.anchor in changed] if changed else []
    earlier = {each.anchor for each in objections(adopted)} if found else set()
    return [each for each in found if each.anchor not in earlier]


def record(
    tx: Transaction, case: Case, assessment: Assessment, *, settled: bool = True
) -> Assessed:
    """Make an assessment the topic's standing. One that is not `settled` is tried again."""
    findings, copy, revision, verification = assessment
    objects: list[Value | bytes] = [case.assignment, *(copy.images.values() if copy else ())]
    tx.store(*objects, *(value for value in (revision, verification) if value))
    assessed = Assessed(
        case.topic,
        case.basis(copy) if settled else "",
        findings,
        revision=digest(revision) if revision else None,
        copy=copy.digest if copy else None,
        checks=digest(verification) if verification else None,
        assignment=digest(case.assignment),
    )
    if assessed != state.standing(tx, case.topic):
        tx.append(assessed)
    return assessed


def _verify(
    case: Case, resolved: Resolved, adopted: Revision | None, stages: Stages
) -> Verification:
    topic, revision = case.assignment.topic, resolved.revision
    claims = find_claims(revision, {topic.title, *(section.heading for section in topic.sections)})
    kept, language = inheriting.inherited(claims, adopted), case.assignment.language
    posed = [
        None if c in kept else pose(c, revision, resolved.unresolved, language) for c in claims
    ]
    questions = [question for question in posed if isinstance(question, Question)]
    verdicts = stages.each(
        "verify",
        Verdict,
        verify.VERSION,
        questions,
        lambda new: case.estate.executor.submit(verify.check, new).result(),
    )
    answers = dict(zip(questions, verdicts, strict=True))
    outcomes = (answers[item] if isinstance(item, Question) else item for item in posed)
    return Verification(
        tuple(map(Check, claims, outcomes, (claim in kept for claim in claims), strict=True))
    )


def _promised_anchors(tx: Transaction, topic: str) -> list[str]:
    signed = state.signed_revisions(tx, topic).get(topic)
    return read(tx.get(Revision, signed.event.revision).body).anchors if signed else []


def _rejections(tx: Transaction, revision: Revision) -> list[Finding]:
    return [
        Finding("editor", f"rejected: {entry.event.note}")
        for entry in tx.history(Rejected, revision.topic)
        if entry.event.revision == digest(revision)
    ]
