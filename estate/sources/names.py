"""A source's name is a URL or a path."""

import re

SITEMAP = "sitemap:"
"""Before a URL, names a sitemap, whose snapshot is its pages' URLs and is never cited."""


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def is_remote(name: str) -> bool:
    return is_url(name.removeprefix(SITEMAP))


def url_name(url: str) -> str:
    """Links to two sections of a page name one source."""
    return url.partition("#")[0]


def origin(url: str) -> str:
    return "/".join(re.split(r"[/?#]", url)[:3]).lower()
