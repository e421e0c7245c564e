"""The file that Tools > Export writes (WXR), or a folder or zip of several."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from estate.adopt.old_site import NOT_XML, OldSite, address_of
from estate.adopt.source_files import read_bytes
from estate.adopt.wordpress import addresses
from estate.adopt.wordpress.unrendered import render
from estate.domain.errors import Fault, InputError
from estate.domain.topics import Address
from estate.files.text import decode
from estate.wordpress.posts import fingerprint

Element = etree._Element

_LARGEST = 2**30
_ADVICE = "export the site again with Tools > Export > All content"
_PATTERN = re.compile(r'<!-- wp:block \{[^>]*?"ref":(\d+)[^>]*?/-->')
_SIZE = re.compile(r'"(?:file|original_image)";s:\d+:"([^"/]+)"')
_DESCRIPTIONS = ("_yoast_wpseo_metadesc", "rank_math_description", "_aioseo_description")
_BASES = {"post_tag": "tag", "post_format": "type"}


class _Item:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.fields = _fields(element)
        self.meta: dict[str, list[str]] = {}
        for entry in map(_fields, element.iterfind("{*}postmeta")):
            self.meta.setdefault(entry.get("meta_key", ""), []).append(entry.get("meta_value", ""))

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def first(self, *keys: str) -> str:
        return next((value for key in keys for value in self.meta.get(key, ()) if value), "")


def _fields(element: Element) -> dict[str, str]:
    """By name without a namespace, which differs between versions of the format."""
    fields: dict[str, str] = {}
    for child in element.iterchildren("{*}*"):
        space, _, name = str(child.tag).rpartition("}")
        name = "excerpt" if "/excerpt/" in space else name
        fields.setdefault(name, (child.text or "").strip())
    return fields


def read_export(path: Path) -> OldSite:
    channels = [_channel(name, data) for name, data in _files(path)]
    if not channels:
        raise InputError(Fault(str(path), 0, f"holds no XML file; {_ADVICE}"))
    about = _fields(channels[0])
    url = about.get("link") or about.get("base_blog_url", "")
    name = unescape(about.get("title", ""))
    site = OldSite(f"the WordPress site {url}", url.rstrip("/"), name, about.get("language", ""))
    listed = (_Item(element) for channel in channels for element in channel.iterfind("item"))
    items = {item["post_id"]: item for item in listed if item["post_id"].isdecimal()}
    published = [item for item in items.values() if _is_served(item)]
    # A page hides a post at the same address, and the first to claim one keeps it.
    for item in sorted(published, key=lambda item: item["post_type"] != "page"):
        _add_post(site, item, items)
    for item in items.values():
        if item["attachment_url"]:
            sizes = _SIZE.findall(item.first("_wp_attachment_metadata"))
            number, file = int(item["post_id"]), item["attachment_url"]
            addresses.add_attachment(site, number, item["link"] or file, file, sizes)
    posts = [item for item in published if item["post_type"] == "post"]
    days = [post["post_date"] for post in posts if post["post_date"]]
    addresses.add_lists(site, _lists(site.base, channels, published), days)
    return site


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        yield from ((str(each), read_bytes(each)) for each in sorted(path.rglob("*.xml")))
    elif zipfile.is_zipfile(path):
        try:
            with zipfile.ZipFile(path) as archive:
                parts = [
                    e for e in archive.infolist() if re.fullmatch(r"(?!__).*\.xml", e.filename)
                ]
                _check_size(path, sum(part.file_size for part in parts))
                yield from ((f"{path}/{part.filename}", archive.read(part)) for part in parts)
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise InputError(Fault(str(path), 0, f"cannot be unpacked: {error}")) from error
    else:
        _check_size(path, path.stat().st_size if path.exists() else 0)
        yield str(path), read_bytes(path)


def _check_size(path: Path, size: int) -> None:
    if size > _LARGEST:
        raise InputError(Fault(str(path), 0, "is larger than 1 GB; import from the site's URL"))


def _channel(name: str, data: bytes) -> Element:
    # Real exports hold control characters, and PHP's warnings before and after the XML.
    before, opening, rest = NOT_XML.sub("", decode(data)).partition("<rss")
    if "wordpress.org/export/" not in rest[:2000]:
        raise InputError(Fault(name, 0, f"is not a WordPress export; {_ADVICE}"))
    inside, closing, _ = rest.rpartition("</rss>")
    if not closing:
        raise InputError(Fault(name, 0, f"is cut short; {_ADVICE}"))
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    try:
        root = etree.fromstring(opening + inside + closing, parser)
    except etree.XMLSyntaxError as error:
        line, problem = (error.lineno or 0) + before.count("\n"), error.msg.partition(", line")[0]
        raise InputError(Fault(name, line, f"{problem}; {_ADVICE}")) from error
    return next(root.iterfind("channel"), root)


def _is_served(item: _Item) -> bool:
    kind = item["post_type"]
    if item["status"] != "publish" or kind == "attachment" or not item["link"]:
        return False
    # A plugin's own records are published too, but get no permalink.
    return kind in ("page", "post") or not (addresses.is_internal(kind) or "?" in item["link"])


def _add_post(site: OldSite, item: _Item, items: Mapping[str, _Item]) -> None:
    content = _PATTERN.sub(
        lambda found: items[found[1]]["encoded"] if found[1] in items else found[0], item["encoded"]
    )
    html, losses = render(content)
    if image := items.get(item.first("_thumbnail_id")):
        words = escape(image.first("_wp_attachment_image_alt"))
        html = f'<p><img src="{escape(image["attachment_url"])}" alt="{words}"></p>{html}'
    stated = item.first(*_DESCRIPTIONS)
    post = addresses.Published(
        int(item["post_id"]),
        item["post_type"],
        item["link"],
        item["title"],
        # The SEO plugins fill in variables, such as %%title%%.
        item["excerpt"] if not stated or re.search(r"%\w+%", stated) else stated,
        html,
        bool(item["post_password"]),
        fingerprint(item["title"], item["encoded"]),
    )
    address = addresses.add_post(site, post)
    site.lose(address, *losses)
    if any(each.text == "1" for each in item.element.iterfind("{*}comment/{*}comment_approved")):
        site.lose(address, "its comments were left out")
    before, slug, after = address.rpartition(unquote(item["post_name"]) or "\0")
    for former in item.meta.get("_wp_old_slug", ()) if slug else ():
        if former and unquote(former) != slug:
            site.redirect(before + unquote(former) + after, address, f"{post.type} {post.id}")


def _lists(base: str, channels: list[Element], posts: list[_Item]) -> dict[Address, int]:
    """At WordPress's default addresses, since an export does not hold the site's settings."""
    terms = [_fields(term) for channel in channels for term in channel.iterfind("{*}category")]
    parents = {t.get("category_nicename", ""): t.get("category_parent", "") for t in terms}

    def lineage(slug: str) -> list[str]:
        slugs = [slug]
        while (slug := parents.get(slug, "")) and slug not in slugs:
            slugs.insert(0, slug)
        return slugs

    counts = Counter({"/".join(["category", *lineage(slug)]): 0 for slug in parents if slug})
    for post in posts:
        paths = set()
        for term in post.element.iterfind("category[@nicename]"):
            taxonomy, slug = term.get("domain", "category"), term.get("nicename", "")
            slugs = lineage(slug) if taxonomy == "category" else [slug]
            top = _BASES.get(taxonomy, taxonomy)
            paths |= {"/".join([top, *slugs[: depth + 1]]) for depth in range(len(slugs))}
        if post["post_type"] == "post" and post["creator"]:
            paths.add("author/" + re.sub(r"[\s.]+", "-", post["creator"].lower().replace("@", "")))
        counts.update(paths)
    return {address_of(f"{base}/{path}/"): number for path, number in sorted(counts.items())}
