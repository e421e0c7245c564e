"""Pulling demand from the providers in settings into the ledger."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from time import sleep

from estate.demand.settings import DataForSeoSettings, SearchConsoleSettings
from estate.domain.demand import Export, Pulled, query_key
from estate.domain.errors import EstateError
from estate.domain.values import digest, short
from estate.pipeline.demand_history import import_exports, in_force, record, retire, today
from estate.pipeline.estate import Estate
from estate.pipeline.spending import Spending
lazy from estate.demand import dataforseo as api
lazy from estate.demand.connection import connect
lazy from estate.demand.search_console import PROVIDER, SearchConsole

log = logging.getLogger(__name__)


def pull_demand(estate: Estate, spending: Spending | None = None) -> list[Pulled]:
    """Get what the ledger lacks from each provider. One that fails does not stop the other.

    Each day and each call is recorded as it arrives, so a rerun goes on where this one stopped.
    """
    settings, pulls = estate.settings.demand, {}
    if settings.search_console:
        pulls["search-console"] = _search_console(estate, settings.search_console)
    if settings.dataforseo:
        pulls["dataforseo"] = _dataforseo(estate, settings.dataforseo, spending)
    return [_record_pull(estate, provider, parts) for provider, parts in pulls.items()]


def _record_pull(estate: Estate, provider: str, parts: Iterator[tuple[str, Export]]) -> Pulled:
    rows, anonymised, failure = 0, 0, ""
    try:
        for source, export in parts:
            with estate.ledger.transaction() as tx:
                record(tx, source, digest((source, export)), export, daily=bool(export.period))
            log.info("Pulled %s.", source)
            rows += len(export.figures)
            anonymised += export.anonymised or 0
    except EstateError as error:
        failure = str(error)
    pulled = Pulled(provider, rows, anonymised, failure)
    if rows or failure:
        with estate.ledger.transaction() as tx:
            tx.append(pulled)
    return pulled


def _search_console(
    estate: Estate, settings: SearchConsoleSettings
) -> Iterator[tuple[str, Export]]:
    prefix = f"{PROVIDER}:{settings.site} "
    with connect() as client:
        console = SearchConsole(settings, client)
        totals = console.totals(today() - timedelta(settings.days), today())
        with estate.ledger.transaction() as tx:
            recorded = in_force(tx, f"{PROVIDER}:")
            # Another property's days would be added to this one's.
            retire(tx, [source for source in recorded if not source.startswith(prefix)])
        for day in sorted(totals, reverse=True):
            if (source := f"{prefix}{day}") not in recorded:
                yield source, console.day(day, totals[day])


def _dataforseo(
    estate: Estate, settings: DataForSeoSettings, spending: Spending | None
) -> Iterator[tuple[str, Export]]:
    """Once a month, as often as the provider's figures change: ideas, then missing volumes."""
    market = f"{api.PROVIDER}:{settings.location} "
    month = f"{market}{today():%Y-%m} "
    pay = (spending or Spending(estate)).pay
    with connect() as client:
        provider = api.DataForSeo(settings, estate.map.language, client)

        def buy(task: api.Task) -> Export:
            call = partial(provider.call, task)
            return pay(api.PROVIDER, (month, task), Export, settings.call_price, call)

        with estate.ledger.transaction() as tx:
            recorded = in_force(tx, f"{api.PROVIDER}:")
            retire(tx, [source for source in recorded if not source.startswith(market)])
        for cluster, seeds in _seeds(estate).items() if settings.ideas else ():
            source = f"{month}ideas for {cluster}"
            if source not in recorded and (keywords := api.askable(seeds)):
                yield source, buy(provider.ideas(keywords))

        wanted = api.askable(_without_volume(estate, month))
        for start in range(0, len(wanted), api.MOST_KEYWORDS):
            sleep(api.VOLUME_PAUSE if start else 0)
            task = provider.volumes(wanted[start : start + api.MOST_KEYWORDS])
            yield f"{month}volumes {short(digest(task))}", buy(task)


def _seeds(estate: Estate) -> dict[str, list[str]]:
    """What to ask about each cluster: every topic's first seed, or its title, then the others."""
    ranked: dict[str, list[tuple[int, str]]] = {cluster: [] for cluster in estate.map.clusters}
    for topic in estate.map.topics.values():
        ranked[topic.cluster] += enumerate(map(query_key, topic.queries or [topic.title]))
    return {cluster: [seed for _, seed in sorted(seeds)] for cluster, seeds in ranked.items()}


def _without_volume(estate: Estate, month: str) -> list[str]:
    """The map's seeds, and the queries that files give no figure for, unless asked this month."""
    import_exports(estate)
    with estate.ledger.transaction() as tx:
        tx.define_views("demand")
        rows = tx.query(
            """
            WITH known AS (FROM demand_figures JOIN demand_sources USING (export))
            (
                SELECT query FROM known WHERE provider != 'dataforseo'
                GROUP BY query HAVING count(coalesce(impressions, volume)) = 0
                UNION SELECT unnest(?::VARCHAR[])
            )
            EXCEPT SELECT query FROM known WHERE starts_with(source, ?)
            """,
            [seed for seeds in _seeds(estate).values() for seed in seeds],
            month,
        )
    return sorted({query for (query,) in rows} - set(map(query_key, estate.map.ignored_queries)))
