"""Everything that must hold of a map, beyond the shape of its files."""

import re
from collections.abc import Iterator
from functools import cache

lazy from rapidfuzz import fuzz, process

from estate.domain.addresses import anchor_problem, case_blind, id_problem
from estate.domain.errors import Fault, suggest
from estate.topical_map.conflicts import address_faults, conflicts
from estate.topical_map.entries import Claim, Entries, Entry
from estate.topical_map.schema import TopicSchema

Topics = dict[str, TopicSchema]


def check(entries: Entries) -> list[Fault]:
    """Sorted by message, so that a conflict's claimants stand together wherever they are typed."""
    topics = {entry.value.id: entry.value for entry in entries.topics}
    faults = [
        *_language(entries),
        *_ids(entries),
        *address_faults(entries),
        *conflicts("query", _queries(entries), plain_query),
        *_unknown_topics(entries, topics),
        *_cycles(entries, topics),
    ]
    for entry in entries.topics:
        faults += _page_or_module(entry, topics)
        faults += _anchors(entry, topics)
        faults += _former_anchors(entry, topics)
    return sorted(set(faults), key=lambda fault: (fault.message, fault))


def plain_query(query: str) -> str:
    return " ".join(case_blind(query).split())


def _language(entries: Entries) -> Iterator[Fault]:
    head = entries.head
    if head and not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", head.value.language):
        message = f'language "{head.value.language}" must be a tag such as "en" or "pt-BR"'
        yield head.fault(message, "language")


def _ids(entries: Entries) -> Iterator[Fault]:
    for noun, group in (("cluster id", entries.clusters), ("id", entries.topics)):
        claims = [Claim(e.value.id, f'for "{e.value.title}"', e, ("id",)) for e in group]
        yield from conflicts(noun, claims, case_blind)
        for claim in claims:
            if problem := id_problem(claim.name):
                yield claim.fault(f'{noun} "{claim.name}" {problem}')


def _queries(entries: Entries) -> Iterator[Claim]:
    if entries.head:
        for i, query in enumerate(entries.head.value.ignored_queries):
            yield Claim(query, "as ignored", entries.head, ("ignored_queries", i))
    for entry in entries.topics:
        for i, query in enumerate(entry.value.queries):
            yield Claim(query, f'by "{entry.value.id}"', entry, ("queries", i))


def _references(entry: Entry[TopicSchema]) -> Iterator[Claim]:
    topic = entry.value
    if topic.parent:
        yield Claim(topic.parent, "parent", entry, ("parent",))
    for i, module in enumerate(topic.modules):
        yield Claim(module, "module", entry, ("modules", i))
    for anchor in topic.former_anchors:
        yield Claim(topic.target(anchor).topic, "topic", entry, ("former_anchors", anchor))


def _unknown_topics(entries: Entries, topics: Topics) -> Iterator[Fault]:
    if not entries.complete:
        return
    known = topics.keys() | entries.unread
    ordered = sorted(known)
    nearest = cache(lambda name: _nearest(name, ordered))
    for entry in entries.topics:
        for claim in _references(entry):
            if claim.name not in known:
                yield claim.fault(f'{claim.role} "{claim.name}" is unknown{nearest(claim.name)}')


def _nearest(name: str, known: list[str]) -> str:
    """`suggest` alone takes a second for each fault in a large map, so it gets a short list."""
    return suggest(name, [found[0] for found in process.extract(name, known, scorer=fuzz.ratio)])


def _cycles(entries: Entries, topics: Topics) -> Iterator[Fault]:
    walked: dict[str, str] = {}
    messages: dict[str, str] = {}
    for start in topics:
        path = []
        name: str | None = start
        while name is not None and name in topics and name not in walked:
            walked[name] = start
            path.append(name)
            name = topics[name].parent
        if name is not None and walked.get(name) == start and path:
            cycle = path[path.index(name) :]
            first = cycle.index(min(cycle))
            circle = " → ".join([*cycle[first:], *cycle[: first + 1]])
            messages |= dict.fromkeys(cycle, f"parents form a circle: {circle}; remove one")
    for entry in entries.topics:
        if entry.value.id in messages:
            yield entry.fault(messages[entry.value.id], "parent")


def _page_or_module(entry: Entry[TopicSchema], topics: Topics) -> Iterator[Fault]:
    topic = entry.value
    if topic.module:
        for key in ("address", "former_addresses", "former_anchors", "modules"):
            if getattr(topic, key):
                yield entry.fault(f'module "{topic.id}" has no page, so it takes no "{key}"', key)
    elif topic.address is None:
        yield entry.fault(f'topic "{topic.id}" needs an address, unless it is a module')
    for claim in _references(entry):
        other = topics.get(claim.name)
        if other and other.module != (claim.role == "module"):
            kind = "a module, which has no page" if other.module else "a page, not a module"
            yield claim.fault(f'{claim.role} "{claim.name}" is {kind}')


def _anchors(entry: Entry[TopicSchema], topics: Topics) -> Iterator[Fault]:
    topic = entry.value
    claims = [
        Claim(section.anchor, f'for "{section.heading}"', entry, ("sections", i, "anchor"))
        for i, section in enumerate(topic.sections)
    ]
    claims += [
        Claim(anchor, "as a former anchor", entry, ("former_anchors", anchor))
        for anchor in topic.former_anchors
    ]
    for claim in claims:
        if problem := anchor_problem(claim.name):
            yield claim.fault(f'anchor "{claim.name}" {problem}')
    claims += [
        Claim(section.anchor, f'in module "{name}"', entry, ("modules", i))
        for i, name in enumerate(topic.modules)
        if name in topics and topics[name].module
        for section in topics[name].sections
    ]
    yield from conflicts(f'in "{topic.id}", anchor', claims, str)


def _former_anchors(entry: Entry[TopicSchema], topics: Topics) -> Iterator[Fault]:
    for former in entry.value.former_anchors:
        target = entry.value.target(former)
        page = topics.get(target.topic)
        # A topic with no sections leaves its anchors to its text, which the map cannot see.
        if page and page.sections and target.anchor:
            shown = [page, *(topics[name] for name in page.modules if name in topics)]
            anchors = {section.anchor for topic in shown for section in topic.sections}
            if target.anchor not in anchors:
                message = f'"{page.id}" has no section "{target.anchor}"'
                yield entry.fault(
                    message + suggest(target.anchor, anchors), "former_anchors", former
                )
