"""What the gate decides, and where that is kept."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, Protocol

from estate.domain.spending import FREE, Dollars, dollars
from estate.domain.values import Digest, Value, short

Outcome = Literal["pass", "block", "error"]
"""An error decides nothing, so only after one may the same commit be reviewed again."""


class Finding(Value, frozen=True):
    file: str
    line: int
    message: str


class Review(Value, frozen=True):
    model: str
    family: str
    outcome: Outcome


class Verdict(Value, frozen=True, omit_defaults=False):
    base: str
    head: str
    rules: Digest
    """Of the rules and the gate's settings, as they are in `base`."""
    diff: Digest
    at: datetime
    outcome: Outcome
    reason: str
    findings: tuple[Finding, ...] = ()
    reviews: tuple[Review, ...] = ()
    cost: Dollars = FREE

    def lines(self) -> list[str]:
        lines = [f"{finding.file}:{finding.line}: {finding.message}" for finding in self.findings]
        lines.append(f"{self.outcome}: {self.reason}")
        lines.append(
            f"{short(self.base)}..{short(self.head)}, rules {short(self.rules)}; reviews: "
            f"{len(self.reviews)}, findings: {len(self.findings)}, cost: {dollars(self.cost)}"
        )
        # A model's or a file's text must not begin a line: a CI log takes commands from those.
        return ["- " + " ".join(line.split()) for line in lines]


class Records(Protocol):
    def of(self, head: str) -> list[Verdict]: ...

    def add(self, verdict: Verdict) -> None: ...

    def since(self, moment: datetime) -> list[Verdict]: ...

    def merged(self, heads: set[str], since: datetime) -> set[str]: ...


class Report(Value, frozen=True):
    reviewed: int
    """Commits that got a pass or a block."""
    blocked: int
    share_blocked: float | None
    errors: int
    merged: int
    cost: Dollars
    cost_per_merged: Dollars | None
    """All that was spent, on blocks and errors too, over the changes that merged."""


def report(records: Records, since: datetime) -> Report:
    verdicts = records.since(since)
    passed, blocked = _heads(verdicts, "pass"), _heads(verdicts, "block")
    reviewed, merged = len(passed | blocked), len(records.merged(passed, since))
    cost = sum((verdict.cost for verdict in verdicts), FREE)
    return Report(
        reviewed=reviewed,
        blocked=len(blocked),
        share_blocked=len(blocked) / reviewed if reviewed else None,
        errors=sum(verdict.outcome == "error" for verdict in verdicts),
        merged=merged,
        cost=cost,
        cost_per_merged=round(cost / merged, 6) if merged else None,
    )


def _heads(verdicts: Iterable[Verdict], outcome: Outcome) -> set[str]:
    return {verdict.head for verdict in verdicts if verdict.outcome == outcome}
