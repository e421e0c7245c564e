"""What a served page says of itself."""

from html.parser import HTMLParser


class PageFacts(HTMLParser):
    """A page's canonical link, and every anchor that a link can land on."""

    def __init__(self, body: bytes) -> None:
        super().__init__()
        self.canonical = ""
        self.anchors: set[str] = set()
        self.feed(body.decode(errors="replace"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        names = ("id", "name") if tag == "a" else ("id",)
        self.anchors.update(given[name] for name in names if name in given)
        if tag == "link" and given.get("rel") == "canonical":
            self.canonical = given.get("href", "")
