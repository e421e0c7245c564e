"""What an article owes the map and its readers, apart from its claims: anchors, links, images."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import unquote

from estate.domain.articles import Finding, Revision
from estate.domain.errors import suggest
from estate.domain.topics import Topic
from estate.markup.reading import Reading, read

_EXTERNAL = ("https://", "http://", "mailto:")


def check_structure(
    revision: Revision, topics: Mapping[str, Topic], promised: Collection[str]
) -> list[Finding]:
    """`promised` holds the anchors of the topic's signed revision, which readers may link to."""
    topic, body = topics[revision.topic], read(revision.body)
    findings = list(_anchors(topic, body.anchors, promised))
    if not body.text.strip():
        findings.append(Finding("verify", "the article has no text"))
    for reading in (read(revision.title), read(revision.description), body):
        findings += _markup(reading, revision, topics)
    return findings


def _anchors(topic: Topic, anchors: list[str], promised: Collection[str]) -> Iterator[Finding]:
    sections = {section.anchor: section for section in topic.sections}
    for anchor, times in Counter(anchors).items():
        if anchor not in sections:
            problem = f"the map has no such section; add it there{suggest(anchor, sections)}"
            yield Finding("verify", problem, anchor=anchor)
        elif times > 1:
            yield Finding("verify", f"{times} headings have this anchor", anchor=anchor)
    for anchor in dict.fromkeys([*sections, *promised]):
        if anchor in anchors or anchor in topic.former_anchors:
            continue
        if anchor in sections:
            remedy = f"add `## {sections[anchor].heading} {{#{anchor}}}`"
            yield Finding("verify", f"the map's section is missing; {remedy}", anchor=anchor)
        else:
            remedy = "keep it, or say where it went under `former_anchors` in the map"
            yield Finding("verify", f"readers may link to this anchor; {remedy}", anchor=anchor)


def _markup(reading: Reading, revision: Revision, topics: Mapping[str, Topic]) -> Iterator[Finding]:
    for html in reading.html:
        yield Finding("verify", "raw HTML cannot be checked; write it as Markdown", html[:80])
    for image in reading.images:
        if image not in revision.images:
            problem = (
                "no such image in site/, or it is over 100 MB; "
                "give its path from the article's own folder"
            )
            yield Finding("verify", problem, image)
    for link in reading.links:
        if problem := _link_problem(link, revision.topic, topics):
            yield Finding("verify", problem, link)


def _link_problem(link: str, here: str, topics: Mapping[str, Topic]) -> str:
    if link.lower().startswith(_EXTERNAL):
        return ""
    if not link.startswith(("topic:", "#")):
        return "link to a topic, as [text](topic:ID), so that the link follows it when it moves"
    name, _, anchor = unquote(link.removeprefix("topic:")).partition("#")
    if (topic := topics.get(name or here)) is None:
        return f"the map has no such topic{suggest(name, topics)}"
    anchors = {section.anchor for section in topic.sections} | topic.former_anchors.keys()
    if anchor and anchor not in anchors:
        return f"that topic has no such section{suggest(anchor, anchors)}"
    return ""
