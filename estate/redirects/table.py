"""A redirect table, read into rules for one site: sources decoded, and targets encoded."""

import re
from collections.abc import Collection
from html import unescape
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from estate.domain.errors import Fault, InputError
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.files.tables import read_tables
from estate.files.text import read_utf8
from estate.redirects.layouts import PATTERN, Written, read_layout

_URL = re.compile(
    r"(?:(?:https?:)?//|(?=www\.))(?:[^/?#@]*@)?([^/?#]+)(.*)", re.IGNORECASE | re.DOTALL
)
_HOST_FIRST = re.compile(r"([a-z\d-]+\.)+[a-z]{2,}/", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:", re.IGNORECASE)
_WILDCARD = re.compile(r"^\^|/\*$|/\*/|\(\.[*+]\)|/\.[*+]")
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_PLAIN = re.compile(r"[\w/.:@()-]*", re.ASCII)
_STATUSES = (301, 302, 303, 307, 308, 410)

Problem = Literal["unsupported", "duplicate", "loop", "live source", "dead end", "chain"]


class Row(NamedTuple):
    file: str
    line: int
    source: str
    target: str
    """Both as the table spells them."""
    rule: Rule
    """A location within the site begins with a slash."""
    day: str = ""
    unfit: str = ""
    """Why it cannot be a rule for one address of this site."""

    def remark(self, name: str, detail: str) -> str:
        return f"{self.file}:{self.line}: {name}: {self.source}: {detail}"


class Notice(NamedTuple):
    row: Row
    problem: Problem
    message: str

    def __str__(self) -> str:
        return self.row.remark(self.problem, self.message)


class RedirectTable(NamedTuple):
    rows: list[Row]
    hosts: frozenset[str]
    """The site's names, as `split_url` spells them."""
    first_wins: bool


def read_table(path: Path, base_url: str = "") -> RedirectTable:
    """`base_url` says which full URLs are the site's own, if the sources do not."""
    layouts = [(t.name, layout) for t in read_tables(path) if (layout := read_layout(t))]
    written = [(name, row) for name, layout in layouts for row in layout.rows]
    if not written:
        advice = 'give it columns headed "from" and "to", or an old and a new address on each line'
        raise InputError(Fault(str(path), 0, f"no redirects were found; {advice}"))
    named = {split_url(row.source)[0] for _, row in written if not row.unfit} - {""}
    hosts = _own_hosts(path, named, split_url(base_url)[0])
    # Yoast and Rank Math leave the first slash out. Anywhere else, a bare word is a remark.
    slashless = 2 * sum(_is_unrooted(row.source) for _, row in written) > len(written)
    rows, faults = [], []
    for name, row in written:
        try:
            rule, unfit = understand(row, hosts, slashless)
            rows.append(Row(name, row.line, row.source, row.target, rule, row.day, unfit))
        except ValueError as error:
            faults.append(Fault(name, row.line, str(error)))
    if faults:
        raise InputError(*faults)
    return RedirectTable(rows, hosts, any(layout.first_wins for _, layout in layouts))


def read_addresses(path: Path) -> set[Address]:
    """The pages in a sitemap, or in a list of paths or URLs."""
    text = read_utf8(path, str(path))
    listed = [unescape(url) for url in re.findall(r"<loc>([^<]*)", text)] or text.split("\n")
    paths = (split_url(entry.strip())[1] for entry in listed)
    if addresses := {unquote(path) for path in paths if path.startswith("/")}:
        return addresses
    raise InputError(Fault(str(path), 0, "no pages were found; list one path or URL on each line"))


def split_url(text: str) -> tuple[str, str]:
    """The site that a URL names, and the rest from its path on. A path names none.

    Neither the scheme nor `www.` makes another site.
    """
    if text.startswith("/") and not text.startswith("//"):
        return "", text
    url = _URL.fullmatch(f"//{text}" if _HOST_FIRST.match(text) else text)
    if not url:
        return "", text
    host = re.sub(r"^www\.|:(80|443)$", "", url[1].lower())
    return host, url[2] if url[2].startswith("/") else f"/{url[2]}"


def _own_hosts(path: Path, named: set[str], base: str) -> frozenset[str]:
    if base in named:
        return frozenset([base])
    if len(named) > 1:
        sites = ", ".join(sorted(named))
        message = f"its sources are on several sites ({sites}); name one with `--base-url`"
        raise InputError(Fault(str(path), 0, message))
    # A base that the table does not name stands in for its site, as a staging server does.
    return frozenset({*named, base} - {""})


def understand(row: Written, hosts: Collection[str], slashless: bool) -> tuple[Rule, str]:
    """A row's rule, and why it is unfit to be one. A `ValueError` says why it cannot be read."""
    if not row.source:
        raise ValueError(f'"{row.target}" has no old address beside it')
    if not row.status:
        raise ValueError("its status should be a number, such as 301")
    host, path = split_url(row.source)
    if unfit := row.unfit or _unfit(row, host, path, hosts):
        return Rule(path, "", row.status), unfit
    source = _decoded(_rooted(path, slashless))
    if row.status == 410 or row.target == "410":
        return Rule(source, "", 410), ""
    if not row.target:
        raise ValueError(f'"{row.source}" has no target; give it one, or the status 410')
    return Rule(source, _location(row.target, hosts, slashless), row.status), ""


def _unfit(row: Written, host: str, path: str, hosts: Collection[str]) -> str:
    # Real pages have `*`, `:`, `?` and `#` in their names, so only their usual roles count.
    if _WILDCARD.search(path):
        return PATTERN
    if host and host not in hosts:
        return f"it is for another site, {host}"
    if "=" in path.partition("?")[2] or (host and "?" in path):
        return "its source has a query, and rules match only the path"
    if re.search(r"(/|\.html?)#", path) or (host and "#" in path):
        return "servers never receive an anchor; list it under `former_anchors` in the map"
    if row.status not in _STATUSES:
        return f"{row.status} is neither a redirect nor 410"
    return ""


def _is_unrooted(text: str) -> bool:
    return not split_url(text)[1].startswith("/")


def _rooted(path: str, slashless: bool) -> str:
    if path.startswith("/"):
        return path
    remark = not slashless and ("/" not in path or path.lower() == "n/a")
    if remark or _SCHEME.match(path) or path.startswith(("#", "?")):
        raise ValueError(f'"{path}" is neither a path nor a web address')
    return f"/{path}"


def _decoded(path: str) -> str:
    try:
        return unquote(path, errors="strict")
    except UnicodeDecodeError as error:
        raise ValueError(f'"{path}" has escapes that are not UTF-8') from error


def _location(target: str, hosts: Collection[str], slashless: bool) -> str:
    host, rest = split_url(target)
    rest = _rooted(rest, slashless)
    if not _PLAIN.fullmatch(rest):
        rest = quote(_STRAY_PERCENT.sub("%25", rest), safe="%/?#!$&'()*+,;=:@[]")
    if not host or host in hosts:
        return rest
    try:
        url = urlsplit(target if re.match(r"(\w+:)?//", target) else f"//{target}")
        return f"{url.scheme or 'https'}://{url.netloc.encode('idna').decode()}{rest}"
    except ValueError as error:
        raise ValueError(f'"{host}" is not the name of a site') from error
