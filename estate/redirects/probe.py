"""Asking one site for many addresses: flat out on this machine, politely anywhere else."""

import asyncio
import logging
import os
import re
import ssl
import time
from base64 import b64encode
from collections import Counter, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import SplitResult, quote, unquote, urlsplit
lazy from email.utils import mktime_tz, parsedate_tz

from estate.domain.errors import InputError
from estate.redirects.connection import Answer, Connection, no_answer

log = logging.getLogger(__name__)

_PRINTABLE = "".join(map(chr, range(0x21, 0x7F)))
_BUSY = (429, 503)
_TRIES_WHEN_BUSY = 6
_LONGEST_PAUSE = 120  # seconds


class Pace(NamedTuple):
    connections: int = 4
    per_second: float = 20
    """0 for no limit."""
    timeout: float = 20

    @staticmethod
    def toward(origin: str) -> Pace:
        local = re.fullmatch(r"localhost|::1|127(\.\d+){3}", _parsed(origin).hostname or "")
        return Pace(32, 0) if local else Pace()


def probe[T](
    origin: str,
    targets: Iterable[str],
    read: Callable[[str, Answer], T],
    pace: Pace | None = None,
) -> dict[str, T]:
    """What `read` makes of each target's answer. Bodies are not kept beyond that call.

    A target is a percent-encoded path with any query, and is requested once however often it is
    given. Only the scheme, host, port and any `user:password@` of `origin` are used.
    """
    session = _Session(origin, targets, read, pace or Pace.toward(origin))
    asyncio.run(session.run())
    return session.results


def fetch(origin: str, target: str) -> Answer:
    return probe(origin, [target], lambda _, answer: answer)[target]


class _Session[T]:
    def __init__(
        self, origin: str, targets: Iterable[str], read: Callable[[str, Answer], T], pace: Pace
    ) -> None:
        self.results: dict[str, T] = {}
        self._todo = deque(dict.fromkeys(targets))
        self._read, self._pace = read, pace
        self._url = url = _parsed(origin)
        self._tls = ssl.create_default_context() if url.scheme == "https" else None
        headers = [
            f"Host: {url.netloc.rpartition('@')[2].encode('idna').decode()}",
            "User-Agent: content-estate",
            "Accept: */*",
            "Accept-Encoding: identity",
        ]
        if url.username:
            login = unquote(f"{url.username}:{url.password or ''}")
            headers.append(f"Authorization: Basic {b64encode(login.encode()).decode()}")
        self._headers = "\r\n".join([" HTTP/1.1", *headers, "", ""])
        self._interval = self._least_interval = 1 / pace.per_second if pace.per_second else 0.0
        self._next_turn = self._resume = 0.0
        self._tries: Counter[str] = Counter()
        self._failures = 0
        self._connections: set[Connection] = set()

    async def run(self) -> None:
        watch = asyncio.create_task(self._watch())
        lanes = min(self._pace.connections, len(self._todo))
        try:
            await asyncio.gather(*(self._lane() for _ in range(lanes)))
        finally:
            watch.cancel()
            for connection in self._connections:
                connection.close()

    async def _watch(self) -> None:
        # One sweep costs less than a timer for each request.
        while True:
            await asyncio.sleep(self._pace.timeout / 4)
            for connection in list(self._connections):
                connection.expire(self._pace.timeout)
            log.info(f"checked {len(self.results):,}; {len(self._todo):,} to go")

    async def _lane(self) -> None:
        loop = asyncio.get_running_loop()
        connection = None
        due: asyncio.Future[Answer]

        def answered(answer: Answer) -> None:
            due.set_result(answer)

        while self._todo:
            target = self._todo.popleft()
            if self._interval:
                await self._turn(loop)
            try:
                if connection is None or not connection.open:
                    connection = await self._connect(connection, answered)
            except OSError as error:
                self._settle(target, no_answer(_reason(error)), loop)
                continue
            due = loop.create_future()
            connection.send(f"GET {_sendable(target)}{self._headers}".encode())
            self._settle(target, await due, loop)

    async def _turn(self, loop: asyncio.AbstractEventLoop) -> None:
        while True:
            turn = max(self._next_turn, self._resume, loop.time())
            self._next_turn = turn + self._interval
            await asyncio.sleep(turn - loop.time())
            if self._resume <= turn:  # Or else another lane was told to wait meanwhile.
                return

    async def _connect(
        self, old: Connection | None, answered: Callable[[Answer], None]
    ) -> Connection:
        if old:
            old.close()
            self._connections.discard(old)
        async with asyncio.timeout(self._pace.timeout):
            _, connection = await asyncio.get_running_loop().create_connection(
                lambda: Connection(answered),
                self._url.hostname or "",
                self._url.port or (443 if self._tls else 80),
                ssl=self._tls,
            )
        self._connections.add(connection)
        return connection

    def _settle(self, target: str, answer: Answer, loop: asyncio.AbstractEventLoop) -> None:
        if answer.status and answer.status not in _BUSY:
            self._failures = 0
            self._interval = max(self._interval * 0.99, self._least_interval)
            self.results[target] = self._read(target, answer)
            return
        self._tries[target] += 1
        busy = answer.status == 429 or b"retry-after" in answer.headers
        # One more try in any case: a server may close an idle connection as a request leaves.
        if self._tries[target] < (_TRIES_WHEN_BUSY if busy else 2):
            if busy:
                self._back_off(answer, self._tries[target], loop.time())
            self._todo.appendleft(target)
            return
        self.results[target] = self._read(target, answer)
        self._failures += busy or not answer.status
        if self._failures >= self._pace.connections + 20:
            why = answer.error or f"the server keeps answering {answer.status}"
            while self._todo:
                target = self._todo.pop()
                self.results[target] = self._read(target, no_answer(f"not asked, since {why}"))

    def _back_off(self, answer: Answer, tries: int, now: float) -> None:
        if now < self._resume:  # Asked for before the pause began.
            return
        pause = min(_retry_after(answer, 2.0 ** (tries - 1)), _LONGEST_PAUSE)
        self._resume = now + pause
        self._interval = min(max(self._interval * 2, 0.01), 2)
        log.info(f"the server answered {answer.status}; waiting {pause:.0f} s and slowing down")


def _parsed(origin: str) -> SplitResult:
    try:
        url = urlsplit(origin)
        if (
            url.scheme in ("http", "https")
            and (url.hostname or "").encode("idna")
            and url.port != 0
        ):
            return url
    except ValueError:
        pass
    raise InputError(f'"{origin}" is not the URL of a site, like https://example.org')


def _retry_after(answer: Answer, default: float) -> float:
    value = answer.header(b"retry-after")
    if moment := parsedate_tz(value):
        return max(mktime_tz(moment) - time.time(), 0)
    return int(value) if value.isdecimal() else default


def _sendable(target: str) -> str:
    """Only what a request line cannot carry is encoded."""
    return quote(target, safe=_PRINTABLE)


def _reason(error: OSError) -> str:
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return str(error) or "no connection in time"
