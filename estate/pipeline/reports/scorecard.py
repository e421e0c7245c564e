from estate.ledger.reference import view_definitions
from estate.pipeline.estate import Estate
from estate.reports.report import Report
from estate.reports.scorecard import Page, scorecard_report

_PAGES = """
SELECT address, searches FROM pages
LEFT JOIN (SELECT topic, sum(searches) AS searches FROM demand GROUP BY topic) USING (topic)
"""


def gather(estate: Estate) -> Report:
    with estate.ledger.transaction() as tx:
        tx.define_views()
        pages = {at: Page(at, searches, {}, {}) for at, searches in tx.query(_PAGES)}
        for address, axis, score, finding in tx.query("FROM scorecard"):
            pages[address].scores[axis] = score
            pages[address].findings[axis] = finding or ""
    return scorecard_report(list(pages.values()), view_definitions())
