"""The ways that people and plugins write a redirect table down."""

import io
import re
import shlex
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from estate.domain.errors import InputError
from estate.files.tables import TOP, Header, Table, find_header, fold


def _phrases(words: str) -> list[str]:
    nouns = ("url", "urls", "address", "path", "page", "link", "uri", "slug", "")
    return [f"{word} {noun}" for noun in nouns for word in words.split()]


_COLUMNS = {
    "from": [
        *_phrases("from source old origin original redirect-from former previous request legacy"),
        *("url old", "url", "address", "path", "current url"),
    ],
    "to": [
        *_phrases("to target new destination redirect-to redirects-to redirect final"),
        *("url new", "url to", "location"),
    ],
    "code": ["status code", "action code", "http code", "http status", "redirect type"],
    "type": [],
    "status": ["state"],
    "enabled": ["active"],
    "regex": ["is regex"],
    "matching": ["format", "match type"],
    "date": ["moved", "moved on"],
}
_ADDRESS = re.compile(r"/|https?://|www\.", re.IGNORECASE)
_STATUS = re.compile(r"(?<![\w/.-])[1-5]\d\d(?![\w/-])")
_SPACED = re.compile(
    r"(/|https?://)[^\s,;|]* +(/|https?://|\w+=|[-=]?>|→)|(Redirect|Rewrite)[A-Za-z]* "
)
_WORDS = {"permanent": 301, "temporary": 302, "temp": 302, "seeother": 303, "gone": 410}
_NOT_EXACT = {"regex", "contains", "start", "end"}
PATTERN = "it is a pattern; give each address that it covers a row of its own"
_CONDITION = "it depends on more than the address"


class Written(NamedTuple):
    """A row, before its addresses are understood."""

    line: int
    source: str
    target: str
    status: int = 301
    """0 when its cell cannot be understood."""
    day: str = ""
    unfit: str = ""
    """Why it is no rule for one exact address."""


class Layout(NamedTuple):
    rows: list[Written]
    first_wins: bool
    """A server obeys the first rule for an address, while a person adds corrections at the end."""


def read_layout(table: Table) -> Layout | None:
    """None for a table that holds no redirects, such as a workbook's other sheets."""
    if table.text.lstrip().startswith("{"):
        return Layout(list(_redirection_json(table)), first_wins=True)
    top = [text for _, text in islice(_lines(table), TOP)]
    if 2 * sum(bool(_SPACED.match(text)) for text in top) > len(top):
        rows = (_directive(line, text) for line, text in _lines(table))
        return Layout([row for row in rows if row], first_wins=True)
    header = find_header(table, _COLUMNS, required=("from", "to"))
    # A comment, or a row such as `/old,/new`, may spell the headings too.
    if header and not header.row.cells[header.columns["from"]].startswith(("/", "#")):
        return Layout(list(_headed(header)), bool({"regex", "matching"} & header.columns.keys()))
    bare = list(_bare(table))
    return Layout(bare, first_wins=False) if any(row.target for row in bare) else None


def _lines(table: Table) -> Iterator[tuple[int, str]]:
    for line, text in enumerate(io.StringIO(table.text, newline=None), 1):
        if (text := text.strip()) and not text.startswith("#"):
            yield line, text


def _headed(header: Header) -> Iterator[Written]:
    for line, cells in header.records():
        source, target = cells.pop("from"), cells.pop("to")
        # Neither a heading between groups of rows nor a comment is a rule.
        if source.startswith("#") or not (target or "/" in source):
            continue
        said = {name: fold(text) for name, text in cells.items()}
        if said.get("status") in ("disabled", "inactive", "trashed"):
            continue
        if said.get("enabled") in ("0", "false", "no"):
            continue
        regex = said.get("regex") in ("1", "true", "yes") or said.get("matching") in _NOT_EXACT
        status = _status([cells.get(name, "") for name in ("code", "type", "status")])
        status = status or (0 if said.get("code") else 301)
        yield Written(line, source, target, status, cells.get("date", ""), PATTERN * regex)


def _bare(table: Table) -> Iterator[Written]:
    """With no header, a row's first two addresses are its source and its target."""
    for line, cells in table:
        found = [cell for cell in cells if _ADDRESS.match(cell)]
        if found and not cells[0].startswith("#"):
            status = _status(cells[cells.index(found[:2][-1]) + 1 :])
            yield Written(line, found[0], found[1] if found[1:] else "", status or 301)


def _status(cells: Sequence[str]) -> int:
    for cell in cells:
        if found := _STATUS.search(cell):
            return int(found[0])
        if word := _WORDS.get(fold(cell)):
            return word
    return 0


def _directive(line: int, text: str) -> Written | None:
    """A line of `_redirects` or `.htaccess`, or one with an arrow between its addresses."""
    source, *rest = re.sub(r" ([-=]?>|→) ", " ", text.partition(" #")[0]).split()
    if source.startswith(("RedirectMatch", "RewriteRule")):
        return Written(line, rest[0] if rest else "", "", unfit=PATTERN)
    if source.startswith("Redirect"):
        return _apache(line, text)
    if source.startswith(("Rewrite", "<")):
        return None
    target, *more = rest or [""]
    if re.search(r"\*|/:[A-Za-z]", source):
        return Written(line, source, target, unfit=PATTERN)
    if any("=" in word and not _ADDRESS.match(word) for word in rest):
        return Written(line, source, target, unfit=_CONDITION)
    return Written(line, source, target, _status(more) if more else 301)


def _apache(line: int, text: str) -> Written:
    try:
        directive, *words = shlex.split(text)
    except ValueError:
        return Written(line, text, "")
    status = 301 if directive == "RedirectPermanent" else 302
    if words and not _ADDRESS.match(words[0]):
        status = _status([words.pop(0)])
    source, target, *_ = *words, "", ""
    return Written(line, source, target, status)


class _Redirection(msgspec.Struct):
    url: str
    action_code: int = 301
    action_data: dict[str, Any] | str | None = None
    match_type: str = "url"
    regex: bool = False
    enabled: bool = True


class _RedirectionExport(msgspec.Struct):
    redirects: list[_Redirection]


def _redirection_json(table: Table) -> Iterator[Written]:
    """A rule's number stands for its line."""
    try:
        export = msgspec.json.decode(table.text, type=_RedirectionExport, strict=False)
    except (ValueError, RecursionError) as error:
        message = f"this is not an export of the Redirection plugin ({error})"
        raise InputError(table.fault(0, message)) from error
    for number, rule in enumerate(export.redirects, 1):
        data = rule.action_data
        target = data.get("url") if isinstance(data, dict) else data
        unfit = PATTERN if rule.regex else _CONDITION * (rule.match_type != "url")
        if rule.enabled:
            yield Written(number, rule.url, str(target or ""), rule.action_code, unfit=unfit)
