"""What the next release consists of, and how releases are kept in the ledger."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.releases import (
    Build,
    Edition,
    Frame,
    Marker,
    Output,
    Release,
    Released,
    Site,
    WentLive,
)
from estate.domain.signatures import RevisionSigned, Withdrawn
from estate.domain.values import Digest, digest
from estate.ledger import Entry, Transaction
from estate.pipeline import state
from estate.pipeline.addressing import readdressed


def next_site(tx: Transaction, today: date | None) -> Site:
    """Everything that is signed, and every address that the live release answers at.

    A revision that is not live yet is dated `today`, or without that, by its signature.
    """
    frame = state.signed_frame(tx)
    if frame is None:
        raise EstateError("the frame is not signed yet; run `estate sign --frame --key KEY`")
    return assemble(tx, frame.event.frame, state.signed_revisions(tx), today)


def assemble(
    tx: Transaction,
    frame_digest: Digest,
    revisions: Mapping[str, Entry[RevisionSigned]],
    today: date | None,
) -> Site:
    """The site that shows these revisions in this frame, following on from the live one."""
    releases = lineage(tx, live_release(tx))
    live = site_of(releases) if releases else Site(frame_digest, {}, {})
    # Not only the live editions: a topic that was withdrawn keeps the day it first went live.
    first_live = {
        topic: edition.published
        for release in releases
        for topic, edition in release.editions.items()
        if edition
    }
    editors = state.editors(tx)
    editions = {}
    for topic, (_, at, signed) in revisions.items():
        edition = live.editions.get(topic)
        if edition is None or edition.revision != signed.revision:
            day = today or at.date()
            signer = editors[signed.signature.key]
            edition = Edition(signed.revision, signer, at.date(), first_live.get(topic, day), day)
        editions[topic] = edition
    return readdressed(tx, replace(live, frame=frame_digest, editions=editions))


def live_release(tx: Transaction) -> Digest | None:
    """The last release to pass its live check."""
    marker = live_marker(tx)
    return marker.release if marker else None


def live_modules(tx: Transaction) -> dict[str, list[Digest]]:
    """By topic, the revisions of the modules that its page shows."""
    if not (releases := lineage(tx, live_release(tx))):
        return {}
    site = site_of(releases)
    return {
        topic: [site.editions[name].revision for name in label.modules if name in site.editions]
        for topic, label in tx.get(Frame, site.frame).labels
        if label.modules
    }


def live_marker(tx: Transaction) -> Marker | None:
    """What the site should answer at `RELEASE_ADDRESS`."""
    passed = tx.history(WentLive)
    return marker_at(tx, passed[-1].event.entry) if passed else None


def marker_at(tx: Transaction, entry: int) -> Marker | None:
    """The marker of the release that an entry recorded, if it recorded one."""
    sql = "SELECT subject, hash FROM entries WHERE seq = ? AND kind = ?"
    found = tx.query(sql, entry, Released.__name__)
    return Marker(found[0][0], tx.ledger_id, entry, found[0][1]) if found else None


def lineage(tx: Transaction, release: Digest | None) -> list[Release]:
    """A release and those that it follows on from, oldest first."""
    parents = {entry.event.release: entry.event.parent for entry in tx.history(Released)}
    names = []
    while release:
        names.append(release)
        release = parents[release]
    releases = tx.load_scattered(Release, names)
    return [releases[name] for name in reversed(names)]


def site_of(releases: list[Release]) -> Site:
    """The site of the last release in a lineage."""
    return Site(
        releases[-1].frame,
        _applied(release.editions for release in releases),
        _applied(release.addresses for release in releases),
        _applied(release.redirects for release in releases),
        aliases=_applied(release.aliases for release in releases),
    )


def build_of(tx: Transaction, releases: list[Release]) -> Build:
    """The pages and rules of the last release in a lineage."""
    stored = tx.load_scattered(Output, [release.output for release in releases])
    outputs = [stored[release.output] for release in releases]
    pages = _applied(output.pages for output in outputs)
    rules = _applied(output.rules for output in outputs)
    return Build(tuple(pages.values()), tuple(rules.values()))


def record(
    tx: Transaction, site: Site, output: Output, host: Digest, withdrawals: Sequence[Withdrawn]
) -> Marker:
    """Record a release that follows on from the live one. Its entry becomes the chain's head."""
    parent = live_release(tx)
    live = site_of(lineage(tx, parent)) if parent else Site(site.frame, {}, {})
    release = Release(
        parent,
        site.frame,
        host,
        digest(output),
        difference(live.editions, site.editions),
        difference(live.addresses, site.addresses),
        difference(live.redirects, site.redirects),
        difference(live.aliases, site.aliases),
        rollback=bool(withdrawals),
    )
    name, _ = tx.store(release, output)
    tx.append(*withdrawals, Released(name, parent))
    return Marker(name, tx.ledger_id, *tx.head())


def output_difference(old: Build, new: Build) -> Output:
    return Output(
        difference({p.address: p for p in old.pages}, {p.address: p for p in new.pages}),
        difference({r.source: r for r in old.rules}, {r.source: r for r in new.rules}),
    )


def difference[T](old: Mapping[str, T], new: Mapping[str, T]) -> dict[str, T | None]:
    changed: dict[str, T | None] = {key: v for key, v in new.items() if old.get(key) != v}
    return changed | {key: None for key in old if key not in new}


def _applied[T](differences: Iterable[Mapping[str, T | None]]) -> dict[str, T]:
    merged: dict[str, T | None] = {}
    for changes in differences:
        merged |= changes
    return {key: value for key, value in merged.items() if value is not None}
