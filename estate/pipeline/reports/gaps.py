from estate.demand.guide import Guide
from estate.domain.demand import Routed, query_key
from estate.pipeline.estate import Estate
from estate.pipeline.reports.texts import article_sentences
from estate.reports.gaps import Miss, gaps_report, unmapped
from estate.reports.phrases import Capitals, spread, subjects
from estate.reports.proposals import Gap, propose
from estate.reports.report import Report

GROUPED = 5000
"""The most queries that are grouped into topics."""
_PAGES = 2000
"""The most pages that are read for what they mention."""

_MISSES = """
SELECT
    topic, anchor, sum(searches),
    list(query ORDER BY searches DESC, query),
    flatten(list(missing ORDER BY searches DESC, query))
FROM answers WHERE len(missing) > 0 GROUP BY ALL ORDER BY 3 DESC, 1, 2
"""


def gather(estate: Estate) -> Report:
    topical_map = estate.map
    # The owner's word counts at once, so that a topic just added is not proposed again.
    seeds = (query for topic in topical_map.topics.values() for query in topic.queries)
    settled = {query_key(query) for query in (*seeds, *topical_map.ignored_queries)}
    with estate.ledger.transaction() as tx:
        tx.define_views()
        routed = max(tx.latest(Routed).values(), default=None)
        outcomes = tx.query(
            """
            SELECT outcome, count(*), sum(searches), min_by(
                (query, searches, cluster, nearest, score, intent), (-searches, query), $2
            ) FILTER (outcome = 'gap')
            FROM demand WHERE outcome != 'gap' OR query NOT IN (SELECT unnest($1::VARCHAR[]))
            GROUP BY outcome
            """,
            list(settled),
            GROUPED,
        )
        misses = [
            Miss(topic, anchor, searches, queries, list(dict.fromkeys(words)))
            for topic, anchor, searches, queries, words in tx.query(_MISSES)
        ]
        links = tx.query("SELECT DISTINCT topic, target FROM links ORDER BY ALL")
        bodies = tx.query("SELECT topic, body FROM articles ORDER BY topic")

    caveat, needed = "", routed.event.threshold if routed else 0
    if not outcomes:
        caveat = "No demand is recorded. Put an export in `sources/demand/`, then `estate run`."
    elif routed and routed.event.basis != Guide.of(topical_map).basis:
        caveat = "The map has changed since queries were routed; `estate run` routes them again."
    gaps = [
        Gap(query, searches, cluster, nearest, score / needed if needed else 0, intent)
        for *_, leading in outcomes
        for query, searches, cluster, nearest, score, intent in leading or ()
        if cluster in topical_map.clusters
    ]
    pages = [row for row in bodies if row[0] in topical_map.topics]
    texts = {pages[at][0]: article_sentences(pages[at][1]) for at in spread(len(pages), _PAGES)}
    capitals = Capitals([*subjects(topical_map), *(s for text in texts.values() for s in text)])
    return gaps_report(
        topical_map,
        {outcome: (queries, searches) for outcome, queries, searches, _ in outcomes},
        estate.executor.submit(propose, topical_map, gaps, capitals).result(),
        unmapped(topical_map, texts, links, capitals),
        [miss for miss in misses if miss.topic in topical_map.topics],
        caveat,
    )
