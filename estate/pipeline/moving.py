"""`estate redirects apply`: take signed batches through their stages, one batch at a time.

A stage's addresses are recorded before they are released, so any release, a plain publish or a
rollback included, serves a whole stage. A run that finds a batch under way goes on from its stage.
"""

import logging
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.moves import Reached, Stage, Undone
from estate.domain.plans import Closed
from estate.domain.releases import Site
from estate.domain.values import Digest, Value, digest, short
from estate.ledger import Transaction
from estate.pipeline import publishing, releases
from estate.pipeline.addressing import readdressed
from estate.pipeline.batches import OpenBatch, difference, open_batches
from estate.pipeline.estate import Estate
from estate.pipeline.locks import alone
from estate.pipeline.reconciling import live_site_of, reconcile_live

log = logging.getLogger(__name__)

_FORWARD: tuple[Stage, ...] = ("reserved", "temporary", "permanent")


class Applied(Value, frozen=True):
    batch: Digest
    state: Literal["clean", "undone", "open"]
    """`open`: it failed and is still under way."""
    moves: int
    faults: tuple[str, ...]


class Progress(NamedTuple):
    applied: list[Applied]
    remaining: list[OpenBatch]

    @property
    def ok(self) -> bool:
        return all(each.state == "clean" for each in self.applied)


def apply_batches(estate: Estate, limit: int | None = None) -> Progress:
    """Stop at the first batch that is unsigned or fails."""
    progress = Progress([], [])
    with alone(estate, "redirects"):
        while progress.ok and len(progress.applied) != limit and (batch := _next(estate)):
            progress.applied.append(_Run(estate, batch).finish())
        return progress._replace(remaining=_open(estate))


def undo_batch(estate: Estate) -> Progress:
    with alone(estate, "redirects"):
        batches = _open(estate)
        if not (batches and batches[0].stage):
            raise EstateError(
                "no batch is under way; to take back a finished one, edit the map and plan again"
            )
        return Progress([_Run(estate, batches[0]).undo()], _open(estate))


def _open(estate: Estate) -> list[OpenBatch]:
    with estate.ledger.transaction() as tx:
        return open_batches(tx)


def _next(estate: Estate) -> OpenBatch | None:
    batches, now = _open(estate), datetime.now(UTC)
    if batches and (batches[0].stage or batches[0].failed):
        return batches[0]
    # A grant cannot wait its turn, and one that nobody signs holds up nothing.
    grants = [b for b in batches if b.batch.expires and b.signed and not b.batch.lapsed(now)]
    first = next(iter(grants + [each for each in batches if not each.batch.expires]), None)
    return first if first and first.signed else None


class _Run:
    def __init__(self, estate: Estate, batch: OpenBatch) -> None:
        self.estate, self.name, self.batch = estate, batch.id, batch.batch
        self.stage = batch.stage
        self.faults: list[str] = []

    def finish(self) -> Applied:
        if self.stage and self.stage not in _FORWARD:
            return self.undo()
        if self._apply_unpublished():
            return self._ended("clean")
        for stage in _FORWARD[_FORWARD.index(self.stage or "reserved") :]:
            if not (self._release(stage) and (stage == "reserved" or self._reconcile())):
                return self._step_back() if stage == "permanent" else self.undo()
        with self.estate.ledger.transaction() as tx:
            tx.append(Closed(self.name, "applied"))
        log.info(f"batch {short(self.name)}: clean")
        return self._ended("clean")

    def undo(self) -> Applied:
        self._release("abandoning" if self.stage in ("reserved", "abandoning") else "undoing")
        with self.estate.ledger.transaction() as tx:
            # Not by the release's outcome: the host may have been switched back to just this.
            live = live_site_of(tx)
            if replace(readdressed(tx, live), aliases=live.aliases) != live:
                return self._ended("open")
            tx.append(Closed(self.name, "undone") if self.batch.expires else Undone(self.name))
        return self._ended("undone")

    def _step_back(self) -> Applied:
        """To 302, which was clean, and no further: a browser that saw the 301 would loop."""
        self._release("temporary")
        return self._ended("open")

    def _apply_unpublished(self) -> bool:
        """Before the first release, there is no reader and nothing to reconcile."""
        with self.estate.ledger.transaction() as tx:
            if releases.live_release(tx):
                return False
            self._record(tx, "permanent")
            tx.append(Closed(self.name, "applied"))
        return True

    def _release(self, stage: Stage) -> bool:
        """Only addresses change: content that is signed and not live waits for `estate publish`."""
        proposed = False

        def propose(tx: Transaction, _: date) -> publishing.Proposal:
            nonlocal proposed
            self._record(tx, stage)
            proposal = publishing.Proposal(readdressed(tx, live_site_of(tx)))
            proposed = True
            return proposal

        log.info(f"batch {short(self.name)}: {stage}")
        try:
            outcome = publishing.release(self.estate, propose)
        except EstateError as error:
            if not proposed:  # The fault is not the batch's, and nothing was recorded.
                raise EstateError("\n".join([*self.faults, str(error)])) from error
            self.faults.append(str(error))
            return False
        if outcome.backup_fault:
            log.info(outcome.backup_fault)
        self.faults += [f"{seen.address}: {seen.fault}" for seen in outcome.faults]
        return not outcome.faults

    def _record(self, tx: Transaction, stage: Stage) -> None:
        if stage == self.stage:
            return
        if self.stage is None:
            self._refuse_if_stale(tx)
        in_force = set(self.batch.at(self.name, self.stage) if self.stage else ())
        changes = [each for each in self.batch.at(self.name, stage) if each not in in_force]
        tx.append(*changes, Reached(self.name, stage))
        self.stage = stage

    def _refuse_if_stale(self, tx: Transaction) -> None:
        asked = set(map(digest, difference(tx, self.estate.map).moves))
        if stale := [f"  {move}" for move in self.batch.moves if digest(move) not in asked]:
            heading = f"Batch {short(self.name)} is stale: the map or the site has changed under"
            advice = "It was not applied. Run `estate redirects plan`."
            raise EstateError("\n".join([heading, *stale, advice]))

    def _reconcile(self) -> bool:
        with self.estate.ledger.transaction() as tx:
            site = live_site_of(tx)
        findings = reconcile_live(self.estate, site, self._concerned(site))
        faults = [f"{a}: {f.outcome}: {f.detail}" for a, f in findings.items() if f.outcome != "ok"]
        self.faults += faults
        return not faults

    def _concerned(self, site: Site) -> set[str]:
        """The batch's own redirects, and the older ones that follow its pages."""
        moved = {move.topic for move in self.batch.moves if move.new}
        following = {
            a for a, to in site.redirects.items() if to.target and to.target.topic in moved
        }
        return following.union(*(move.addresses for move in self.batch.moves))

    def _ended(self, state: Literal["clean", "undone", "open"]) -> Applied:
        return Applied(self.name, state, len(self.batch.moves), tuple(dict.fromkeys(self.faults)))
