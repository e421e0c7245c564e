"""Reducing a page's HTML to what an article can hold, and saying what that costs."""

from collections.abc import Iterator

from bs4 import BeautifulSoup, Comment, NavigableString, Tag

from estate.domain.addresses import anchor_problem

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
MARK = "estate-mark"
"""An empty element that stands where an id was."""

_UNSEEN = {"style", "template", "noscript", "link", "meta", "title", "colgroup"}
_ACTIVE = {"script", "form", "button", "input", "select", "textarea", "svg", "canvas", "math"}
_EMBEDDED = {"iframe", "video", "audio", "embed", "object"}
_UNBROKEN = {"a", "b", "code", "del", "em", "i", "kbd", "pre", "s", "samp", "strong", "sub", "sup"}
_HOLDS_NO_TEXT = {"table", "thead", "tbody", "tfoot", "tr", "ul", "ol"}
_WIDEST_SPAN = 100


def ids_of(tag: Tag) -> list[str]:
    names = (tag.get("id"), tag.get("name") if tag.name == "a" else None)
    return [name for name in names if isinstance(name, str) and name]


def tidy(soup: BeautifulSoup) -> Iterator[str]:
    """Change the page in place, and yield each thing that is lost."""
    for comment in soup.find_all(string=lambda node: isinstance(node, Comment)):
        comment.extract()
    soup.smooth()
    for tag in soup.find_all(True):
        if tag.decomposed:
            continue
        if tag.name in _UNSEEN:
            tag.decompose()
        elif tag.name == "input" and tag.get("type") == "checkbox":
            tag.replace_with("☑ " if tag.has_attr("checked") else "☐ ")
        elif tag.name in _ACTIVE:
            yield f"a <{tag.name}> element was left out"
            _empty(tag, "span")
        elif tag.name in _EMBEDDED:
            yield _as_link(tag)
        elif tag.name == "details":
            yield "a folding section is shown open"
        elif tag.name == "table":
            yield from _square(tag, soup)


def place_anchors(soup: BeautifulSoup) -> Iterator[tuple[str, Tag | None]]:
    """Each id in reading order, with the heading that has it, if one does.

    Afterwards only headings and marks have ids. One that cannot be an anchor is yielded too.
    """
    seen: set[str] = set()
    for tag in soup.find_all(True):
        is_section = tag.name in HEADINGS and _opens_section(tag)
        holders = [tag, *tag.find_all(True)] if is_section else [tag]
        names = [name for holder in holders for name in ids_of(holder) if name not in seen]
        tag.attrs.pop("id", None)
        for name in dict.fromkeys(names):
            seen.add(name)
            if anchor_problem(name):
                yield name, None
            elif is_section and not tag.has_attr("id"):
                tag["id"] = name
                yield name, tag
            else:
                _mark(tag, soup.new_tag(MARK, id=name))
                yield name, None


def _opens_section(heading: Tag) -> bool:
    inside = heading.find_parent(["td", "th", "blockquote", "pre", "a", *HEADINGS])
    return inside is None and bool(heading.get_text(strip=True))


def _mark(tag: Tag, mark: Tag) -> None:
    """Markdown can hold a mark only among text, and not within a link or code."""
    spot = next((node for node in tag.descendants if _is_seen(node)), tag)
    for parent in list(spot.parents):
        if parent.name in _UNBROKEN:
            spot = parent
    if spot.parent and spot.parent.name not in _HOLDS_NO_TEXT:
        spot.insert_before(mark)


def _is_seen(node: object) -> bool:
    if isinstance(node, NavigableString):
        return bool(node.strip())
    return isinstance(node, Tag) and node.name == "img"


def _empty(tag: Tag, name: str) -> None:
    tag.clear(decompose=True)
    tag.name = name


def _as_link(tag: Tag) -> str:
    kind, inner = tag.name, tag.find(src=True)
    source = str(tag.get("src") or tag.get("data") or (inner["src"] if inner else ""))
    _empty(tag, "a")
    tag.attrs.pop("name", None)
    tag["href"] = source
    tag.append(str(tag.get("title") or source))
    return f"an embedded <{kind}> " + (f"became a link to {source}" if source else "was left out")


def _square(table: Tag, soup: BeautifulSoup) -> Iterator[str]:
    """Give every row a cell for each column, so that no value slips under another heading."""
    if table.find_parent("table"):
        yield "a table within a table became lines of text"
        for tag in [table, *table.find_all(["thead", "tbody", "tfoot", "tr", "td", "th"])]:
            tag.name = "div"
        return
    for caption in table.find_all("caption", recursive=False):
        table.insert_before(caption.extract())
        caption.name = "p"
    rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
    covered: set[tuple[int, int]] = set()
    grid: list[list[Tag]] = []
    for down, row in enumerate(rows):
        grid.append(cells := [])
        for cell in row.find_all(["td", "th"], recursive=False):
            while (down, len(cells)) in covered:
                cells.append(soup.new_tag(cell.name))
            high, wide = _span(cell, "rowspan"), _span(cell, "colspan")
            covered |= {(down + y, len(cells) + x) for y in range(1, high) for x in range(wide)}
            cells += [cell, *(soup.new_tag(cell.name) for _ in range(1, wide))]
            if high * wide > 1:
                yield "a table's merged cells were split"
    width = max(map(len, grid), default=0)
    for row, cells in zip(rows, grid, strict=True):
        row.extend([*cells, *(soup.new_tag("td") for _ in range(len(cells), width))])


def _span(cell: Tag, name: str) -> int:
    value = str(cell.get(name, ""))
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1
