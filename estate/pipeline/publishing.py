"""`estate publish`: observe what is live, build aside, record, switch, check, record again.

A run may die between any two of those. The next one learns from the live site how far it got.
"""

import logging
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.releases import Build, Marker, Observed, Output, Site
from estate.domain.signatures import FrameSigned, RevisionSigned, Withdrawn
from estate.domain.values import Digest, Value, short
from estate.ledger import Entry, Transaction
from estate.pipeline import releases, switching
from estate.pipeline.addressing import check_placements
from estate.pipeline.backups import back_up
from estate.pipeline.estate import Estate
from estate.pipeline.grants import use_grant
from estate.pipeline.hosting import ForeignReleaseError, Hosting, Recorded, hosting
from estate.pipeline.keys import Signed, check_signatures
from estate.pipeline.staging import scratch, stage
from estate.publish.hosts import folder_name

log = logging.getLogger(__name__)

State = Literal["published", "unchanged", "planned", "reverted"]


class Proposal(NamedTuple):
    """A site to release."""

    site: Site
    withdrawals: tuple[Withdrawn, ...] = ()
    """For a rollback. They are recorded with the release."""


class Plan(Value, frozen=True):
    """How a release differs from the live one, by topic."""

    added: tuple[str, ...]
    changed: tuple[str, ...]
    withdrawn: tuple[str, ...]
    unchanged: int
    frame: bool
    """Whether the frame changes."""
    files: int
    redirects: int
    """How many files, and how many rules, are new, different or gone."""


class Outcome(Value, frozen=True):
    state: State
    release: Digest | None
    """The one that is live now, by the ledger."""
    plan: Plan
    faults: tuple[Observed, ...]
    """What the live check found wrong with a release that was then reverted."""
    url: str
    """Where it was checked; empty when that was on this machine."""
    backup_fault: str = ""
    """Why the ledger could not be backed up afterwards. The release stands."""

    @property
    def ok(self) -> bool:
        return not (self.faults or self.backup_fault)


Propose = Callable[[Transaction, date], Proposal]


def publish(estate: Estate, *, dry_run: bool = False, again: bool = False) -> Outcome:
    """Serve everything that is signed. `again` uploads and checks it all even if nothing is new."""
    return release(
        estate, lambda tx, day: Proposal(releases.next_site(tx, day)), dry_run=dry_run, again=again
    )


def release(
    estate: Estate, propose: Propose, *, dry_run: bool = False, again: bool = False
) -> Outcome:
    """The one way that anything goes live. `propose` runs once the ledger knows what is."""
    with hosting(estate) as at:
        outcome = _release(at, propose, dry_run=dry_run, again=again)
    if dry_run:
        return outcome
    try:
        back_up(estate)
    except EstateError as error:
        return replace(outcome, backup_fault=str(error))
    return outcome


def _release(at: Hosting, propose: Propose, *, dry_run: bool, again: bool) -> Outcome:
    estate = at.estate
    with estate.ledger.kept_open():  # Not through the build, which forks.
        found, taking_over = _observe(at, dry_run=dry_run)
        live = at.live()
        with estate.ledger.transaction() as tx:
            proposal = propose(tx, today())
            withdrawing = _withdraws(tx, live, proposal)
        as_recorded = not again and _is_as_recorded(at, live, found)
        intact = as_recorded and not any(map(at.web.fails, at.last_seen().values()))
        if live and intact and proposal.site == live.site:
            return _outcome(at, "unchanged", live.marker, _plan(live, live.site, Output()))
        with estate.ledger.transaction() as tx:
            _check_signed(tx, proposal.site)
    with scratch(estate.cache if dry_run else at.host.workspace) as folder:
        log.info("building the release")
        staged = stage(estate, proposal.site, folder, live, reuse=intact, withdrawing=withdrawing)
        at.host.vet(folder, staged.build)
        output = releases.output_difference(live.build if live else Build(()), staged.build)
        plan = _plan(live, staged.site, output)
        if dry_run:
            return _outcome(at, "planned", live.marker if live else None, plan)
        with estate.ledger.transaction() as tx:
            marker = releases.record(tx, staged.site, output, at.identity, proposal.withdrawals)
        switching.upload(at, staged, marker)
    log.info(f"switching to release {short(marker.release)}")
    before = folder_name(live.marker) if live and not taking_over else at.host.current()
    with estate.ledger.kept_open():
        faults = switching.go_live(at, marker, before, everything=not as_recorded)
    if faults:
        return _outcome(at, "reverted", live.marker if live else None, plan, *faults)
    return _outcome(at, "published", marker, plan)


def _observe(at: Hosting, *, dry_run: bool) -> tuple[Marker | None, bool]:
    """What is live, and whether it is another ledger's, which a grant allows to be replaced."""
    try:
        return switching.observe(at, settle=not dry_run), False
    except ForeignReleaseError as error:
        with at.estate.ledger.transaction() as tx:
            granted = not dry_run and use_grant(tx, "take over", error.target)
        if not granted:
            raise
        return error.marker, True


def today() -> date:
    return datetime.now(UTC).date()


def _is_as_recorded(at: Hosting, live: Recorded | None, found: Marker | None) -> bool:
    return live is not None and (live.marker, live.lineage[-1].host) == (found, at.identity)


def _withdraws(tx: Transaction, live: Recorded | None, proposal: Proposal) -> bool:
    """True of a rollback, and of the publish that finishes an interrupted one."""
    withdrawn = {entry.event.revision for entry in tx.history(Withdrawn)}
    leaving = _content(live.site) - _content(proposal.site) if live else set()
    return bool(proposal.withdrawals or withdrawn & leaving)


def _content(site: Site) -> set[Digest]:
    return {site.frame, *(edition.revision for edition in site.editions.values())}


def _check_signed(tx: Transaction, site: Site) -> None:
    """Against the digests, which the ledger checks against every byte that the build reads."""
    signed: dict[Digest, Entry[Signed]] = {}
    signed.update((entry.event.frame, entry) for entry in tx.history(FrameSigned))
    signed.update((entry.event.revision, entry) for entry in tx.history(RevisionSigned))
    content = _content(site)
    if unsigned := content - signed.keys():
        raise EstateError(f"nobody signed {', '.join(map(short, sorted(unsigned)))}")
    check_signatures(tx, (signed[name] for name in content))
    check_placements(tx)


def _plan(live: Recorded | None, site: Site, output: Output) -> Plan:
    before = live.site.editions if live else {}
    changes = releases.difference(before, site.editions)
    return Plan(
        added=tuple(sorted(topic for topic in changes if topic not in before)),
        changed=tuple(sorted(t for t, edition in changes.items() if edition and t in before)),
        withdrawn=tuple(sorted(topic for topic, edition in changes.items() if not edition)),
        unchanged=len(before.keys() - changes.keys()),
        frame=not live or live.site.frame != site.frame,
        files=len(output.pages),
        redirects=len(output.rules),
    )


def _outcome(
    at: Hosting,
    state: State,
    live: Marker | None,
    plan: Plan,
    *faults: Observed,
) -> Outcome:
    url = "" if at.web.local else at.web.shown
    return Outcome(state, live.release if live else None, plan, faults, url)
