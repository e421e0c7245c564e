"""A page's HTML as the Markdown of a revision."""

import re
from textwrap import indent
from typing import NamedTuple

from lxml.html import HtmlElement

from estate.adopt.old_site import parse
from estate.adopt.phrasing import BLOCKS, Anchors, Destination, Phrasing, lines, verbatim
from estate.adopt.tidying import HEADINGS, ids_in, tidy
from estate.markup.escaping import fence

_LANGUAGE = re.compile(r"\blang(?:uage)?-([\w+#.-]+)")
_ALIGNMENT = {"left": ":--", "center": ":-:", "right": "--:"}


class Converted(NamedTuple):
    body: str
    sections: dict[str, str]
    """The words of each heading that has an id, by that id."""
    marks: dict[str, str]
    """Each other id, and the section that it stands in."""
    losses: list[str]


def convert(html: str, link: Destination, image: Destination) -> Converted:
    root = parse(html)
    losses = list(tidy(root))
    anchors = Anchors(losses)
    blocks = _Writer(Phrasing(link, image, anchors, losses), anchors).blocks(root)
    body = "\n\n".join(filter(None, [*blocks, anchors.place()]))
    return Converted(f"{body}\n", anchors.sections, anchors.marks, list(dict.fromkeys(losses)))


class _Writer:
    def __init__(self, phrasing: Phrasing, anchors: Anchors) -> None:
        self._phrasing, self._anchors = phrasing, anchors

    def blocks(self, element: HtmlElement) -> list[str]:
        blocks, phrases = [], [self._phrasing.text(element.text)]
        for child in element:
            if _is_block(child):
                blocks += [_paragraph("".join(phrases)), *self._block(child)]
                phrases = []
            else:
                phrases.append(self._phrasing.element(child))
            phrases.append(self._phrasing.text(child.tail))
        return list(filter(None, [*blocks, _paragraph("".join(phrases))]))

    def _block(self, element: HtmlElement) -> list[str]:
        self._anchors.meet([element.get("id"), element.get("name") if element.tag == "a" else ""])
        match element.tag:
            case "ul" | "ol":
                return [self._list(element)]
            case "blockquote":
                return [indent("\n\n".join(self.blocks(element)), "> ", lambda _: True)]
            case "pre":
                self._anchors.meet(ids_in(element))
                return [self._anchors.place(), _listing(element)]
            case "table" if element.xpath(".//tr/td | .//tr/th"):
                return [self._table(element)]
            case "hr":
                return ["***"]
            case "dt" | "summary" if next(element.iter(*HEADINGS), None) is None:
                return [_paragraph(self._phrasing.element(element))]
            case tag if tag in HEADINGS and element.text_content().strip():
                return [self._heading(element)]
        return self.blocks(element)

    def _heading(self, element: HtmlElement) -> str:
        quoted = next(element.iterancestors("blockquote"), None) is not None
        anchor = "" if quoted else self._anchors.open_section(element)
        words = " ".join(lines("," + self._phrasing.inside(element)))[1:].strip()
        return f"{'#' * int(str(element.tag)[1])} {words}" + f" {{#{anchor}}}" * bool(anchor)

    def _list(self, element: HtmlElement) -> str:
        items = [[_paragraph(self._phrasing.text(element.text))]]
        for child in element:
            if child.tag == "li":
                items.append([])
            # Editors put a list directly within a list, meaning it for the item before.
            block = _is_block(child)
            items[-1] += (
                self._block(child) if block else [_paragraph(self._phrasing.element(child))]
            )
            items[-1].append(_paragraph(self._phrasing.text(child.tail)))
        start = element.get("start", "")[:6]
        written = []
        for number, item in enumerate(filter(any, items), int(start) if start.isdecimal() else 1):
            marker = f"{number}. " if element.tag == "ol" else "- "
            first, *rest = filter(None, item)
            text = first + "".join("\n" * (2 - b.startswith(("- ", "1. "))) + b for b in rest)
            written.append(marker + indent(text, " " * len(marker)).lstrip())
        return "\n".join(written)

    def _table(self, table: HtmlElement) -> str:
        rows = []
        for row in table.iter("tr"):
            self._anchors.meet(row.xpath("../@id | @id", smart_strings=False))
            cells = (self._phrasing.element(c, ("table",)) for c in row.iterchildren("td", "th"))
            rows.append(f"| {' | '.join('<br>'.join(lines(cell)) for cell in cells)} |")
        first = list(next(table.iter("tr")).iterchildren("td", "th"))
        # A Markdown table must have a header, though it may be empty.
        headed = table.find("thead") is not None or any(c.tag == "th" for c in first[1:] or first)
        header = rows.pop(0) if headed else "|" + " |" * len(first)
        return "\n".join([header, f"| {' | '.join(map(_alignment, first))} |", *rows])


def _is_block(element: HtmlElement) -> bool:
    """So is anything around a block, except a link, which would be lost."""
    if element.tag in BLOCKS or not len(element):
        return element.tag in BLOCKS
    return "href" not in element.attrib and any(each.tag in BLOCKS for each in element.iter())


def _paragraph(phrases: str) -> str:
    return "\\\n".join(lines(phrases)) if phrases.strip() else ""


def _listing(element: HtmlElement) -> str:
    code = verbatim(element).strip("\n")
    language = _LANGUAGE.search(" ".join(element.xpath("@class | code/@class")))
    ticks = fence(code, 3)
    return f"{ticks}{language[1] if language else ''}\n{code}\n{ticks}"


def _alignment(cell: HtmlElement) -> str:
    styling = " ".join(cell.get(name, "") for name in ("style", "align", "data-align"))
    return next((rule for side, rule in _ALIGNMENT.items() if side in styling), "---")
