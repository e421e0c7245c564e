"""`estate nightly`: everything that needs no person. It is given nothing that can sign."""

import logging
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Literal, get_args

from estate.domain.articles import Finding
from estate.domain.errors import EstateError
from estate.domain.spending import Dollars, month_of, night_of
from estate.domain.values import Value, short
from estate.pipeline import releases, state
from estate.pipeline.accounts import spent
from estate.pipeline.backups import back_up
from estate.pipeline.demand import recorded_demand, route_demand
from estate.pipeline.demand_pull import pull_demand
from estate.pipeline.drift import find_drift
from estate.pipeline.estate import Estate
from estate.pipeline.locks import alone
from estate.pipeline.plans import usable_plans
from estate.pipeline.publishing import publish
from estate.pipeline.recheck import recheck
from estate.pipeline.running import Demand, run
from estate.pipeline.signing import frame_has_changed, frame_is_signed

log = logging.getLogger(__name__)

Kind = Literal["failed", "live site", "source", "held", "budget", "plan", "frame", "review"]
"""The most urgent first."""


class Step(Value, frozen=True):
    name: str
    state: Literal["done", "skipped", "failed"]
    detail: str


class Need(Value, frozen=True):
    """Something that waits for a person."""

    kind: Kind
    subject: str
    detail: str
    command: str


class Night(Value, frozen=True, omit_defaults=False):
    ok: bool
    """Nothing failed, drifted or is held. Waiting for a signature is no fault."""
    summary: str
    began: datetime
    needs_person: list[Need]
    steps: list[Step]
    queued: list[str]
    """Tonight."""
    held: list[str]
    spent_tonight: Dollars
    spent_this_month: Dollars


class _NotYetError(Exception):
    """A step has nothing to work on."""


def nightly(estate: Estate) -> Night:
    with alone(estate, "nightly"):
        began, shift = datetime.now().astimezone().replace(microsecond=0), _Shift(estate)
        steps = [
            shift.take("pull demand", "estate demand pull", shift.pull),
            shift.take("route demand", "estate run", shift.route),
            shift.take("recheck sources", "estate sources recheck", shift.recheck),
            shift.take("draft", "estate run", shift.draft),
            shift.take("publish", "estate publish", shift.publish),
            shift.take("check live", "estate report drift", shift.check),
            shift.take("back up", "estate ledger backup", shift.back_up),
        ]
        return _account(estate, began, steps, shift)


class _Shift:
    """Each step returns what it did, in a line."""

    def __init__(self, estate: Estate) -> None:
        self.needs: list[Need] = []
        self.queued: list[str] = []
        self._estate = estate
        self._demand: Demand | None = None

    def take(self, name: str, command: str, work: Callable[[], str]) -> Step:
        log.info("== %s", name.capitalize())
        try:
            return Step(name, "done", work())
        except _NotYetError as reason:
            return Step(name, "skipped", str(reason))
        except Exception as error:  # Whatever stops one step, the backup is still made.
            said = str(error) if isinstance(error, EstateError) else repr(error)
            self.needs.append(Need("failed", name, said, command))
            return Step(name, "failed", said)

    def pull(self) -> str:
        if not (pulls := pull_demand(self._estate)):
            raise _NotYetError("no provider is set")
        if failures := [f"{pull.provider}: {pull.failure}" for pull in pulls if pull.failure]:
            raise EstateError("\n".join(failures))
        return "; ".join(f"{pull.provider}: {pull.rows:,} rows" for pull in pulls)

    def route(self) -> str:
        self._demand = route_demand(self._estate)
        return f"{sum(bool(each.queries) for each in self._demand.values()):,} topics have searches"

    def recheck(self) -> str:
        found = recheck(self._estate)
        self.needs += [
            Need(
                "source",
                drift.address,
                f'"{drift.claim}": {drift.outcome} in {drift.source} {drift.reason}'.strip(),
                "estate sources recheck",
            )
            for drift in found.drifted
        ]
        return (
            f"{found.sources:,} sources, {found.passages:,} cited passages, "
            f"{len(found.drifted):,} drifted"
        )

    def draft(self) -> str:
        if self._demand is None:  # A faulty export leaves the demand that was recorded before it.
            with self._estate.ledger.transaction() as tx:
                self._demand = recorded_demand(tx)
        outcome = run(self._estate, routed=self._demand)
        self.queued = outcome.queued
        if outcome.unfunded:
            left = f"it is spent, with {len(outcome.unfunded):,} topics not started"
            self.needs.append(Need("budget", "the budget", left, "estate run --dry-run"))
        return (
            f"{len(outcome.queued):,} queued, {len(outcome.held):,} held, "
            f"{len(outcome.deferred):,} waiting for room in the queue"
        )

    def publish(self) -> str:
        if not frame_is_signed(self._estate):
            why = "nothing can be published until it is signed"
            self.needs.append(Need("frame", "the frame", why, "estate sign --frame --key KEY"))
            raise _NotYetError("the frame is not signed")
        if frame_has_changed(self._estate):
            why = "its changes, such as links to new topics, are not served until it is signed"
            self.needs.append(Need("frame", "the frame", why, "estate sign --frame --key KEY"))
        outcome = publish(self._estate)
        if outcome.faults:
            faults = (f"{seen.address}: {seen.fault}" for seen in outcome.faults)
            raise EstateError("\n".join(["the live check failed, so it was undone", *faults]))
        plan = outcome.plan
        return (
            f"{len(plan.added):,} added, {len(plan.changed):,} changed, "
            f"{len(plan.withdrawn):,} withdrawn; release {short(outcome.release or '')} is live"
        )

    def check(self) -> str:
        with self._estate.ledger.transaction() as tx:
            live = releases.live_release(tx)
        if live is None:
            raise _NotYetError("nothing is published")
        found = find_drift(self._estate)
        self.needs += [
            Need("live site", s.address, s.fault, "estate publish") for s in found.faults
        ]
        return f"{found.checked:,} addresses checked, {len(found.faults):,} drifted"

    def back_up(self) -> str:
        return back_up(self._estate).path.name


def _account(estate: Estate, began: datetime, steps: list[Step], shift: _Shift) -> Night:
    with estate.ledger.transaction() as tx:
        queue, plans, tally = state.queue(tx), usable_plans(tx), spent(tx)
    needs = [*shift.needs, *(_held(topic, e.event.findings) for topic, e in queue.held.items())]
    for name, (_, plan, signed) in plans.items():
        step = plan.command if signed else f"sign --plan {short(name)} --key KEY"
        needs.append(
            Need("plan", plan.title, "to apply" if signed else "to sign", f"estate {step}")
        )
    if queue.queued:
        waiting = f"{len(queue.queued):,} to read and sign, {len(shift.queued):,} of them new"
        needs.append(Need("review", "the queue", waiting, "estate review"))
    needs.sort(key=lambda need: get_args(Kind).index(need.kind))
    kinds = Counter(need.kind for need in needs)
    drifted = kinds["live site"] + kinds["source"]
    return Night(
        not (kinds["failed"] or drifted or kinds["held"]),
        f"{kinds['failed']:,} failed, {drifted:,} drifted, {kinds['held']:,} held, "
        f"{len(queue.queued):,} to review",
        began,
        needs,
        steps,
        shift.queued,
        list(queue.held),
        tally.nights[night_of(began)],
        tally.months[month_of(began)],
    )


def _held(topic: str, findings: tuple[Finding, ...]) -> Need:
    return Need("held", topic, "\n".join(map(str, findings)), "estate review")
