"""Switching the host to a recorded release, and keeping it only if it is seen to be served."""

import logging

from estate.domain.errors import EstateError
from estate.domain.releases import Marker, Observed, Reverted, WentLive
from estate.domain.values import short
from estate.pipeline import releases
from estate.pipeline.hosting import Hosting, Recorded
from estate.pipeline.staging import Staged, build_aside, scratch
from estate.publish.delivery import marker_on, seal
from estate.publish.hosts import folder_name

log = logging.getLogger(__name__)


class StrandedError(EstateError):
    """A release failed, and the host could not be switched back."""


def observe(at: Hosting, *, settle: bool) -> Marker | None:
    """Which release the site serves. One that a killed publish left unchecked is checked now."""
    switched_to = at.host.current()
    found = at.web.marker()
    if found is None:
        # A wrong URL must not hide that the host holds another ledger's site.
        if switched_to and (held := marker_on(at.host)):
            at.recorded(held)
        return None
    with at.estate.ledger.transaction() as tx:
        live = releases.live_marker(tx)
    if found == live:
        return found
    parent = at.recorded(found).lineage[-1].parent
    if not settle or parent != (live.release if live else None):
        return found
    log.info(f"release {short(found.release)} is live, and has not passed a check; checking it")
    before = folder_name(live) if live else None
    try:
        if at.host.atomic:
            _settle(at, found, before, everything=True)
        else:
            _hold(at, at.recorded(found))
            go_live(at, found, before, everything=True)
    except StrandedError as error:
        log.info(str(error))  # The way out is a new release, so this must not prevent one.
    return at.web.marker()


def upload(at: Hosting, staged: Staged, marker: Marker) -> None:
    seal(at.settings.server, staged.build, staged.folder, marker, at.host.store)
    at.host.upload(staged.folder, folder_name(marker))


def go_live(at: Hosting, marker: Marker, before: str | None, *, everything: bool) -> list[Observed]:
    """The faults that the live check finds. With any, the folder `before` is served again."""
    try:
        at.host.switch(folder_name(marker))
    except EstateError as error:
        _revert(at, marker, before, str(error), everything=everything)
        raise EstateError(f"{error}\nThe host was switched back.") from error
    return _settle(at, marker, before, everything=everything)


def _settle(at: Hosting, marker: Marker, before: str | None, *, everything: bool) -> list[Observed]:
    """Check the release that the host is switched to, and keep it or else go back."""
    expected = at.expected(at.recorded(marker))
    addresses = {*expected.unseen(at.last_seen()), *(expected.answers if everything else ())}
    log.info(f"checking {len(addresses):,} addresses over HTTP")
    sightings = at.web.check(marker, expected, sorted(addresses))
    if faults := sorted(filter(at.web.fails, sightings), key=lambda seen: seen.address):
        _revert(at, marker, before, _summary(faults), everything=everything)
    else:
        at.record(sightings, WentLive(marker.release, marker.entries))
        _prune(at, before)
    return faults


def _revert(
    at: Hosting, failed: Marker, before: str | None, reason: str, *, everything: bool
) -> None:
    log.info(f"release {short(failed.release)} failed; switching back")
    live, stranded = at.live(), None
    try:
        if live and before == folder_name(live.marker):
            _hold(at, live)
        at.host.switch(before)
    except EstateError as error:
        stranded = StrandedError(
            f"{reason}\nSwitching back failed too: {error}\n"
            "Put that right and run `estate publish`, which starts by seeing what is live."
        )
    if live:
        # Whatever the failed release changed is looked at again, and not assumed to be back.
        expected = at.expected(live)
        touched = {*at.expected(at.recorded(failed)).unseen(expected.answers)}
        addresses = [address for address in expected.answers if everything or address in touched]
        sightings = at.web.settled(expected, addresses)
        at.record(sightings)
        if faults := [seen for seen in sightings if seen.fault]:
            log.info(f"the earlier release has faults too: {_summary(faults)}")
    if stranded:
        raise stranded
    at.record((), Reverted(failed.release, reason))
    _prune(at, before)


def _hold(at: Hosting, release: Recorded) -> None:
    """Build a release again if the host no longer has it."""
    if not at.host.holds(folder_name(release.marker)):
        with scratch(at.host.workspace) as aside:
            upload(at, build_aside(at.estate, release.site, aside), release.marker)


def _prune(at: Hosting, before: str | None) -> None:
    with at.estate.ledger.transaction() as tx:
        passed = tx.history(WentLive)[-at.settings.keep :]
        markers = [releases.marker_at(tx, entry.event.entry) for entry in passed]
    at.host.prune({folder_name(marker) for marker in markers if marker} | {before or ""})


def _summary(faults: list[Observed]) -> str:
    more = f", and {len(faults) - 1:,} more" if len(faults) > 1 else ""
    return f"{faults[0].address}: {faults[0].fault}{more}"
