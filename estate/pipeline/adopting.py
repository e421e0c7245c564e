"""`estate import`: write an old site into the estate, and propose the one plan that adopts it."""

import logging
from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from estate.adopt.old_site import OldSite
from estate.adopt.taking_over import Standing, Takeover, take_over
from estate.domain.adoption import AdoptedPage, Adoption, OldAddress
from estate.domain.plans import Closed
from estate.domain.releases import Addressed, Frame
from estate.domain.topics import Address
from estate.domain.values import Digest, Value, digest, digest_bytes
from estate.files.atomic import write_atomically
from estate.ledger import Transaction
from estate.pipeline import adoptions, inheriting, plans, releases, signing, state
from estate.pipeline.addressing import page_addresses
from estate.pipeline.changes import frame_changes
from estate.pipeline.copies import copy_name, copy_of, copy_path, read_copy
from estate.pipeline.estate import Estate
from estate.pipeline.locks import alone
from estate.pipeline.ownership import check_unclaimed
from estate.site.frame_files import LARGEST
from estate.topical_map.edit import editable_entries, name_site, plan_edit

log = logging.getLogger(__name__)


class Imported(NamedTuple):
    takeover: Takeover
    plan: Digest | None
    """None when all of it is adopted already, and after a dry run."""
    new: int
    """How many pages the plan adopts."""
    left: list[str]
    """Files that a person changed, and that were therefore not written."""


class _Earlier(NamedTuple):
    """What imports and writers have put in the estate, and may therefore replace."""

    copies: set[Digest]
    files: set[tuple[Address, Digest]]
    signed: dict[str, Digest]


def adopt(
    estate: Estate, site: OldSite, retire: Collection[str] = (), *, dry_run: bool = False
) -> Imported:
    for address in [address for address, data in site.files.items() if len(data) > LARGEST]:
        del site.files[address]
        site.others[address] = "file"
        site.lose(address, f"the file is larger than {LARGEST // 2**20} MB, and was left out")
    with alone(estate, "run"):
        with estate.ledger.transaction() as tx:
            standing, earlier = _standing(estate, tx), _earlier(tx)
        log.info(f"converting {len(site.pages):,} pages")
        takeover = take_over(site, standing, retire)
        edit = plan_edit(estate.map_folder, editable_entries(estate.map_folder), takeover.proposals)
        with estate.ledger.transaction() as tx:
            check_unclaimed(tx, [Addressed(r.topic, a) for a, r in takeover.revisions.items()])
        if dry_run:
            return Imported(takeover, None, 0, [])
        if not estate.map.topics:
            name_site(estate.map_folder, site.name, site.language)
        edit.apply()
        left, pages, objects = _write(estate, site, takeover, earlier)
        plan = _propose(Estate(estate.root), site, takeover, standing, pages, objects)
    return Imported(takeover, plan, len(pages), left)


def _standing(estate: Estate, tx: Transaction) -> Standing:
    signed, plans_signed = state.signed_revisions(tx), adoptions.signed_adoptions(tx)
    adopted = [page for plan in plans_signed for page in plan.pages]
    as_adopted = {page.revision for page in adopted}
    static = estate.site_folder / "static"
    return Standing(
        estate.map,
        page_addresses(tx),
        releases.next_site(tx, None).redirects if state.signed_frame(tx) else {},
        {f"/{path.relative_to(static).as_posix()}" for path in static.rglob("*") if path.is_file()},
        {page.address: page.topic for page in adopted},
        {topic for topic, entry in signed.items() if entry.event.revision not in as_adopted},
        adoptions.inventory(plans_signed),
        estate.settings.host.kind == "wordpress",
    )


def _earlier(tx: Transaction) -> _Earlier:
    proposed = adoptions.adoptions(tx).values()
    return _Earlier(
        state.plain_drafts(tx) | {page.copy for plan in proposed for page in plan.pages},
        {file for plan in proposed for file in plan.files.items()},
        {topic: entry.event.revision for topic, entry in state.signed_revisions(tx).items()},
    )


def _write(
    estate: Estate, site: OldSite, takeover: Takeover, earlier: _Earlier
) -> tuple[list[str], list[AdoptedPage], list[Value | bytes]]:
    """The files left alone, the pages that are not signed as they are now, and what those need."""
    # Read first, since a working copy's digest covers images that are about to be replaced.
    found = {r.topic: read_copy(estate, r.topic) for r in takeover.revisions.values()}
    left, pages, objects = [], [], list[Value | bytes]()
    for address, data in takeover.files.items():
        path = estate.site_folder / f"static{address}"
        present = path.read_bytes() if path.is_file() else None
        if present == data:
            continue
        if present is None or (address, digest_bytes(present)) in earlier.files:
            write_atomically(path, data)
        else:
            left.append(f"site/static{address}")
    stored = {page.address: page.fingerprint for page in reversed(site.pages)}
    for address, text in takeover.revisions.items():
        copy, before = copy_of(estate, text), found[text.topic]
        revision = replace(text, images={n: digest_bytes(data) for n, data in copy.images.items()})
        if before is None or (before.data != copy.data and before.digest in earlier.copies):
            write_atomically(copy_path(estate, text.topic), copy.data)
        elif before.data != copy.data:
            left.append(copy_name(estate, text.topic))
        if earlier.signed.get(text.topic) != (name := digest(revision)):
            checks = inheriting.unverified(revision)
            digests = (name, copy.digest, digest(checks), stored[address])
            pages.append(AdoptedPage(text.topic, address, *digests))
            objects += [revision, checks, *copy.images.values()]
    return left, pages, objects


def _propose(
    estate: Estate,
    site: OldSite,
    takeover: Takeover,
    standing: Standing,
    pages: list[AdoptedPage],
    objects: list[Value | bytes],
) -> Digest | None:
    offer = signing.offer_frame(estate)
    frame, topics = offer.frame, {page.topic for page in pages}
    files = {a: frame.files[f"static{a}"] for a in takeover.files if f"static{a}" in frame.files}
    redirects = {a: to for a, to in takeover.redirects.items() if a not in standing.redirects}
    settled = offer.signed and all(offer.signed.files.get(f"static{a}") == files[a] for a in files)
    if settled and not (pages or redirects or _is_news(takeover.inventory, standing.inventory)):
        with estate.ledger.transaction() as tx:
            waiting = plans.open_adoptions(tx).items()
            tx.append(*(Closed(n, "superseded") for n, p in waiting if p.source == site.source))
        return None
    plan = Adoption(
        site.source,
        site.url,
        tuple(pages),
        digest(frame),
        _other_changes(estate, offer, topics, files),
        {cluster.hub: cluster.address for cluster in frame.clusters if cluster.address},
        files,
        redirects,
        takeover.inventory,
        tuple(takeover.remarks),
    )
    with estate.ledger.transaction() as tx:
        tx.store(frame, *offer.files.values(), *objects)
        for name, other in plans.open_adoptions(tx).items():
            rival = other.source == plan.source or any(p.topic in topics for p in other.pages)
            if rival and (other != plan or adoptions.overtaken(tx, name, other)):
                tx.append(Closed(name, "superseded"))
        return plans.propose(tx, plan)


def _is_news(now: Mapping[Address, OldAddress], signed: Mapping[Address, OldAddress]) -> bool:
    return any(a not in signed or signed[a].fate != old.fate for a, old in now.items())


def _other_changes(
    estate: Estate, offer: signing.FrameOffer, topics: set[str], files: Collection[Address]
) -> tuple[str, ...]:
    """What the editor would sign unknowingly: changes to a signed frame besides the import's."""
    if offer.signed is None:
        return ()
    old, new = offer.signed, offer.frame
    imported = {f"static{address}": new.files[f"static{address}"] for address in files}
    labels = dict(old.labels) | {name: label for name, label in new.labels if name in topics}
    order = {name: place for place, (name, _) in enumerate(new.labels)}
    ordered = tuple(sorted(labels.items(), key=lambda item: order.get(item[0], -1)))
    expected: Frame = replace(old, labels=ordered, files=old.files | imported)
    return tuple(
        change.summary for change in frame_changes(estate, offer._replace(signed=expected))
    )
