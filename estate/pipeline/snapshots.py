"""Snapshots of the sources that clusters list, taken once and recorded."""

import logging
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from pathlib import Path

from estate.domain.errors import InputError, suggest
from estate.domain.sources import Document, Fetched, Listed, Snapshot, Source
from estate.domain.values import digest
from estate.pipeline.estate import Estate
from estate.sources import SourceError, read_file
from estate.sources.catalogue import load_catalogue
from estate.sources.listing import list_sources
from estate.sources.local import read_changed
from estate.sources.names import SITEMAP, is_remote, is_url, url_name
from estate.sources.outcome import Outcome
lazy from estate.sources.remote import Wanted, read_remote

log = logging.getLogger(__name__)

_BATCH = 200  # sources to a transaction, and so the most that a crash can cost
_AHEAD = 8  # tasks that go on while a batch is recorded


def take_snapshots(
    estate: Estate, clusters: Collection[str], *, retry: bool = True
) -> dict[str, tuple[Listed, ...]]:
    """Each cluster's sources. Reads changed files, new URLs, and on `retry` those that failed."""
    return Library(estate, retry=retry).take(clusters, refetch=False)


def load_documents(estate: Estate, listed: Iterable[Listed]) -> tuple[Document, ...]:
    """The sources that have a good snapshot, each with it."""
    usable = [(item.source, item.fetched.snapshot) for item in listed if item.fetched.snapshot]
    with estate.ledger.transaction() as tx:
        snapshots = tx.load(Snapshot, (name for _, name in usable))
    return tuple(Document(source, name, snapshots[name]) for source, name in usable)


def supply_copy(estate: Estate, url: str, file: Path) -> Snapshot:
    """Use an editor's saved copy for a listed URL, until the URL itself can be read."""
    library, url = Library(estate), url_name(url)
    sources = library.sources(estate.map.clusters).values()
    urls = {source.name for listed in sources for source in listed if is_url(source.name)}
    if url not in urls:
        raise InputError(f"{url} is not a URL that sources/sources.yaml lists{suggest(url, urls)}")
    try:
        snapshot = read_file(file)
    except SourceError as error:
        raise InputError(f"{file}: {error}. Nothing was recorded.") from error
    fetched = Fetched(url, "ok", digest(snapshot), saved_copy=True)
    if fetched != library.fetched.get(url):
        with estate.ledger.transaction() as tx:
            tx.store(snapshot)
            tx.append(fetched)
    return snapshot


class Library:
    """The catalogue, and what the ledger knows of each source."""

    def __init__(self, estate: Estate, *, retry: bool = True) -> None:
        self._estate, self._retry = estate, retry
        self._catalogue = load_catalogue(estate.sources_folder, estate.map.clusters)
        with estate.ledger.transaction() as tx:
            self.fetched = {name: entry.event for name, entry in tx.latest(Fetched).items()}

    def take(self, clusters: Collection[str], *, refetch: bool) -> dict[str, tuple[Listed, ...]]:
        self.read(self._sitemaps(clusters), refetch=refetch)
        sources = self.sources(clusters)
        names = {source.name for listed in sources.values() for source in listed}
        self.read({name for name in names if not name.startswith(SITEMAP)}, refetch=refetch)
        return {
            cluster: tuple(Listed(source, self.fetched[source.name]) for source in listed)
            for cluster, listed in sources.items()
        }

    def _sitemaps(self, clusters: Collection[str]) -> set[str]:
        entries = (entry for name in clusters for entry in self._catalogue.clusters.get(name, ()))
        return {SITEMAP + entry.sitemap for entry in entries if entry.sitemap}

    def sources(self, clusters: Collection[str]) -> dict[str, tuple[Source, ...]]:
        """What each cluster lists, with sitemaps as they were last read."""
        known = (self.fetched[name] for name in self._sitemaps(clusters) & self.fetched.keys())
        digests = {
            item.source.removeprefix(SITEMAP): item.snapshot for item in known if item.snapshot
        }
        pages = {}
        if digests:
            with self._estate.ledger.transaction() as tx:
                stored = tx.load(Snapshot, digests.values())
            pages = {url: stored[name].text.split("\n") for url, name in digests.items()}
        folder, entries = self._estate.sources_folder, self._catalogue.clusters
        return {name: list_sources(folder, entries.get(name, ()), pages) for name in clusters}

    def read(self, names: Collection[str], *, refetch: bool) -> None:
        files = {name: self._version(name) for name in sorted(names) if not is_remote(name)}
        folder, workers = self._estate.sources_folder, self._estate.executor
        self._record(read_changed(folder, files, workers, cache(lambda: workers.width + _AHEAD)))
        if urls := self._due(filter(is_remote, sorted(names)), refetch):
            log.info("Sources to fetch: %s", f"{len(urls):,}")
            wanted = [Wanted(u, self._catalogue.vouches_for(u), self._version(u)) for u in urls]
            self._record(read_remote(wanted, workers))

    def _version(self, name: str) -> str:
        return self.fetched[name].version if name in self.fetched else ""

    def _due(self, urls: Iterable[str], refetch: bool) -> list[str]:
        now = datetime.now(UTC)
        return [
            url
            for url in urls
            if not (known := self.fetched.get(url))
            or (
                (refetch or (self._retry and not known.snapshot)) and (known.retry_at or now) <= now
            )
        ]

    def _record(self, outcomes: Iterator[Outcome]) -> None:
        done = 0
        while batch := list(islice(outcomes, _BATCH)):
            events = (outcome.after(self.fetched.get(outcome.source)) for outcome in batch)
            changed = {
                event.source: event for event in events if event != self.fetched.get(event.source)
            }
            if changed:
                with self._estate.ledger.transaction() as tx:
                    tx.store(*(o.result for o in batch if isinstance(o.result, Snapshot)))
                    tx.append(*changed.values())
                self.fetched |= changed
                done += len(changed)
                log.info("Sources read: %s", f"{done:,}")
