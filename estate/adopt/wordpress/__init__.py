"""A WordPress site, from its export or from the site itself."""

import re
from pathlib import Path

from estate.adopt.old_site import OldSite
from estate.adopt.source_files import read_bytes
from estate.adopt.wordpress.export import read_export
from estate.domain.errors import InputError
lazy from estate.adopt.wordpress.rest import read_live

_UPLOAD = re.compile(r".*?/(?:uploads(?:/sites/\d+)?|files)/(.+)")


def is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))


def read_site(source: str, uploads: Path | None = None) -> OldSite:
    site = read_live(source) if is_url(source) else read_export(Path(source))
    if not site.pages:
        raise InputError(f"{source} has no published page or post")
    if all("?" in page.address for page in site.pages):
        raise InputError(
            f"{source} has plain permalinks, such as {site.pages[0].address}, which only WordPress "
            "can serve. Choose another form in Settings > Permalinks, and import again."
        )
    site.is_wordpress = True
    site.others |= {a: "file" for a in site.linked() if _UPLOAD.match(a) and not a.endswith("/")}
    if uploads:
        _add_uploads(site, uploads.resolve())
    return site


def _add_uploads(site: OldSite, folder: Path) -> None:
    """Only what the library or a page names: plugins keep backups and form entries there too."""
    for address in [address for address, kind in site.others.items() if kind == "file"]:
        if found := _UPLOAD.match(address):
            path = (folder / found[1].replace("\0", "")).resolve()
            if path.is_relative_to(folder) and path.is_file():
                site.files[address] = read_bytes(path)
