"""Search demand: the figures for queries, and where in the map each query belongs."""

import unicodedata
from datetime import date
from typing import Literal

from estate.domain.values import Digest, Event, Value

Intent = Literal["informational", "commercial", "transactional", "navigational"]

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))


def query_text(typed: str) -> str:
    """A query without the line breaks and invisible characters that exports put in it."""
    if not typed.isascii():
        typed = unicodedata.normalize("NFC", typed.translate(_INVISIBLE))
    return " ".join(typed.split())


def query_key(typed: str) -> str:
    """The spelling under which a query is recorded. Search engines ignore letter case."""
    return query_text(typed).lower()


class Figures(Value, frozen=True, omit_defaults=False, gc=False):
    """What is known of one query. None is unknown, which is not zero."""

    query: str
    impressions: int | None = None
    clicks: int | None = None
    volume: int | None = None
    """Searches a month; the lower end, if a range was given."""
    volume_high: int | None = None
    """The upper end of a range."""
    estimated: bool = False
    """The volume is a range, or stands for one."""
    position: float | None = None
    url: str | None = None
    """The page that ranks best for it."""
    previous_impressions: int | None = None
    """In the earlier period of a comparison."""
    intent: Intent | None = None
    """As the provider judged it."""

    @property
    def ctr(self) -> float | None:
        if self.clicks is None or self.impressions is None:
            return None
        return round(self.clicks / self.impressions, 4) if self.impressions else 0.0


class Export(Value, frozen=True):
    """One file or one pull."""

    provider: str
    figures: list[Figures]
    """One for each query."""
    pages: list[Figures] = []
    """One for each pair of a query and a page that ranks for it, where the provider says."""
    period: tuple[date, date] | None = None
    """The first and last day, where the provider says."""
    anonymised: int | None = None
    """Impressions in the provider's total that it names no query for."""


class Route(Value, frozen=True, omit_defaults=False, gc=False):
    """Where a query belongs: on a page, in a cluster that has no page for it, or nowhere."""

    query: str
    outcome: Literal["topic", "gap", "out"]
    reason: str
    topic: str | None = None
    anchor: str | None = None
    """None when the page as a whole fits better than any section."""
    cluster: str | None = None
    nearest: str | None = None
    """The topic that came closest, when none fits."""
    score: float | None = None
    """How well the closest topic fits; None where the owner decided."""
    intent: Intent | None = None


class RoutedQuery(Value, frozen=True):
    """A query of a topic, with its figures. Impressions and clicks are for a month."""

    query: str
    anchor: str | None = None
    intent: Intent | None = None
    impressions: int | None = None
    clicks: int | None = None
    volume: int | None = None
    position: float | None = None


class TopicDemand(Value, frozen=True):
    searches: int | None = None
    """A month's searches over the queries that have a figure; None if none has."""
    unknown: int = 0
    """How many of its queries have no figure."""
    queries: tuple[RoutedQuery, ...] = ()
    """The leading ones, most searched first."""

    @property
    def weight(self) -> float:
        """What orders the work, heaviest first.

        A query with no figure counts as one search. A topic of which nothing is known comes
        after every topic with any demand, and before one whose demand was measured as zero.
        """
        if self.searches is None and not self.unknown:
            return 0.5
        return (self.searches or 0) + self.unknown


class Routed(Event, frozen=True):
    """Every query recorded up to a batch has been routed."""

    basis: Digest
    """The digest of the router and of what it reads in the map."""
    through: int
    threshold: float
    """The score that a topic needed, as the map gave it."""


class Pulled(Event, frozen=True):
    """An attempt to get demand from a provider. What it failed to get stays unknown."""

    provider: str
    rows: int = 0
    anonymised: int = 0
    """Impressions, on the days pulled, that the provider names no query for."""
    failure: str = ""
