"""One keep-alive HTTP/1.1 connection that sends each path exactly as it is given.

General clients tidy paths, so they cannot ask for what a link says, and are several times slower.
"""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpResponseParser

LARGEST = 512 * 2**20
"""The most bytes that an answer may hold."""


class Answer(NamedTuple):
    """What a server said to one request. No redirect is followed."""

    status: int
    """0 when no answer came."""
    headers: dict[bytes, bytes]
    """By name in lower case."""
    body: bytes
    error: str = ""
    """Why no answer came."""

    @property
    def location(self) -> str:
        return self.header(b"location")

    def header(self, name: bytes) -> str:
        return self.headers.get(name, b"").decode(errors="replace").strip()


def no_answer(why: str) -> Answer:
    return Answer(0, {}, b"", why)


class Connection(asyncio.Protocol):
    """Calls `answered` once for each `send`. The `on_…` methods are the parser's callbacks."""

    def __init__(self, answered: Callable[[Answer], None]) -> None:
        self.open = True
        self._answered = answered
        self._parser = HttpResponseParser(self)
        self._waiting = False
        self._answer: Answer | None = None
        self._heard = 0.0
        self._loop = asyncio.get_running_loop()
        self.on_message_begin()

    def send(self, request: bytes) -> None:
        self._waiting, self._heard = True, self._loop.time()
        self._transport.write(request)

    def close(self) -> None:
        self.open = self._waiting = False
        self._transport.abort()

    def expire(self, seconds: float) -> None:
        """Give up, if an answer is due and nothing has come for so long."""
        if self._loop.time() - self._heard > seconds and self._waiting:
            self._end(no_answer(f"no answer in {seconds:g} seconds"))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._heard = self._loop.time()
        try:
            self._parser.feed_data(data)
        except (HttpParserError, HttpParserUpgrade) as error:
            self._end(self._answer or no_answer(f"the answer is not HTTP ({error})"))
        if self._size > LARGEST:
            self._end(no_answer(f"the answer is over {LARGEST // 2**20} MB"))
        if self._answer and self._waiting:
            answer, self._answer, self._waiting = self._answer, None, False
            self._answered(answer)

    def connection_lost(self, exc: Exception | None) -> None:
        # With neither header, the end of the connection is the end of the body.
        sized = self._headers.keys() & {b"content-length", b"transfer-encoding"}
        if self._status and not sized and exc is None:
            self._end(Answer(self._status, self._headers, b"".join(self._body)))
        else:
            self._end(no_answer("the server closed the connection"))

    def on_message_begin(self) -> None:
        self._status = self._size = 0
        self._headers: dict[bytes, bytes] = {}
        self._body: list[bytes] = []

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name.lower()] = value

    def on_headers_complete(self) -> None:
        self._status = self._parser.get_status_code()

    def on_body(self, body: bytes) -> None:
        self._body.append(body)
        self._size += len(body)

    def on_message_complete(self) -> None:
        # Early hints come before the answer, and a goodbye such as 408 after it.
        if self._status >= 200 and self._waiting:
            self._answer = Answer(self._status, self._headers, b"".join(self._body))
            self.open = self._parser.should_keep_alive()
        self._status = 0

    def _end(self, answer: Answer) -> None:
        waiting = self._waiting
        self.close()
        if waiting:
            self._answered(answer)
