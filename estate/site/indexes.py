"""What programs read: sitemaps, the feed, robots.txt, llms.txt and the search index."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from html import escape
from uuid import NAMESPACE_URL, uuid5

from estate.domain.addresses import href
from estate.domain.releases import Frame
from estate.markup.escaping import escape as escape_markdown
from estate.site import search
from estate.site.navigation import Link, Navigation
from estate.site.output import Written
from estate.site.sheets import Article, Generated, Listing, Sheet

SITEMAP_URLS = 50_000
SITEMAP_BYTES = 50 * 2**20
_SITEMAP_ENVELOPE = 200
_FEED_ENTRIES = 50
_LLMS_TOPICS = 1_000


def indexes(
    sheets: Sequence[Sheet], written: Mapping[str, Written], navigation: Navigation, frame: Frame
) -> Iterator[Sheet]:
    articles = [sheet for sheet in sheets if isinstance(sheet, Article)]
    yield from search.index([written[article.file].search_entry for article in articles])
    yield Listing("/robots.txt", "robots.txt", "robots.txt", {})
    yield _llms(navigation)
    yield _feed(articles, frame)
    yield from _sitemaps(_dated(sheets, navigation), frame.url)


def _dated(sheets: Sequence[Sheet], navigation: Navigation) -> Iterator[tuple[str, date | None]]:
    if navigation.site.preview:
        return
    modified = {sheet.topic: sheet.modified for sheet in sheets if isinstance(sheet, Article)}
    latest = {"/": max(modified.values(), default=None)} | {
        group.address: max((modified[topic] for topic, _ in group.topics), default=None)
        for group in navigation.groups.values()
    }
    for sheet in sheets:
        if isinstance(sheet, Article):
            yield sheet.link.href, sheet.modified
        elif isinstance(sheet, Listing) and sheet.indexed:
            yield href(sheet.address), latest[sheet.address]


def _sitemaps(pages: Iterable[tuple[str, date | None]], url: str) -> Iterator[Generated]:
    parts: list[list[str]] = [[]]
    size = _SITEMAP_ENVELOPE
    for path, day in sorted(pages):
        lastmod = f"<lastmod>{day}</lastmod>" if day else ""
        line = f"<url><loc>{escape(url + path)}</loc>{lastmod}</url>\n"
        size += (length := len(line.encode()))
        if len(parts[-1]) == SITEMAP_URLS or size > SITEMAP_BYTES:
            parts.append([])
            size = _SITEMAP_ENVELOPE + length
        parts[-1].append(line)
    if len(parts) == 1:
        yield _xml("sitemap.xml", "urlset", parts[0])
        return
    names = [f"sitemap-{number}.xml" for number in range(1, len(parts) + 1)]
    for name, part in zip(names, parts, strict=True):
        yield _xml(name, "urlset", part)
    lines = [f"<sitemap><loc>{escape(url)}/{name}</loc></sitemap>\n" for name in names]
    yield _xml("sitemap.xml", "sitemapindex", lines)


def _xml(file: str, root: str, lines: list[str]) -> Generated:
    head = '<?xml version="1.0" encoding="UTF-8"?>\n'
    opening = f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    return Generated(f"/{file}", file, f"{head}{opening}{''.join(lines)}</{root}>\n".encode())


def _feed(articles: list[Article], frame: Frame) -> Listing:
    # An entry's id names its topic, so that a move does not announce the page again.
    feed = uuid5(NAMESPACE_URL, frame.url or frame.name)
    latest = heapq.nlargest(_FEED_ENTRIES, articles, key=lambda article: article.modified)
    context = {
        "id": feed.urn,
        "updated": latest[0].modified if latest else date(1970, 1, 1),
        "entries": [(uuid5(feed, a.topic).urn, a.link, a.edition, a.modified) for a in latest],
    }
    return Listing("/feed.xml", "feed.xml", "feed.xml", context)


def _llms(navigation: Navigation) -> Listing:
    """Every topic of a small site; of a large one, each cluster's first."""
    groups = [group for group in navigation.groups.values() if group.topics]
    most = _LLMS_TOPICS // (1 if len(navigation.links) <= _LLMS_TOPICS else len(groups) or 1)

    def entry(link: Link) -> Link:
        path = link.href.replace("(", "%28").replace(")", "%29")
        return Link(escape_markdown(link.title), path, escape_markdown(link.description))

    clusters = [
        (entry(g.link), [entry(navigation.links[t]) for t, _ in g.topics[:most]], len(g.topics))
        for g in groups
    ]
    return Listing("/llms.txt", "llms.txt", "llms.txt", {"clusters": clusters})
