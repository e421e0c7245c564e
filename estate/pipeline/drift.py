"""`estate report drift`: what changed on the live site behind the ledger's back."""

from msgspec.structs import replace

from estate.domain.addresses import address_file
from estate.domain.errors import EstateError
from estate.domain.releases import RELEASE_ADDRESS, Observed
from estate.domain.topics import Address
from estate.domain.values import Digest, Value, short
from estate.pipeline import switching
from estate.pipeline.estate import Estate
from estate.pipeline.hosting import ForeignReleaseError, hosting
from estate.publish.live import NEVER_SERVED, Expected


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
        strays = (_strays(at.host.files(), expected) | faulty) - expected.answers.keys()
        sightings = [
            replace(seen, fault="added: no release has it")
            if seen.address in strays and seen.status == 200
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


def _strays(files: list[str], expected: Expected) -> set[Address]:
    own = {RELEASE_ADDRESS, *NEVER_SERVED, *expected.pages}
    own |= {f"/{address_file(address)}" for address in expected.pages}
    paths = {f"/{file}" for file in files} - own
    return {
        path.removesuffix("index.html") if path.endswith("/index.html") else path for path in paths
    }
