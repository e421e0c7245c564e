from estate.pipeline import state
from estate.pipeline.estate import Estate
from estate.reports.report import Report
from estate.reports.structure import Rivalry, State, Structure, map_report

_RIVALRIES = """
SELECT query, any_value(topic), sum(impressions), list(address ORDER BY impressions DESC, address)
FROM (
    FROM rankings
    QUALIFY coalesce(impressions >= 0.1 * sum(impressions) OVER (PARTITION BY query), true)
)
LEFT JOIN (SELECT query, topic FROM demand) USING (query)
GROUP BY query HAVING count(DISTINCT rtrim(address, '/')) > 1 ORDER BY 3 DESC, 1
"""


def gather(estate: Estate) -> Report:
    with estate.ledger.transaction() as tx:
        tx.define_views()
        queue = state.queue(tx)
        # A page that is served stays so while a new revision of it waits.
        states: dict[str, State] = dict.fromkeys(state.signed_revisions(tx), "signed")
        states.update(dict.fromkeys(queue.queued, "queued"))
        states.update(dict.fromkeys(queue.held, "held"))
        served = state.served(tx)
        searches = dict(tx.query("SELECT topic, sum(searches) FROM demand GROUP BY topic"))
        links = tx.query("SELECT DISTINCT topic, target FROM links ORDER BY ALL")
        written = {topic for (topic,) in tx.query("SELECT topic FROM articles")}
        ranked = tx.query("FROM rankings LIMIT 1")
        rivalries = [Rivalry(*row) for row in tx.query(_RIVALRIES)] if ranked else None
    for topic in served.keys() & estate.map.topics.keys():
        states[topic] = "served"
        for module in estate.map.topics[topic].modules:
            if states.get(module) == "signed":
                states[module] = "served"
    return map_report(Structure(estate.map, states, searches, written, links), rivalries)
