"""`estate brief`: the numbered passages that research finds for a topic, or a cluster's topics."""

from estate.domain.briefs import Brief
from estate.domain.errors import InputError, suggest
from estate.pipeline.cases import Cases, queries_of
from estate.pipeline.demand import route_demand
from estate.pipeline.drafting import Drafting
from estate.pipeline.estate import Estate
from estate.pipeline.stages import Stages
from estate.reports.report import Column, Report, Table


def briefs(estate: Estate, name: str) -> list[Brief]:
    """Those that a run would write from. A topic's id wins over a cluster's."""
    everything, clusters = estate.map.topics, estate.map.clusters
    if name not in everything and name not in clusters:
        hint = suggest(name, [*everything, *clusters])
        raise InputError(f'"{name}" is neither a topic nor a cluster in the map{hint}')
    of_cluster = [topic.id for topic in everything.values() if topic.cluster == name]
    topics = [name] if name in everything else of_cluster
    cases, demand, stages = Cases(estate, topics), route_demand(estate), Stages(estate.ledger)
    found = [
        Drafting(cases.case(topic, queries_of(demand[topic])), cases.research, stages).brief()
        for topic in topics
    ]
    with estate.ledger.transaction() as tx:
        stages.record(tx)
    return found


def brief_report(name: str, found: list[Brief]) -> Report:
    passages = sum(len(brief.excerpts) for brief in found)
    lead = f"{passages:,} passages. A model is shown the best of them, under these numbers."
    return Report(f"Briefing: {name}", lead, [_table(brief) for brief in found])


def _table(brief: Brief) -> Table:
    answers: dict[int, list[str]] = {number: [] for number in brief.passages}
    for match in brief.matches:
        if match.score > 0:
            answers[match.number].append(f"#{match.anchor}" if match.anchor else "the lead")
    return Table(
        brief.assignment.topic.title,
        ["Number", "Answers", "Source", Column("Passage", "prose")],
        [(n, ", ".join(answers[n]), p.source.name, p.text) for n, p in brief.passages.items()],
        empty="Research found nothing. See `estate sources list`.",
    )
