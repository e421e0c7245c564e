"""Jekyll: pages, posts and collections, permalinks, jekyll-redirect-from, and common Liquid."""

import re
from datetime import UTC, date, datetime
from fnmatch import fnmatch
from functools import partial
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
    read_bytes,
    read_settings,
    read_sources,
    truth,
    walk,
)
from estate.domain.errors import InputError
from estate.domain.topics import Address

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATES = {"year": "%Y", "short_year": "%y", "month": "%m", "day": "%d", "y_day": "%j"}
_EXCLUDED = ["Gemfile", "Gemfile.lock", "gemfiles", "vendor", "*.gemspec"]
_POST = re.compile(
    r"(?P<folders>(?:.*/)?)_posts/(?:.*/)?(?P<day>\d{4}-\d\d?-\d\d?)-(?P<slug>.+)\.\w+"
)
_LIQUID = re.compile(
    r"\{%-?\s*(?P<span>raw|comment)\s*-?%\}(?P<inside>.*?)\{%-?\s*end(?P=span)\s*-?%\}"
    r"|\{%-?\s*(?P<tag>\w+)\s*(?P<rest>.*?)\s*-?%\}|\{\{-?\s*(?P<value>.*?)\s*-?\}\}",
    re.DOTALL,
)
_URL_FILTER = re.compile(r"""["'](.*)["']\s*\|\s*(?:relative_url|absolute_url|prepend:.*)""")
_STYLESHEET = re.compile(r"\.s[ac]ss")


def root(folder: Path) -> Path | None:
    return folder if _settings_file(folder) or (folder / "_posts").is_dir() else None


def _settings_file(folder: Path) -> Path | None:
    return next(iter(sorted(folder.glob("_config.[yt]*ml"))), None)


def read(folder: Path) -> OldSite:
    file = _settings_file(folder)
    settings = read_settings(file) if file else {}
    base, url = str(settings.get("baseurl", "")).rstrip("/"), str(settings.get("url", ""))
    site = OldSite(f"the Jekyll site in {folder.name}/", url.rstrip("/") + base)
    site.name, site.language = str(settings.get("title", "")), str(settings.get("lang", ""))
    files = {name: path for name, path in walk(folder) if _is_read(name, settings)}
    templated = {name: path for name, path in files.items() if _is_templated(path)}
    for name, path in files.items():
        if name not in templated and "_posts/" not in name:
            add_file(site, name, path, f"{base}/{name.removeprefix('_')}")
    sources = [_with_defaults(source, settings) for source in read_sources(templated)]
    addresses = {s.name: base + _address(s, settings) for s in sources if _is_published(s)}
    for source in sources:
        if (here := addresses.get(source.name)) is None:
            continue
        if target := source.text("redirect_to"):
            site.redirect(here, base + target if target.startswith("/") else target, source.name)
        elif _is_page(source.name) and here != f"{base}/404.html":
            expand = partial(_liquid, site, settings, source, addresses)
            expanded = source._replace(body=_LIQUID.sub(expand, source.body))
            site.pages.append(page := render(expanded, here, heading_ids.jekyll))
            page.group = "Posts" if _POST.fullmatch(source.name) else page.group
            add_aliases(site, source, here, lambda alias: base + rooted(alias))
        else:
            site.others[here] = "other"
    _add_generated(site, settings, base)
    return site


def _add_generated(site: OldSite, settings: Fields, base: str) -> None:
    plugins = settings.get("plugins") or []
    if "jekyll-feed" in plugins or settings.get("theme") == "minima":
        site.add_feed(f"{base}/feed.xml")
    if "jekyll-sitemap" in plugins:
        site.add_sitemap(f"{base}/sitemap.xml")
    if (size := str(settings.get("paginate", ""))).isdecimal() and int(size):
        posts = sum(page.group == "Posts" for page in site.pages)
        pattern = rooted(settings.get("paginate_path", "/page:num")).rstrip("/")
        for number in range(2, (posts - 1) // int(size) + 2):
            site.others[f"{base}{pattern.replace(':num', str(number))}/"] = "archive"


def _collection(name: str, settings: Fields) -> Fields | None:
    """The settings of the collection that a file is in, if that has pages."""
    first = name.partition("/")[0]
    options = block(block(settings, "collections"), first[1:])
    return options if first.startswith("_") and truth(options.get("output")) else None


def _is_read(name: str, settings: Fields) -> bool:
    def listed(patterns: list[str]) -> bool:
        return any(fnmatch(name, p) or name.startswith(f"{p.strip('/')}/") for p in patterns)

    parts = name.split("/")[_collection(name, settings) is not None :]
    special = any(part.startswith(("_", "#")) and part != "_posts" for part in parts)
    excluded = special or listed([*_EXCLUDED, *(settings.get("exclude") or [])])
    return not excluded or listed(settings.get("include") or [])


def _is_page(name: str) -> bool:
    return is_markdown(Path(name)) or name.endswith(".html")


def _is_templated(path: Path) -> bool:
    # GitHub Pages, which is where most Jekyll sites are, needs no front matter in Markdown.
    optional = is_markdown(path) and path.stem.upper() not in ("README", "LICENSE", "CHANGELOG")
    return optional or read_bytes(path).removeprefix(b"\xef\xbb\xbf").startswith(b"---")


def _with_defaults(source: SourceFile, settings: Fields) -> SourceFile:
    first = source.name.partition("/")[0]
    kind = "posts" if "_posts/" in source.name else first[1:] if first[0] == "_" else "pages"
    fields: Fields = {}
    for default in settings.get("defaults") or []:
        scope = block(default, "scope")
        if scope.get("type", kind) == kind and fnmatch(source.name, f"{scope.get('path', '')}*"):
            fields |= block(default, "values")
    return source._replace(fields=fields | (source.fields or {}))


def _day(source: SourceFile, post: re.Match[str]) -> date:
    try:
        return date(*map(int, re.findall(r"\d+", source.text("date") or post["day"])[:3]))
    except (TypeError, ValueError) as error:
        raise InputError(f"{source.name}: write its date as 2027-03-09") from error


def _is_published(source: SourceFile) -> bool:
    post = _POST.fullmatch(source.name)
    due = _day(source, post) <= datetime.now(UTC).date() if post else "_posts/" not in source.name
    return due and source.flag("published") is not False


def _address(source: SourceFile, settings: Fields) -> Address:
    style, path = str(settings.get("permalink", "date")), PurePosixPath(source.name)
    style = _STYLES.get(style, style)
    ending = "/" if style.endswith("/") else ":output_ext" * style.endswith(":output_ext")
    values = {
        "output_ext": ".html" if _is_page(source.name) else _STYLESHEET.sub(".css", path.suffix)
    }
    slug, collection = source.text("slug"), _collection(source.name, settings)
    if post := _POST.fullmatch(source.name):
        pattern = block(block(settings, "collections"), "posts").get("permalink", style)
        values |= _of_post(source, post)
        slug = slug or post["slug"]
    elif collection is not None:
        pattern = collection.get("permalink", f"/:collection/:path{ending}")
        inner = "/".join(path.with_suffix("").parts[1:])
        values |= {"collection": path.parts[0][1:], "path": inner, "name": _slug(path.stem).lower()}
    else:
        index = path.stem == "index" and _is_page(source.name)
        ending = ending if _is_page(source.name) else ":output_ext"
        pattern = "/:path/" if index else f"/:path/:basename{ending}"
        values |= {"path": "/".join(path.parts[:-1]), "basename": path.stem}
    values["title"] = _slug(slug or path.stem, "._~!$&'()+,;=@")
    values["slug"] = _slug(slug or path.stem).lower()
    tokens = "|".join(sorted(values, key=len, reverse=True))
    place = re.sub(
        f":({tokens})", lambda found: values[found[1]], source.text("permalink") or pattern
    )
    return re.sub("//+", "/", rooted(place))


def _of_post(source: SourceFile, post: re.Match[str]) -> dict[str, str]:
    day, listed = _day(source, post), (source.fields or {}).get("categories")
    named = listed.split() if isinstance(listed, str) else source.items("categories")
    categories = [*post["folders"].split("/"), *source.items("category"), *named]
    values = {name: day.strftime(form) for name, form in _DATES.items()}
    values |= {"i_month": str(day.month), "i_day": str(day.day), "collection": "posts"}
    values["categories"] = "/".join(dict.fromkeys(map(str.lower, categories)))
    values["slugified_categories"] = "/".join(_slug(each).lower() for each in categories)
    return values


def _slug(text: str, allowed: str = "") -> str:
    return "-".join("".join(c if c.isalnum() or c in allowed else " " for c in text).split())


def _liquid(
    site: OldSite,
    settings: Fields,
    source: SourceFile,
    addresses: dict[str, Address],
    found: re.Match[str],
) -> str:
    tag, rest, value = found["tag"] or "", found["rest"], found["value"] or ""
    if found["span"]:
        return found["inside"] if found["span"] == "raw" else ""
    if tag in ("highlight", "endhighlight"):
        return f"```{rest.partition(' ')[0]}"
    if tag == "link":
        return addresses.get(rest.lstrip("/")) or site.origins.get(rest.lstrip("/"), rest)
    if tag == "post_url":
        stem = PurePosixPath(rest).name
        return next((a for name, a in addresses.items() if f"/{stem}." in name), rest)
    base = str(settings.get("baseurl", "")).rstrip("/")
    if url := _URL_FILTER.fullmatch(value):
        return base + rooted(url[1])
    owner, _, name = value.partition(".")
    if value in ("site.baseurl", "site.url"):
        # A link tag brings the base with it.
        linked = re.match(r"/?\{%-?\s*(link|post_url)\b", found.string[found.end() :][:20])
        return base if value == "site.baseurl" and not linked else ""
    known = {"site": settings, "page": source.fields or {}}.get(owner, {}).get(name)
    if isinstance(known, str):
        return known
    if not tag.startswith("end"):
        site.lose(addresses[source.name], f"the Liquid {found[0]} was left out")
    return ""
