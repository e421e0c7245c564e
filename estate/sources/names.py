"""A source's name is a URL or a path."""

from urllib.parse import urldefrag


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def url_name(url: str) -> str:
    """Links to two sections of a page name one source."""
    return urldefrag(url).url
