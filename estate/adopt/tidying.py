"""Reducing a page's HTML to what an article can hold, and saying what that costs."""

from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_UNSEEN = ("style", "template", "noscript", "link", "meta", "title", "colgroup")
_ACTIVE = ("script", "form", "button", "input", "select", "textarea", "svg", "canvas", "math")
_EMBEDDED = ("iframe", "video", "audio", "object")
_WIDEST_SPAN = 100
_IDS = etree.XPath("descendant-or-self::*/@id | descendant-or-self::a/@name", smart_strings=False)


def ids_in(element: HtmlElement) -> list[str]:
    """Every name by which a link can land on an element or within it, in reading order."""
    return [name for name in _IDS(element) if name]


def tidy(root: HtmlElement) -> Iterator[str]:
    """Change the page in place, and yield each thing that is lost."""
    etree.strip_elements(root, etree.Comment, *_UNSEEN, with_tail=False)
    for element in list(root.iter(*_ACTIVE, *_EMBEDDED, "embed", "details", "table")):
        if root not in element.iterancestors():  # It went with an element around it.
            continue
        if element.tag == "input" and element.get("type") == "checkbox":
            _replace(element, "span", "☑ " if "checked" in element.attrib else "☐ ")
        elif element.tag in _ACTIVE:
            yield f"a <{element.tag}> element was left out"
            _replace(element, "span", "")
        elif element.tag == "details":
            yield "a folding section is shown open"
        elif element.tag == "table":
            yield from _square(element)
        else:
            yield _as_link(element)


def _replace(element: HtmlElement, tag: str, text: str) -> None:
    name = element.get("id")
    element.clear(keep_tail=True)
    element.tag, element.text = tag, text
    if name:
        element.set("id", name)


def _as_link(element: HtmlElement) -> str:
    kind, source = str(element.tag), next(iter(element.xpath("@data | .//@src")), "")
    words = element.get("title") or source
    if kind == "embed":  # It has no end tag, so the parser puts what follows inside it.
        element.tag = "span"
        element.addprevious(element := element.makeelement("a"))
    _replace(element, "a", words)
    element.set("href", source)
    return f"an embedded <{kind}> " + (f"became a link to {source}" if source else "was left out")


def _square(table: HtmlElement) -> Iterator[str]:
    """Give every row a cell for each column, so that no value slips under another heading."""
    for inner in table.findall(".//table"):
        yield "a table within a table became lines of text"
        for part in list(inner.iter("table", "thead", "tbody", "tfoot", "tr", "td", "th")):
            part.tag = "div"
    for caption in table.findall("caption"):
        table.addprevious(caption)
    rows = list(table.iter("tr"))
    covered: set[tuple[int, int]] = set()
    grid: list[list[HtmlElement]] = []
    for down, row in enumerate(rows):
        cells: list[HtmlElement] = []
        grid.append(cells)
        for cell in list(row.iter("td", "th")):
            while (down, len(cells)) in covered:
                cells.append(row.makeelement("td"))
            high, wide = _span(cell, "rowspan"), _span(cell, "colspan")
            covered |= {(down + y, len(cells) + x) for y in range(1, high) for x in range(wide)}
            cells += [cell, *(row.makeelement(cell.tag) for _ in range(1, wide))]
            if high * wide > 1:
                yield "a table's merged cells were split"
    width = max(map(len, grid), default=0)
    for row, cells in zip(rows, grid, strict=True):
        row.extend([*cells, *(row.makeelement("td") for _ in range(len(cells), width))])


def _span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "")[:4]
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1
