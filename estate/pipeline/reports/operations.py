from collections import Counter, defaultdict
from datetime import UTC, datetime

from estate.pipeline import state
from estate.pipeline.decisions import decisions
from estate.pipeline.estate import Estate
from estate.reports.operations import Article, Books, Payee, Waiting, operations_report
from estate.reports.report import Report

_MONTHS = """
SELECT strftime(month, '%Y-%m'), coalesce(served, 0), coalesce(cost, 0)
FROM (
    SELECT unnest(generate_series(
        date_trunc('month', min(recorded)), date_trunc('month', max(recorded)), INTERVAL 1 MONTH
    )) AS month FROM entries
)
LEFT JOIN (SELECT date_trunc('month', served) AS month, count(*) AS served FROM progress GROUP BY 1)
USING (month)
LEFT JOIN (SELECT date_trunc('month', recorded) AS month, sum(cost) AS cost FROM spend GROUP BY 1)
USING (month)
ORDER BY month
"""


def gather(estate: Estate) -> Report:
    with estate.ledger.transaction() as tx:
        tx.define_views()
        progress, months = tx.query("FROM progress"), tx.query(_MONTHS)
        payees = [Payee(*row) for row in tx.query("FROM payees ORDER BY cost DESC")]
        decided, queue = decisions(tx), state.queue(tx)
    changes = Counter(each.topic for each in decided if not each.action.startswith("signed"))
    minutes = defaultdict[str, float](float)
    for each in decided:
        minutes[each.topic] += each.seconds / 60
    now = datetime.now(UTC)
    waiting = [
        Waiting(
            topic,
            "held" if assessed.findings else "queued",
            round((now - at).total_seconds() / 86400, 2),
            str(assessed.findings[0]) if assessed.findings else "",
        )
        for topic, (_, at, assessed) in sorted(
            (queue.queued | queue.held).items(), key=lambda it: it[1].seq
        )
        if topic in estate.map.topics
    ]
    articles = [
        Article._make((*row, changes[row[0]], round(minutes[row[0]], 1))) for row in progress
    ]
    actions = [(each.action, each.seconds / 60) for each in decided]
    return operations_report(Books(articles, payees, waiting, actions, months))
