"""A generator's Markdown as the page that it served."""

import re
from collections.abc import Callable
from html import escape
from pathlib import PurePosixPath
from urllib.parse import quote

import pyromark
from lxml.etree import XPath
from lxml.html import HtmlElement, tostring
from pyromark import Options

from estate.adopt.heading_ids import IdRule
from estate.adopt.old_site import OldPage, parse
from estate.adopt.source_files import SourceFile
from estate.adopt.tidying import HEADINGS, ids_in
from estate.domain.topics import Address

_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_DEFINITION_LIST
)
_CODE = re.compile(
    r"^[ \t>]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?^[ \t>]*(?P=fence)|(?P<ticks>`+)[^`\n]+(?P=ticks)",
    re.DOTALL | re.MULTILINE,
)
_ATTRIBUTES = re.compile(r"\s*\{(?::[^{}\n]*|\s*(?:[#.]\w|[\w-]+=[\"\w])[^{}\n]*)\}")
_BELOW_HEADING = re.compile(r"^(#+ .*)\n(?=\{:)", re.MULTILINE)
_ID = re.compile(r"""(?:^|[\s{:])(?:#|id=["']?)([^\s}"']+)""")
_CONTENTS = re.compile(
    r"^(?:\[TOC\]|\[\[_TOC_\]\]|(?:[*-]|1\.) .*\n\{:\s*toc\s*\})\s*$", re.MULTILINE
)
_WORDS = XPath(".//text()[not(ancestor::sup[@class='footnote-reference'])]")


def outside_code(markdown: str, change: Callable[[str], str]) -> str:
    """Change a text with its listings and code spans out of sight."""
    hidden: list[str] = []

    def hide(found: re.Match[str]) -> str:
        hidden.append(found[0])
        return f"\0{len(hidden) - 1}\0"

    changed = change(_CODE.sub(hide, markdown.replace("\0", "")))
    return re.sub("\0(\\d+)\0", lambda found: hidden[int(found[1])], changed)


def render(
    source: SourceFile, address: Address, rule: IdRule, *, numbered: bool = False
) -> OldPage:
    """With `numbered`, footnotes have ids by their numbers instead of their labels."""
    is_html = source.name.endswith(".html")
    root = parse(source.body) if is_html else _rendered(source.body, rule, numbered)
    title, opening = source.text("title"), list[str]()
    if (first := _title_heading(root)) is not None:
        words = " ".join(first.text_content().split())
        if words.casefold() == (title or words).casefold():
            title, opening = words, ids_in(first)
            for image in first.findall(".//img"):
                first.addprevious(image)
                image.tail = None
            first.drop_tree()
    description = source.text("description", "summary", "excerpt")
    title = title or _named_after(source.name)
    html = tostring(root, encoding="unicode")
    return OldPage(address, source.name, title, description, html, tuple(opening))


def _rendered(markdown: str, rule: IdRule, numbered: bool) -> HtmlElement:
    if "{:" in markdown or "TOC" in markdown:
        markdown = outside_code(
            markdown, lambda t: _BELOW_HEADING.sub(r"\1 ", _CONTENTS.sub("", t))
        )
    root = parse(_PARSER.html(markdown))
    if "{" in markdown:
        _apply_attributes(root)
    if "[^" in markdown:
        _name_footnotes(root, numbered)
    taken = set(root.xpath(".//@id"))
    for heading in root.iter(*HEADINGS):
        if "id" not in heading.attrib:
            heading.set("id", name := rule("".join(_WORDS(heading)), taken))
            taken.add(name)
    return root


def _title_heading(root: HtmlElement) -> HtmlElement | None:
    first = next(root.iter(*HEADINGS), None)
    return first if first is not None and first.tag == "h1" else None


def _named_after(name: str) -> str:
    path = PurePosixPath(name)
    stem = path.parent.name if path.stem.lower() in ("index", "_index", "readme") else path.stem
    words = re.sub(r"^\d{4}-\d\d-\d\d-|[-_]", " ", stem).strip() or "Home"
    return words.capitalize() if words.islower() else words


def _apply_attributes(root: HtmlElement) -> None:
    """`{#id}` names what it follows. Classes and sizes were for the old theme."""

    def applied(text: str | None, element: HtmlElement) -> str | None:
        for attributes in _ATTRIBUTES.findall(text or ""):
            if found := _ID.search(attributes):
                element.set("id", found[1])
        return text and _ATTRIBUTES.sub("", text)

    for element in root.xpath("//*[text()[contains(., '{')]][not(ancestor-or-self::code)]"):
        if element.tag not in ("pre", "script", "style"):
            element.text = applied(element.text, element)
            for child in element:
                follows = (child.tail or "").startswith("{") and element.tag not in HEADINGS
                child.tail = applied(child.tail, child if follows else element)


def _name_footnotes(root: HtmlElement, numbered: bool) -> None:
    """Give notes the ids that generators do, and put them at the end."""
    notes = {note.get("id", ""): note for note in root.find_class("footnote-definition")}
    names = {}
    for note in notes.values():
        label = note.get("id", "")
        names[label] = note[0].text_content() if numbered else label
        note.set("id", f"fn:{names[label]}")
        number = f"[{note[0].text_content()}] "
        note[0].drop_tree()
        opening = note[0] if len(note) else note
        opening.text = number + (opening.text or "")
        root.append(note)
    spelled = {spelling(label): label for label in names for spelling in (str, escape, quote)}
    for reference in root.find_class("footnote-reference"):
        if len(reference) and (label := spelled.get(reference[0].get("href", "")[1:], "")):
            reference.set("id", f"fnref:{names[label]}")
            reference[0].set("href", f"#fn:{names[label]}")
