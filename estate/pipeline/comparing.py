"""`estate compare`: one topic under several configurations.

Nothing here writes a working copy or a standing, so no result can be signed or published.
"""

import logging
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from estate.domain.articles import Assessed, Finding, Revision
from estate.domain.briefs import LEAD, Brief
from estate.domain.errors import EstateError, InputError, suggest
from estate.domain.spending import FREE, Dollars
from estate.domain.topics import Topic
from estate.domain.values import Value
from estate.domain.verdicts import Verification
from estate.files.yaml import YamlFile
from estate.markup.reading import read
from estate.models.settings import StageSettings
from estate.pipeline import state
from estate.pipeline.cases import Cases, queries_of
from estate.pipeline.demand import route_demand
from estate.pipeline.drafting import Drafting
from estate.pipeline.estate import Estate
from estate.pipeline.staff import Staff
from estate.pipeline.stages import Stages
from estate.writing import sections
from estate.writing.assignment import intents
from estate.writing.coverage import Coverage, coverage

log = logging.getLogger(__name__)

SERVED = "served"


class Side(Value, frozen=True, omit_defaults=False):
    name: str
    parts: dict[str, list[str]]
    """Each part's paragraphs, or for an outline its passages, by anchor."""
    findings: tuple[Finding, ...] = ()
    claims: int = 0
    supported: int = 0
    attempts: int = 0
    cost: Dollars = FREE
    """Of the replies that it used, even those that were recorded and are not paid for again."""
    seconds: float | None = None
    demand: Coverage | None = None


class Comparison(Value, frozen=True):
    topic: Topic
    outlines: bool
    sides: list[Side]


def compare(estate: Estate, topic: str, names: Sequence[str], *, outlines: bool) -> Comparison:
    entry = estate.map.topic(topic)
    staffs = {n: Staff(estate, _configuration(estate, n)) for n in names if n != SERVED}
    if len(set(names)) < 2:
        raise InputError(f"name two different things to compare; one may be `{SERVED}`")
    sides = {SERVED: _served(estate, entry.id)} if SERVED in names else {}
    for staff in staffs.values():
        staff.connect()
    demand = route_demand(estate)[entry.id]
    queries = queries_of(demand)
    cases = Cases(estate, [entry.id], next(iter(staffs.values())))
    case = cases.case(entry.id, queries)
    brief = cases.research(case.assignment)  # The same for every side, and so in no side's time.
    for name, staff in staffs.items():
        log.info("%s %s with %s", "Outlining" if outlines else "Drafting", entry.id, name)
        drafting = Drafting(case._replace(staff=staff), lambda _: brief, Stages(None))
        began = time.perf_counter()
        try:
            side = _outlined(name, drafting, brief) if outlines else _written(name, drafting)
        except EstateError as error:
            side = Side(name, {}, (Finding("draft", str(error)),))
        seconds = round(time.perf_counter() - began, 2)
        sides[name] = replace(side, cost=sum(staff.costs.values(), FREE), seconds=seconds)
    # With no demand recorded, the map's own questions stand for it.
    weights = {q.query: float(q.impressions or q.volume or 1) for q in demand.queries}
    weights = weights or dict.fromkeys((*entry.queries, *intents(entry).values()), 1.0)
    scored = [
        replace(side, demand=coverage(weights, [p for part in side.parts.values() for p in part]))
        for side in map(sides.__getitem__, dict.fromkeys(names))
    ]
    return Comparison(entry, outlines, scored)


def _configuration(estate: Estate, name: str) -> StageSettings:
    """A model's name stands for the settings with that model outlining and drafting."""
    usual, models = estate.settings.stages, estate.settings.models
    named = {
        "settings": usual,
        "extractive": usual.model_copy(update={"outline": None, "draft": None}),
    } | {each: usual.model_copy(update={"outline": each, "draft": each}) for each in models}
    if name in named:
        stages = named[name]
    elif Path(name).is_file():
        stages = YamlFile.read(Path(name), name).validate(StageSettings)
    else:
        raise InputError(
            f'"{name}" is not a file of stages, nor one of {", ".join([*named, SERVED])}'
            f"{suggest(name, [*named, SERVED])}"
        )
    if problems := [f"{name}: {problem}" for problem in stages.problems(models)]:
        raise InputError(*problems)
    return stages


def _outlined(name: str, drafting: Drafting, brief: Brief) -> Side:
    outline, passages = drafting.plan().outline, brief.passages
    parts = {part.anchor: [passages[n].text for n in part.numbers] for part in outline.parts}
    return Side(name, parts, outline.findings)


def _written(name: str, drafting: Drafting) -> Side:
    findings, _, revision, verification = drafting.write()
    side = _side(name, revision, verification)
    return replace(side, findings=findings, attempts=drafting.attempts)


def _served(estate: Estate, topic: str) -> Side:
    with estate.ledger.transaction() as tx:
        seen = state.served(tx).get(topic)
        if seen is None or not (name := seen.event.revision):
            raise InputError(f'"{topic}" is not served; name two configurations to compare')
        history = (entry.event for entry in reversed(tx.history(Assessed, topic)))
        checks = next((each.checks for each in history if each.revision == name), None)
        return _side(
            SERVED, tx.get(Revision, name), tx.get(Verification, checks) if checks else None
        )


def _side(name: str, revision: Revision | None, verification: Verification | None) -> Side:
    texts = sections.texts(revision.body) if revision else {LEAD: ""}
    parts = {at: [run.text for run in read(text).runs if run.text] for at, text in texts.items()}
    verdicts = [check.verdict for check in verification.checks] if verification else []
    supported = sum(bool(verdict and verdict.supported) for verdict in verdicts)
    return Side(name, parts, claims=len(verdicts), supported=supported)
