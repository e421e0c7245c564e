"""Each query once, however many rows name it."""

from collections.abc import Sequence

from msgspec.structs import replace

from estate.domain.demand import Figures


class Tally:
    def __init__(self) -> None:
        self._queries: dict[str, Figures] = {}
        self._pages: dict[tuple[str, str], Figures] = {}
        self._seen: set[tuple[str, ...]] = set()

    @property
    def figures(self) -> list[Figures]:
        return list(self._queries.values())

    @property
    def pages(self) -> list[Figures]:
        return list(self._pages.values())

    def add(self, row: Figures, dimensions: Sequence[str] = ()) -> None:
        """Impressions add up over pages, days, countries and devices. A repeat adds nothing."""
        if not (key := row.query.lower()):
            return
        adds = bool(dimensions) and (key, *dimensions) not in self._seen
        if adds:
            self._seen.add((key, *dimensions))
        self._queries[key] = _merge(self._queries.get(key), row, adds)
        if row.url:
            self._pages[key, row.url] = _merge(self._pages.get((key, row.url)), row, adds)


def _merge(first: Figures | None, second: Figures, adds: bool) -> Figures:
    if first is None:
        return second
    both = (first, second)
    best = min(both, key=lambda each: each.position or float("inf"))
    # A volume belongs to the query, so it is the same on every row and is never added.
    largest = max(both, key=lambda each: -1 if each.volume is None else each.volume)

    def total(*counts: int | None) -> int | None:
        known = [each for each in counts if each is not None]
        return (sum(known) if adds else max(known)) if known else None

    return replace(
        largest,
        query=first.query,
        impressions=total(first.impressions, second.impressions),
        clicks=total(first.clicks, second.clicks),
        position=best.position,
        url=best.url,
        intent=first.intent or second.intent,
    )
