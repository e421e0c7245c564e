"""What a served page says of itself."""

from typing import cast

from lxml import etree


class PageFacts:
    """A page's canonical link, and every anchor that a link can land on."""

    def __init__(self, body: bytes) -> None:
        self.canonical = ""
        self.anchors: set[str] = set()
        # Not `html.parser`, which raises on some markup that browsers pass over.
        target = cast("etree.ParserTarget[None]", self)  # lxml calls only the methods it finds.
        etree.fromstring(body, etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True))

    def start(self, tag: str, given: dict[str, str]) -> None:
        names = ("id", "name") if tag == "a" else ("id",)
        self.anchors.update(given[name] for name in names if name in given)
        if tag == "link" and given.get("rel") == "canonical":
            self.canonical = given.get("href", "")

    def close(self) -> None:
        """The parser asks for a result."""
