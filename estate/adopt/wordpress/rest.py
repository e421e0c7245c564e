"""A live site over REST. A login adds each post's stored text, and Redirection's rules."""

import logging
from collections import Counter
from collections.abc import Iterator
from html import unescape
from typing import Any

from msgspec import Struct

from estate.adopt.old_site import OldSite, address_of, text_of
from estate.adopt.wordpress import addresses
from estate.domain.topics import Address
from estate.redirects.layouts import PATTERN
from estate.wordpress import redirection
from estate.wordpress.client import PASSWORD, USER, Client, WordPressError
from estate.wordpress.posts import fingerprint

log = logging.getLogger(__name__)


class _Index(Struct):
    name: str
    home: str
    namespaces: list[str]


class _Kind(Struct):
    """A type of post, or a taxonomy."""

    rest_base: str
    rest_namespace: str = "wp/v2"


class _Text(Struct, frozen=True):
    rendered: str = ""
    raw: str | None = None
    protected: bool = False


class _Post(Struct):
    id: int
    link: str
    date: str | None = None
    author: int = 0
    title: _Text = _Text()
    content: _Text = _Text()
    excerpt: _Text = _Text()


class _Media(Struct):
    id: int
    link: str
    source_url: str
    media_details: Any = None
    """PHP spells an empty one as a list."""


class _List(Struct):
    """A term, or an author."""

    id: int
    link: str
    count: int = 0


def read_live(url: str) -> OldSite:
    with Client(url) as client:
        index = client.get("", _Index, _fields=",".join(_Index.__struct_fields__))
        home = index.home.rstrip("/")
        site = OldSite(f"the WordPress site {home}", home, unescape(index.name))
        dated: list[_Post] = []
        # A page hides a post at the same address, and the first to claim one keeps it.
        for kind, route in sorted(_routes(client, "types"), key=lambda each: each[0] != "page"):
            log.info(f"reading {route}")
            if kind == "attachment":
                _add_media(site, client, route)
                continue
            context = "edit" if client.logged_in else "view"
            for post in _all(client, route, _Post, kind in ("page", "post"), context=context):
                if kind in ("page", "post") or "?" not in post.link:
                    addresses.add_post(site, _published(kind, post))
                    dated += [post] * (kind == "post")
        addresses.add_lists(site, _lists(client, dated), [p.date for p in dated if p.date])
        if "redirection/v1" in index.namespaces:
            _add_rules(site, client)
    return site


def _routes(client: Client, name: str) -> Iterator[tuple[str, str]]:
    for kind, about in client.get(f"wp/v2/{name}", dict[str, _Kind]).items():
        if not addresses.is_internal(kind):
            yield kind, f"{about.rest_namespace}/{about.rest_base}"


def _all[T: Struct](
    client: Client, route: str, kind: type[T], needed: bool, **query: str
) -> Iterator[T]:
    """Sites often close all but their pages and posts. Their sitemap still names the rest."""
    try:
        yield from client.collection(route, kind, _fields=",".join(kind.__struct_fields__), **query)
    except WordPressError as error:
        if needed or error.status not in (400, 401, 403, 404):
            raise
        log.info(f"{route} is closed: it answered {error.status}")


def _published(kind: str, post: _Post) -> addresses.Published:
    title, content, excerpt = post.title, post.content, post.excerpt
    # Where the author wrote no excerpt, WordPress renders the opening words as one.
    opening = "".join(text_of(excerpt.rendered).split())[:40]
    made = "".join(text_of(content.rendered).split()).startswith(opening)
    return addresses.Published(
        post.id,
        kind,
        post.link,
        title.rendered,
        excerpt.raw if excerpt.raw is not None else "" if made else excerpt.rendered,
        content.rendered,
        content.protected,
        "" if content.raw is None else fingerprint(title.raw or "", content.raw),
    )


def _add_media(site: OldSite, client: Client, route: str) -> None:
    for media in _all(client, route, _Media, needed=False):
        details = media.media_details or {}
        sizes = [size.get("file") for size in (details.get("sizes") or {}).values()]
        names = filter(None, [*sizes, details.get("original_image")])
        addresses.add_attachment(site, media.id, media.link, media.source_url, names)


def _lists(client: Client, posts: list[_Post]) -> dict[Address, int]:
    written = Counter(post.author for post in posts)
    authors = _all(client, "wp/v2/users", _List, needed=False)
    lists = {address_of(each.link): written[each.id] for each in authors if written[each.id]}
    for _, route in _routes(client, "taxonomies"):
        lists |= {address_of(t.link): t.count for t in _all(client, route, _List, needed=False)}
    return {address: number for address, number in lists.items() if "?" not in address}


def _add_rules(site: OldSite, client: Client) -> None:
    if not client.logged_in:
        advice = f"set {USER} and {PASSWORD}, or give the plugin's export with `--redirects`"
        site.lose(f"{site.base}/", f"the Redirection plugin's rules need a login: {advice}")
        return
    # The plugin's first rule for an address wins, and here the last does.
    for item in reversed([item for item in redirection.list_rules(client) if item.enabled]):
        site.add_rule("Redirection", item.id, item.rule, _unfit(item))


def _unfit(item: redirection.Item) -> str:
    if item.regex:
        return PATTERN
    if item.match_type != "url":
        return f"it depends on the reader's {item.match_type}"
    return "" if item.action_type in ("url", "error") else f'its action is "{item.action_type}"'
