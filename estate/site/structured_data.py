"""An article's page as JSON-LD."""

import msgspec
from markupsafe import Markup

from estate.domain.releases import Frame
from estate.site.citations import Note
from estate.site.navigation import Link
from estate.site.sheets import Article


def structured_data(sheet: Article, sources: list[Note], frame: Frame) -> Markup:
    works = dict.fromkeys((note.title, note.publisher, note.url) for note in sources)
    article = {
        "@type": "Article",
        "headline": sheet.link.title,
        "description": sheet.link.description,
        "url": frame.url + sheet.link.href,
        "inLanguage": frame.language,
        "datePublished": sheet.edition.published,
        "dateModified": sheet.modified,
        "author": {"@type": "Organization", "name": frame.name},
        "editor": {"@type": "Person", "name": sheet.edition.signer},
        "citation": [_work(*work) for work in works],
    }
    trail = [Link(frame.name, "/"), *sheet.trail, sheet.link]
    breadcrumbs = {
        "@type": "BreadcrumbList",
        "itemListElement": [
            {"@type": "ListItem", "position": n, "name": to.title, "item": frame.url + to.href}
            for n, to in enumerate(trail, 1)
        ],
    }
    graph = msgspec.json.encode(
        {"@context": "https://schema.org", "@graph": [article, breadcrumbs]}
    )
    # No text can close the script element that holds it.
    return Markup(graph.replace(b"<", rb"\u003c").decode())


def _work(title: str, publisher: str, url: str) -> dict[str, object]:
    work: dict[str, object] = {"@type": "CreativeWork", "name": title}
    if publisher:
        work["publisher"] = {"@type": "Organization", "name": publisher}
    if url:
        work["url"] = url
    return work
