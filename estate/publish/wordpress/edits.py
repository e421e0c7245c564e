"""From a post that was edited in WordPress back towards the revision that it showed."""

from html import escape
from typing import NamedTuple

from lxml import html
from msgspec.structs import replace

from estate.domain.articles import Claim, Revision
from estate.markup.claims import find_claims

_MADE_BY_THE_BUILD = """
    ./*[@class="signature" or @class="contents" or @class="related" or @class="sources"
        or @class="module" or @class="moved" or @class="lede"]
    | .//sup[@class="cite"] | .//p[@class="cited"] | .//figure[@class="quotation"]/figcaption
    | .//*[@data-estate]
"""
# WordPress curls quotes and lengthens dashes as it renders.
_PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."})


class Parts(NamedTuple):
    lede: str
    body: str


def article_in(content: str) -> Parts:
    """The HTML of a post that estate wrote, without all that the build put around its text."""
    post = html.fragment_fromstring(content, create_parent="div")
    ledes = post.xpath('./p[@class="lede"]')
    for part in post.xpath(_MADE_BY_THE_BUILD):
        for marker in part.find_class("cite") if part in ledes else ():
            marker.drop_tree()
        if part.getparent() is not None:
            part.drop_tree()
    return Parts("".join(map(_inner, ledes[:1])), _inner(post))


def with_citations(edited: Revision, signed: Revision) -> Revision:
    """Each sentence that still says what was signed gets its markers back. No other gets any."""
    before = {_wording(claim): claim for claim in find_claims(signed)}
    texts = {"title": edited.title, "description": edited.description, "body": edited.body}
    used: set[str] = set()
    for claim in reversed(find_claims(edited)):
        if (old := before.get(_wording(claim))) is None:
            continue
        text, was = texts[claim.field], getattr(signed, old.field)[old.start : old.end]
        now, markers = text[claim.start : claim.end], [f"[^{label}]" for label in old.markers]
        bare = was
        for marker in markers:
            bare = bare.replace(marker, "")
        if _plain(bare) != _plain(now):  # Its links or its emphasis changed.
            was = _marked(now, "".join(markers))
        texts[claim.field] = text[: claim.start] + was + text[claim.end :]
        used.update(old.markers)
    citations = {label: passage for label, passage in signed.citations.items() if label in used}
    return replace(edited, **texts, citations=citations)


def _marked(markdown: str, markers: str) -> str:
    words = markdown.rstrip("|\n ")
    gap = "\n\n" if markers and words.endswith("```") else ""
    return f"{words}{gap}{markers}{markdown[len(words) :]}"


def _plain(text: str) -> str:
    return " ".join(text.translate(_PLAIN).replace("\\", "").replace("--", "-").split())


def _wording(claim: Claim) -> tuple[str, bool]:
    return _plain(claim.text), claim.quotation


def _inner(element: html.HtmlElement) -> str:
    parts = (html.tostring(part, encoding="unicode") for part in element)
    return escape(element.text or "", quote=False) + "".join(parts)
