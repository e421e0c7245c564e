"""Where Hugo serves the pages, files and lists of one language."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePosixPath

from estate.adopt.generators.plain import rooted
from estate.adopt.old_site import OldSite
from estate.adopt.source_files import Fields, SourceFile, block, truth
from estate.domain.errors import InputError
from estate.domain.topics import Address

_DATES = {"year": "%Y", "month": "%m", "day": "%d", "monthname": "%B", "yearday": "%j"}
_TAXONOMIES = {"tag": "tags", "category": "categories"}
_PER_PAGE = 10


class Layout:
    """`base` is the site's path, and `home` that of the language within it."""

    def __init__(
        self, settings: Fields, base: str, home: str, sources: Sequence[SourceFile]
    ) -> None:
        self.settings, self.base, self.home = settings, base, home
        paths = [(PurePosixPath(source.name), source.text("slug")) for source in sources]
        self._leaves = {p.parent for p, _ in paths if p.stem == "index" and p.parent.name}
        self._slugs = {p.parent: slug for p, slug in paths if p.stem == "_index" and slug}
        self._ugly = truth(settings.get("uglyurls"))
        self._today = datetime.now(UTC).date().isoformat()

    def is_served(self, source: SourceFile) -> bool:
        path, fields = PurePosixPath(source.name), source.fields or {}
        # Within a leaf bundle, other Markdown is only a resource of its page.
        bundles = self._leaves.intersection(path.parents) - {path.stem == "index" and path.parent}
        rendered = (block(fields, "build") or block(fields, "_build")).get("render")
        hidden = str(rendered).lower() in ("never", "link", "false") or source.flag("headless")
        due = source.text("publishdate", "date")[:10] <= self._today
        expired = "" < source.text("expirydate")[:10] <= self._today
        return due and not (bundles or hidden or expired or source.flag("draft"))

    def address(self, source: SourceFile) -> Address:
        if url := source.text("url"):
            return (self.base if url.startswith("/") else self.home) + _finished(rooted(url))
        path = PurePosixPath(source.name)
        if path.stem == "_index" or source.name.startswith("index."):
            return self._list(self._folder(path.parent))
        path = path.parent if path.stem == "index" else path.with_suffix("")
        patterns = block(self.settings, "permalinks")
        section = path.parts[0] if path.parent.name else "/"
        if pattern := (block(patterns, "page") or patterns).get(section):
            place = re.sub(r":(\w+)", partial(_token, source, path), str(pattern))
        else:
            place = f"{self._folder(path.parent)}/{source.text('slug') or path.name}"
        return self.home + self._urlised(place) + (".html" if self._ugly else "/")

    def resource(self, name: str, bundles: Mapping[str, Address]) -> Address | None:
        """A bundle's files are served beside its page, and a draft's are not served."""
        for parent in PurePosixPath(name).parents:
            if parent in self._leaves:
                page = bundles.get(str(parent))
                folder = page and page.removesuffix(".html").rstrip("/")
                return folder and folder + name.removeprefix(str(parent))
        return f"{self.home}/{name}"

    def alias(self, address: Address, alias: str) -> Address:
        beside = posixpath.join(posixpath.dirname(address.rstrip("/")), alias)
        path = self.base + alias if alias.startswith("/") else posixpath.normpath(beside)
        ugly = self._ugly and not (alias.endswith("/") or PurePosixPath(path).suffix)
        return f"{path}.html" if ugly else _finished(path)

    def add_lists(self, site: OldSite, served: Sequence[SourceFile]) -> None:
        """Hugo lists the home page, each section and each term, with a feed for each."""
        disabled = str(self.settings.get("disablekinds", "")).lower()
        taxonomies = (block(self.settings, "taxonomies") or _TAXONOMIES).values()
        lists: Counter[str] = Counter({"": 0})
        for source in served:
            path = PurePosixPath(source.name)
            if path.stem == "_index":
                lists[self._folder(path.parent)] += 0
                continue
            if len(path.parts) > (2 if path.stem == "index" else 1):
                lists[self._folder(PurePosixPath(path.parts[0]))] += 1
            lists[""] += 1
            for taxonomy in () if "term" in disabled else taxonomies:
                for term in source.items(taxonomy):
                    lists[taxonomy] += 0
                    lists[f"{taxonomy}/{term}"] += 1
        pagination = block(self.settings, "pagination")
        given = str(pagination.get("pagerSize", self.settings.get("paginate")))
        size = int(given) if given.isdecimal() and int(given) else _PER_PAGE
        for name, listed in lists.items():
            site.others[address := self._list(name)] = "archive"
            if "rss" not in disabled:
                site.others[f"{address}index.xml"] = "feed"
            for number in range(2, (listed - 1) // size + 2):
                site.others[f"{address}page/{number}/"] = "archive"

    def _folder(self, folder: PurePosixPath) -> str:
        lineage = [*reversed(folder.parents), folder][1:]
        return "/".join(self._slugs.get(each, each.name) for each in lineage)

    def _list(self, name: str) -> Address:
        return f"{self.home}{self._urlised(name)}/"

    def _urlised(self, path: str) -> str:
        """With a slash first, unless it is empty, and none last."""
        kept = (c for c in path if c in "./_#+~@- " or unicodedata.category(c)[0] in "LMN")
        hyphened = "-".join(re.sub(" *- *", "-", "".join(kept)).split())
        place = posixpath.normpath("/" + hyphened.lstrip("/")).rstrip("/")
        return place if truth(self.settings.get("disablepathtolower")) else place.lower()


def _finished(path: str) -> Address:
    """With a final slash, unless it names a file."""
    return path if path.endswith("/") or PurePosixPath(path).suffix else f"{path}/"


def _token(source: SourceFile, path: PurePosixPath, found: re.Match[str]) -> str:
    token, slug = found[1].lower(), source.text("slug")
    if token in _DATES:
        try:
            day = datetime.fromisoformat(source.text("date", "publishdate")[:10])
        except ValueError as error:
            raise InputError(f"{source.name}: its address needs a date, as 2027-03-09") from error
        return day.strftime(_DATES[token])
    title = source.text("title").replace("/", "-")
    values = {"section": path.parts[0], "sections": str(path.parent), "title": title}
    values |= dict.fromkeys(["filename", "contentbasename"], path.name)
    values |= dict.fromkeys(["slugorfilename", "slugorcontentbasename"], slug or path.name)
    values["slug"] = slug or title
    if token not in values:
        raise InputError(f"{source.name}: `:{token}` in a permalink is not known; give it a `url`")
    return values[token]
