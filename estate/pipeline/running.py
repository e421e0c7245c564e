"""`estate run`: from the map to the review queue."""

import logging
from collections import defaultdict, deque
from collections.abc import Collection, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from estate.domain.articles import Assessed, Drafted, Finding, Redrafted, Revision
from estate.domain.demand import TopicDemand
from estate.domain.errors import EstateError
from estate.domain.values import Digest
from estate.ledger import Transaction
from estate.pipeline import assessing, state
from estate.pipeline.assessing import Assessment, Case
from estate.pipeline.cases import Cases, queries_of
from estate.pipeline.copies import copy_of, swap_copy
from estate.pipeline.demand import route_demand
from estate.pipeline.drafting import Drafting
from estate.pipeline.estate import Estate
from estate.pipeline.locks import alone
from estate.pipeline.selection import Standing, Task, survey
from estate.pipeline.staff import Staff
from estate.pipeline.stages import Stages
from estate.pipeline.workers import WorkersError

log = logging.getLogger(__name__)


class Job(NamedTuple):
    case: Case
    standing: Standing
    task: Task


class Plan(NamedTuple):
    cases: Cases
    jobs: list[Job]
    """One for each unfinished topic: those under way, then unwritten ones by demand."""


class Outcome(NamedTuple):
    """Each topic is in one of the first three. A held topic stays in `held` until it is freed."""

    queued: list[str]
    held: dict[str, tuple[Finding, ...]]
    unchanged: list[str]
    deferred: list[str]
    """Those of `unchanged` that wait for room in the queue."""
    unfunded: list[str]
    """Those that were not started, because the night's or the month's budget was spent."""


Demand = Mapping[str, TopicDemand]


def plan(estate: Estate, topics: Collection[str] = (), routed: Demand | None = None) -> Plan:
    """What a run would do, for the named topics or else for all. Demand is routed unless given."""
    staff = Staff(estate)
    standings = survey(estate, {estate.map.topic(name).id for name in topics})
    demand = defaultdict(TopicDemand, route_demand(estate) if routed is None else routed)
    cases = Cases(estate, standings, staff)
    jobs = []
    for topic, standing in standings.items():
        notes = (standing.request.note,) if standing.request else ()
        case = cases.case(topic, queries_of(demand[topic]), notes)
        jobs.append(Job(case, standing, standing.task(case.basis(standing.copy))))

    def order(job: Job) -> tuple[bool, float, bool]:
        topic = job.case.assignment.topic
        return needs_room(job), -demand[topic.id].weight, topic.ring != "core"

    return Plan(cases, sorted(jobs, key=order))


def run(estate: Estate, topics: Collection[str] = (), routed: Demand | None = None) -> Outcome:
    with alone(estate, "run"), estate.ledger.kept_open():
        cases, jobs = plan(estate, topics, routed)
        _dismiss_unmapped(estate)
        if any(job.task != "nothing" for job in jobs):
            cases.staff.connect()
        now, left = _work_through(cases, jobs)
    queued = [job.case.topic for job in jobs if _is_new(job.standing, now[job.case.topic])]
    held = {topic: s.assessed.findings for topic, s in now.items() if s.assessed and s.held}
    changed = {*queued, *held}
    unchanged = [topic for topic in topics or estate.map.topics if topic not in changed]
    deferred, unfunded = ([], left) if cases.staff.out_of_funds else (left, [])
    return Outcome(queued, held, unchanged, deferred, unfunded)


def _dismiss_unmapped(estate: Estate) -> None:
    """A topic that has left the map waits for nobody. If it comes back, it is assessed afresh."""
    with estate.ledger.transaction() as tx:
        queued, held = state.queue(tx)
        tx.append(*(Assessed(t, "") for t in queued | held if t not in estate.map.topics))


def needs_room(job: Job) -> bool:
    return job.task == "draft" and job.standing.request is None


def _is_new(before: Standing, after: Standing) -> bool:
    return after.queued and not (before.queued and before.revision == after.revision)


def _work_through(cases: Cases, jobs: list[Job]) -> tuple[dict[str, Standing], list[str]]:
    """Each topic's standing afterwards, and the topics that were not started."""
    now = {job.case.topic: job.standing for job in jobs}
    waiting = deque(job for job in jobs if job.task != "nothing")
    total, limit = len(waiting), cases.estate.settings.queue
    queued = sum(job.standing.queued for job in jobs if job.task == "nothing")
    running: dict[Future[Standing], str] = {}

    def may_start(job: Job) -> bool:
        # A draft under way keeps its place in the queue until it is known to be held.
        has_room = queued + len(running) < limit or not needs_room(job)
        funded = not (cases.staff.out_of_funds and needs_room(job))
        return has_room and funded and len(running) < cases.staff.concurrency

    with ThreadPoolExecutor(cases.staff.concurrency) as pool, closing(cases.staff):
        while True:
            while waiting and may_start(waiting[0]):
                job = waiting.popleft()
                running[pool.submit(_work, cases, job)] = job.case.topic
            if not running:
                return now, [job.case.topic for job in waiting]
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                topic = running.pop(future)
                now[topic] = standing = future.result()
                queued += standing.queued
                verdict = "held" if standing.held else "queued" if standing.queued else "as signed"
                log.info(
                    "[%d/%d] %s: %s", total - len(waiting) - len(running), total, topic, verdict
                )


def _work(cases: Cases, job: Job) -> Standing:
    case, standing, task = job
    if task == "restore" and standing.signed:
        return standing._replace(assessed=_restore(case, standing.signed))
    stages = Stages(case.estate.ledger)
    drafting = Drafting(case, cases.research, stages)
    try:
        assessment, settled = _attempt(job, drafting, stages), True
    except WorkersError:
        raise
    except EstateError as error:  # A model out of reach, or a spent budget, holds one article.
        assessment, settled = Assessment((Finding("draft", str(error)),)), False
    # A request that led to no text stays open, for when the sources or the budget allow one.
    answered = standing.request and assessment.copy
    assessment = assessment._replace(copy=assessment.copy or standing.copy)
    with case.estate.ledger.transaction() as tx:
        stages.record(tx)
        _record_drafts(tx, case.topic, drafting.drafts)
        if assessment.copy and not swap_copy(case.estate, assessment.copy, standing.seen):
            return standing  # A person edited it meanwhile; the next run takes their text.
        if answered:
            tx.append(Redrafted(case.topic))
        return standing._replace(assessed=assessing.record(tx, case, assessment, settled=settled))


def _attempt(job: Job, drafting: Drafting, stages: Stages) -> Assessment:
    case, standing, task = job
    if standing.request and standing.copy:
        return drafting.revise(standing.copy, standing.request.section)
    if task == "assess" and standing.copy:
        assessment = assessing.assess(case, standing.copy, stages)
        # The writer's own draft, once overtaken by the map or the style, is written afresh.
        if not (assessment.findings and standing.replaceable):
            return assessment
    return drafting.write()


def _record_drafts(tx: Transaction, topic: str, drafts: list[tuple[Drafted, Revision]]) -> None:
    known = [entry.event for entry in tx.history(Drafted, topic)] if drafts else []
    tx.store(*(revision for _, revision in drafts))
    tx.append(*(drafted for drafted, _ in drafts if drafted not in known))


def _restore(case: Case, signed: Digest) -> Assessed:
    """Write out the signed revision of a topic whose working copy is gone."""
    with case.estate.ledger.transaction() as tx:
        copy = copy_of(case.estate, tx.get(Revision, signed))
        history = (entry.event for entry in reversed(tx.history(Assessed, case.topic)))
        passed = next(each for each in history if each.revision == signed and not each.findings)
        swap_copy(case.estate, copy, None)
        tx.append(assessed := replace(passed, copy=copy.digest))
    return assessed
