"""A built site as the posts that WordPress is to hold. Its own theme supplies the rest."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path

import msgspec
from lxml import html

from estate.domain.addresses import address_file
from estate.domain.errors import EstateError
from estate.domain.posts import Text
from estate.domain.releases import Build, Page, Rule, Site
from estate.domain.topics import Address
from estate.domain.values import Digest, Value, digest, encode, short
from estate.publish.hosts import SITE

STAMP = re.compile(r"""data-estate=["']?([0-9a-f]{12})""")
"""Rendering alters text, so a served page is known by this, and its text by what is stored."""
_POSTS = "posts.json"
_LEFT_TO_THE_THEME = './/h1 | .//nav[@class="trail"] | .//script'
# Themes space and align only the elements that stand directly in a post.
_WRAPPERS = './article | .//header | .//div[@class="prose"]'
_BARE_URL = re.compile(r"((?:^|>)\s*https?):", re.MULTILINE | re.IGNORECASE)
_ITS_OWN = ("/feed.xml", "/sitemap.xml")


class Origin(Value, frozen=True):
    """The post that a revision was adopted from."""

    address: Address
    fingerprint: Digest
    """Empty if the import could not see the stored text."""
    anchors: tuple[str, ...] = ()


class Wanted(Value, frozen=True):
    topic: str
    """Or a hub."""
    address: Address
    name: Digest
    """The same for as long as the post needs no writing."""
    text: Text
    origin: Origin | None = None
    """Set while it is as it was adopted. Then `text` serves only if the original was never seen."""
    spare_anchors: tuple[str, ...] = ()
    """Those that it has gained since."""


def as_found(fingerprint: Digest, spare_anchors: tuple[str, ...] = ()) -> Digest:
    """The name of a post that is wanted as it was adopted."""
    return digest((fingerprint, spare_anchors))


def write_posts(site: Site, build: Build, folder: Path, origins: Mapping[Digest, Origin]) -> Build:
    """The build as WordPress will answer it. `origins` are by revision.

    An adopted page has no digest there, since the theme and its plugins decide what it shows.
    """
    built = {page.address: page for page in build.pages}
    posts, pages = [], []
    for topic, address in sorted(site.addresses.items()):
        text, name = _text(folder / SITE / address_file(address))
        anchors, edition = built[address].anchors, site.editions.get(topic)
        if origin := edition and origins.get(edition.revision):
            spare = tuple(anchor for anchor in anchors if anchor not in origin.anchors)
            name = as_found(origin.fingerprint, spare)
            posts.append(Wanted(topic, address, name, text, origin, spare))
        else:
            posts.append(Wanted(topic, address, name, text))
        pages.append(Page(address, "" if origin else name, anchors=anchors))
    (folder / _POSTS).write_bytes(encode(posts))
    return Build(tuple(pages), needed(build.rules))


def needed(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """An import sends the feed and the sitemap to ours, but WordPress goes on making its own."""
    return tuple(rule for rule in rules if rule.location not in _ITS_OWN)


def read_posts(folder: Path) -> list[Wanted]:
    return msgspec.json.decode((folder / _POSTS).read_bytes(), type=list[Wanted])


def with_anchors(text: Text, anchors: tuple[str, ...]) -> Text:
    ids = [f'id="{escape(anchor)}"' for anchor in anchors]
    spans = "".join(f"<span {each}></span>" for each in ids if each not in text.content)
    # Not as a block, which would stop WordPress from making a classic post's paragraphs.
    return Text(text.title, f"<div>{spans}</div>\n\n{text.content}") if spans else text


def _text(file: Path) -> tuple[Text, Digest]:
    page = html.document_fromstring(file.read_text(encoding="utf-8"))
    main, heading = page.find(".//main"), page.find(".//main//h1")
    if main is None or heading is None:
        raise EstateError("for WordPress, site/templates/ must put an <h1> inside <main>")
    for marker in heading.find_class("cite"):
        marker.drop_tree()
    title = escape(heading.text_content().strip(), quote=False)
    for part in main.xpath(_LEFT_TO_THE_THEME):
        part.drop_tree()
    for part in main.xpath(f'{_WRAPPERS} | .//a[starts-with(@href, "/_estate/")]'):
        part.drop_tag()
    # Without our style sheet, the sources 1 and 2 would read as 12.
    for number in main.xpath('.//sup[@class="cite"]/a[following-sibling::a]'):
        number.tail = ","
    inner = "".join(html.tostring(part, encoding="unicode") for part in main)
    inner = (escape(main.text or "", quote=False) + inner).strip()
    # Or else WordPress would run what looks like a shortcode, and embed a URL that stands alone.
    inner = _BARE_URL.sub(r"\1&#58;", inner.replace("[", "&#91;"))
    name = digest((title, inner))
    stamp = f'<span data-estate="{short(name)}" hidden></span>'
    return Text(title, f"<!-- wp:html -->\n{inner}\n{stamp}\n<!-- /wp:html -->"), name
