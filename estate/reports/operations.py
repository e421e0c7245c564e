"""`estate report operations`: what an article costs in money, attention and time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from statistics import median, quantiles
from typing import NamedTuple

from estate.reports.report import Cell, Chart, Column, Figure, Report, Series, Table, plural, shown
from estate.reports.report import Style as CellStyle


class Article(NamedTuple):
    """A row of the ledger's view `progress`, with what people did about it."""

    topic: str
    mapped: datetime
    queued: datetime | None
    signed: datetime | None
    served: datetime | None
    first_impression: date | None
    writer: str | None
    drafts: int
    edits: int
    cost: float
    decisions: int
    """Every one about it but a signature."""
    minutes: float
    """Spent on every decision about it, signatures included."""

    @property
    def interventions(self) -> int:
        return self.edits + self.decisions

    @property
    def days_to_served(self) -> float | None:
        return _days(self.mapped, self.served)

    @property
    def days_to_impression(self) -> int | None:
        return (self.first_impression - self.mapped.date()).days if self.first_impression else None


class Payee(NamedTuple):
    name: str
    calls: int
    cost: float
    reworked: float
    unserved: float
    served: int


class Waiting(NamedTuple):
    topic: str
    state: str
    days: float
    reason: str


class Books(NamedTuple):
    articles: Sequence[Article]
    payees: Sequence[Payee]
    waiting: Sequence[Waiting]
    """Longest first."""
    decisions: Sequence[tuple[str, float]]
    """Each decision's action and minutes, whether about an article or the site."""
    months: Sequence[tuple[str, int, float]]
    """Each month, the articles first served in it, and its spend."""


_MEASURES: dict[str, tuple[Callable[[Article], float | None], CellStyle, float]] = {
    "cost": (lambda article: article.cost, "dollars", 0.05),
    "minutes": (lambda article: article.minutes, "plain", 5),
    "interventions": (lambda article: article.interventions, "plain", 3),
    "drafts": (lambda article: article.drafts, "plain", 3),
    "days to served": (lambda article: article.days_to_served, "plain", 7),
}
"""Each with the least value that is worth a look, however low the rest are."""


def operations_report(books: Books) -> Report:
    articles, waiting = books.articles, books.waiting
    served = sum(article.served is not None for article in articles)
    spent = sum((payee.cost for payee in books.payees), 0.0)
    minutes = sum(minutes for _, minutes in books.decisions)
    changes = sum(article.interventions for article in articles)
    oldest = waiting[0] if waiting else None
    figures = [
        Figure(
            "Cost per article", _per(spent, served), f"{shown(spent, 'dollars')} in all", "dollars"
        ),
        Figure("Minutes per article", _per(minutes, served, 1), f"{minutes:,.0f} in all"),
        Figure("Interventions", _per(changes, served, 2), "per article, besides signing"),
        Figure(
            "Days to served", _median(a.days_to_served for a in articles), "median, from the map"
        ),
        Figure(
            "Days to impression",
            _median(a.days_to_impression for a in articles),
            "median, from the map",
        ),
        Figure("Queue age", oldest.days if oldest else 0, f"days; {len(waiting):,} waiting"),
    ]
    lead = f"{plural(len(articles), 'article')} begun, and {served:,} served"
    lead += f", at {figures[0]} and {figures[1]} minutes of an editor each." if served else "."
    if oldest:
        lead += f' Of the {len(waiting):,} waiting for an editor, "{oldest.topic}" is the oldest.'
    if not articles:
        lead = "No article has been begun. Run `estate run`."
    tables = [_articles(articles), _queue(waiting), _outliers(articles)]
    tables += [_payees(books.payees), _writers(articles), _decisions(books.decisions)]
    return Report("Operations", lead, tables, figures, list(_charts(books)))


def _days(start: datetime | None, end: datetime | None) -> float | None:
    return round((end - start).total_seconds() / 86400, 2) if start and end else None


def _per(amount: float, among: int, digits: int = 6) -> float | None:
    return round(amount / among, digits) if among else None


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(median(known), 2) if known else None


def _articles(articles: Sequence[Article]) -> Table:
    names = ["Drafts", "Interventions", "Minutes", "Days to served", "Days to impression"]
    return Table(
        "Articles",
        ["Topic", Column("Cost", "dollars"), *names],
        [
            (
                a.topic,
                a.cost,
                a.drafts,
                a.interventions,
                a.minutes,
                a.days_to_served,
                a.days_to_impression,
            )
            for a in sorted(articles, key=lambda a: (-a.cost, -a.minutes, a.topic))
        ],
        "Dearest first. Days count from the ledger's first word of the topic.",
    )


def _queue(waiting: Sequence[Waiting]) -> Table:
    return Table(
        "Queue",
        ["Topic", "State", "Days", Column("Reason", "prose")],
        waiting,
        "Open it with `estate review`.",
        "Nothing is waiting.",
    )


def _outliers(articles: Sequence[Article]) -> Table:
    rows: list[Sequence[Cell]] = []
    for name, (measure, style, floor) in _MEASURES.items():
        values = {a.topic: value for a in articles if (value := measure(a)) is not None}
        if len(values) >= 5:
            lower, middle, upper = quantiles(values.values(), method="inclusive")
            fence = max(upper + 3 * (upper - lower), 2 * middle)
            far = sorted(
                ((v, t) for t, v in values.items() if v > fence and v >= floor), reverse=True
            )
            rows += [(topic, name, shown(v, style), shown(middle, style)) for v, topic in far]
    note = "Over twice the median, and three interquartile ranges above the upper quartile."
    return Table("Outliers", ["Topic", "Measure", "Value", "Median"], rows, note)


def _payees(payees: Sequence[Payee]) -> Table:
    money = [Column(name, "dollars") for name in ("Cost", "Rework", "Never served", "Per article")]
    return Table(
        "Models",
        ["Model", "Calls", *money],
        [(p.name, p.calls, p.cost, p.reworked, p.unserved, _per(p.cost, p.served)) for p in payees],
        "Rework is what was spent after an article first reached an editor. Per article is the "
        "whole cost over the served articles that the model worked on.",
        "No paid call has been made.",
    )


def _writers(articles: Sequence[Article]) -> Table:
    groups = defaultdict(list)
    for article in articles:
        if article.writer:
            groups[article.writer].append(article)

    def row(writer: str, group: Sequence[Article]) -> Sequence[Cell]:
        served = sum(article.served is not None for article in group)
        clean = sum(bool(a.queued) and a.drafts == 1 and not a.interventions for a in group)
        cost, minutes = sum(a.cost for a in group), sum(a.minutes for a in group)
        return (
            writer,
            len(group),
            served,
            clean / len(group),
            _per(cost, served),
            _per(minutes, served, 1),
        )

    shares = [Column("Right first time", "percent"), Column("Cost per article", "dollars")]
    return Table(
        "Writers",
        ["Writer", "Begun", "Served", *shares, "Minutes per article"],
        [row(*each) for each in sorted(groups.items())],
        "Every call and decision about an article counts against the writer of its last draft.",
    )


def _decisions(decisions: Sequence[tuple[str, float]]) -> Table:
    spent = defaultdict(list)
    for action, minutes in decisions:
        spent[action].append(minutes)
    rows = [(name, len(each), round(sum(each), 1), _median(each)) for name, each in spent.items()]
    rows.sort(key=lambda row: -row[2])
    return Table(
        "Decisions", ["Action", "Times", "Minutes", "Median"], rows, "Where editors' time goes."
    )


def _charts(books: Books) -> Iterator[Chart]:
    waits = {
        "Map to queue": _median(_days(a.mapped, a.queued) for a in books.articles),
        "Queue to signature": _median(_days(a.queued, a.signed) for a in books.articles),
        "Signature to served": _median(_days(a.signed, a.served) for a in books.articles),
    }
    yield Chart("Median days at each stage", list(waits), [Series("Days", list(waits.values()))])
    ages = {"Under a day": 1.0, "Under a week": 7, "Under a month": 30, "Older": float("inf")}
    counts = Counter(
        (each.state, next(name for name, days in ages.items() if each.days < days))
        for each in books.waiting
    )
    queued = Series("queued", [counts["queued", age] for age in ages], "warn")
    held = Series("held", [counts["held", age] for age in ages], "bad")
    yield Chart("The queue by age", list(ages), [queued, held])
    if len(books.months) > 1:
        months, served, spent = zip(*books.months, strict=True)
        yield Chart("Articles first served", months, [Series("Articles", served)], "lines")
        yield Chart("Spend", months, [Series("Spend", spent)], "lines", "dollars")
