"""Plans: changes that take effect only once an editor has signed them."""

from datetime import datetime
from typing import Literal

from estate.domain.adoption import Adoption
from estate.domain.moves import Batch, Placement
from estate.domain.values import Digest, Event, Value

Action = Literal["restore", "take over"]


class Grant(Value, frozen=True, tag=True):
    """Leave for one destructive action on one target, for a few minutes."""

    action: Action
    target: str
    expires: datetime

    def allows(self, action: Action, target: str, now: datetime) -> bool:
        return (self.action, self.target) == (action, target) and now < self.expires

    @property
    def title(self) -> str:
        return f"Allow once: {self.action} {self.target}"

    @property
    def command(self) -> str:
        return "ledger restore" if self.action == "restore" else "publish"

    def describe(self) -> list[str]:
        loss = {
            "restore": "The ledger goes back to this backup, and forgets what it recorded since.",
            "take over": "This ledger replaces a live site that it did not publish.",
        }
        return [loss[self.action], f"Valid until {self.expires:%F %T} UTC."]

    def placements(self, name: Digest) -> set[Placement]:
        return set()


Plan = Grant | Batch | Adoption
"""Every kind is tagged. Its `title` and `describe()` are drawn from the signed value alone, and
its `command` is the one that applies it. Its `placements(name)` are the changes of address that
may be recorded under its name."""


class Proposed(Event, frozen=True):
    plan: Digest


class Closed(Event, frozen=True):
    """The plan can be neither signed nor applied any more."""

    plan: Digest
    outcome: Literal["applied", "undone", "superseded"]
