"""Switching the host to a recorded release, and keeping it only if it is seen to be served."""

import logging

from estate.domain.errors import EstateError
from estate.domain.releases import Marker, Observed, Reverted, WentLive
from estate.domain.values import short
from estate.pipeline import releases
from estate.pipeline.hosting import Hosting
from estate.pipeline.staging import Staged, build_aside, scratch
from estate.publish.delivery import seal
from estate.publish.hosts import folder_name

log = logging.getLogger(__name__)


def observe(at: Hosting, *, settle: bool) -> Marker | None:
    """Which release the site serves. One that a killed publish left unchecked is checked now."""
    at.host.current()
    found = at.web.marker()
    if found is None:
        return found
    with at.estate.ledger.transaction() as tx:
        live = releases.live_marker(tx)
    if found == live:
        return found
    parent = at.recorded(found).lineage[-1].parent
    if not settle or parent != (live.release if live else None):
        return found
    log.info(f"release {short(found.release)} is live and was never checked; checking it")
    before = folder_name(live) if live else None
    return at.web.marker() if _settle(at, found, live, before, everything=True) else found


def upload(at: Hosting, staged: Staged, marker: Marker) -> None:
    seal(at.settings.server, staged.build, staged.folder, marker, at.host.store)
    at.host.upload(staged.folder, folder_name(marker))


def go_live(
    at: Hosting, marker: Marker, found: Marker | None, *, everything: bool
) -> list[Observed]:
    """Switch from the release that was `found`. If there are faults, it is served again."""
    before = folder_name(found) if found else at.host.current()
    try:
        at.host.switch(folder_name(marker))
    except EstateError as error:
        _revert(at, marker, found, before, str(error))
        raise EstateError(f"{error}\nThe host was switched back.") from error
    return _settle(at, marker, found, before, everything=everything)


def _settle(
    at: Hosting, marker: Marker, back_to: Marker | None, before: str | None, *, everything: bool
) -> list[Observed]:
    """Check the release that the host is switched to, and keep it or else go back."""
    expected = at.expected(at.recorded(marker))
    addresses = {*expected.unseen(at.last_seen()), *(expected.answers if everything else ())}
    log.info(f"checking {len(addresses):,} addresses over HTTP")
    sightings = at.web.check(marker, expected, sorted(addresses))
    if faults := sorted((seen for seen in sightings if seen.fault), key=lambda seen: seen.address):
        _revert(at, marker, back_to, before, _summary(faults))
    else:
        at.record(sightings, WentLive(marker.release, marker.entries))
        _prune(at, before)
    return faults


def _revert(
    at: Hosting, failed: Marker, back_to: Marker | None, folder: str | None, reason: str
) -> None:
    log.info(f"release {short(failed.release)} failed; switching back")
    live = at.live()
    try:
        if live and live.marker == back_to and not at.host.holds(folder_name(back_to)):
            with scratch(at.host.workspace) as aside:
                upload(at, build_aside(at.estate, live.site, aside), back_to)
        at.host.switch(folder)
    except EstateError as error:
        raise EstateError(
            f"{reason}\nSwitching back failed too: {error}\n"
            "Put that right and run `estate publish`, which starts by seeing what is live."
        ) from error
    sightings: list[Observed] = []
    if live:
        # Whatever the failed release changed is looked at again, and not assumed to be back.
        expected = at.expected(live)
        touched = set(at.expected(at.recorded(failed)).unseen(expected.answers))
        addresses = (
            expected.answers.keys() & touched if back_to == live.marker else expected.answers
        )
        sightings = at.web.settled(expected, addresses)
    at.record(sightings, Reverted(failed.release, reason))
    _prune(at, folder)


def _prune(at: Hosting, before: str | None) -> None:
    with at.estate.ledger.transaction() as tx:
        passed = tx.history(WentLive)[-at.settings.keep :]
        markers = [releases.marker_at(tx, entry.event.entry) for entry in passed]
    at.host.prune({folder_name(marker) for marker in markers if marker} | {before or ""})


def _summary(faults: list[Observed]) -> str:
    more = f", and {len(faults) - 1:,} more" if len(faults) > 1 else ""
    return f"{faults[0].address}: {faults[0].fault}{more}"
