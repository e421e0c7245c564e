"""The host, the site that it serves, and what the ledger last knew of both."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

import msgspec

from estate.domain.errors import EstateError, InputError
from estate.domain.releases import RELEASE_ADDRESS, Build, Marker, Observed, Rule, Site
from estate.domain.topics import Address
from estate.domain.values import Digest, Event, digest, short
from estate.ledger import Transaction
from estate.pipeline import releases
from estate.pipeline.estate import SETTINGS, Estate
from estate.pipeline.locks import alone
from estate.publish.delivery import RULES
from estate.publish.hosts import Directory, Host, open_host
from estate.publish.live import NEVER_SERVED, Expected, LiveSite, is_news
from estate.publish.server import serving
from estate.redirects.probe import Pace
lazy from estate.pipeline.wordpress_host import open_wordpress

log = logging.getLogger(__name__)


class ForeignReleaseError(EstateError):
    """The live site names a release that this ledger never recorded."""

    def __init__(self, marker: Marker, ledger_id: str, url: str) -> None:
        self.marker = marker
        self.target = f"release {marker.release} at {url}"
        """What a grant to take the site over names."""
        cause = (
            f"It has this ledger's id, at entry {marker.entries:,}, so this ledger is an older "
            "copy or was shortened: bring back the newer one with `estate ledger restore`."
            if marker.ledger == ledger_id
            else "Another ledger owns the site: publish from that one, or restore it here."
        )
        super().__init__(
            f"{url} serves release {short(marker.release)}, which this ledger never recorded, "
            f"and nothing was changed. {cause} To replace the site instead, run "
            "`estate publish --take-over`."
        )


class Recorded:
    """A release as the ledger has it."""

    def __init__(self, estate: Estate, tx: Transaction, marker: Marker) -> None:
        self._estate, self.marker = estate, marker
        self.lineage = releases.lineage(tx, marker.release)
        self.site: Site = releases.site_of(self.lineage)

    @cached_property
    def build(self) -> Build:
        """Not to be asked for inside a transaction."""
        with self._estate.ledger.transaction() as tx:
            return releases.build_of(tx, self.lineage)


class Hosting:
    def __init__(self, estate: Estate, host: Host, web: LiveSite) -> None:
        self.estate, self.host, self.web = estate, host, web
        self.settings = settings = estate.settings.host
        where = (settings.kind, settings.machine, settings.command, settings.server)
        self.identity: Digest = digest((*where, str(self.host.store), web.local or web.shown))

    def live(self) -> Recorded | None:
        """The last release to pass its live check."""
        with self.estate.ledger.transaction() as tx:
            marker = releases.live_marker(tx)
            return Recorded(self.estate, tx, marker) if marker else None

    def recorded(self, marker: Marker) -> Recorded:
        """The release that a site names, if the ledger's chain runs through its head."""
        with self.estate.ledger.transaction() as tx:
            if releases.marker_at(tx, marker.entries) != marker:
                where = self.settings.path if self.web.local else self.web.shown
                raise ForeignReleaseError(marker, tx.ledger_id, where)
            return Recorded(self.estate, tx, marker)

    def expected(self, release: Recorded) -> Expected:
        return Expected(release.marker.release, release.site, release.build, self.web.local)

    def inventory(self) -> set[Address]:
        """The addresses that the host has, whoever put them there."""
        files = {f"/{file}" for file in self.host.files()} - {RELEASE_ADDRESS, *NEVER_SERVED}
        pages = {f.removesuffix("index.html") if f.endswith("/index.html") else f for f in files}
        rules = msgspec.json.decode(self.host.read(RULES) or b"[]", type=list[Rule])
        return pages | self.web.listed() | {rule.source for rule in rules}

    def last_seen(self) -> dict[Address, Observed]:
        with self.estate.ledger.transaction() as tx:
            return {address: entry.event for address, entry in tx.latest(Observed).items()}

    def record(self, sightings: Iterable[Observed], *events: Event) -> None:
        """Keep what is news. No answer at all is evidence of nothing."""
        last = self.last_seen()
        news = [seen for seen in sightings if seen.status and is_news(seen, last)]
        with self.estate.ledger.transaction() as tx:
            tx.append(*news, *events)


@contextmanager
def hosting(estate: Estate) -> Iterator[Hosting]:
    """Sole use of the host: while this lasts, nobody else publishes or records what is served."""
    with alone(estate, "publish"), live_site(estate) as web, _opened(estate, web) as at:
        try:
            yield at
        except OSError as error:
            raise EstateError(
                f"{error.filename or 'a write failed'}: {error.strerror}. No part of a release "
                "is ever served alone; put this right, and run the command again."
            ) from error


@contextmanager
def _opened(estate: Estate, web: LiveSite) -> Iterator[Hosting]:
    if estate.settings.host.kind == "wordpress":
        with open_wordpress(estate, web) as wordpress:
            yield Hosting(estate, wordpress.host, wordpress)
    else:
        yield Hosting(estate, open_host(estate.settings.host, estate.root, estate.cache), web)


@contextmanager
def live_site(estate: Estate) -> Iterator[LiveSite]:
    """The site at its URL, or without one, through a server that lasts as long as this."""
    settings = estate.settings.host
    url = settings.check_url or estate.settings.site.url
    with ExitStack() as stack:
        if url:
            origin = url
        elif settings.kind == "directory":
            origin = stack.enter_context(serving(Directory.of(settings, estate.root).link))
        else:
            raise InputError(f"{SETTINGS}: a remote host needs `url` under `site:`, to check it")
        pace = Pace.toward(origin) if url else Pace(connections=2, per_second=0)
        if rate := settings.requests_per_second:
            pace = Pace(min(max(int(rate / 5), 1), 32), rate)
        yield LiveSite(origin, not url, pace, settings.cache_seconds if url else 0)


def site_folder(estate: Estate, *, preview: bool) -> Path:
    """What `estate serve` serves. Before the first publish, a link that is yet to be made."""
    if preview:
        folder = estate.root / "build" / "preview"
        if not folder.is_dir():
            raise InputError("there is no preview yet; run `estate build --preview`")
        return folder
    if estate.settings.host.kind != "directory":
        raise InputError("this site is served by its remote host; here, use `--preview`")
    link = Directory.of(estate.settings.host, estate.root).link
    if not link.exists():
        log.info("Nothing is published yet. Run `estate publish`, or use `--preview`.")
    return link
