"""Gathering what each report needs. None of those listed here changes the ledger."""

from datetime import UTC, datetime
from importlib import import_module

lazy from msgspec.structs import replace

lazy from estate.pipeline.estate import Estate
lazy from estate.reports.report import Report

REPORTS = {
    "gaps": "Demand with no page, grouped into topics to add.",
    "map": "The map by cluster, state and demand, with its missing links.",
    "entities": "What sources, queries and pages speak of, and how that moves.",
    "scorecard": "Every served page on eighteen axes, and what to do first.",
    "operations": "What an article costs in money, attention and time.",
}
"""Each is the function `gather` of the module of that name, which is loaded only when asked for."""


def make_report(estate: Estate, name: str) -> Report:
    return dated(import_module(f"{__name__}.{name}").gather(estate), estate.map.entity)


def dated(report: Report, subject: str) -> Report:
    return replace(report, byline=f"{subject} · {datetime.now(UTC):%Y-%m-%d %H:%M} UTC")
