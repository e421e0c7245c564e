"""Where an article's images are served, and how large they are."""

from base64 import b64encode
from io import BytesIO
from pathlib import PurePosixPath

lazy import imagesize  # type: ignore[import-untyped]

from estate.domain.topics import Address
from estate.domain.values import Digest

_SUFFIXES = {".avif", ".gif", ".jpeg", ".jpg", ".png", ".webp"}


def image_address(destination: str, name: Digest) -> Address | None:
    """None for an image that gets no file of its own."""
    suffix = _suffix(destination)
    return f"/_estate/images/{name[:32]}{suffix}" if suffix in _SUFFIXES else None


def image_attributes(destination: str, name: Digest, data: bytes, *, embed: bool) -> str:
    """Those of an `img` element; empty for a format that browsers do not show."""
    suffix, source = _suffix(destination), image_address(destination, name)
    # At an address of its own, an SVG could run scripts as the site.
    if suffix == ".svg" or (embed and source):
        kind = {".svg": "svg+xml", ".jpg": "jpeg"}.get(suffix, suffix[1:])
        source = f"data:image/{kind};base64,{b64encode(data).decode()}"
    if source is None:
        return ""
    width, height = imagesize.get(BytesIO(data))
    size = f' width="{width:.0f}" height="{height:.0f}"' if width > 0 and height > 0 else ""
    return f'src="{source}"{size}'


def _suffix(destination: str) -> str:
    return PurePosixPath(destination).suffix.lower()
