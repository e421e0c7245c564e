"""Asking servers politely: robots.txt, Retry-After, and limits on every request."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx2
import msgspec
from protego import Protego

from estate.domain.sources import SourceState
from estate.sources.names import is_url, origin, url_name
from estate.sources.network import PrivateAddressError, PublicTransport
from estate.sources.reading import LARGEST_FILE
from estate.sources.refusal import MEGABYTE, SourceError, too_large

AGENT = "content-estate"
SILENCE = 15.0  # seconds without a byte
DEADLINE = 60.0  # seconds for one whole answer
LONGEST_WAIT = 30.0  # seconds; a server that asks for more is left until a later run
_LONGEST_ABSENCE = timedelta(days=7)
_ATTEMPTS = 3
_REDIRECTS = 10
_PER_HOST = 2
_ROBOTS_READ = 500 * 1024  # RFC 9309, section 2.5
_STATES: dict[int, SourceState] = {
    **dict.fromkeys((401, 402, 403, 407, 451, 999), "blocked"),
    **dict.fromkeys((404, 410), "missing"),
}


class Answer(NamedTuple):
    url: str
    response: httpx2.Response
    body: bytes

    @property
    def version(self) -> str:
        """The validators, with the URL that they are good for."""
        headers = self.response.headers
        validators = headers.get("etag", ""), headers.get("last-modified", "")
        return msgspec.json.encode((self.url, *validators)).decode() if any(validators) else ""


@dataclass
class _Host:
    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_PER_HOST))
    next_start: float = 0
    delay: float = 0
    away: SourceError | None = None


class Client:
    """One run's dealings with the web. It belongs to one event loop."""

    def __init__(self) -> None:
        # Apart, so that a connection opened for a listed URL is never reused for another.
        self._transports = {True: httpx2.AsyncHTTPTransport(), False: PublicTransport()}
        self._hosts: dict[str, _Host] = defaultdict(_Host)
        self._robots: dict[tuple[str, bool], asyncio.Task[Protego]] = {}

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    async def get(self, url: str, listed: bool, version: str = "") -> Answer:
        """A 200, or a 304 to `version`. Only a URL that the owner `listed` may be private."""
        answer = await self._follow(url, listed, version, obey=True)
        status, headers = answer.response.status_code, answer.response.headers
        if "cf-mitigated" in headers or "x-amzn-waf-action" in headers:
            raise SourceError("blocked", "the server sent a bot check")
        if not (answer.response.is_success or (status == 304 and version)):
            raise SourceError(_STATES.get(status, "unreachable"), f"the server answered {status}")
        return answer

    async def _follow(self, url: str, listed: bool, version: str, obey: bool) -> Answer:
        cookies = httpx2.Cookies()  # Some sites set one, then redirect until it comes back.
        for _ in range(_REDIRECTS + 1):
            try:
                if not (address := urlsplit(url)).hostname or address.port == 0:
                    raise ValueError("it names no server")
                if obey:
                    await self._obey_robots(url, listed)
                headers = {"user-agent": AGENT, "accept": "*/*", "accept-encoding": "gzip"}
                request = httpx2.Request(
                    "GET", url, headers=headers | _conditions(url, version), cookies=cookies
                )
                answer = Answer(url, *await self._ask(request, listed))
                if not answer.response.has_redirect_location:
                    return answer
                cookies.extract_cookies(answer.response)
                url = url_name(str(request.url.join(answer.response.headers["location"])))
            except PrivateAddressError as error:
                reason = (
                    f"it leads to {url}, a private address; if that is meant, list it as `url:`"
                )
                raise PrivateAddressError("blocked", reason) from error
            except (httpx2.InvalidURL, ValueError) as error:
                raise SourceError("unreachable", f"an address is not valid: {error}") from error
            if not is_url(url):
                raise SourceError("blocked", "it redirects to something that is not a web address")
            listed = False
        raise _EndlessError("unreachable", f"it redirects more than {_REDIRECTS} times")

    async def _obey_robots(self, url: str, listed: bool) -> None:
        key = origin(url), listed
        if key not in self._robots:
            self._robots[key] = asyncio.create_task(self._read_robots(*key))
        if not (await self._robots[key]).can_fetch(url, AGENT):
            raise SourceError("blocked", f"{origin(url)}/robots.txt forbids it")

    async def _read_robots(self, site: str, listed: bool) -> Protego:
        """RFC 9309: with no robots.txt all is allowed, and with one that fails, nothing."""
        try:
            answer = await self._follow(f"{site}/robots.txt", listed, "", obey=False)
        except _EndlessError, PrivateAddressError:
            return Protego.parse("")
        status = answer.response.status_code
        if status == 429 or status >= 500:
            raise SourceError("unreachable", f"{site}/robots.txt answered {status}")
        rules = Protego.parse(answer.body[:_ROBOTS_READ].decode("utf-8-sig", errors="replace"))
        self._hosts[site].delay = min(rules.crawl_delay(AGENT) or 0, LONGEST_WAIT)
        return rules

    async def _ask(self, request: httpx2.Request, listed: bool) -> tuple[httpx2.Response, bytes]:
        host = self._hosts[origin(str(request.url))]
        async with host.turns:
            for _ in range(_ATTEMPTS):
                while not host.away and (wait := host.next_start - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                if host.away:
                    raise host.away
                host.next_start = time.monotonic() + host.delay
                response, body = await self._send(request, listed)
                if (asked := _retry_after(response)) is None:
                    break
                host.next_start = max(host.next_start, time.monotonic() + asked.total_seconds())
                if asked.total_seconds() > LONGEST_WAIT:
                    reason = (
                        f"the server answered {response.status_code} and asked to be left a while"
                    )
                    host.away = SourceError("unreachable", reason, datetime.now(UTC) + asked)
            return response, body

    async def _send(self, request: httpx2.Request, listed: bool) -> tuple[httpx2.Response, bytes]:
        request.extensions["timeout"] = httpx2.Timeout(SILENCE).as_dict()
        try:
            async with asyncio.timeout(DEADLINE):
                response = await self._transports[listed].handle_async_request(request)
                response.request = request
                try:
                    return response, await _body(response) if response.is_success else b""
                finally:
                    await response.aclose()
        except (TimeoutError, httpx2.TimeoutException) as error:
            raise SourceError("unreachable", "the request timed out") from error
        except httpx2.DecodingError as error:
            raise SourceError("corrupt", "the answer's compression is damaged") from error
        except (httpx2.HTTPError, OSError) as error:
            detail = str(error) or "the connection was lost"
            raise SourceError("unreachable", f"the request failed: {detail}") from error


class _EndlessError(SourceError):
    pass


async def _body(response: httpx2.Response) -> bytes:
    body = bytearray()
    if int(response.headers.get("content-length", 0)) > LARGEST_FILE:
        raise too_large(LARGEST_FILE // MEGABYTE, "MB")
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > LARGEST_FILE:
            raise too_large(LARGEST_FILE // MEGABYTE, "MB")
    return bytes(body)


def _conditions(url: str, version: str) -> dict[str, str]:
    seen, etag, modified = msgspec.json.decode(version) if version else ("", "", "")
    conditions = {"if-none-match": etag, "if-modified-since": modified}
    return {
        name: value
        for name, value in conditions.items()
        if value and value.isascii() and seen == url
    }


def _retry_after(response: httpx2.Response) -> timedelta | None:
    if response.status_code not in (429, 503):
        return None
    value = response.headers.get("retry-after", "")
    try:
        if value.isdecimal():
            return timedelta(seconds=min(int(value), _LONGEST_ABSENCE.total_seconds()))
        return min(
            parsedate_to_datetime(value).replace(tzinfo=UTC) - datetime.now(UTC), _LONGEST_ABSENCE
        )
    except ValueError:
        return None
