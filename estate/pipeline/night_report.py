"""A night as one report, which leads with what needs a person."""

from pathlib import Path

import msgspec

from estate.files.atomic import write_atomically
from estate.pipeline.estate import Estate
from estate.pipeline.nightly import Night
from estate.reports.html import as_html
from estate.reports.report import Column, Figure, Report, Table
from estate.reports.text import as_markdown


def night_report(estate: Estate, night: Night) -> Report:
    needs = Table(
        "Needs a person",
        ["Kind", "What", Column("Detail", "prose"), Column("Next", "command")],
        [(need.kind, need.subject, need.detail, need.command) for need in night.needs_person],
        empty="Nothing.",
    )
    steps = Table(
        "Steps",
        ["Step", "Outcome", "Detail"],
        [(s.name, s.state, "see above" if s.state == "failed" else s.detail) for s in night.steps],
    )
    figures = []
    if budget := estate.settings.budget:
        figures = [
            Figure(label, float(amount), f"of ${cap:,.2f}", "dollars")
            for label, amount, cap in (
                ("Spent tonight", night.spent_tonight, budget.night),
                ("Spent this month", night.spent_this_month, budget.month),
            )
        ]
    byline = f"Begun {night.began:%Y-%m-%d %H:%M %Z}"
    return Report("Nightly report", night.summary, [needs, steps], figures, byline=byline)


def save(report: Report, night: Night, folder: Path) -> None:
    """Under fixed names, for a notice to read. The ledger is the history."""
    write_atomically(folder / "nightly.html", as_html(report).encode())
    write_atomically(folder / "nightly.md", as_markdown(report).encode())
    write_atomically(folder / "nightly.json", msgspec.json.encode(night) + b"\n")
