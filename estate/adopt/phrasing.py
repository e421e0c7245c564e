"""The words within one block of a page, as Markdown."""

import re
from collections.abc import Callable, Iterable
from html import escape as escape_html
from urllib.parse import quote

from lxml.html import HtmlElement

from estate.adopt.old_site import NOT_XML
from estate.adopt.tidying import HEADINGS, ids_in
from estate.domain.addresses import anchor_problem
from estate.markup.escaping import escape, fence

Destination = Callable[[str], str]
"""From where a link or image points to what the Markdown should say; empty to keep only words."""

BLOCKS = {
    *HEADINGS,
    *"address article aside blockquote caption center dd details div dl dt figcaption".split(),
    *"figure footer header hr li main nav ol p pre section summary table td th tr ul".split(),
}
_CODE = {"code", "kbd", "samp", "tt", "pre"}
_MARKERS = {"b": "**", "strong": "**", "dt": "**", "summary": "**", "i": "*", "em": "*"}
_MARKERS |= dict.fromkeys(["s", "del", "strike"], "~~")
_SMALL = "0123456789+-=()"
_SHIFTED = {
    "sup": str.maketrans(_SMALL, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"),
    "sub": str.maketrans(_SMALL, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"),
}
_UNBROKEN = {"a", "img", *_CODE, *_MARKERS, *_SHIFTED}

# Whether an asterisk opens emphasis depends on its neighbours, which are known only at the end.
_OPENS, _CLOSES, _CODE_ENDS = "\x01", "\x02", "\x03"
_AMBIGUOUS = re.compile(
    r"(?<=[^\s!-/:-@\[-`{-~\x01\x03])\x01(?![*~]+[^\W_])"
    r"|(?<=\x02)\x01|\x03(?=`)"
    r"|(?<![^\W_]\*)(?<![^\W_]\*\*)(?<![^\W_]~~)\x02(?=[^\s!-/:-@\[-`{-~\x01\x02])"
)
_APART = "<!---->"
_OPENS_A_BLOCK = re.compile(r"^\d*[.)#>+=-] ?")


class Anchors:
    """Markdown can hold an id only on a heading or among words, so each waits for the next."""

    def __init__(self, losses: list[str]) -> None:
        self.sections: dict[str, str] = {}
        self.marks: dict[str, str] = {}
        self._waiting: list[str] = []
        self._seen: set[str] = set()
        self._section, self._losses = "", losses

    def meet(self, names: Iterable[str | None]) -> None:
        for name in names:
            if name and name not in self._seen:
                self._seen.add(name)
                if problem := anchor_problem(name):
                    self._losses.append(f'the anchor "{name}" was left out, since it {problem}')
                else:
                    self._waiting.append(name)

    def open_section(self, heading: HtmlElement) -> str:
        """Its anchor: its own id, or else one that stood just before it. It may have none."""
        self.meet(own := ids_in(heading))
        name = next((each for each in [*own, *self._waiting] if each in self._waiting), "")
        if name:
            self._waiting.remove(name)
            self._section, self.sections[name] = name, " ".join(heading.text_content().split())
        return name

    def place(self) -> str:
        waiting, self._waiting = self._waiting, []
        self.marks |= dict.fromkeys(waiting, self._section)
        return "".join(f'<a id="{escape_html(name)}"></a>' for name in waiting)


class Phrasing:
    """`within` names the elements around, as tags or markers. A newline stands for a break."""

    def __init__(
        self, link: Destination, image: Destination, anchors: Anchors, losses: list[str]
    ) -> None:
        self._link, self._image, self._anchors, self._losses = link, image, anchors, losses

    def text(self, text: str | None) -> str:
        if not text or text.isspace():
            return " " if text else ""
        # The comma stands for what comes before; `lines` escapes the start of a line.
        words = escape("," + NOT_XML.sub("", text))[1:]
        return " " * words.startswith(" ") + self._anchors.place() + words.lstrip(" ")

    def inside(self, element: HtmlElement, within: tuple[str, ...] = ()) -> str:
        parts = [self.text(element.text)]
        for child in element:
            parts += [self.element(child, within), self.text(child.tail)]
        return "".join(parts)

    def element(self, element: HtmlElement, within: tuple[str, ...] = ()) -> str:
        tag = str(element.tag)
        if tag not in _UNBROKEN:
            self._anchors.meet([element.get("id")])
            words = "\n" * (tag == "br") + self.inside(element, within)
            words = f"“{words}”" if tag == "q" else "• " * (tag == "li") + words
        else:
            self._anchors.meet(ids_in(element))
            seen = tag == "img" or len(element) or (element.text or "").strip()
            words = (self._anchors.place() if seen else "") + self._unbroken(element, tag, within)
        return f"\n{words}\n" if tag in BLOCKS else words

    def _unbroken(self, element: HtmlElement, tag: str, within: tuple[str, ...]) -> str:
        if tag == "img":
            # A lazy loader keeps a placeholder in `src`.
            source = (element.get("data-src") or element.get("src") or "").strip()
            words, to = self.text(element.get("alt")), source and self._image(source)
            return f"![{words}]({_spelled(to)})" if to else words
        if tag in _CODE:
            code = verbatim(element)
            spans = code.split("\n") if tag == "pre" else [code.replace("\n", " ")]
            return "\n".join(_code(each, "table" in within) for each in spans)
        role = _MARKERS.get(tag, tag)
        text = self.inside(element, (*within, role))
        before, words, after = _edges(text)
        if not words or role in within:
            return text
        if tag in _SHIFTED:
            return before + self._shifted(element, tag, words, within) + after
        if tag != "a":
            return f"{before}{_OPENS}{role}{words}{role}{_CLOSES}{after}"
        to = self._link(written) if (written := element.get("href", "").strip()) else ""
        return f"{before}[{' '.join(words.split(chr(10)))}]({_spelled(to)}){after}" if to else text

    def _shifted(self, element: HtmlElement, tag: str, words: str, within: tuple[str, ...]) -> str:
        plain = element.text_content().strip()
        if "a" in within or element.find(".//a") is not None:
            # A note's number must not run into the sentence.
            return words if plain.startswith("[") else rf"\[{words}\]"
        if plain and not plain.strip(_SMALL):
            return plain.translate(_SHIFTED[tag])
        self._losses.append(f'the {tag}script "{plain}" is shown on the line')
        return words


def lines(phrases: str) -> list[str]:
    """The finished lines of a block."""
    settled = re.sub("[\x01-\x03]", "", _AMBIGUOUS.sub(_APART, phrases))
    stripped = filter(None, map(str.strip, settled.split("\n")))
    return [_OPENS_A_BLOCK.sub(lambda found: escape(found[0]), line) for line in stripped]


def verbatim(element: HtmlElement) -> str:
    for each in element.iter("br"):
        each.text = "\n"
    return NOT_XML.sub("", element.text_content())


def _code(text: str, in_table: bool) -> str:
    before, code, after = _edges(text)
    if not code:
        return " " * bool(text)
    ticks, gap = fence(code, 1), " " * ("`" in code)
    code = code.replace("|", r"\|") if in_table else code
    return f"{before}{ticks}{gap}{code}{gap}{ticks}{_CODE_ENDS}{after}"


def _edges(text: str) -> tuple[str, str, str]:
    words = text.strip()
    start = len(text) - len(text.lstrip())
    return text[:start], words, text[start + len(words) :]


def _spelled(destination: str) -> str:
    """As a Markdown destination, which ends at a space or a bracket and decodes entities."""
    safe = re.sub(r"[\x00-\x20\s()<>\\|`]", lambda found: quote(found[0]), destination)
    return re.sub(r"&(?=#?\w+;)", "&amp;", safe)
