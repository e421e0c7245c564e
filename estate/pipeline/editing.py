"""What an editor can do with an article short of signing it."""

from msgspec.structs import replace

from estate.domain.articles import Assessed, Finding, Rejected, SentBack
from estate.domain.briefs import Assignment
from estate.domain.decisions import Decided
from estate.domain.errors import EstateError, InputError, suggest
from estate.domain.values import Digest
from estate.pipeline import state
from estate.pipeline.copies import Copy, copy_name, read_copy, swap_copy
from estate.pipeline.estate import Estate
from estate.pipeline.stages import Stages
lazy from estate.pipeline import assessing
lazy from estate.pipeline.cases import Cases


class StaleError(EstateError):
    """The article is no longer the one that the editor was looking at."""

    def __init__(self, estate: Estate, topic: str) -> None:
        super().__init__(f"{copy_name(estate, topic)} has changed meanwhile; look at it again")


def submit(estate: Estate, copy: Copy, seen: Digest | None, *decided: Decided) -> Assessed:
    """Make `copy` the working copy in place of the one that was `seen`, and assess it."""
    topic = estate.map.topic(copy.topic).id
    with estate.ledger.kept_open():
        queries = _last_queries(estate, topic)
        # An editor is waiting, so a source that is out of reach is not tried again.
        case = Cases(estate, [topic], retry=False).case(topic, queries)
        stages = Stages(estate.ledger)
        assessment = assessing.assess(case, copy, stages)
        with estate.ledger.transaction() as tx:
            if not swap_copy(estate, copy, seen):
                raise StaleError(estate, topic)
            stages.record(tx)
            tx.append(*decided)
            return assessing.record(tx, case, assessment)


def _last_queries(estate: Estate, topic: str) -> tuple[tuple[str, str], ...]:
    """Those that the topic was last judged against."""
    with estate.ledger.transaction() as tx:
        before = state.standing(tx, topic)
        return tx.get(Assignment, before.assignment).queries if before and before.assignment else ()


def refresh(estate: Estate, topic: str) -> Assessed:
    """A topic's standing, once any edit to its working copy has been assessed."""
    copy = read_copy(estate, estate.map.topic(topic).id)
    with estate.ledger.transaction() as tx:
        assessed = state.standing(tx, topic)
    if copy and (assessed is None or assessed.copy != copy.digest):
        return submit(estate, copy, copy.digest)
    if assessed is None:
        raise InputError(f'"{topic}" has no draft yet; run `estate run {topic}`')
    return assessed


def send_back(estate: Estate, request: SentBack, *decided: Decided) -> None:
    """Ask for a fresh draft, which the next run writes. The topic is held until then."""
    anchors = [section.anchor for section in estate.map.topic(request.topic).sections]
    if request.section and request.section not in anchors:
        raise InputError(
            f'"{request.topic}" has no section "{request.section}"'
            f"{suggest(request.section, anchors)}"
        )
    reason = f"sent back, for the next run to redraft: {request.note}"
    _hold(estate, request, request.copy, Finding("editor", reason, anchor=request.section), decided)


def reject(estate: Estate, rejection: Rejected, seen: Digest | None, *decided: Decided) -> None:
    """Hold a revision for good. Only a different text can be queued."""
    _hold(estate, rejection, seen, Finding("editor", f"rejected: {rejection.note}"), decided)


def _hold(
    estate: Estate,
    decision: SentBack | Rejected,
    seen: Digest | None,
    finding: Finding,
    decided: tuple[Decided, ...],
) -> None:
    with estate.ledger.transaction() as tx:
        copy, assessed = read_copy(estate, decision.topic), state.standing(tx, decision.topic)
        if assessed is None or {assessed.copy, copy and copy.digest} != {seen}:
            raise StaleError(estate, decision.topic)
        tx.append(decision, *decided, replace(assessed, findings=(finding, *assessed.findings)))
