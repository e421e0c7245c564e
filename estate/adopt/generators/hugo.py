"""Hugo: `content/` and `static/`, permalinks, aliases, and its own shortcodes."""

import posixpath
import re
from functools import partial
from html import escape
from pathlib import Path

from estate.adopt import heading_ids
from estate.adopt.generators.hugo_layout import Layout
from estate.adopt.generators.plain import add_aliases, add_file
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


def root(folder: Path) -> Path | None:
    candidate = folder.parent if folder.name == "content" else folder
    file = _settings_file(candidate)
    ours = file and (file.stem == "hugo" or (candidate / "content").is_dir())
    return candidate if ours else None


def _settings_file(folder: Path) -> Path | None:
    return next((folder / name for name in _SETTINGS if (folder / name).is_file()), None)


def _settings(folder: Path) -> Fields:
    """A file in config/_default/ holds the block that it is named after."""
    file = _settings_file(folder)
    settings = read_settings(file) if file else {}
    for name in ("languages", "permalinks", "taxonomies"):
        for path in folder.glob(f"config/_default/{name}.[tyj]*[ln]"):
            settings[name] = read_settings(path)
    return settings


def read(folder: Path) -> OldSite:
    settings = _settings(folder)
    url, name = str(settings.get("baseurl", "")), str(settings.get("title", ""))
    site = OldSite(f"the Hugo site in {folder.name}/", url, name)
    site.language = str(settings.get("locale") or settings.get("languagecode", ""))
    for name, path in walk(folder / "static"):
        add_file(site, f"/{name}", path, f"{site.base}/{name}")
    default = str(settings.get("defaultcontentlanguage", "en"))
    languages = block(settings, "languages")
    for language in dict.fromkeys([default, *languages]):
        own = settings | {key.lower(): value for key, value in block(languages, language).items()}
        content = folder / str(own.get("contentdir", "content"))
        # In a folder that languages share, a name such as `about.de.md` says whose a file is.
        owner = language if own.get("contentdir") != settings.get("contentdir") else default
        files = {}
        for name, path in walk(content if content.is_dir() else folder):
            marked = path.with_suffix("").suffix[1:] if _is_page(path) else ""
            if marked == language or (marked not in languages and owner == language):
                files[re.sub(rf"\.{re.escape(language)}(?=\.\w+$)" * bool(marked), "", name)] = path
        below = language != default or truth(settings.get("defaultcontentlanguageinsubdir"))
        _add_language(site, own, f"/{language}" if below else "", files)
    site.add_sitemap(f"{site.base}/sitemap.xml")
    site.add_feed(f"{site.base}/index.xml")
    return site


def _is_page(path: Path) -> bool:
    return is_markdown(path) or path.suffix == ".html"


def _add_language(site: OldSite, settings: Fields, prefix: str, files: dict[str, Path]) -> None:
    sources = read_sources({name: path for name, path in files.items() if _is_page(path)})
    layout = Layout(settings, site.base, site.base + prefix, sources)
    served = list(filter(layout.is_served, sources))
    addresses = {source.name: layout.address(source) for source in served}
    bundles = {posixpath.dirname(n): a for n, a in addresses.items() if Path(n).stem == "index"}
    for name, path in files.items():
        if not _is_page(path) and (address := layout.resource(name, bundles)):
            add_file(site, f"{prefix}/{name}".lstrip("/"), path, address)
    references = _references(addresses)
    for source in served:
        here = addresses[source.name]
        expand = partial(_shortcode, site, source, here, references)
        body = _ESCAPED.sub(r"\1\2\3", _SHORTCODE.sub(expand, source.body))
        source = source._replace(name=f"{prefix}/{source.name}".lstrip("/"), body=body)
        site.pages.append(render(source, here, heading_ids.hugo, numbered=True))
        add_aliases(site, source, here, partial(layout.alias, here))
    layout.add_lists(site, served)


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
    arguments: list[tuple[str, str, str]] = _ARGUMENT.findall(found[3])
    given = {key: quoted or bare for key, quoted, bare in reversed(arguments)}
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
