"""`estate run --dry-run`: what a run would start, and the most that it could cost."""

from collections.abc import Collection
from datetime import datetime

from estate.domain.spending import FREE, Dollars, month_of, night_of
from estate.domain.values import Value, encode
from estate.models.chat import Request
from estate.models.pricing import worst_case
from estate.pipeline.accounts import spent
from estate.pipeline.estate import Estate
from estate.pipeline.running import Job, needs_room, plan
from estate.writing.remote.briefing import CHARACTERS, entry


class Estimate(Value, frozen=True, omit_defaults=False):
    draft: list[str]
    """In the order in which they would start."""
    check: list[str]
    """Working copies to verify and judge."""
    waiting: list[str]
    """Each of these starts only if one before it is held, and leaves room in the queue."""
    calls: int = 0
    first_attempts: Dollars = FREE
    """The calls and their cost if nothing is tried twice, with every briefing and reply at its
    longest."""
    worst_case: Dollars = FREE
    """Whatever fails and is tried again, the run cannot cost more than this."""


def estimate(estate: Estate, topics: Collection[str] = ()) -> Estimate:
    """Sources are read and demand is routed, as for a run. Nothing is drafted or paid for."""
    cases, jobs = plan(estate, topics)
    todo = [job for job in jobs if job.task in ("draft", "assess")]
    taken = sum(
        job.standing.queued if job.task == "nothing" else not needs_room(job) for job in jobs
    )
    unwritten = [job for job in todo if needs_room(job)]
    waiting = unwritten[max(0, estate.settings.queue - taken) :]
    starting = todo[: len(todo) - len(waiting)]
    draft, check = ([j.case.topic for j in starting if j.task == t] for t in ("draft", "assess"))
    names = draft, check, [job.case.topic for job in waiting]
    budget = estate.settings.budget
    if not (budget and starting and cases.staff.stages.names):
        return Estimate(*names)

    calls = [cost for job in starting for cost in _calls(job)]
    with estate.ledger.transaction() as tx:
        tally, now = spent(tx), datetime.now().astimezone()
    night, month = night_of(now), month_of(now)
    models = (estate.settings.models[name].prices for name in cases.staff.stages.names)
    free = not any(p.input or p.output or p.cache_read or p.cache_write for p in models)
    room = min(
        budget.article * len(todo),
        budget.night - tally.nights[night],
        budget.month - tally.months[month],
    )
    return Estimate(*names, len(calls), sum(calls, FREE), FREE if free else max(room, FREE))


def _calls(job: Job) -> list[Dollars]:
    """What each call of a first attempt could reserve."""
    case, request = job.case, job.standing.request
    stages, prompts, models = case.staff.stages, case.staff.prompts, case.estate.settings.models
    parts = 1 if request and request.section else 1 + len(case.assignment.topic.sections)
    drafts = job.task == "draft"
    longest = " " * (CHARACTERS + len(encode(entry(case.assignment))))
    return [
        worst_case(
            models[name], Request(system=prompt, prompt=longest, max_tokens=stages.reply_tokens)
        )
        for name, prompt, times in (
            (stages.outline, prompts.outline, drafts),
            (stages.draft, prompts.draft, drafts * parts),
            (stages.judge, prompts.judge, 1),
        )
        if name
        for _ in range(times)
    ]
