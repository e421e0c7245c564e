"""Markdown, as its site generator would show it."""

import re
from collections.abc import Iterator

import pyromark

from estate.domain.errors import InputError
from estate.domain.sources import Snapshot
from estate.files.yaml import YamlFile
from estate.markup import OPTIONS
from estate.sources.blocks import compose, opening_heading
from estate.sources.elements import parse, pieces_of

_DIALECT = (
    OPTIONS
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_TASKLISTS
)
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n((?:#|[\w-]+ *[:=]).*?\n)??(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_TOML_TITLE = re.compile(r"""^title\s*=\s*(["'])(.*)\1""", re.MULTILINE)
_ADMONITION = re.compile(r'( *)(?:(?:!!!|\?\?\?\+?) *\w[\w -]*|===\+? +(?="))(?:"(.*)")?')
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_NEVER_CLOSED = frozenset(
    "a br col dd div dt embed hr img input li link meta p source td th tr wbr".split()
)
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")


def read_markdown(text: str) -> Snapshot:
    title = ""
    if front := _FRONT_MATTER.match(text):
        title, text = _title(front[1], front[2] or ""), text[front.end() :]
    html = pyromark.html("\n".join(_unwrap_admonitions(text)), options=_DIALECT)
    root = parse(_show_placeholders(html))
    for number in root.iterfind(".//sup[@class='footnote-definition-label']"):
        number.text = ""
    pieces = pieces_of(root)
    return compose(title or opening_heading(pieces), pieces)


def _show_placeholders(html: str) -> str:
    """`<user>` or `<title>` in a sentence is a word. As a tag it could hide all that follows."""
    tags = _NEVER_CLOSED | {name.lower() for closing, name in _TAG.findall(html) if closing}
    return _TAG.sub(lambda tag: tag[0] if tag[2].lower() in tags else f"&lt;{tag[2]}", html)


def _title(fence: str, front_matter: str) -> str:
    if fence == "+++":
        found = _TOML_TITLE.search(front_matter)
        return found[2] if found else ""
    try:
        fields = YamlFile(front_matter, "front matter").data
    except InputError:
        return ""  # Another tool's settings are no reason to refuse the text below them.
    title = fields.get("title") if isinstance(fields, dict) else None
    return title if isinstance(title, str) else ""


def _unwrap_admonitions(text: str) -> Iterator[str]:
    """MkDocs indents the body of a `!!! note` or a tab, which CommonMark would take for code."""
    bodies: list[int] = []
    fence = ""
    for written in text.split("\n"):
        line = written.expandtabs(4) if bodies else written
        indent = len(line) - len(line.lstrip(" "))
        while bodies and line.strip() and indent < bodies[-1] and not fence:
            bodies.pop()
            yield ""
        line = line[min(indent, 4 * len(bodies)) :]
        if not fence and (opening := _ADMONITION.fullmatch(line.rstrip())):
            bodies.append(indent + 4)
            yield f"\n{opening[1]}**{opening[2].strip()}**\n" if opening[2] else ""
            continue
        if mark := _FENCE.match(line):
            closes = fence and mark[1].startswith(fence) and line.strip() == mark[1]
            fence = "" if closes else fence or mark[1]
        yield line
