"""Markdown with no generator's settings: a page for each file, with GitHub's heading ids."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from estate.adopt import heading_ids
from estate.adopt.markdown_page import render
from estate.adopt.old_site import OldSite
from estate.adopt.source_files import SourceFile, is_markdown, read_bytes, read_sources, walk
from estate.domain.topics import Address


def read(folder: Path) -> OldSite:
    docs = folder / "docs"
    if docs.is_dir() and all(docs in p.parents for _, p in walk(folder) if is_markdown(p)):
        folder = docs
    site = OldSite(f"the Markdown in {folder.name}/")
    for source in pages_and_files(site, folder, ""):
        stated = source.text("permalink", "url")
        address = rooted(stated) if stated.startswith("/") else directory_address(source.name)
        if source.flag("draft") or source.flag("published") is False:
            continue
        site.pages.append(render(source, address, heading_ids.github))
        add_aliases(site, source, address, rooted)
    return site


def pages_and_files(site: OldSite, folder: Path, base: str) -> list[SourceFile]:
    """Add the files that are served as they are, and return the pages."""
    files = dict(walk(folder))
    for name, path in files.items():
        if not is_markdown(path):
            add_file(site, name, path, f"{base}/{name}")
    pages = {name: path for name, path in files.items() if is_markdown(path)}
    indexed = {path.parent for path in pages.values() if path.stem == "index"}
    hidden = {n for n, path in pages.items() if path.stem == "README" and path.parent in indexed}
    return read_sources({name: path for name, path in pages.items() if name not in hidden})


def add_file(site: OldSite, name: str, path: Path, address: Address) -> None:
    site.files[address], site.origins[name] = read_bytes(path), address


def add_aliases(
    site: OldSite, source: SourceFile, address: Address, place: Callable[[str], Address]
) -> None:
    for alias in [*source.items("aliases"), *source.items("redirect_from")]:
        site.redirect(place(alias), address, source.name)


def directory_address(name: str) -> Address:
    path = PurePosixPath(name)
    folder = path.parent if path.stem in ("index", "README") else path.with_suffix("")
    return "/" + "".join(f"{part}/" for part in folder.parts)


def rooted(path: str) -> Address:
    return "/" + unquote(path).lstrip("/")
