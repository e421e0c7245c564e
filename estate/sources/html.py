"""A web page's main text, without its menus, banners and footers.

Trafilatura decides which blocks are main text. Their words and structure come from the page itself,
because an extractor may drop or move a phrase inside a sentence, and a quotation must be exact.
"""

import re
import warnings
from copy import deepcopy
from itertools import groupby

from estate.domain.sources import Snapshot
from estate.sources.blocks import Piece, compose, opening_heading
from estate.sources.elements import Element, parse, pieces_of
from estate.sources.walls import refuse_stand_in

with warnings.catch_warnings():
    # Trafilatura's own downloader, which is not used, warns that it has no SOCKS support.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# One that holds the article is one whose closing tag was forgotten.
_FURNITURE = """(
    //nav | //dialog | //footer[not(ancestor::blockquote)] | //body/header
    | //*[@role='navigation' or @role='dialog' or @role='banner' or @role='contentinfo']
)[not(.//main or .//article or .//h1)]"""
_WORD = re.compile(r"[^\W_]+")
_RUN = 4  # words; fewer in a row say little about where a block came from


def read_html(html: str) -> Snapshot:
    root = parse(html)
    for element in root.xpath(_FURNITURE):
        element.clear(keep_tail=True)
    extracted = trafilatura.extract(deepcopy(root), include_comments=False, favor_recall=True) or ""
    pieces = _main(pieces_of(root), extracted)
    snapshot = compose(_title(root, pieces), pieces)
    refuse_stand_in(snapshot, root)
    return snapshot


def _title(root: Element, pieces: list[Piece]) -> str:
    """The page's heading where its `<title>` agrees, which leaves out the site's name."""
    titled = " ".join(root.findtext("head/title", "").split())
    headings = [piece.text for piece in pieces if piece.kind == "heading"][:3]
    headings += [piece.text for h1 in root.iterfind(".//h1") for piece in pieces_of(h1)]
    opening = opening_heading(pieces)
    if agreed := [text for text in headings if titled.casefold().startswith(text.casefold())]:
        return max(agreed, key=len)
    return opening if not titled or set(_words(opening)) & set(_words(titled)) else titled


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
    # A list or table stands or falls as one, or it would be cited with items missing.
    for listed, group in groupby(range(len(pieces)), lambda i: _is_listed(pieces[i])):
        if listed:
            members = list(group)
            prose = [i for i in members if not _is_link(pieces[i])]
            votes = sum(len(pieces[i].text) * (1 if kept[i] else -1) for i in prose)
            whole = votes > 0 and 5 * len(prose) > len(members)
            kept[members[0] : members[-1] + 1] = [whole] * len(members)
    for i in range(1, len(pieces)):
        if kept[i - 1] and _has_code(pieces[i]):
            kept[i] = True
    for i in reversed(range(len(pieces) - 1)):
        if kept[i + 1] and pieces[i].kind == "heading":
            kept[i] = True
    return [piece for piece, keep in zip(pieces, kept, strict=True) if keep]


def _has_code(piece: Piece) -> bool:
    """Extractors misjudge technical text most, and page furniture has none."""
    inline = any(mark.kind == "code" for mark in piece.marks) and not _is_link(piece)
    return piece.kind == "code" or (inline and not _is_listed(piece))


def _is_listed(piece: Piece) -> bool:
    return piece.kind in ("header", "row") or (piece.kind != "heading" and piece.level > 0)


def _is_link(piece: Piece) -> bool:
    linked = sum(mark.end - mark.start for mark in piece.marks if mark.kind == "link")
    return piece.kind != "heading" and linked > 0.9 * len(piece.text)
