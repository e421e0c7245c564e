"""MkDocs: `mkdocs.yml`, its redirects plugin, and its admonitions and tabs."""

import re
from functools import partial
from pathlib import Path, PurePosixPath
from textwrap import dedent, indent
from typing import Any

from estate.adopt import heading_ids
from estate.adopt.generators.plain import add_aliases, directory_address, pages_and_files, rooted
from estate.adopt.markdown_page import outside_code, render
from estate.adopt.old_site import OldSite
from estate.adopt.source_files import Fields, block, read_settings, truth
from estate.domain.topics import Address

_NAMES = ("mkdocs.yml", "mkdocs.yaml")
_BOX = re.compile(
    r"^(?P<fence> *(?:```|~~~)).*?^(?P=fence)|"
    r'^(?P<margin> *)(?P<sign>!!!|\?\?\?\+?|===\+?) +(?=[\w"])(?P<kind>[\w -]*)'
    r'(?:"(?P<title>[^\n]*)")? *\n(?P<body>(?:(?P=margin)(?: {4}|\t)[^\n]*(?:\n|\Z)|[ \t]*\n)*)',
    re.MULTILINE | re.DOTALL,
)
_PLUGIN_LINE = re.compile(r"^[ \t]*(?:-+8<-+|:::) .*$", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{1,6})(?=[^\s#])", re.MULTILINE)


def root(folder: Path) -> Path | None:
    if _settings_file(folder):
        return folder
    file = _settings_file(folder.parent)
    ours = (
        file and (folder.parent / read_settings(file).get("docs_dir", "docs")).resolve() == folder
    )
    return folder.parent if ours else None


def _settings_file(folder: Path) -> Path | None:
    return next((folder / name for name in _NAMES if (folder / name).is_file()), None)


def read(folder: Path) -> OldSite:
    file = _settings_file(folder)
    settings = read_settings(file) if file else {}
    docs = folder / settings.get("docs_dir", "docs")
    url, theme = str(settings.get("site_url", "")), block(settings, "theme")
    site = OldSite(f"the MkDocs site in {folder.name}/", url, str(settings.get("site_name", "")))
    site.language = str(theme.get("language", ""))
    base, rule = site.base, _id_rule(settings)
    flat = truth(settings.get("use_directory_urls")) is False

    def address(name: str) -> Address:
        path = PurePosixPath(name)
        page = path.with_name("index.html") if path.stem == "README" else path.with_suffix(".html")
        return f"{base}/{page}" if flat else base + directory_address(name)

    patterns = f"/templates/\n{settings.get('exclude_docs', '')}\n{settings.get('draft_docs', '')}"
    excluded = partial(_is_excluded, re.findall(r"^\s*([^#\s]\S*)", patterns, re.MULTILINE))
    sources = pages_and_files(site, docs if docs.is_dir() else folder, base)
    for name in list(filter(excluded, site.origins)):
        del site.files[site.origins.pop(name)]
    for source in sources:
        if not excluded(source.name):
            here = address(source.name)
            body = outside_code(_unboxed(source.body), partial(_as_commonmark, site, here))
            site.pages.append(render(source._replace(body=body), here, rule))
            add_aliases(site, source, here, lambda alias: base + rooted(alias))
    for old, new in block(_options(settings, "plugins", "redirects"), "redirect_maps").items():
        name, mark, anchor = str(new).partition("#")
        target = new if "://" in new else address(name) + mark + anchor
        site.redirect(address(old), target, _NAMES[0])
    site.add_sitemap(f"{base}/sitemap.xml")
    return site


def _is_excluded(patterns: list[str], name: str) -> bool:
    """As in `.gitignore`: the last pattern to match a file, or a folder above it, decides."""
    path = PurePosixPath("/", name)
    for pattern in reversed(patterns):
        glob = pattern.removeprefix("!").removesuffix("/**").removeprefix("**/").rstrip("/")
        if glob and any(each.match(glob) for each in (path, *path.parents[:-1])):
            return not pattern.startswith("!")
    return False


def _options(settings: Fields, group: str, name: str) -> Fields:
    """Plugins and extensions are given as a list or as a block."""
    given: Any = settings.get(group, [])
    entries = [given] if isinstance(given, dict) else given
    return next((block(e, name) for e in entries if isinstance(e, dict) and name in e), {})


def _id_rule(settings: Fields) -> heading_ids.IdRule:
    toc = _options(settings, "markdown_extensions", "toc")
    separator = toc.get("separator", "-")
    if "slugify" not in toc:
        return partial(heading_ids.mkdocs, separator=separator)
    # A function that is only named has no options, and all of those lower the case.
    options = toc["slugify"]
    lower = not isinstance(options, dict) or "case" in block(options, "kwds")
    return partial(heading_ids.pymdownx, separator=separator, lower=lower)


def _unboxed(markdown: str) -> str:
    """An admonition becomes a titled quotation, and each tab a titled stretch of the page."""

    def unbox(found: re.Match[str]) -> str:
        if found["fence"]:
            return found[0]
        title = found["title"] or found["kind"].partition(" ")[0].capitalize()
        text = f"**{title}**\n\n" * bool(title) + _unboxed(dedent(found["body"])).strip("\n") + "\n"
        margin = found["margin"] + ("" if found["sign"].startswith("=") else "> ")
        return f"\n{indent(text, margin, lambda _: True)}\n"

    return _BOX.sub(unbox, markdown)


def _as_commonmark(site: OldSite, address: Address, markdown: str) -> str:
    for line in _PLUGIN_LINE.findall(markdown):
        site.lose(address, f"{line.strip()}, which a plugin fills in, was left out")
    return _TIGHT_HEADING.sub(r"\1 ", _PLUGIN_LINE.sub("", markdown))
