"""From a table's rows to one rule for each address, each of a single hop."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.redirects.rules import address_in, other_spelling, with_query
from estate.redirects.table import Notice, Problem, RedirectTable, Row

PERMANENT = (301, 308)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Flat(NamedTuple):
    rules: dict[Address, Rule]
    """By source. A dead end is among them, since its target may yet be published."""
    rows: dict[Address, Row]
    """The row behind each rule."""
    notices: list[Notice]
    """In the table's order."""

    @property
    def held(self) -> list[Notice]:
        """The rows that have no rule, or another than they ask for."""
        return [n for n in self.notices if n.problem != "chain" and not self._repeats(n)]

    def _repeats(self, notice: Notice) -> bool:
        kept = self.rows.get(notice.row.rule.source)
        return notice.problem == "duplicate" and kept is not None and kept.rule == notice.row.rule


def flatten(table: RedirectTable, live: Collection[Address] | None = None) -> Flat:
    """`live` holds the addresses that have a page, if they are known."""
    flattening = _Flattening(table, live)
    rules = flattening.follow_all()
    order = {id(row): place for place, row in enumerate(table.rows)}
    notices = sorted(flattening.notices, key=lambda notice: order[id(notice.row)])
    return Flat(rules, {source: flattening.rows[source] for source in rules}, notices)


class _Flattening:
    def __init__(self, table: RedirectTable, live: Collection[Address] | None) -> None:
        self.live = live
        self.notices = [Notice(r, "unsupported", r.unfit) for r in table.rows if r.unfit]
        rows = [row for row in table.rows if not row.unfit]
        self.dated = all(_ISO_DAY.match(row.day) for row in rows)
        if self.dated:
            rows.sort(key=lambda row: row.day)
        elif table.first_wins:
            rows.reverse()
        self.rows = {row.rule.source: row for row in rows}
        self.rank = {row.rule.source: place for place, row in enumerate(rows)}
        for row in rows:
            if (kept := self.rows[row.rule.source]) is not row:
                how = "repeats" if kept.rule == row.rule else "gives way to"
                self._note(row, "duplicate", f"{how} line {kept.line}")
        for source in self.rows.keys() & set(live or ()):
            self._note(self.rows.pop(source), "live source", "has a page, which a rule would hide")

    def follow_all(self) -> dict[Address, Rule]:
        links = self._links()
        if loops := list(self._loops(links)):
            for loop in loops:
                self._break(loop)
            links = self._links()
        ends: dict[Address, Rule | None] = {}
        for start in self.rows:
            trail: dict[Address, None] = {}
            at: Address | None = start
            while at and at not in ends and at not in trail:
                trail[at] = None
                at = links.get(at)
            end = ends.get(at) if at else None
            for source in reversed(trail):
                end = ends[source] = self._resolve(self.rows[source], links.get(source), end)
        return {source: rule for source in self.rows if (rule := ends[source])}

    def _links(self) -> dict[Address, Address]:
        """For each rule that leads to another, the other's source."""
        return {source: onward for source in self.rows if (onward := self._next(source))}

    def _onward(self, address: Address | None) -> Address | None:
        """The source of the rule that answers at an address, in either slash spelling."""
        if address is None or address in self.rows:
            return address
        twin = other_spelling(address)
        return twin if twin in self.rows and address not in (self.live or ()) else None

    def _next(self, source: Address) -> Address | None:
        address = address_in(self.rows[source].rule.location)
        # A rule that only adds or drops the slash makes its target a page, for every other rule.
        onward = self._onward(address)
        respells = onward and onward != address == address_in(self.rows[onward].rule.location)
        return None if respells else onward

    @staticmethod
    def _loops(links: Mapping[Address, Address]) -> Iterator[list[Address]]:
        walked: dict[Address, Address] = {}
        for start in links:
            trail, at = [], start
            while at in links and at not in walked:
                walked[at] = start
                trail.append(at)
                at = links[at]
            if walked.get(at) == start and trail:
                yield trail[trail.index(at) :]

    def _break(self, loop: list[Address]) -> None:
        """In a dated history a loop is a page that came back, and is where it went last."""
        if self.dated and len(loop) > 1 and self.live is None:
            last = max(loop, key=self.rank.__getitem__)
            home = loop[(loop.index(last) + 1) % len(loop)]
            message = f"has its page again, since line {self.rows[last].line} closes a loop"
            self._note(self.rows.pop(home), "live source", message)
        elif len(loop) == 1:
            self._note(self.rows.pop(loop[0]), "loop", "leads to itself")

    def _resolve(self, row: Row, onward: Address | None, end: Rule | None) -> Rule | None:
        """A row's rule, given the finished rule of the row that it leads to."""
        rule = row.rule
        if onward and end is None:
            self._note(row, "loop", f"leads to line {self.rows[onward].line}, and never ends")
            return None
        if onward and end:
            rule = _joined(rule, end)
            message = f"goes on by line {self.rows[onward].line} to {rule.location or 410}"
            self._note(row, "chain", message)
        address = address_in(rule.location) if self.live else None
        if address and not any(a in (self.live or ()) for a in (address, other_spelling(address))):
            self._note(row, "dead end", f"ends at {address}, which has no page")
        return rule

    def _note(self, row: Row, problem: Problem, message: str) -> None:
        self.notices.append(Notice(row, problem, message))


def _joined(first: Rule, rest: Rule) -> Rule:
    """Where a browser would end: it keeps the query, and the last anchor that it was given."""
    if rest.status == 410:
        return replace(rest, source=first.source)
    path, mark, anchor = first.location.partition("#")
    location = with_query(rest.location, path.partition("?")[2])
    status = rest.status if first.status in PERMANENT else first.status
    return Rule(first.source, location if "#" in location else location + mark + anchor, status)
