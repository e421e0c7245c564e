"""One revision as HTML: the same for a build, a preview and the editor's review."""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup
from msgspec import Struct

from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.topics import Address
from estate.domain.values import Digest
from estate.site.citations import Markers, Note, Notes
from estate.site.images import image_attributes
from estate.site.sanitising import NO_TAG, PLACE, Marked, sanitise, text_of

# These read the sanitiser's output, in which every `<` opens a tag and `"` ends an attribute.
_LINK = re.compile(r'<a(?: href="([^"]*)")?>((?:[^<]++|<(?!/a>))*+)</a>')
_IMAGE = re.compile(r'<img(?: src="([^"]*)")? alt="([^"]*)">')
_CITED_IMAGE = re.compile(f"(<p><img [^>]*>) ?(?={PLACE}+</p>)")
_HEADING = re.compile(r'<h([1-6])(?: id="([^"]*)")?>((?:[^<]++|<(?!/h))*+)</h\1>')
_SCROLLING = {
    "<pre>": '<pre tabindex="0">',
    "<table>": '<div class="table" tabindex="0"><table>',
    "</table>": "</table></div>",
}
_WIDE = re.compile("|".join(_SCROLLING))
_CITE = re.compile(r'<sup class="cite">.*?</sup>')
_EXTERNAL = re.compile(r"(?!topic:)[A-Za-z][A-Za-z0-9+.-]*:|//")
_OPENING = 2000  # Characters, which is about a screen.


class Heading(Struct, frozen=True, gc=False):
    rank: int
    anchor: str
    text: str


class Rendered(NamedTuple):
    title: Markup
    description: Markup
    body: Markup
    headings: list[Heading]
    """Those that have an anchor."""
    sources: list[Note]
    """In the order of their numbers. The body links to `#estate-source-NUMBER`."""
    adopted: str = ""


def resolve(destination: str, addresses: Mapping[str, Address]) -> str:
    """What a link within the site becomes; empty for a topic that has no page here."""
    if not destination.startswith("topic:"):
        return destination
    topic, _, anchor = destination.removeprefix("topic:").partition("#")
    address = addresses.get(unquote(topic))
    return href(address, unquote(anchor)) if address else ""


class Renderer:
    """Renders the revisions of one page, and gathers what they refer to."""

    def __init__(
        self,
        addresses: Mapping[str, Address],
        read: Callable[[Digest], bytes | None],
        *,
        standalone: bool = False,
    ) -> None:
        self.addresses, self.read, self.standalone = addresses, read, standalone
        self.notes = Notes()
        self.links: dict[str, str] = {}
        """Each link within the site as it was written, and as it was resolved."""
        self.unknown_markers: list[str] = []

    def render(self, revision: Revision, signer: str, *, module: bool = False) -> Rendered:
        markers = Markers(revision, signer, self.notes)
        title = sanitise(revision.title, inline=True)
        lede, text = sanitise(revision.description, inline=True), sanitise(revision.body)
        if not self.standalone and _repeats(lede.html, text.html):
            lede = Marked("", [])
        name, description, body = (self._finish(m, revision, markers) for m in (title, lede, text))
        body, headings = _sections(body, below=module)
        self.unknown_markers += markers.unknown
        return Rendered(
            Markup(name),
            Markup(description),
            Markup(_scrollable(body)),
            headings,
            self.notes.sources,
            revision.adopted,
        )

    def follow(self, destination: str) -> str:
        location = self.links[destination] = resolve(destination, self.addresses)
        return location

    def _finish(self, marked: Marked, revision: Revision, markers: Markers) -> str:
        html = _LINK.sub(self._link, marked.html)
        if "<img" in html:
            html = _IMAGE.sub(lambda found: self._image(found, revision), html)
            html = _CITED_IMAGE.sub(r"\1</p>\n<p>", html)  # Its markers become its caption.
        return markers.place(html, marked.labels)

    def _link(self, found: re.Match[str]) -> str:
        if _EXTERNAL.match(found[1] or ""):
            return found[0]
        location = self.follow(unescape(found[1] or ""))
        return f'<a href="{escape(location)}">{found[2]}</a>' if location else found[2]

    def _image(self, found: re.Match[str], revision: Revision) -> str:
        """Only bytes that were signed are shown. Any other image is its description."""
        wanted = unquote(unescape(found[1] or ""))
        alt = escape(unescape(found[2]).replace(NO_TAG, ""))
        for destination, name in revision.images.items():
            if unquote(destination) == wanted and (data := self.read(name)):
                attributes = image_attributes(destination, name, data, embed=self.standalone)
                return f'<img {attributes} alt="{alt}" loading="lazy">' if attributes else alt
        return alt


def _sections(html: str, *, below: bool) -> tuple[str, list[Heading]]:
    """A page's title is its only h1. A module's is an h2, and its headings go `below` that."""
    headings = []

    def heading(found: re.Match[str]) -> str:
        level, anchor, words = found.groups()
        rank = min(max(int(level), 2) + below, 6)
        if not anchor or anchor.startswith("estate-"):
            return f"<h{rank}>{words}</h{rank}>"
        headings.append(Heading(rank, unescape(anchor), without_markup(words)))
        return f"{opening_of(headings[-1])}{words}</h{rank}>"

    return _HEADING.sub(heading, html), headings


def opening_of(heading: Heading) -> str:
    return f'<h{heading.rank} id="{escape(heading.anchor)}">'


def without_markup(html: str) -> str:
    return text_of(_CITE.sub("", html)) if "<" in html else unescape(html)


def _scrollable(html: str) -> str:
    """Listings and tables scroll sideways, so a keyboard must be able to reach them."""
    return _WIDE.sub(lambda found: _SCROLLING[found[0]], html)


def _repeats(description: str, body: str) -> bool:
    """Whether the body opens by saying what the description does."""
    sentence = text_of(description.replace(PLACE, "")).strip('“”"')
    return sentence in text_of(body[:_OPENING].replace(PLACE, ""))


def render_revision(
    revision: Revision,
    addresses: Mapping[str, Address] | None = None,
    images: Mapping[Digest, bytes] | None = None,
) -> Rendered:
    """A revision that stands by itself, with its images embedded and nothing left out.

    A link to a topic outside `addresses` is text, and a marker that cites nothing is marked.
    """
    return Renderer(addresses or {}, (images or {}).get, standalone=True).render(revision, "")
