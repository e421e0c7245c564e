"""From a cluster's entries to its sources, one for each file or page."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from estate.domain.sources import Source
from estate.sources.catalogue import DEMAND, Entry
from estate.sources.formats import UNSUPPORTED, format_of_name
from estate.sources.names import SITEMAP, url_name


def list_sources(
    folder: Path, entries: Iterable[Entry], sitemaps: Mapping[str, Sequence[str]]
) -> tuple[Source, ...]:
    """Each source once, as the narrowest entry that covers it describes it.

    A folder or sitemap that gives nothing is listed itself, so that its fault is reported.
    """
    sources: dict[str, Source] = {}
    for entry in sorted(entries, key=_narrowness):
        sources |= {source.name: source for source in _covered(folder, entry, sitemaps)}
    return tuple(sources[name] for name in sorted(sources))


def _narrowness(entry: Entry) -> int:
    return -1 if entry.sitemap else len(Path(entry.notes or entry.path).parts)


def _covered(folder: Path, entry: Entry, sitemaps: Mapping[str, Sequence[str]]) -> Iterator[Source]:
    if not (entry.notes or entry.path):
        urls = sitemaps.get(entry.sitemap, ()) if entry.sitemap else [url_name(entry.url)]
        yield from (Source(url, False, entry.publisher, url) for url in urls)
        if not urls:
            yield Source(SITEMAP + entry.sitemap, False, entry.publisher, entry.sitemap)
        return
    name, own = posixpath.normpath(entry.notes or entry.path), bool(entry.notes)
    files = list(_documents(folder / name, (folder / DEMAND).resolve()))
    if not files:
        yield Source(name, own, entry.publisher, entry.url)
    for file in files:
        url = entry.url and f"{entry.url.rstrip('/')}/{_address(file)}"
        yield Source(str(PurePosixPath(name, file)), own, entry.publisher, url)


def _documents(top: Path, demand: Path) -> Iterator[PurePosixPath]:
    top = top.resolve()
    for parent, folders, files in os.walk(top):
        folders[:] = [name for name in folders if _shown(name) and Path(parent, name) != demand]
        below = PurePosixPath(parent).relative_to(top)
        for name in filter(_shown, files):
            if format_of_name(name) or name.lower().endswith(UNSUPPORTED):
                # A name that is not UTF-8 cannot be recorded; with "?" in it, it is reported.
                yield PurePosixPath(str(below / name).encode(errors="replace").decode())


def _shown(name: str) -> bool:
    """Word keeps a `~$` lock file beside a document while it is open."""
    return not name.startswith((".", "~$"))


def _address(file: PurePosixPath) -> str:
    """Where site generators serve a file: `a/b.md` at `a/b/`, and `a/README.md` at `a/`."""
    if format_of_name(file.name) != "markdown":
        return quote(str(file))
    page = file.parent if file.stem.lower() in ("index", "readme") else file.with_suffix("")
    return "".join(f"{quote(part)}/" for part in page.parts)
