"""The pages that a sitemap lists (sitemaps.org), as XML or text, gzipped or not."""

import gzip
import zlib
from io import BytesIO

from lxml import etree

from estate.sources.client import Client
from estate.sources.names import is_url, origin, url_name
from estate.sources.reading import LARGEST_FILE
from estate.sources.refusal import MEGABYTE, SourceError

MOST_PAGES = 10_000
_MOST_SITEMAPS = 200


async def sitemap_pages(client: Client, url: str) -> list[str]:
    """All of them or none, so that a part which fails does not look like pages withdrawn."""
    sitemaps, pages = [url], set[str]()
    for sitemap in sitemaps:
        answer = await client.get(sitemap, listed=origin(sitemap) == origin(url))
        is_index, locations = _locations(answer.body)
        if is_index:
            sitemaps += sorted(locations - set(sitemaps))
        else:
            pages |= locations
        if len(pages) > MOST_PAGES or len(sitemaps) > _MOST_SITEMAPS:
            raise _too_large(f"{MOST_PAGES:,} pages or {_MOST_SITEMAPS} sitemaps")
    if not pages:
        raise SourceError("empty", "it lists no pages; check that it is a sitemap's address")
    return sorted(pages)


def _too_large(limit: str) -> SourceError:
    return SourceError("too large", f"it is over {limit}; list the sitemap of one part of the site")


def _locations(data: bytes) -> tuple[bool, set[str]]:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise _too_large(f"{LARGEST_FILE // MEGABYTE} MB")
        if b"<" not in data:
            return False, _urls(data.decode("utf-8-sig", errors="replace").splitlines())
        root = etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False))
    except (OSError, EOFError, zlib.error, etree.XMLSyntaxError) as error:
        raise SourceError("corrupt", f"it is not a well-formed sitemap: {error}") from error
    found = [location.text or "" for location in root.iterfind("*/{*}loc")]
    return str(root.tag).endswith("sitemapindex"), _urls(found)


def _urls(lines: list[str]) -> set[str]:
    return {url_name(" ".join(line.split())) for line in lines if is_url(line.strip())}
