"""The review queue at a glance, for a process that asks many times a minute.

Each look is one turn at the ledger, and reads again only what has had new entries since the last.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from datetime import datetime
from typing import Any, Literal, NamedTuple

from estate.domain.articles import Assessed, Finding
from estate.domain.demand import Routed, TopicDemand
from estate.domain.releases import WentLive
from estate.domain.signatures import Enrolled, Key, Retired, RevisionSigned, Withdrawn
from estate.domain.spending import FREE, Dollars, Reserved, Settled
from estate.domain.values import Digest, Event
from estate.domain.verdicts import Check, Verification
from estate.ledger import Transaction
from estate.pipeline import releases, state
from estate.pipeline.accounts import spent
from estate.pipeline.demand import recorded_demand
from estate.pipeline.dossiers import Dossier, read_dossier
from estate.pipeline.estate import Estate
from estate.pipeline.keys import Keyring

Grade = Literal["failed", "weak", "own", "paraphrase", "exact", "adopted"]
"""In the order in which an editor should read claims."""

State = Literal["ready", "held", "sent back", "rejected"]

_STRONG = 0.9


def grade(check: Check) -> Grade:
    verdict = check.verdict
    if verdict is None:
        return "adopted" if check.adopted else "own"
    if not verdict.supported:
        return "failed"
    if not verdict.model:
        return "exact"
    return "paraphrase" if verdict.score >= _STRONG else "weak"


def state_of(findings: tuple[Finding, ...]) -> State:
    if not findings:
        return "ready"
    if findings[0].stage != "editor":
        return "held"
    return "rejected" if findings[0].message.startswith("rejected") else "sent back"


class Waiting(NamedTuple):
    topic: str
    state: State
    since: datetime
    findings: tuple[Finding, ...]
    grades: Counter[Grade]
    revises: bool
    """The topic has a signed revision, which this would replace."""


class Glance(NamedTuple):
    ledger_id: str
    keys: list[Key]
    waiting: list[Waiting]
    """Most wanted first."""
    unpublished: list[str]
    """Topics whose signed revision is not in the live release."""
    demand: dict[str, TopicDemand]
    costs: dict[str, Dollars]
    dossier: Dossier | None

    def wanted(self, topic: str) -> TopicDemand:
        return self.demand.get(topic) or TopicDemand()

    def cost(self, topic: str) -> Dollars:
        return self.costs.get(topic, FREE)


class Overview:
    """Its memory is touched only within a transaction, and so by one thread at a time."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[Hashable, Any]] = {}
        self._grades: dict[Digest | None, Counter[Grade]] = {}

    def look(self, estate: Estate, topic: str | None = None) -> Glance:
        with estate.ledger.transaction() as tx:
            last = dict(tx.query("SELECT kind, max(seq) FROM entries GROUP BY kind"))

            def version(*kinds: type[Event]) -> tuple[int | None, ...]:
                return tuple(last.get(kind.__name__) for kind in kinds)

            signing = version(RevisionSigned, Withdrawn)
            asked = version(Routed), *tx.query("SELECT max(batch) FROM demand_imports")
            demand = self._part("demand", asked, lambda: recorded_demand(tx))
            signed = self._part("signed", signing, lambda: _signed(tx))
            live = self._part("live", version(WentLive), lambda: _live(tx))
            waiting = self._part(
                "waiting",
                (version(Assessed), signing, asked),
                lambda: self._waiting(tx, demand, signed),
            )
            editors = self._part("editors", version(Enrolled), lambda: state.editors(tx))
            dossier = None
            if topic:
                dossier = read_dossier(tx, topic, signed.get(topic), live.get(topic), editors)
            return Glance(
                tx.ledger_id,
                self._part("keys", version(Enrolled, Retired), lambda: Keyring(tx).active),
                waiting,
                [name for name, revision in signed.items() if live.get(name) != revision],
                demand,
                self._part("costs", version(Reserved, Settled), lambda: spent(tx).topics),
                dossier,
            )

    def _part[T](self, name: str, version: Hashable, read: Callable[[], T]) -> T:
        if name not in self._parts or self._parts[name][0] != version:
            self._parts[name] = version, read()
        value: T = self._parts[name][1]
        return value

    def _waiting(
        self, tx: Transaction, demand: dict[str, TopicDemand], signed: dict[str, Digest]
    ) -> list[Waiting]:
        queue = state.queue(tx)
        entries = sorted((queue.queued | queue.held).values(), key=lambda entry: entry.seq)
        known = {e.event.checks: self._grades.get(e.event.checks, Counter()) for e in entries}
        new = [name for name in known if name and name not in self._grades]
        for name, verification in tx.load(Verification, new).items():
            known[name] = Counter(map(grade, verification.checks))
        self._grades = known
        rows = (
            Waiting(
                it.topic,
                state_of(it.findings),
                at,
                it.findings,
                known[it.checks],
                it.topic in signed,
            )
            for _, at, it in entries
        )
        unknown = TopicDemand()
        return sorted(rows, key=lambda row: -demand.get(row.topic, unknown).weight)


def _signed(tx: Transaction) -> dict[str, Digest]:
    return {topic: entry.event.revision for topic, entry in state.signed_revisions(tx).items()}


def _live(tx: Transaction) -> dict[str, Digest]:
    """By the release that last passed its live check, since a module has no page to be seen at."""
    lineage = releases.lineage(tx, releases.live_release(tx))
    editions = releases.site_of(lineage).editions if lineage else {}
    return {topic: edition.revision for topic, edition in editions.items()}
