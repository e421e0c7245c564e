"""Routing the recorded demand through the map, and what each topic gets."""

import logging

from filelock import FileLock
from msgspec.structs import astuple, replace

from estate.demand.guide import Guide
from estate.domain.demand import Figures, Route, Routed, RoutedQuery, TopicDemand
from estate.ledger import Transaction
from estate.pipeline.demand_history import batches, import_exports
from estate.pipeline.estate import Estate
lazy from estate.demand.routing import Router, route
lazy from estate.demand.vectors import Vectors

LEADING = 10
"""How many of a topic's queries are returned."""

log = logging.getLogger(__name__)


def route_demand(estate: Estate) -> dict[str, TopicDemand]:
    """The demand for every topic in the map, after importing and routing whatever is new."""
    guide = Guide.of(estate.map)
    estate.cache.mkdir(exist_ok=True)
    # Two runs with different maps would otherwise mix their routes.
    with FileLock(estate.cache / "demand.lock"):
        import_exports(estate)
        _route_what_is_new(estate, guide)
        with estate.ledger.transaction() as tx:
            found = recorded_demand(tx)
    return {topic: found.get(topic, TopicDemand()) for topic in estate.map.topics}


def preview_routes(estate: Estate, figures: list[Figures]) -> list[Route]:
    """Where these queries would go. Nothing is recorded."""
    vectors = _vectors(estate)
    router, unkept = Router(Guide.of(estate.map), vectors), vectors._replace(folder=None)
    routes: list[Route] = []
    for part in batches(figures):
        found = zip(router.route([each.query for each in part], unkept), part, strict=True)
        routes += (replace(route, intent=row.intent or route.intent) for route, row in found)
    return routes


def _vectors(estate: Estate) -> Vectors:
    return Vectors(estate.cache / "vectors", estate.executor.share_out)


def _route_what_is_new(estate: Estate, guide: Guide) -> None:
    basis = guide.basis
    with estate.ledger.transaction() as tx:
        last = max(tx.latest(Routed).values(), default=None)
        done = last.event.through if last and last.event.basis == basis else 0
        waiting = tx.query(
            "SELECT batch, count(*) FROM demand_queries WHERE batch > ? GROUP BY 1 ORDER BY 1",
            done,
        )
    if not waiting:
        return

    left = sum(size for _, size in waiting)
    for batch, size in waiting:
        log.info("Routing queries: %s to go.", f"{left:,}")
        with estate.ledger.transaction() as tx:
            rows = tx.query("SELECT query FROM demand_queries WHERE batch = ? ORDER BY 1", batch)
        routes, threshold = route(guide, [query for (query,) in rows], _vectors(estate))
        with estate.ledger.transaction() as tx:
            before = _recorded_routes(tx, batch)
            changed = (each for each in routes if replace(each, score=None) not in before)
            tx.insert("demand_routes", [astuple(each) for each in changed])
            tx.append(Routed(basis, batch, threshold))
        left -= size


def _recorded_routes(tx: Transaction, batch: int) -> set[Route]:
    """The latest route, without its score, of each query that was first seen in a batch."""
    rows = tx.query(
        """
        SELECT DISTINCT ON (query) * EXCLUDE (batch) REPLACE (NULL AS score) FROM demand_routes
        WHERE query IN (SELECT query FROM demand_queries WHERE batch = ?)
        ORDER BY query, batch DESC
        """,
        batch,
    )
    return {Route(*row) for row in rows}


def recorded_demand(tx: Transaction) -> dict[str, TopicDemand]:
    """The demand for each topic that has queries, as they were last routed."""
    tx.define_views("demand")
    rows = tx.query(
        f"""
        SELECT topic, sum(searches), count_if(searches IS NULL), min_by(
            (query, anchor, intent, impressions, clicks, volume, position),
            (-searches, query),
            {LEADING}
        )
        FROM demand WHERE topic IS NOT NULL GROUP BY topic
        """
    )
    return {
        topic: TopicDemand(searches, unknown, tuple(RoutedQuery(*each) for each in leading))
        for topic, searches, unknown, leading in rows
    }
