"""`estate report scorecard`: every served page on eighteen axes, and what to do first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log10
from statistics import fmean
from typing import NamedTuple

from estate.reports.report import Chart, Column, Figure, Report, Series, Table, Tone, plural


class Axis(NamedTuple):
    """Its score is defined by the ledger's view `axis_NAME`."""

    group: str
    weight: int
    """In the to-do list: 1 for polish, 2 for lost readers, more for a broken promise."""
    remedy: str


AXES = {
    "ranking": Axis("Demand", 1, "Answer the query more directly"),
    "clicks": Axis("Demand", 2, "Rewrite the title and description"),
    "focus": Axis("Demand", 2, "Link the rival page here, or merge the two"),
    "answers": Axis("Coverage", 2, "Use the searchers' words"),
    "depth": Axis("Coverage", 1, "Fill out the section"),
    "neighbours": Axis("Coverage", 1, "Add a topic from the gaps report"),
    "support": Axis("Evidence", 2, "Cite sources for the other claims"),
    "certainty": Axis("Evidence", 2, "Reread the claim beside its source"),
    "breadth": Axis("Evidence", 1, "Cite another source"),
    "age": Axis("Freshness", 2, "Review and revise the page"),
    "passages": Axis("Freshness", 20, "Check the claims against the changed source"),
    "sources": Axis("Freshness", 8, "Restore or replace the source"),
    "inbound": Axis("Links", 2, "Link to it from a related article"),
    "outbound": Axis("Links", 1, "Publish the linked topic"),
    "inward": Axis("Links", 2, "Add the link"),
    "response": Axis("Technical", 50, "Publish again, to restore the signed page"),
    "redirects": Axis("Technical", 20, "Publish again, to restore the redirect"),
    "snippet": Axis("Technical", 1, "Edit the title or description"),
}
GROUPS = list(dict.fromkeys(axis.group for axis in AXES.values()))

_SOUND, _POOR = 80, 50
_PROMISE = 3
"""From this weight, any score short of 100 is something to do."""


class Page(NamedTuple):
    address: str
    searches: int | None
    scores: dict[str, int]
    """By axis, for those that have data."""
    findings: dict[str, str]

    def mean(self, group: str) -> int | None:
        return _mean(score for name, score in self.scores.items() if AXES[name].group == group)

    @property
    def overall(self) -> int | None:
        known = [mean for group in GROUPS if (mean := self.mean(group)) is not None]
        # A hub has little but a response to score, and 100 would flatter it. A fault still shows.
        return _mean(known) if 2 * len(known) >= len(GROUPS) or min(known) < 100 else None


class Task(NamedTuple):
    priority: int
    page: Page
    axis: str


def scorecard_report(pages: Sequence[Page], definitions: Mapping[str, str]) -> Report:
    tasks = _tasks(pages)
    means = {group: _mean(page.mean(group) for page in pages) for group in GROUPS}
    lead = "Nothing has been seen served. Sign articles, then run `estate publish`."
    if pages:
        lead = f"{plural(len(pages), 'page')} scored, with {plural(len(tasks), 'thing')} to do."
    if tasks:
        _, page, axis = tasks[0]
        lead += f" Start with {page.address}, where {page.findings[axis]}. {AXES[axis].remedy}."
    scores = defaultdict(list)
    for page in pages:
        for name, score in page.scores.items():
            scores[name].append(score)
    figures = [Figure(group, mean, "of 100", tone=_tone(mean)) for group, mean in means.items()]
    tables = [_pages(pages), _axes(scores, definitions), _to_do(tasks)]
    return Report("Scorecard", lead, tables, figures, _charts(scores, len(pages)) if pages else ())


def _mean(scores: Iterable[int | None]) -> int | None:
    known = [score for score in scores if score is not None]
    return round(fmean(known)) if known else None


def _tone(score: int | None) -> Tone:
    if score is None:
        return "unknown"
    return "good" if score >= _SOUND else "warn" if score >= _POOR else "bad"


def _tasks(pages: Sequence[Page]) -> list[Task]:
    tasks = []
    for page in pages:
        reach = log10(10 + (page.searches or 0))
        for name, score in page.scores.items():
            weight = AXES[name].weight
            if score < (100 if weight >= _PROMISE else _SOUND):
                tasks.append(Task(round(weight * (100 - score) * reach), page, name))
    return sorted(tasks, key=lambda task: (-task.priority, task.page.address, task.axis))


def _weakest(scored: tuple[int | None, Page]) -> tuple[bool, int, str]:
    overall, page = scored
    return overall is None, overall or 0, page.address


def _pages(pages: Sequence[Page]) -> Table:
    scored = sorted(((page.overall, page) for page in pages), key=_weakest)
    axes = [Column(name.capitalize(), "score") for name in AXES]
    return Table(
        "Pages",
        [Column("Address", "code"), "Searches", Column("Overall", "score"), *axes],
        [(p.address, p.searches, overall, *map(p.scores.get, AXES)) for overall, p in scored],
        "Weakest first. Overall is the mean of the known groups, each the mean of its known axes.",
    )


def _axes(scores: Mapping[str, list[int]], definitions: Mapping[str, str]) -> Table:
    return Table(
        "Axes",
        ["Axis", "Group", Column("Mean", "score"), "Pages known", Column("Definition", "prose")],
        [
            (name, axis.group, _mean(scores[name]), len(scores[name]), definitions[f"axis_{name}"])
            for name, axis in AXES.items()
        ],
        'Each is a view of the ledger: `estate ledger sql "FROM axis_inbound"`.',
    )


def _to_do(tasks: Sequence[Task]) -> Table:
    found = Column("Found", "prose")
    return Table(
        "To do",
        ["Rank", Column("Address", "code"), "Do", found, "Axis", Column("Score", "score")],
        [
            (rank, page.address, AXES[name].remedy, page.findings[name], name, page.scores[name])
            for rank, (_, page, name) in enumerate(tasks, 1)
        ],
        "Ranked by how much the axis matters, the shortfall, and the page's searches.",
        "Nothing.",
    )


def _charts(scores: Mapping[str, list[int]], pages: int) -> list[Chart]:
    bands: dict[Tone, str] = {
        "good": f"{_SOUND} up",
        "warn": f"{_POOR} to {_SOUND - 1}",
        "bad": f"under {_POOR}",
    }

    def chart(groups: Sequence[str]) -> Chart:
        names = [name for name, axis in AXES.items() if axis.group in groups]
        series = [
            Series(band, [sum(_tone(s) == tone for s in scores[name]) for name in names], tone)
            for tone, band in bands.items()
        ]
        series.append(Series("unknown", [pages - len(scores[name]) for name in names], "unknown"))
        return Chart(" and ".join(groups), names, series, note="Pages, by their score")

    return [chart(GROUPS[at : at + 2]) for at in range(0, len(GROUPS), 2)]
