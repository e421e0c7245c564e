"""From an old site and the estate as it stands to all that an import would write. Pure."""

from collections.abc import Collection, Mapping
from html import escape as escape_html
from typing import NamedTuple

from estate.adopt.accounting import GENERATED, Accounts
from estate.adopt.classifying import Classified, classify
from estate.adopt.conversion import Converted, convert
from estate.adopt.destinations import Destinations, Place, Places
from estate.adopt.old_site import OldPage, OldSite, parse
from estate.adopt.tidying import ids_in
from estate.domain.addresses import address_file, address_problem, anchor_problem
from estate.domain.adoption import OldAddress, Remark
from estate.domain.articles import Revision
from estate.domain.errors import InputError
from estate.domain.releases import Redirect
from estate.domain.topics import Address, Target, Topic, TopicalMap
from estate.markup.escaping import escape
from estate.markup.working_copy import LIMIT
from estate.topical_map.amend import Patch
from estate.topical_map.edit import Proposal
from estate.topical_map.entries import Place as Origin


class Standing(NamedTuple):
    """The estate before the import."""

    map: TopicalMap
    pages: Mapping[str, Address]
    """By topic or hub, those that are signed."""
    redirects: Mapping[Address, Redirect]
    files: Collection[Address]
    adopted: Mapping[Address, str]
    """The topic of each old address that was adopted before."""
    revised: Collection[str]
    """Topics whose signed text is no longer only the old site's. An import leaves their text."""
    inventory: Mapping[Address, OldAddress]
    on_wordpress: bool
    """Its host is WordPress, which goes on serving whatever is not a page or a redirect."""


class Takeover(NamedTuple):
    topics: dict[Address, str]
    revisions: dict[Address, Revision]
    """Without their images' digests, which are of the files as they will lie in the estate."""
    proposals: list[Proposal]
    files: dict[Address, bytes]
    redirects: dict[Address, Redirect]
    inventory: dict[Address, OldAddress]
    remarks: list[Remark]


def take_over(site: OldSite, estate: Standing, retire: Collection[str] = ()) -> Takeover:
    pages, files = _servable(site)
    classified = classify(pages, site.base, estate.map, estate.adopted)
    topics = estate.map.topics
    # What was adopted, and then removed or revised here, is not brought back.
    gone = set(estate.adopted.values()) - (topics.keys() & estate.pages.keys())
    settled = {*estate.revised, *gone}
    fresh = [page for page in pages if classified[page.address].topic not in settled]
    named = {address: each.topic for address, each in classified.items()}
    places = {
        address: Place(topic, _anchors_in_map(topics[topic]))
        for address, topic in ({a: t for t, a in estate.pages.items()} | named).items()
        if topic in topics and topic not in gone
    }
    places |= {page.address: Place(named[page.address], _anchors(page, estate)) for page in fresh}
    served = {*files, *_served_besides(site, estate)}
    accounts = Accounts(site, places, served, _answered(estate, places), _reserved(estate.map))
    accounts.retire(retire, {a for a, old in estate.inventory.items() if old.fate == "retired"})
    by_file = {address_file(address): place for address, place in places.items()}
    reachable = Places(by_file, {*served, *GENERATED}, accounts.rules)

    revisions, proposals, remarks = {}, [], [*site.remarks, *accounts.remarks]
    inventory = accounts.inventory | dict.fromkeys(files, OldAddress("file", "kept"))
    inventory |= {a: estate.inventory.get(a, OldAddress("page", "kept")) for a in named}
    for page in fresh:
        entry, anchors = classified[page.address], places[page.address].anchors
        existing = topics.get(entry.topic)
        html = _dropped_sections(page, anchors, existing) + page.html
        converted = _convert(page, html, Destinations(site, reachable, page), remarks)
        texts = (escape(page.title).strip(), escape(page.description).strip(), converted.body)
        revisions[page.address] = Revision(entry.topic, *texts, adopted="whole")
        inventory[page.address] = OldAddress("page", "kept", anchors=tuple(anchors))
        entry = entry._replace(parent="") if entry.parent in gone else entry
        fields = _fields(page, entry, converted, anchors, existing)
        if former := accounts.former.pop(entry.topic, None):
            fields["former_addresses"] = former
        proposals.append(Proposal(Origin(page.origin), entry.cluster, fields))
    for topic, former in accounts.former.items():
        fields = {"id": topic, "former_addresses": former}
        cluster = estate.map.clusters[topics[topic].cluster]
        proposals.append(Proposal(Origin(site.source), cluster, fields))
    return Takeover(named, revisions, proposals, files, accounts.redirects, inventory, remarks)


def _dropped_sections(page: OldPage, anchors: Collection[str], existing: Topic | None) -> str:
    """A bare id for each section that an earlier import served and the page no longer has."""
    earlier = [s.anchor for s in existing.sections if s.anchor in anchors] if existing else []
    present = set(ids_in(parse(page.html))) if earlier else set()
    return "".join(f'<a id="{escape_html(name)}"></a>' for name in earlier if name not in present)


def _convert(
    page: OldPage, html: str, destinations: Destinations, remarks: list[Remark]
) -> Converted:
    try:
        converted = convert(html, destinations.link, destinations.image)
    except RecursionError as error:
        raise InputError(
            f"{page.origin}: its tags nest too deeply; close those left open"
        ) from error
    remarks += destinations.remarks
    remarks += [Remark(page.address, "not carried over", loss) for loss in converted.losses]
    return converted


def _served_besides(site: OldSite, estate: Standing) -> set[Address]:
    """What the estate's host answers with something other than an article or a redirect."""
    served = {*estate.files, *(c.address for c in estate.map.clusters.values() if c.address)}
    if estate.on_wordpress and site.is_wordpress:
        # An attachment's page would move with its post, so it is better off as a redirect.
        served |= {a for a, kind in site.others.items() if kind not in ("attachment", "redirect")}
        served -= {row.rule.source for row in site.redirects}
    return served


def _servable(site: OldSite) -> tuple[list[OldPage], dict[Address, bytes]]:
    """The pages and files that can be at their addresses. Any other is left to be accounted for."""
    pages: dict[str, OldPage] = {}
    for page in site.pages:
        problem = address_problem(page.address)
        if not problem and len(page.html) > LIMIT:
            problem = f"has a page of more than {LIMIT:,} characters"
        if problem:
            site.others[page.address] = "page"
            site.lose(page.address, f"{page.origin} was left out, since its address {problem}")
        elif (first := pages.setdefault(address_file(page.address), page)) is not page:
            site.lose(page.address, f"{page.origin} was left out: {first.origin} has its address")
    files = {}
    for address, data in site.files.items():
        problem = address_problem(address)
        if address[1:] in pages or address == "/index.html":
            problem = "is that of a page"
        if problem:
            site.others[address] = "file"
            site.lose(address, f"the file was left out, since its address {problem}")
        else:
            files[address] = data
    return list(pages.values()), files


def _anchors(page: OldPage, estate: Standing) -> dict[str, None]:
    """All that links may land on. One that an earlier import served stays, as a former anchor."""
    found = [*page.opening_anchors, *ids_in(parse(page.html))]
    earlier = estate.inventory.get(page.address)
    dropped = [name for name in (earlier.anchors if earlier else ()) if name not in found]
    return dict.fromkeys(str(name) for name in [*found, *dropped] if not anchor_problem(name))


def _anchors_in_map(topic: Topic) -> list[str]:
    return [*(section.anchor for section in topic.sections), *topic.former_anchors]


def _answered(estate: Standing, places: Mapping[Address, Place]) -> dict[Address, Redirect]:
    """The redirects that there are, and those that the map will give to the adopted pages."""
    shown = {place.topic for place in places.values()}
    return {
        address: Redirect(Target(topic.id))
        for topic in estate.map.topics.values()
        if topic.id in shown
        for address in topic.former_addresses
    } | dict(estate.redirects)


def _reserved(topical_map: TopicalMap) -> set[str]:
    return {
        address_file(address)
        for topic in topical_map.topics.values()
        for address in (topic.address, *topic.former_addresses)
        if address
    }


def _fields(
    page: OldPage,
    entry: Classified,
    converted: Converted,
    anchors: Collection[str],
    existing: Topic | None,
) -> Patch:
    """What the map lacks. An id that is not on a heading is kept as a former anchor, so that it
    falls back to its section if an edit takes it from its place."""
    known = set(_anchors_in_map(existing)) if existing else set()
    new = {"title": page.title, "address": page.address, "parent": entry.parent}
    fields: Patch = {"id": entry.topic, **({} if existing else new)}
    fields["sections"] = [
        {"anchor": anchor, "heading": heading}
        for anchor, heading in converted.sections.items()
        if anchor not in known
    ]
    retired = existing.former_anchors if existing else {}
    within = {name: at for name, at in converted.marks.items() if at and at not in retired}
    fields["former_anchors"] = {
        name: f"{entry.topic}#{within[name]}" if name in within else entry.topic
        for name in anchors
        if name not in known and name not in converted.sections
    }
    return {name: value for name, value in fields.items() if value}
