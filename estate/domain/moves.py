"""Moves, the batches that they are signed in, and what each stage of a batch records."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, get_args

from estate.domain.addresses import address_file
from estate.domain.releases import Addressed, Redirect, Redirected
from estate.domain.topics import Address, Target
from estate.domain.values import Digest, Event, Value

Placement = Addressed | Redirected

Stage = Literal["reserved", "temporary", "permanent", "undoing", "abandoning"]
"""A batch passes through the first three, or leaves by one of the last two.

`reserved`: each new address leads to the old one. From here on both answer, whichever release a
reader meets and however far the batch gets. `abandoning` gives up reservations that never worked.
"""


class Move(Value, frozen=True):
    """One page's change of address."""

    kind: Literal["move", "merge", "remove", "reinstate", "redirect"]
    """`reinstate` brings back a page that was merged or removed, and `redirect` concerns an
    address that has no page."""
    topic: str
    old: Address
    new: Address = ""
    into: str = ""
    """The topic that takes a merged page's readers."""
    replaced: dict[Address, Redirect] = {}
    """The redirects that it changes, as they are beforehand."""
    anchors: tuple[str, ...] = ()
    """A merged page's."""

    def __str__(self) -> str:
        others = sorted(self.replaced.keys() - {self.old, self.new})
        what = {
            "move": f"{self.old} -> {self.new}",
            "merge": f'{self.old} -> the page of "{self.into}"',
            "remove": f"{self.old} -> 410 Gone",
            "reinstate": self.new,
            "redirect": f'{self.old} -> the page of "{self.topic}"',
        }[self.kind]
        return f"{self.kind} {what}" + (f", and with it {', '.join(others)}" if others else "")

    @property
    def addresses(self) -> set[Address]:
        return {self.old, self.new, *self.replaced} - {""}

    def placements(self, plan: Digest, stage: Stage) -> Iterator[Placement]:
        if stage == "temporary" or stage == "permanent":
            yield from self._forward(plan, 302 if stage == "temporary" else 301)
            return
        if stage != "reserved":
            if self.kind in ("move", "merge", "remove"):
                yield Addressed(self.topic, self.old, plan)
            yield from (Redirected(address, was, plan) for address, was in self.replaced.items())
        if self.new and self.new not in self.replaced and not self._is_new(self.old):
            # Never permanent: a browser that remembered it would loop once the page has moved.
            meanwhile = self.replaced.get(self.old, Redirect(Target(self.topic), 302))
            yield Redirected(self.new, None if stage == "abandoning" else meanwhile, plan)

    def _forward(self, plan: Digest, status: Literal[301, 302]) -> Iterator[Placement]:
        if self.new:
            yield Addressed(self.topic, self.new, plan)
        for address in sorted({self.old, *self.replaced}):
            if not self._is_new(address):
                yield Redirected(address, self._redirect(address, status), plan, self.anchors)

    def _redirect(self, address: Address, status: Literal[301, 302]) -> Redirect:
        if self.kind == "remove":
            return Redirect(None, 410)
        if self.kind != "merge":
            return Redirect(Target(self.topic), status)
        was = self.replaced.get(address, Redirect(None, merged=self.topic))
        anchor = was.target.anchor if was.target else ""
        return Redirect(Target(self.into, anchor), status, merged=was.merged)

    def _is_new(self, address: Address) -> bool:
        return bool(self.new) and address_file(address) == address_file(self.new)


class Batch(Value, frozen=True, tag=True):
    """Moves that are signed, applied and reconciled together."""

    moves: tuple[Move, ...]
    expires: datetime | None = None
    """Set on a removal, which is a grant: for one page, for a few minutes, and tried once."""

    @property
    def title(self) -> str:
        first, more = self.moves[0], len(self.moves) - 1
        if self.expires:
            return f"Allow once: remove {first.old}"
        return f"Move {first.old}" + (f" and {more:,} more" if more else "")

    @property
    def command(self) -> str:
        return "redirects apply"

    def describe(self) -> list[str]:
        terms = "Each redirect is a 302 until it has been reconciled, and then a 301."
        if self.expires:
            terms = f"Links to the page will fail. Valid until {self.expires:%F %T} UTC."
        return [*map(str, self.moves), terms]

    def lapsed(self, now: datetime) -> bool:
        return self.expires is not None and self.expires <= now

    def at(self, name: Digest, stage: Stage) -> list[Placement]:
        return [each for move in self.moves for each in move.placements(name, stage)]

    def placements(self, name: Digest) -> set[Placement]:
        return {each for stage in get_args(Stage) for each in self.at(name, stage)}


class Reached(Event, frozen=True):
    """A batch's placements for a stage were recorded. They may not be served yet."""

    plan: Digest
    stage: Stage


class Undone(Event, frozen=True):
    """A batch failed, and its pages were seen back at their old addresses."""

    plan: Digest
