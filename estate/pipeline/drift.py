"""`estate report drift`: what changed on the live site behind the ledger's back."""

from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.releases import RELEASE_ADDRESS, Observed
from estate.domain.values import Digest, Value, short
from estate.pipeline import switching
from estate.pipeline.estate import Estate
from estate.pipeline.hosting import ForeignReleaseError, hosting
from estate.publish.losses import unanswered

_ADDED = "added: no release of this ledger has it"


class Drift(Value, frozen=True):
    release: Digest
    checked: int
    faults: tuple[Observed, ...]
    """Each fault begins with its kind: changed, missing, added, wrong redirect or unreachable."""


def find_drift(estate: Estate) -> Drift:
    """Ask for every address of the live release, and record each answer that is news."""
    with hosting(estate) as at:
        try:
            found = switching.observe(at, settle=True)
        except ForeignReleaseError as error:
            found = error.marker
        live = at.live()
        if live is None:
            raise EstateError("nothing has been published from this ledger; run `estate publish`")
        expected = at.expected(live)
        faulty = {address for address, seen in at.last_seen().items() if seen.fault}
        strays = {*unanswered(at.inventory() | faulty, live.build)}
        sightings = [
            replace(seen, fault=_ADDED)
            if seen.address in strays and 0 < seen.status < 400
            else seen
            for seen in at.web.observe(expected, [*expected.answers, *strays])
        ]
        at.record(sightings)
    faults = sorted((seen for seen in sightings if seen.fault), key=lambda seen: seen.address)
    if found != live.marker:
        status = 200 if found else 404
        fault = f"changed: it names {short(found.release)}" if found else "missing: no release"
        faults.insert(0, Observed(RELEASE_ADDRESS, expected.release, status, fault=fault))
    return Drift(expected.release, len(sightings) + 1, tuple(faults))


def drift_if_behind(estate: Estate) -> Drift | None:
    """For a ledger that was just restored: what is live, if that is a release which it lacks."""
    with hosting(estate) as at:
        try:
            switching.observe(at, settle=False)
            return None
        except ForeignReleaseError as error:
            if at.live() is None:
                release, addresses = error.marker.release, sorted(at.inventory())
                added = tuple(Observed(a, release, 200, fault=_ADDED) for a in addresses)
                return Drift(release, len(added), added)
    return find_drift(estate)
