"""Following links into the site as a reader's browser would, and never out of it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from estate.domain.addresses import address_file
from estate.publish.live import LiveSite
from estate.redirects.connection import Answer
from estate.redirects.page_facts import PageFacts
from estate.redirects.probe import probe

_HOPS = 10

Result = Literal["ok", "no anchor", "missing", "removed", "loop", "unreachable"]


class Landing(NamedTuple):
    result: Result
    address: str
    """Where the link ends: an address, or a URL on another site."""
    anchor: str
    redirected: bool


class _Reply(NamedTuple):
    status: int
    location: str
    anchors: set[str] | None
    """None for a file that is not a page."""


def host_of(url: str) -> str | None:
    """Empty for a path, and None for what is no web link. `www.` makes no other site."""
    try:
        parts = _split(url)
    except ValueError:
        return None
    web = parts.scheme in ("", "http", "https")
    return (parts.hostname or "").removeprefix("www.") if web else None


def follow(
    web: LiveSite, urls: Iterable[str], hosts: Collection[str], forwards: Mapping[str, str]
) -> dict[str, Landing]:
    """`hosts` are the site's names, and `forwards` the targets of its forwarding pages, by file."""
    landings = {}
    replies: dict[str, _Reply] = {}
    under_way = {url: _split(url) for url in urls}
    for hop in range(_HOPS):
        wanted = {_target(place) for place in under_way.values()} - replies.keys()
        replies |= probe(web.origin, sorted(wanted), _read, web.pace)
        onward = {}
        for url, place in under_way.items():
            reply, address = replies[_target(place)], unquote(place.path or "/")
            forward = forwards.get(address_file(address)) if reply.status == 200 else None
            location = reply.location or forward
            if not location:
                anchor = unquote(place.fragment).partition(":~:")[0]
                landings[url] = Landing(_result(reply, anchor), address, anchor, hop > 0)
            elif host_of(to := urljoin(_target(place), location)) in hosts:
                onward[url] = _split(to if "#" in to else f"{to}#{place.fragment}")
            else:
                landings[url] = Landing("ok", to, "", True)
        under_way = onward
    return landings | {url: Landing("loop", p.path, "", True) for url, p in under_way.items()}


def _split(url: str) -> SplitResult:
    """People write example.org/page/ too."""
    bare = not url.startswith("/") and ":" not in url.partition("/")[0]
    return urlsplit(f"//{url}" if bare else url)


def _target(place: SplitResult) -> str:
    return (place.path or "/") + (place.query and f"?{place.query}")


def _read(_: str, answer: Answer) -> _Reply:
    page = "html" in answer.header(b"content-type")
    location = answer.location if 300 <= answer.status < 400 else ""
    return _Reply(answer.status, location, PageFacts(answer.body).anchors if page else None)


def _result(reply: _Reply, anchor: str) -> Result:
    if reply.status == 200:
        lands = reply.anchors is None or anchor in reply.anchors or anchor.lower() in ("", "top")
        return "ok" if lands else "no anchor"
    if reply.status in (404, 410):
        return "missing" if reply.status == 404 else "removed"
    return "unreachable"
