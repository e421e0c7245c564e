"""Building a site from the ledger: for a release, for a look at what is signed, or as a preview."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from estate.domain.errors import EstateError
from estate.domain.releases import Addressed, Build, Edition, Frame, Redirect, Site
from estate.domain.topics import Address, Target
from estate.domain.values import Digest, digest
from estate.ledger import Transaction
from estate.pipeline import state
from estate.pipeline.addressing import page_addresses
from estate.pipeline.estate import Estate
from estate.pipeline.releases import next_site
from estate.site.builder import build
from estate.site.local import LocalFolder
from estate.site.output import Folder, recall, remember
from estate.site.shelf import Fetch
lazy from estate.pipeline.frames import current_frame


class Tally(NamedTuple):
    articles: int
    written: int
    unchanged: int


def build_site(estate: Estate, site: Site, out: Path, previous: Path | None = None) -> Build:
    """Fill an empty folder, linking to the files of `previous` that have not changed."""
    if site.preview:
        raise EstateError("a preview cannot be released; sign its articles and its frame")
    with estate.ledger.transaction() as tx:
        frame = tx.get(Frame, site.frame)
    out.mkdir(parents=True, exist_ok=True)
    memo = estate.cache / "builds" / "release"
    built = build(site, frame, _fetch(estate, {}), out, previous, recall(memo))
    if previous:
        target, source = Folder(out), Folder(previous)
        for file in built.kept:
            target.link(file, source)
    remember(memo, built.memo)
    return built.build


def build_signed(estate: Estate, out: Path) -> Tally:
    """Bring a folder up to date with all that is signed."""
    with estate.ledger.transaction() as tx:
        site = next_site(tx, None)
        frame = tx.get(Frame, site.frame)
    return _update(estate, site, frame, {}, out)


def build_preview(estate: Estate, out: Path) -> Tally:
    """Bring a folder up to date with all that is signed or queued, in the frame as it stands."""
    frame, files = current_frame(estate)
    planned = {topic.id: topic.address for topic in estate.map.topics.values()}
    with estate.ledger.transaction() as tx:
        site = _preview(tx, frame, planned)
    return _update(estate, site, frame, files, out)


def _preview(tx: Transaction, frame: Frame, planned: Mapping[str, Address | None]) -> Site:
    editions = _signed_and_queued(tx)
    wanted = {topic: planned.get(topic) for topic in editions}
    wanted |= {cluster.hub: cluster.address for cluster in frame.clusters}
    decided, recorded = tx.latest(Addressed), page_addresses(tx)
    addresses = {
        name: address
        for name in wanted
        if (address := (recorded if name in decided else wanted).get(name))
    }
    # Links may rely on the redirects and aliases that are served already.
    signed = next_site(tx, None) if state.signed_frame(tx) else Site("", {}, {})
    addresses = signed.addresses | addresses
    taken = set(addresses.values())
    redirects = signed.redirects | {
        former: Redirect(Target(topic))
        for topic, label in frame.labels
        if topic in addresses
        for former in label.former_addresses
    }
    redirects = {source: to for source, to in redirects.items() if source not in taken}
    return Site(digest(frame), editions, addresses, redirects, preview=True, aliases=signed.aliases)


def _signed_and_queued(tx: Transaction) -> dict[str, Edition]:
    editors = state.editors(tx)
    editions = {
        topic: Edition(signed.revision, editors[signed.signature.key], *[at.date()] * 3)
        for topic, (_, at, signed) in state.signed_revisions(tx).items()
    }
    return editions | {
        topic: Edition(assessed.revision, "", *[at.date()] * 3)
        for topic, (_, at, assessed) in state.queue(tx).queued.items()
        if assessed.revision
    }


def _update(
    estate: Estate, site: Site, frame: Frame, unstored: Mapping[Digest, bytes], out: Path
) -> Tally:
    folder = LocalFolder(out)
    memo = estate.cache / "builds" / digest(str(folder.path))
    with folder.aside() as aside:
        built = build(site, frame, _fetch(estate, unstored), aside, folder.path, recall(memo))
        folder.update(aside, built.memo.files.keys(), built.kept)
        remember(memo, built.memo)
    articles = len(site.editions.keys() & site.addresses.keys())
    return Tally(articles, len(built.memo.files) - len(built.kept), len(built.kept))


def _fetch(estate: Estate, unstored: Mapping[Digest, bytes]) -> Fetch:
    def fetch(names: Collection[Digest]) -> Iterator[tuple[Digest, bytes]]:
        yield from ((name, unstored[name]) for name in names if name in unstored)
        if stored := [name for name in names if name not in unstored]:
            with estate.ledger.transaction() as tx:
                yield from tx.stream(stored)

    return fetch
