"""`estate run`: from the map to the review queue."""

import logging
from collections import defaultdict, deque
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from estate.domain.articles import Assessed, Finding, Redrafted, Revision
from estate.domain.briefs import LEAD
from estate.domain.demand import TopicDemand
from estate.domain.errors import EstateError
from estate.domain.values import Digest
from estate.pipeline import assessing
from estate.pipeline.assessing import Assessment, Case
from estate.pipeline.cases import Cases
from estate.pipeline.copies import copy_of, swap_copy
from estate.pipeline.demand import route_demand
from estate.pipeline.drafting import draft
from estate.pipeline.estate import Estate
from estate.pipeline.locks import alone
from estate.pipeline.selection import Standing, Task, survey
from estate.pipeline.stages import Stages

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


def plan(estate: Estate, topics: Collection[str] = ()) -> Plan:
    """What a run would do, for the named topics or else for all."""
    named = {estate.map.topic(name).id for name in topics}
    standings = {name: s for name, s in survey(estate).items() if not named or name in named}
    demand = defaultdict(TopicDemand, route_demand(estate))
    cases = Cases(estate, standings)
    jobs = []
    for topic, standing in standings.items():
        wanted = demand[topic].queries
        queries = tuple((query.query, query.anchor or LEAD) for query in wanted)
        case = cases.case(topic, queries, (standing.request.note,) if standing.request else ())
        jobs.append(Job(case, standing, standing.task(case.basis(standing.copy))))

    def order(job: Job) -> tuple[bool, float, bool]:
        topic = job.case.assignment.topic
        return _needs_room(job), -demand[topic.id].weight, topic.ring != "core"

    return Plan(cases, sorted(jobs, key=order))


def run(estate: Estate, topics: Collection[str] = ()) -> Outcome:
    with alone(estate, "run"):
        cases, jobs = plan(estate, topics)
        now, deferred = _work_through(cases, jobs)
    queued = [job.case.topic for job in jobs if _is_new(job.standing, now[job.case.topic])]
    held = {topic: s.assessed.findings for topic, s in now.items() if s.assessed and s.held}
    changed = {*queued, *held}
    unchanged = [topic for topic in topics or estate.map.topics if topic not in changed]
    return Outcome(queued, held, unchanged, deferred)


def _needs_room(job: Job) -> bool:
    return job.task == "draft" and job.standing.request is None


def _is_new(before: Standing, after: Standing) -> bool:
    return after.queued and not (before.queued and before.revision == after.revision)


def _work_through(cases: Cases, jobs: list[Job]) -> tuple[dict[str, Standing], list[str]]:
    """Each topic's standing afterwards, and the topics that the queue had no room for."""
    now = {job.case.topic: job.standing for job in jobs}
    waiting = deque(job for job in jobs if job.task != "nothing")
    total, limit = len(waiting), cases.estate.settings.queue
    queued = sum(job.standing.queued for job in jobs if job.task == "nothing")
    running: dict[Future[Standing], str] = {}

    def may_start(job: Job) -> bool:
        # A draft under way keeps its place in the queue until it is known to be held.
        has_room = queued + len(running) < limit or not _needs_room(job)
        return has_room and len(running) < cases.staff.concurrency

    with ThreadPoolExecutor(cases.staff.concurrency) as pool:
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
    try:
        assessment, settled = _attempt(cases, job, stages), True
    except EstateError as error:  # A model out of reach, or a spent budget, holds one article.
        assessment, settled = Assessment((Finding("draft", str(error)),)), False
    assessment = assessment._replace(copy=assessment.copy or standing.copy)
    with case.estate.ledger.transaction() as tx:
        stages.record(tx)
        if assessment.copy and not swap_copy(case.estate, assessment.copy, standing.seen):
            return standing  # A person edited it meanwhile; the next run takes their text.
        if standing.request and settled:
            tx.append(Redrafted(case.topic))
        return standing._replace(assessed=assessing.record(tx, case, assessment, settled=settled))


def _attempt(cases: Cases, job: Job, stages: Stages) -> Assessment:
    case, standing, task = job
    if task == "assess" and standing.copy:
        assessment = assessing.assess(case, standing.copy, stages)
        # The writer's own draft, once overtaken by the map or the style, is written afresh.
        if not (assessment.findings and standing.replaceable):
            return assessment
    return draft(case, partial(cases.library, case.assignment.topic.cluster), stages)


def _restore(case: Case, signed: Digest) -> Assessed:
    """Write out the signed revision of a topic whose working copy is gone."""
    with case.estate.ledger.transaction() as tx:
        copy = copy_of(case.estate, tx.get(Revision, signed))
        history = (entry.event for entry in reversed(tx.history(Assessed, case.topic)))
        passed = next(each for each in history if each.revision == signed and not each.findings)
        swap_copy(case.estate, copy, None)
        tx.append(assessed := replace(passed, copy=copy.digest))
    return assessed
