"""One revision as HTML: the same for a build, a preview and the editor's review."""

import re
from collections.abc import Callable, Mapping
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.topics import Address
from estate.domain.values import Digest
from estate.site.citations import Markers, Note, Notes
from estate.site.images import image_attributes
from estate.site.sanitising import sanitise, text_of

# These read the sanitiser's output, in which every `<` opens a tag and `"` ends an attribute.
_LINK = re.compile(r'<a(?: href="([^"]*)")?>(.*?)</a>', re.DOTALL)
_IMAGE = re.compile(r'<img(?: src="([^"]*)")? alt="([^"]*)">')
_HEADING = re.compile(r'<h([1-6])(?: id="([^"]*)")?>(.*?)</h\1>', re.DOTALL)
_CITE = re.compile(r'<sup class="cite">.*?</sup>')
_EXTERNAL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_PLACE = "<wbr>"


class Heading(NamedTuple):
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
        headings: list[Heading] = []

        def html(markdown: str, *, inline: bool) -> str:
            marked = sanitise(markdown, inline=inline)
            whole = _LINK.sub(self._link, _PLACE.join(marked.pieces))
            if "<img" in whole:
                whole = _IMAGE.sub(lambda found: self._image(found, revision), whole)
            return markers.place(marked._replace(pieces=whole.split(_PLACE)))

        def heading(found: re.Match[str]) -> str:
            # The page's title is its only h1, and a module's title an h2.
            rank = min(max(int(found[1]), 2) + module, 6)
            if not found[2] or found[2].startswith("estate-"):
                return f"<h{rank}>{found[3]}</h{rank}>"
            headings.append(Heading(rank, unescape(found[2]), text_of(_CITE.sub("", found[3]))))
            return f'<h{rank} id="{found[2]}">{found[3]}</h{rank}>'

        title = html(revision.title, inline=True)
        description = html(revision.description, inline=True)
        body = (
            _HEADING.sub(heading, html(revision.body, inline=False))
            # Whatever scrolls must be reachable by keyboard.
            .replace("<pre>", '<pre tabindex="0">')
            .replace("<table>", '<div class="table" tabindex="0"><table>')
            .replace("</table>", "</table></div>")
        )
        self.unknown_markers += markers.unknown
        return Rendered(
            Markup(title), Markup(description), Markup(body), headings, self.notes.sources
        )

    def _link(self, found: re.Match[str]) -> str:
        destination = unescape(found[1] or "")
        if destination.startswith("topic:") or not _EXTERNAL.match(destination):
            location = self.links[destination] = resolve(destination, self.addresses)
            return f'<a href="{escape(location)}">{found[2]}</a>' if location else found[2]
        return found[0]

    def _image(self, found: re.Match[str], revision: Revision) -> str:
        """Only bytes that were signed are shown. Any other image is its description."""
        wanted, alt = unquote(unescape(found[1] or "")), escape(unescape(found[2]))
        for destination, name in revision.images.items():
            if unquote(destination) == wanted and (data := self.read(name)):
                attributes = image_attributes(destination, name, data, embed=self.embed)
                return f'<img {attributes} alt="{alt}" loading="lazy">' if attributes else alt
        return alt


def render_revision(
    revision: Revision,
    addresses: Mapping[str, Address] | None = None,
    images: Mapping[Digest, bytes] | None = None,
) -> Rendered:
    """A revision that stands by itself, with its images embedded.

    A link to a topic outside `addresses` is text, and a marker that cites nothing is marked.
    """
    return Renderer(addresses or {}, (images or {}).get, embed=True).render(revision, "")
