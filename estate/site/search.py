"""The index that the theme's script searches in the reader's browser."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten

from estate.domain.values import digest_bytes, encode, short
from estate.site.article import Rendered, without_markup
from estate.site.sheets import Article, Generated

FULL_TEXT_PAGES = 500
"""Beyond this, an index of every word is more than a reader should have to download."""

_FOLDER = "_estate/search"
_PART = 1_000
_SNIPPET = 160
_PARAGRAPH = re.compile(r"<(p|li)>.*?</\1>", re.DOTALL)
_WORD = re.compile(r"[^\s!-&(-/:-@\[-`{-~]+")  # The script splits further, by the rules of Unicode.


def entry(sheet: Article, parts: Sequence[Rendered], *, full_text: bool) -> bytes:
    link, cluster = sheet.link, sheet.trail[0].title if sheet.trail else ""
    headings = [(heading.anchor, heading.text) for part in parts for heading in part.headings]
    words = _words(parts) if full_text else ""
    snippet = link.description or _opening(parts[0])
    return encode((link.href, link.title, snippet, cluster, headings, words))


def _opening(article: Rendered) -> str:
    """An adopted page has a description only if the earlier site gave it one."""
    texts = (without_markup(found[0]) for found in _PARAGRAPH.finditer(article.body))
    return shorten(next(filter(str.strip, texts), ""), _SNIPPET, placeholder="…")


def _words(parts: Sequence[Rendered]) -> str:
    html = " ".join(text for part in parts for text in (part.title, part.body))
    text = without_markup(html.replace("</td>", " ").replace("</th>", " "))
    return " ".join(dict.fromkeys(_WORD.findall(text.lower())))


def index(entries: Sequence[bytes]) -> Iterator[Generated]:
    """In parts, so that after a change a reader's browser still holds most of it."""
    parts = []
    for number, start in enumerate(range(0, len(entries), _PART), 1):
        file, data = f"{_FOLDER}/{number}.json", b"[%b]" % b",".join(entries[start : start + _PART])
        parts.append(f"/{file}?v={short(digest_bytes(data))}")
        yield Generated(f"/{file}", file, data)
    yield Generated(f"/{_FOLDER}/parts.json", f"{_FOLDER}/parts.json", encode(parts))
