"""`estate redirects report`, as tables."""

from estate.domain.values import short
from estate.pipeline.reconciling import Survey
from estate.reports.report import Column, Figure, Report, Table


def redirect_report(survey: Survey) -> Report:
    rows, batches = survey
    faulty = [row for row in rows if row.outcome != "ok"]
    stake = {row.topic: row.clicks for row in faulty if row.clicks is not None}
    clicks = sum(stake.values()) if stake or not faulty else None
    redirects = Table(
        "Redirects",
        [
            "Outcome",
            Column("From", "code"),
            Column("To", "code"),
            "Status",
            "Clicks",
            "Searches",
            Column("Detail", "prose"),
        ],
        [
            (r.outcome, r.source, r.to, str(r.status or "link"), r.clicks, r.searches, r.detail)
            for r in rows
        ],
        note="Worst first. Clicks and searches are a month's, for the page's topic.",
        empty="No address has moved.",
    )
    waiting = Table(
        "Open batches",
        [Column("Batch", "code"), "State", "Moves", "Title"],
        [(short(b.id), b.state, len(b.batch.moves), b.batch.title) for b in batches],
    )
    return Report(
        "Redirects",
        f"{len(rows):,} reconciled: {len(rows) - len(faulty):,} ok, {len(faulty):,} faulty.",
        [redirects, waiting],
        [
            Figure("Reconciled", len(rows)),
            Figure("Faulty", len(faulty), tone="bad" if faulty else "good"),
            Figure("Clicks at stake", clicks, "a month"),
        ],
    )
