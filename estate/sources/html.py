"""A web page's main text, without its menus, banners and footers.

Trafilatura decides which blocks are main text. Their words and structure come from the page itself,
because an extractor may drop or move a phrase inside a sentence, and a quotation must be exact.
"""

import re
from itertools import groupby

import trafilatura

from estate.domain.sources import Snapshot
from estate.sources.blocks import Piece, compose, opening_heading
from estate.sources.elements import Element, parse, pieces_of, text_of
from estate.sources.walls import refuse_stand_in

_FURNITURE = (
    "//nav | //dialog | //*[@role='navigation' or @role='dialog' or @role='search']"
    " | //*[@role='banner' or @role='contentinfo']"
    " | //footer[not(ancestor::blockquote)] | //body/header[not(.//h1)]"
)
_WORD = re.compile(r"[^\W_]+")
_RUN = 4  # words; fewer in a row say little about where a block came from


def read_html(html: str) -> Snapshot:
    root = parse(html)
    for element in root.xpath(_FURNITURE):
        element.clear(keep_tail=True)
    extracted = trafilatura.extract(html, include_comments=False, favor_recall=True) or ""
    pieces = _main(pieces_of(root), extracted)
    snapshot = compose(_title(root, pieces), pieces)
    refuse_stand_in(root, snapshot)
    return snapshot


def _title(root: Element, pieces: list[Piece]) -> str:
    """The page's heading where its `<title>` agrees, which leaves out the site's name."""
    titled = " ".join(root.findtext("head/title", "").split())
    heading = opening_heading(pieces) or next((text_of(h1) for h1 in root.iter("h1")), "")
    agrees = set(_words(heading)) & set(_words(titled))
    return heading if agrees or not titled else titled


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def _runs(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[start : start + _RUN] for start in range(len(words) - _RUN + 1)]


def _main(pieces: list[Piece], extracted: str) -> list[Piece]:
    known = {*_runs(_words(extracted)), *map(_words, extracted.splitlines())}

    def was_extracted(piece: Piece) -> bool:
        words = _words(piece.text)
        runs = _runs(words) or [words]
        return bool(words) and 2 * sum(run in known for run in runs) >= len(runs)

    kept = [was_extracted(piece) and not _is_link(piece) for piece in pieces]
    # A list or table stands or falls as one, or its items would be cited with some missing.
    for listed, group in groupby(range(len(pieces)), lambda i: _is_listed(pieces[i])):
        members = list(group)
        if listed:
            share = sum(
                len(pieces[i].text) * (1 if kept[i] else -1)
                for i in members
                if not _is_link(pieces[i])
            )
            links = sum(_is_link(pieces[i]) for i in members)
            for i in members:
                kept[i] = share > 0 and links < 0.8 * len(members)
    for i in reversed(range(len(pieces) - 1)):
        kept[i] |= pieces[i].kind == "heading" and kept[i + 1]
    for i in range(1, len(pieces)):
        kept[i] |= pieces[i].kind == "code" and kept[i - 1]
    return [piece for piece, keep in zip(pieces, kept, strict=True) if keep]


def _is_listed(piece: Piece) -> bool:
    return piece.kind in ("header", "row") or (piece.kind != "heading" and piece.level > 0)


def _is_link(piece: Piece) -> bool:
    linked = sum(mark.end - mark.start for mark in piece.marks if mark.kind == "link")
    return piece.kind != "heading" and linked > 0.9 * len(piece.text)
