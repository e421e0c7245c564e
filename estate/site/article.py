"""One revision as HTML: the same for a build, a preview and the editor's review."""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.topics import Address
from estate.domain.values import Digest
from estate.site.citations import Markers, Note, Notes
from estate.site.images import image_attributes
from estate.site.sanitising import sanitise, text_of

# These read the sanitiser's output, in which every `<` opens a tag and `"` ends an attribute.
_LINK = re.compile(r'<a(?: href="([^"]*)")?>((?:[^<]++|<(?!/a>))*+)</a>')
_IMAGE = re.compile(r'<img(?: src="([^"]*)")? alt="([^"]*)">')
_HEADING = re.compile(r'<h([1-6])(?: id="([^"]*)")?>((?:[^<]++|<(?!/h))*+)</h\1>')
_SCROLLING = {
    "<pre>": '<pre tabindex="0">',
    "<table>": '<div class="table" tabindex="0"><table>',
    "</table>": "</table></div>",
}
_WIDE = re.compile("|".join(_SCROLLING))
_CITE = re.compile(r'<sup class="cite">.*?</sup>')
_EXTERNAL = re.compile(r"(?!topic:)[A-Za-z][A-Za-z0-9+.-]*:|//")
_MARKERS_AND_QUOTES = re.compile(r'\[\^[^\]]*\]|^[“"]|[”"](?=\[\^|$)')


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
        embed: bool = False,
    ) -> None:
        self.addresses, self.read, self.embed = addresses, read, embed
        self.notes = Notes()
        self.links: dict[str, str] = {}
        """Each link within the site as it was written, and as it was resolved."""
        self.unknown_markers: list[str] = []

    def render(self, revision: Revision, signer: str, *, module: bool = False) -> Rendered:
        markers = Markers(revision.citations, signer, self.notes)
        title = self._html(revision.title, revision, markers, inline=True)
        description = self._html(revision.description, revision, markers, inline=True)
        body = self._html(revision.body, revision, markers, inline=False)
        body, headings = _sections(body, below=module)
        self.unknown_markers += markers.unknown
        return Rendered(
            Markup(title),
            Markup(description),
            Markup(_scrollable(body)),
            headings,
            self.notes.sources,
        )

    def follow(self, destination: str) -> str:
        location = self.links[destination] = resolve(destination, self.addresses)
        return location

    def _html(self, markdown: str, revision: Revision, markers: Markers, *, inline: bool) -> str:
        html, labels = sanitise(markdown, inline=inline)
        html = _LINK.sub(self._link, html)
        if "![" in markdown:
            html = _IMAGE.sub(lambda found: self._image(found, revision), html)
        return html if inline and not labels else markers.place(html, labels)

    def _link(self, found: re.Match[str]) -> str:
        if _EXTERNAL.match(found[1] or ""):
            return found[0]
        location = self.follow(unescape(found[1] or ""))
        return f'<a href="{escape(location)}">{found[2]}</a>' if location else found[2]

    def _image(self, found: re.Match[str], revision: Revision) -> str:
        """Only bytes that were signed are shown. Any other image is its description."""
        wanted, alt = unquote(unescape(found[1] or "")), escape(unescape(found[2]))
        for destination, name in revision.images.items():
            if unquote(destination) == wanted and (data := self.read(name)):
                attributes = image_attributes(destination, name, data, embed=self.embed)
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
        headings.append(Heading(rank, unescape(anchor), plain_heading(words)))
        return f"{opening_of(headings[-1])}{words}</h{rank}>"

    return _HEADING.sub(heading, html), headings


def opening_of(heading: Heading) -> str:
    return f'<h{heading.rank} id="{escape(heading.anchor)}">'


def plain_heading(html: str) -> str:
    return text_of(_CITE.sub("", html)) if "<" in html else unescape(html)


def _scrollable(html: str) -> str:
    """Listings and tables scroll sideways, so a keyboard must be able to reach them."""
    return _WIDE.sub(lambda found: _SCROLLING[found[0]], html)


def without_repetition(revision: Revision) -> Revision:
    """A description that is one of the body's own sentences is not shown above it too."""
    sentence = _MARKERS_AND_QUOTES.sub("", revision.description).strip()
    return replace(revision, description="") if sentence in revision.body else revision


def render_revision(
    revision: Revision,
    addresses: Mapping[str, Address] | None = None,
    images: Mapping[Digest, bytes] | None = None,
) -> Rendered:
    """A revision that stands by itself, with its images embedded.

    A link to a topic outside `addresses` is text, and a marker that cites nothing is marked.
    """
    return Renderer(addresses or {}, (images or {}).get, embed=True).render(revision, "")
