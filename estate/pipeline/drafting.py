"""Brief, outline, draft: a writer's attempts at one topic."""

from collections.abc import Callable
from functools import partial

from estate import writing
from estate.domain.articles import OWN, Drafted, Finding, Revision
from estate.domain.briefs import Brief, Outline
from estate.domain.values import digest
from estate.pipeline.assessing import Assessment, Case, assess
from estate.pipeline.copies import copy_of
from estate.pipeline.stages import Stages


def draft(case: Case, library: Callable[[], writing.Library], stages: Stages) -> Assessment:
    """The first attempt that passes, or else the last, or why none could be made."""
    unread = _unread_sources(case)
    documents = [(item.source, item.fetched.snapshot) for item in case.listed]
    if not any(snapshot for _, snapshot in documents):
        cluster = case.assignment.topic.cluster
        nothing = Finding("sources", f'sources/sources.yaml gives "{cluster}" nothing to cite')
        return Assessment(unread or (nothing,))

    brief = stages.one(
        "brief",
        Brief,
        (writing.BRIEF_VERSION, case.assignment, documents),
        lambda: writing.brief(case.assignment, library()),
    )
    writer = case.staff.writer(case.topic)
    given = writer.identity, digest(brief)
    outline = stages.one("outline", Outline, given, partial(writer.outline, brief))
    if outline.findings:
        return Assessment((*outline.findings, *unread))

    findings: tuple[Finding, ...] = ()
    for attempt in range(1, writer.attempts + 1):
        text = stages.one(
            "draft",
            Revision,
            (given, outline, attempt, findings),
            partial(writer.draft, brief, outline, findings),
        )
        assessment = _without_own(assess(case, copy_of(case.estate, text), stages))
        with case.estate.ledger.transaction() as tx:
            stages.record(tx)
            if (revision := assessment.revision) and (copy := assessment.copy):
                (stored,) = tx.store(revision)
                lineage = writer.identity, attempt, digest(brief), digest(outline)
                drafted = Drafted(case.topic, stored, copy.digest, *lineage, assessment.findings)
                if drafted not in (entry.event for entry in tx.history(Drafted, case.topic)):
                    tx.append(drafted)
        if not (findings := assessment.findings):
            break
    return assessment


def _unread_sources(case: Case) -> tuple[Finding, ...]:
    return tuple(
        Finding("sources", f"{fetched.source} is {fetched.state}: {fetched.reason}")
        for fetched in (item.fetched for item in case.listed)
        if fetched.snapshot is None
    )


def _without_own(assessment: Assessment) -> Assessment:
    """A draft that is unreadable, or claims a person's privilege, is no working copy."""
    if assessment.verification is None:
        return Assessment(assessment.findings)
    own = tuple(
        Finding("draft", "only a person may mark a statement as their own", c.text, c.anchor)
        for c in (check.claim for check in assessment.verification.checks)
        if OWN in c.markers
    )
    return Assessment((*own, *assessment.findings)) if own else assessment
