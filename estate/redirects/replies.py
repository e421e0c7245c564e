"""What a site answered, cut down to what reconciling needs, and asked for only once."""

import re
from collections.abc import Collection, Iterable
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote, urljoin

from estate.redirects.connection import Answer
from estate.redirects.probe import Pace, probe
from estate.redirects.table import split_url
lazy from estate.redirects.page_facts import PageFacts

REDIRECTS = (301, 302, 303, 307, 308)

_TITLE = re.compile(rb"<(?:title|h1)\b[^>]*>([^<]{0,300})", re.IGNORECASE)
_REFRESH = re.compile(rb"""http-equiv=["']?refresh[^>]{0,40}?url=([^">]+)""", re.IGNORECASE)
_NOT_FOUND = re.compile(
    r"(?:^|[|–—·:-] )\W*(?:(?:oops|sorry|error)\W+)*"
    r"(?:404(?: error)?|(?:404\W+)?(?:(?:this |that |the )?(?:page|file|article) )?"
    r"(?:not found|(?:can.?t|cannot|could not) be found|does(?:n.t| not) exist)|nothing found"
    r"|(?:seite )?nicht gefunden|page (?:introuvable|non trouvée)|página no encontrada)"
    r"\W*(?:$| [|–—·-])"
)
_WORD = re.compile(r"[^\W_]+")
_TOP = 50_000  # bytes


class Reply(NamedTuple):
    status: int
    location: str = ""
    """Where it sends a reader; within the site, from the path on. With 200, by a refresh."""
    guessed: bool = False
    """WordPress sent it by itself."""
    content: int = 0
    """A hash of the page, without any echo of its own address."""
    apology: str = ""
    """The page's title, if that says that nothing was found."""
    anchors: Collection[str] | None = None
    error: str = ""

    def __str__(self) -> str:
        return self.error or f"{self.status} {self.location}".strip()


class Replies(dict[str, Reply]):
    """By request: an encoded path, with any query."""

    def __init__(
        self, origin: str, hosts: Collection[str], pace: Pace | None, anchored: Collection[str]
    ) -> None:
        """Only pages among `anchored`, which is decoded, are parsed."""
        super().__init__()
        self._origin, self._pace, self._anchored = origin, pace, anchored
        self._hosts = {split_url(origin)[0], *hosts}

    def ask(self, requests: Iterable[str]) -> None:
        if new := [request for request in requests if request not in self]:
            self.update(probe(self._origin, new, self._read, self._pace))

    def within(self, request: str, location: str) -> str:
        """A location from its path on, unless it is on another site."""
        if location[:1] == "/" and location[1:2] != "/":
            return location
        try:
            absolute = urljoin(urljoin(self._origin, request), location)
        except ValueError:
            return location
        host, rest = split_url(absolute)
        return rest if host in self._hosts else absolute

    def _read(self, request: str, answer: Answer) -> Reply:
        if answer.status in REDIRECTS and (location := answer.location):
            guessed = answer.headers.get(b"x-redirect-by") == b"WordPress"
            return Reply(answer.status, self.within(request, location), guessed)
        if answer.status != 200:
            return Reply(answer.status, error=answer.error)
        path, top = request.partition("?")[0], answer.body[:_TOP]
        refresh = forwards_to(top)
        bare = answer.body.replace(path.encode(), b"") if path != "/" else answer.body
        return Reply(
            200,
            self.within(request, refresh) if refresh else "",
            content=hash(bare),
            apology=_apology(path, top),
            anchors=_anchors(answer) if unquote(request) in self._anchored else None,
        )


def forwards_to(page: bytes) -> str:
    """Where a page sends its reader by a refresh. Empty if it does not."""
    refresh = _REFRESH.search(page, 0, _TOP)
    return _text(refresh[1]).strip("'") if refresh else ""


def _apology(path: str, top: bytes) -> str:
    for title in map(_text, _TITLE.findall(top)[:2]):
        if _NOT_FOUND.search(words := title.lower()):
            # A reference site may well have a page about "404 Not Found", and named after it.
            name = unquote(path).lower().rstrip("/").rpartition("/")[2].removesuffix(".html")
            return "" if name and {*_WORD.findall(name)} <= {*_WORD.findall(words)} else title
    return ""


def _anchors(answer: Answer) -> set[str] | None:
    """None for a file that is no page, whose anchors are its own affair."""
    kind = answer.header(b"content-type")
    return PageFacts(answer.body).anchors if "html" in kind or not kind else None


def _text(data: bytes) -> str:
    return unescape(data.decode(errors="replace")).strip()
