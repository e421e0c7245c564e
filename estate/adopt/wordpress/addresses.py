"""All that WordPress serves for a post, a file or a list of posts."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from estate.adopt.old_site import OldPage, OldSite, address_of, text_of
from estate.domain.topics import Address
from estate.domain.values import Digest

_INTERNAL = ("wp_", "nav_menu", "custom_css", "customize_changeset", "oembed_cache", "revision")
_PER_PAGE = 10


class Published(NamedTuple):
    """A page, a post or the like. Its title and description are HTML, as its content is."""

    id: int
    type: str
    link: str
    title: str
    description: str
    html: str
    protected: bool
    fingerprint: Digest


def is_internal(kind: str) -> bool:
    """Whether a type of post or of term is part of WordPress's own workings."""
    return kind.startswith(_INTERNAL)


def add_post(site: OldSite, post: Published) -> Address:
    address = address_of(post.link)
    for name in ("p", "page_id") if post.type == "page" else ("p",):
        _stand_in(site, f"{site.base}/?{name}={post.id}", address)
    if post.protected:
        site.others[address] = "page"
        site.lose(address, "it needs a password, so it was left out")
        return address
    title = text_of(post.title) or posixpath.basename(address.rstrip("/")) or site.name or "Home"
    page = OldPage(address, f"{post.type} {post.id}", title, text_of(post.description), post.html)
    page.group = {"page": "Pages", "post": "Posts"}.get(post.type, post.type.capitalize())
    page.fingerprint = post.fingerprint
    site.pages.append(page)
    if parts := post.html.count("<!--nextpage-->"):
        site.lose(address, f"its {parts + 1} parts are shown as one page")
    page.parts = tuple(_below(address, str(number)) for number in range(2, parts + 2))
    for part in page.parts:
        _stand_in(site, part, address)
    return address


def add_attachment(site: OldSite, number: int, link: str, url: str, sizes: Iterable[str]) -> None:
    """`sizes` are the names of an image's other files, which lie beside it."""
    file, page = address_of(url), address_of(link)
    for each in (page, f"{site.base}/?attachment_id={number}"):
        site.others[each] = "short-link" if "?" in each else "attachment"
        site.stand_ins[each] = file
    if site.own(url) is not None:
        files = [file, *(posixpath.join(posixpath.dirname(file), name) for name in sizes)]
        site.others |= dict.fromkeys(files, "file")


def add_lists(site: OldSite, lists: Mapping[Address, int], days: Iterable[str]) -> None:
    """`lists` says how many posts each term and author has, and `days` has each post's date."""
    base, dated = site.base, Counter[Address]()
    for day in days:
        parts = day[:10].split("-")
        dated.update(f"{base}/{'/'.join(parts[:depth])}".rstrip("/") + "/" for depth in range(4))
    for address, posts in {**dated, **lists}.items():
        later = (_below(address, f"page/{n}") for n in range(2, (posts - 1) // _PER_PAGE + 2))
        for each in (address, *later):
            site.others.setdefault(each, "archive")
    site.others |= dict.fromkeys((_below(a, "feed") for a in [*lists, f"{base}/comments/"]), "feed")
    site.add_feed(f"{base}/feed/")
    site.add_sitemap(f"{base}/wp-sitemap.xml")


def _below(address: Address, part: str) -> Address:
    return f"{address}{part}/" if address.endswith("/") else f"{address}/{part}"


def _stand_in(site: OldSite, address: Address, page: Address) -> None:
    site.others[address] = "short-link" if "?" in address else "other"
    site.stand_ins[address] = page
