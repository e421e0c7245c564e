"""Addresses, lists and sections as people type them in a cell or on a command line."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote

from estate.domain.addresses import slug
from estate.topical_map.amend import Patch
from estate.topical_map.schema import SectionSchema

_SITE = re.compile(r"(https?://|www\.)[^/?#]+", re.IGNORECASE)
_SECTION = re.compile(r"(.+?)\s*\{#([^{}]+)\}\s*(.*)")


def address(typed: str) -> str:
    """The path in a URL, or in a path that lacks its first slash. The map's checks judge it."""
    if site := _SITE.match(typed):
        typed = "/" + typed[site.end() :].removeprefix("/")
    elif typed and not re.match(r"/|[^/.:]*[.:][^/]*/", typed):  # Perhaps a host, or a scheme.
        typed = f"/{typed}"
    # An encoded slash is not a slash, so decoding one would give another address.
    if "%2f" not in typed.lower():
        with suppress(UnicodeDecodeError):
            return unquote(typed, errors="strict")
    return typed


def line(typed: str) -> str:
    return " ".join(typed.split())


def items(typed: str) -> list[str]:
    return [item.strip() for item in re.split(r"[;\r\n]", typed) if item.strip()]


def sections(typed: Iterable[str], present: Iterable[SectionSchema] = ()) -> list[Patch]:
    """Each is `Heading` or `Heading {#anchor} Intent`. A known heading keeps its anchor."""
    anchors = {section.heading.casefold(): section.anchor for section in present}
    parsed = []
    for text in filter(None, map(line, typed)):
        found = _SECTION.fullmatch(text)
        heading, anchor, intent = found.groups() if found else (text, "", "")
        # The theme's ids begin with "estate-", as would the slug of "Estate planning".
        made = re.sub("^estate-", "section-estate-", slug(heading)) or "section"
        anchor = anchor.strip() or anchors.get(heading.casefold(), made)
        parsed.append(given(anchor=anchor, heading=heading, intent=intent))
    return parsed


def given(**fields: object) -> Patch:
    return {key: value for key, value in fields.items() if value}
