from collections.abc import Iterator

from estate.ledger import Transaction
from estate.pipeline.estate import Estate
from estate.pipeline.reports.texts import article_sentences
from estate.reports.entities import entities_report
from estate.reports.phrases import Finder, subjects
from estate.reports.report import Report
from estate.reports.themes import Themes, Utterance
from estate.reports.voices import split

DOCUMENTS = 1500
"""The most versions of sources that are read, and of pages."""
QUERIES = 20_000

# The last version of each month stands for it. The sample is by digest, so it is always the same.
_VERSIONS = """
SELECT subject, month, current, decode(body)->>'{text}', versions
FROM (
    SELECT *, last = max(last) OVER (PARTITION BY subject) AS current, count(*) OVER () AS versions
    FROM (
        SELECT
            subject, strftime(first, '%Y-%m') AS month,
            arg_max(digest, last) AS digest, max(last) AS last
        FROM (
            SELECT subject, body->>'{name}' AS digest, min(recorded) AS first, max(seq) AS last
            FROM entries WHERE kind IN {kinds} AND digest IS NOT NULL GROUP BY ALL
        )
        GROUP BY ALL
    )
    ORDER BY digest LIMIT ?
) JOIN objects USING (digest)
ORDER BY subject, month
"""
_SOURCES = _VERSIONS.format(kinds="('Fetched')", name="snapshot", text="text")
_PAGES = _VERSIONS.format(kinds="('Assessed', 'RevisionSigned')", name="revision", text="body")
_QUERIES_NOW = """
SELECT query, greatest(searches, 1) FROM demand WHERE outcome != 'out' ORDER BY 2 DESC, 1 LIMIT ?
"""
_QUERIES_THEN = """
WITH exports AS (
    SELECT
        export, bool_or(daily) AS daily,
        strftime(min(coalesce(last_day, imported)), '%Y-%m') AS month
    FROM demand_imports GROUP BY export
), monthly AS (
    SELECT
        query, month,
        greatest(1, sum(impressions) FILTER (daily), max(impressions), max(volume)) AS weight
    FROM demand_figures JOIN exports USING (export)
    WHERE query IN (SELECT unnest(?::VARCHAR[])) GROUP BY ALL
)
FROM monthly ORDER BY ALL
"""


def gather(estate: Estate) -> Report:
    return of_estate(estate)[0]


def of_estate(estate: Estate) -> tuple[Report, Themes]:
    with estate.ledger.transaction() as tx:
        tx.define_views("demand")
        sources, pages = tx.query(_SOURCES, DOCUMENTS), tx.query(_PAGES, DOCUMENTS)
        utterances = list(_queries(tx))
    for kind, versions, read in (("source", sources, split), ("page", pages, article_sentences)):
        for name, month, current, text, _ in versions:
            origin = f"{kind} {name}"
            utterances += (Utterance(each, origin, kind, month, 1, current) for each in read(text))
    listed = dict.fromkeys(e for topic in estate.map.topics.values() for e in topic.entities)
    themes = Themes(utterances, list(listed))
    total = sum(versions[0][-1] for versions in (sources, pages) if versions)
    sample = len(sources) + len(pages)
    caveat = f"This is a sample of {sample:,} texts out of {total:,}." if sample < total else ""
    finder = Finder(themes.graph)
    mapped = {name for subject in (*subjects(estate.map), *listed) for name in finder.find(subject)}
    return entities_report(themes, mapped, caveat), themes


def _queries(tx: Transaction) -> Iterator[Utterance]:
    now = dict(tx.query(_QUERIES_NOW, QUERIES))
    yield from (Utterance(query, "query", "query", "", weight) for query, weight in now.items())
    for query, month, weight in tx.query(_QUERIES_THEN, list(now)):
        yield Utterance(query, "query", "query", month, weight, current=False)
