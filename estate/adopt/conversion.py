"""A page's HTML as the Markdown of a revision."""

import re
from collections.abc import Callable
from html import escape as escape_html
from typing import Any, NamedTuple
from urllib.parse import quote

from bs4 import BeautifulSoup, NavigableString, Tag
from markdownify import MarkdownConverter

from estate.adopt.tidying import place_anchors, tidy
from estate.domain.addresses import anchor_problem
from estate.markup.escaping import escape, fence

_EDGES = re.compile(r"(\s*)(.*\S)?(\s*)", re.DOTALL)
_BREAKS = re.compile(r"\s*\n\s*")
_LANGUAGE = re.compile(r"\blang(?:uage)?-([\w+#.-]+)")
_ALIGNMENT = {"left": ":--", "center": ":-:", "right": "--:"}
_BOLD, _ITALIC, _STRUCK = {"b", "strong"}, {"i", "em"}, {"s", "del", "strike"}
_SMALL = "0123456789+-=()"
_RAISED = str.maketrans(_SMALL, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾")
_LOWERED = str.maketrans(_SMALL, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎")
_APART = "<!---->"
"""Lets emphasis open or close where Markdown would otherwise show its asterisks."""

Destination = Callable[[str], str]
"""From where a link or image points to what the Markdown should say; empty to keep only words."""


class Converted(NamedTuple):
    body: str
    sections: dict[str, str]
    """The words of each heading that has an id, by that id."""
    marks: dict[str, str]
    """Each other id, and the section that it stands in."""
    losses: list[str]


def convert(html: str, link: Destination, image: Destination) -> Converted:
    soup = BeautifulSoup(f"<body>{html}", "lxml")
    losses = list(tidy(soup))
    sections, marks, section = {}, {}, ""
    for name, heading in place_anchors(soup):
        if problem := anchor_problem(name):
            losses.append(f'the anchor "{name}" was left out, since it {problem}')
        elif heading:
            sections[section := name] = " ".join(heading.get_text().split())
        else:
            marks[name] = section
    body = _Writer(link, image, losses).convert_soup(soup).strip()
    return Converted(f"{body}\n", sections, marks, list(dict.fromkeys(losses)))


class _Writer(MarkdownConverter):
    """The library walks the page. These are the places where articles differ from its Markdown."""

    def __init__(self, link: Destination, image: Destination, losses: list[str]) -> None:
        super().__init__(bullets="-")
        self.link, self.image, self.losses = link, image, losses

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return escape(text)

    def convert_estate_mark(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f'<a id="{escape_html(str(el["id"]))}"></a>'

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:  # noqa: N802
        words = " ".join(text.split())
        if "_inline" in parent_tags or "a" in parent_tags or not el.get_text(strip=True):
            return f"\n\n{words}\n\n"
        anchor = f" {{#{el['id']}}}" if el.has_attr("id") else ""
        return f"\n\n{'#' * n} {words}{anchor}\n\n"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        before, words, after = _edges(text)
        if "_noformat" in parent_tags or not (words and el.get("href")):
            return text
        if not (destination := self.link(str(el["href"]).strip())):
            return text
        return f"{before}[{_BREAKS.sub(' ', words)}]({_spelled(destination)}){after}"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # A lazy loader keeps a placeholder in `src`.
        source = str(el.get("data-src") or el.get("src") or "").strip()
        words, destination = escape(str(el.get("alt", ""))), source and self.image(source)
        return f"![{words}]({_spelled(destination)})" if destination else words

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" if parent_tags & {"_inline", "_noformat"} else "  \n"

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if parent_tags & {*_BOLD, "_noformat"} else _emphasis(el, text, "**")

    def convert_i(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if parent_tags & {*_ITALIC, "_noformat"} else _emphasis(el, text, "*")

    def convert_s(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if parent_tags & {*_STRUCK, "_noformat"} else _emphasis(el, text, "~~")

    convert_strong, convert_em = convert_b, convert_i
    convert_del = convert_strike = convert_s

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = el.get_text(strip=True)
        if "_noformat" in parent_tags or not words:
            return text
        if el.find("a") or "a" in parent_tags:  # A note's number must not run into the sentence.
            return text if words.startswith("[") else rf"\[{text}\]"
        if not words.strip(_SMALL):
            return words.translate(_RAISED if el.name == "sup" else _LOWERED)
        self.losses.append(f'the {el.name}script "{words}" is shown on the line')
        return text

    convert_sub = convert_sup

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        before, code, after = _edges(text)
        if "_noformat" in parent_tags or not code:
            return text
        ticks, code = fence(code, 1), _BREAKS.sub(" ", code)
        code = code.replace("|", r"\|") if "table" in parent_tags else code
        gap = " " if "`" in code else ""
        touches = not after and isinstance(el.next_sibling, Tag) and el.next_sibling.name == el.name
        return f"{before}{ticks}{gap}{code}{gap}{ticks}{_APART * touches}{after}"

    convert_kbd = convert_samp = convert_code

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = text.strip("\n")
        if "_inline" in parent_tags:
            return "\n".join(self.convert_code(el, line, parent_tags) for line in code.split("\n"))
        classes = " ".join(str(tag.get("class", "")) for tag in (el, el.code) if tag)
        language, ticks = _LANGUAGE.search(classes), fence(code, 3)
        return f"\n\n{ticks}{language[1] if language else ''}\n{code}\n{ticks}\n\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" {_BREAKS.sub('<br>', text.strip())} |"

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"|{text}\n"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        cells = el.tr.find_all(["td", "th"]) if el.tr else []
        if not cells:
            return text
        rows = text.strip().split("\n")
        # A Markdown table must have a header, though it may be empty.
        headed = any(cell.name == "th" for cell in cells[1:] or cells) or el.thead
        header = rows.pop(0) if headed else "|" + " |" * len(cells)
        rule = f"| {' | '.join(map(_alignment, cells))} |"
        return "\n".join(["\n", header, rule, *rows, "\n"])

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n" if text.strip() else "\n\n"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return self.convert_div(el, self.convert_b(el, text, parent_tags), parent_tags)

    convert_summary = convert_dt
    convert_p = convert_dd = convert_figure = convert_details = convert_aside = convert_div
    convert_header = convert_footer = convert_nav = convert_main = convert_address = convert_div


def _edges(text: str) -> tuple[str, str, str]:
    found = _EDGES.fullmatch(text)
    assert found
    return found[1], found[2] or "", found[3]


def _emphasis(el: Tag, text: str, marker: str) -> str:
    before, words, after = _edges(text)
    if not words or re.search(r"\n\s*\n", words):
        return text
    if not (before or words[0].isalnum()) and _text_beside(el.previous_sibling)[-1:].isalnum():
        before = _APART
    following = _text_beside(el.next_sibling)[:1]
    adjoins = isinstance(el.next_sibling, Tag) and el.next_sibling.name in _BOLD | _ITALIC | _STRUCK
    if not after and (adjoins or (following.isalnum() and not words[-1].isalnum())):
        after = _APART
    return f"{before}{marker}{words}{marker}{after}"


def _text_beside(node: Any) -> str:
    return node.get_text() if isinstance(node, Tag | NavigableString) else ""


def _alignment(cell: Tag) -> str:
    styling = " ".join(str(cell.get(name, "")) for name in ("style", "align", "data-align"))
    return next((rule for side, rule in _ALIGNMENT.items() if side in styling), "---")


def _spelled(destination: str) -> str:
    """As a Markdown destination, which ends at a space or a bracket and decodes entities."""
    safe = re.sub(r"[\s()<>\\|]", lambda found: quote(found[0]), destination)
    return re.sub(r"&(?=#?\w+;)", "&amp;", safe)
