"""Folders of Markdown, each read as its own generator would serve it."""

from collections.abc import Callable
from pathlib import Path

from estate.adopt.generators import hugo, jekyll, mkdocs, plain
from estate.adopt.old_site import OldSite
from estate.adopt.supplements import add_table
from estate.domain.errors import InputError

_READERS: dict[str, Callable[[Path], OldSite]] = {
    "mkdocs": mkdocs.read,
    "hugo": hugo.read,
    "jekyll": jekyll.read,
    "plain": plain.read,
}


def read_site(folder: Path, generator: str | None = None) -> OldSite:
    """`folder` is a site's root, or the folder of content within it."""
    folder = folder.resolve()
    found = {
        "mkdocs": mkdocs.root(folder),
        "hugo": hugo.root(folder),
        "jekyll": jekyll.root(folder),
    }
    generator = generator or next((name for name, root in found.items() if root), "plain")
    site = _READERS[generator](root := found.get(generator) or folder)
    if not site.pages:
        raise InputError(f"{folder} has no page that would be served, read as {site.source}")
    site.origins |= {page.origin: page.address for page in site.pages}
    # Netlify and Cloudflare read this file, and do not serve it.
    for name in ("_redirects", "static/_redirects", "docs/_redirects"):
        if (table := root / name).is_file():
            add_table(site, table)
    for name in ("_redirects", "_headers"):
        site.files.pop(f"{site.base}/{name}", None)
    return site
