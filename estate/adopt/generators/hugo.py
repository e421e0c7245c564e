"""Hugo: `content/` and `static/`, permalinks, aliases, and its own shortcodes."""

import posixpath
import re
import unicodedata
from collections import Counter
from datetime import UTC, datetime
from functools import partial
from html import escape
from pathlib import Path, PurePosixPath

from estate.adopt import heading_ids
from estate.adopt.generators.plain import add_aliases, add_file, rooted
from estate.adopt.markdown_page import render
from estate.adopt.old_site import OldSite
from estate.adopt.source_files import (
    Fields,
    SourceFile,
    block,
    is_markdown,
    read_settings,
    read_sources,
    truth,
    walk,
)
from estate.domain.errors import InputError
from estate.domain.topics import Address

_SETTINGS = [
    f"{folder}{stem}.{kind}"
    for folder in ("", "config/_default/")
    for stem in ("hugo", "config")
    for kind in ("toml", "yaml", "yml", "json")
]
_SHORTCODE = re.compile(r"\{\{[<%](?!/\*)\s*(/?)([\w/.-]+)(.*?)/?[>%]\}\}", re.DOTALL)
_ESCAPED = re.compile(r"(\{\{[<%])/\*(.*?)\*/([>%]\}\})", re.DOTALL)
_ARGUMENT = re.compile(r'(?:(\w+)=)?(?:"([^"]*)"|(\S+))')
_PLAYERS = {"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/"}
_DATES = {"year": "%Y", "month": "%m", "day": "%d", "monthname": "%B", "yearday": "%j"}
_TAXONOMIES = {"tag": "tags", "category": "categories"}
_PER_PAGE = 10


def root(folder: Path) -> Path | None:
    candidate = folder.parent if folder.name == "content" else folder
    file = _settings_file(candidate)
    ours = file and (file.stem == "hugo" or (candidate / "content").is_dir())
    return candidate if ours else None


def _settings_file(folder: Path) -> Path | None:
    return next((folder / name for name in _SETTINGS if (folder / name).is_file()), None)


def read(folder: Path) -> OldSite:
    file = _settings_file(folder)
    settings = read_settings(file) if file else {}
    url, name = str(settings.get("baseurl", "")), str(settings.get("title", ""))
    site = OldSite(f"the Hugo site in {folder.name}/", url, name, settings.get("languagecode", ""))
    content = folder / settings.get("contentdir", "content")
    files = dict(walk(content if content.is_dir() else folder))
    sources = read_sources({name: path for name, path in files.items() if is_markdown(path)})
    layout = _Layout(settings, site.base, sources)
    for name, path in walk(folder / "static"):
        add_file(site, f"/{name}", path, f"{layout.base}/{name}")
    addresses = {s.name: layout.address(s) for s in sources if layout.is_served(s)}
    bundles = {posixpath.dirname(n): a for n, a in addresses.items() if Path(n).stem == "index"}
    for name, path in files.items():
        if not is_markdown(path) and (address := layout.resource(name, bundles)):
            add_file(site, name, path, address)
    served = [source for source in sources if source.name in addresses]
    references = _references(addresses)
    for source in served:
        here = addresses[source.name]
        expand = partial(_shortcode, site, source, here, references)
        body = _ESCAPED.sub(r"\1\2\3", _SHORTCODE.sub(expand, source.body))
        site.pages.append(render(source._replace(body=body), here, heading_ids.hugo, numbered=True))
        add_aliases(site, source, here, partial(layout.alias, here))
    layout.add_lists(site, served)
    return site


class _Layout:
    def __init__(self, settings: Fields, base: str, sources: list[SourceFile]) -> None:
        self.settings, self.base = settings, base
        paths = [PurePosixPath(source.name) for source in sources]
        self.leaves = {path.parent for path in paths if path.stem == "index" and path.parent.name}
        self.languages = set(block(settings, "languages"))
        self.default_language = settings.get("defaultcontentlanguage", "en")

    def is_served(self, source: SourceFile) -> bool:
        path, _ = self._untranslated(source.name)
        # Within a leaf bundle, other Markdown is only a resource of its page.
        bundles = self.leaves.intersection(path.parents) - {path.stem == "index" and path.parent}
        today = datetime.now(UTC).date().isoformat()
        due = source.text("publishdate", "date")[:10] <= today
        expired = "" < source.text("expirydate")[:10] <= today
        return due and not (bundles or expired or source.flag("draft") or source.flag("headless"))

    def address(self, source: SourceFile) -> Address:
        if url := source.text("url"):
            return self.base + _finished(rooted(url))
        path, prefix = self._untranslated(source.name)
        if path.stem == "_index" or not (path.stem != "index" or path.parent.name):
            return self.base + _finished(self._urlised(f"{prefix}/{path.parent}"))
        path = path.parent if path.stem == "index" else path.with_suffix("")
        patterns = block(self.settings, "permalinks")
        section = path.parts[0] if path.parent.name else "/"
        if pattern := (block(patterns, "page") or patterns).get(section):
            place = re.sub(r":(\w+)", partial(_token, source, path), str(pattern))
        else:
            place = f"{path.parent}/{source.text('slug') or path.name}"
        place = self._urlised(f"{prefix}/{place}")
        ugly = truth(self.settings.get("uglyurls"))
        return self.base + (f"{place}.html" if ugly else _finished(place, always=True))

    def resource(self, name: str, bundles: dict[str, Address]) -> Address | None:
        """A bundle's files are served beside its page, and a draft's are not served."""
        for parent in PurePosixPath(name).parents:
            if parent in self.leaves:
                page = bundles.get(str(parent))
                return page and posixpath.dirname(page) + name.removeprefix(str(parent))
        return f"{self.base}/{name}"

    def alias(self, address: Address, alias: str) -> Address:
        beside = posixpath.join(posixpath.dirname(address.rstrip("/")), alias)
        return _finished(self.base + alias if alias.startswith("/") else posixpath.normpath(beside))

    def add_lists(self, site: OldSite, served: list[SourceFile]) -> None:
        """Hugo lists the home page, each section and each term, with a feed for each."""
        lists: Counter[str] = Counter({"": 0})
        for source in served:
            path = PurePosixPath(source.name)
            if path.stem == "_index":
                lists[str(path.parent)] += 0
                continue
            nested = len(path.parts) > (2 if path.stem == "index" else 1)
            lists.update(["", *path.parts[:nested]])
            for taxonomy in (block(self.settings, "taxonomies") or _TAXONOMIES).values():
                for term in source.items(taxonomy):
                    lists[taxonomy] += 0
                    lists[f"{taxonomy}/{term}"] += 1
        size = block(self.settings, "pagination").get("pagerSize", self.settings.get("paginate"))
        for name, listed in lists.items():
            address = self.base + _finished(self._urlised(f"/{name}"), always=True)
            site.others |= {address: "archive", f"{address}index.xml": "feed"}
            for number in range(2, (listed - 1) // int(size or _PER_PAGE) + 2):
                site.others[f"{address}page/{number}/"] = "archive"
        site.add_sitemap(f"{self.base}/sitemap.xml")
        site.add_feed(f"{self.base}/index.xml")

    def _untranslated(self, name: str) -> tuple[PurePosixPath, str]:
        """A file's name without its language, and the part of its address that says it."""
        path = PurePosixPath(name)
        stem, _, language = path.stem.rpartition(".")
        if language in self.languages and stem:
            path = path.with_stem(stem)
        else:
            language = self.default_language
        always = truth(self.settings.get("defaultcontentlanguageinsubdir"))
        return path, f"/{language}" if always or language != self.default_language else ""

    def _urlised(self, path: str) -> str:
        kept = (c for c in path if c in "./_+~@- " or unicodedata.category(c)[0] in "LMN")
        place = posixpath.normpath("/" + re.sub(r"-? +-?", "-", "".join(kept)).lstrip("/"))
        return place if truth(self.settings.get("disablepathtolower")) else place.lower()


def _finished(path: str, *, always: bool = False) -> Address:
    """With a final slash, unless it names a file."""
    return path if path.endswith("/") or (Path(path).suffix and not always) else f"{path}/"


def _token(source: SourceFile, path: PurePosixPath, found: re.Match[str]) -> str:
    token, slug, title = found[1].lower(), source.text("slug"), source.text("title")
    if token in _DATES:
        try:
            day = datetime.fromisoformat(source.text("date", "publishdate")[:10])
        except ValueError as error:
            raise InputError(f"{source.name}: its address needs a date, as 2027-03-09") from error
        return day.strftime(_DATES[token])
    values = {"section": path.parts[0], "sections": str(path.parent), "title": title}
    values |= dict.fromkeys(["filename", "contentbasename"], path.name)
    values |= dict.fromkeys(["slugorfilename", "slugorcontentbasename"], slug or path.name)
    values["slug"] = slug or title
    if token not in values:
        raise InputError(f"{source.name}: `:{token}` in a permalink is not known; give it a `url`")
    return values[token]


def _key(name: str) -> str:
    return re.sub(r"(/_?index)?(\.md|\.markdown)?$", "", posixpath.normpath(f"/{name}".lower()))


def _references(addresses: dict[str, Address]) -> dict[str, Address]:
    """By each way of naming a page: its path, or only its name."""
    paths = {_key(name).rstrip("/"): address for name, address in addresses.items()}
    return {posixpath.basename(path): address for path, address in paths.items()} | paths


def _shortcode(
    site: OldSite,
    source: SourceFile,
    address: Address,
    references: dict[str, Address],
    found: re.Match[str],
) -> str:
    closing, name = found[1], found[2]
    given = {key: quoted or bare for key, quoted, bare in reversed(_ARGUMENT.findall(found[3]))}
    first = given.get("", "")
    if name in ("ref", "relref"):
        page, mark, anchor = given.get("path", first).partition("#")
        near = posixpath.join(posixpath.dirname(source.name), page).lstrip("/")
        keys = (_key(near), _key(page.lstrip("/")), _key(page)[1:])
        target = next(
            (references[k.rstrip("/")] for k in keys if k.rstrip("/") in references), page
        )
        return (target if page else "") + mark + anchor
    if name == "highlight":
        return f"```{first}"
    if name == "figure":
        image = f'<img src="{escape(given.get("src", ""))}" alt="{escape(given.get("alt", ""))}">'
        return (
            "" if closing else f"\n{image}\n\n{given.get('title', '')} {given.get('caption', '')}\n"
        )
    if name in _PLAYERS:
        return f'<iframe src="{_PLAYERS[name]}{escape(given.get("id", first))}"></iframe>\n'
    if not closing:
        site.lose(address, f"the shortcode {found[0]} was left out")
    return ""
