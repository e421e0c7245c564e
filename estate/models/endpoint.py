"""What both clients share: the key, the connection, and the meaning of each failure."""

import os
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2
import msgspec

from estate.domain.errors import InputError
from estate.domain.spending import FREE, CallError, Usage
from estate.models.chat import Reply, UnusableReplyError
from estate.models.pricing import cost
from estate.models.settings import ModelSettings

_NO_KEY = "no-key-needed"


class Endpoint:
    """Errors are worded here, without the key. Raise them `from None`: their causes may hold it."""

    def __init__(self, model: ModelSettings, usual_url: str, usual_variable: str) -> None:
        self._model = model
        self._url = str(model.base_url or usual_url)
        self._variable = model.key_variable or (None if model.base_url else usual_variable)
        self._key = os.environ.get(self._variable, "").strip() if self._variable else _NO_KEY
        if not (self._key and self._key.isascii() and self._key.isprintable()):
            raise InputError(
                f"the model {model.id} needs its key in the environment variable "
                f"{self._variable}, which is {'not a key' if self._key else 'not set'}"
            )

    def options(self) -> dict[str, Any]:
        """For either SDK. Left unsaid, each would take a key and a URL from the environment."""
        return {
            "api_key": self._key,
            "base_url": self._url,
            "timeout": httpx2.Timeout(self._model.timeout, connect=10),
            # An SDK's own retry would be billed without a reservation.
            "max_retries": 0,
            # llama-server can drop a connection that is reused after a stream.
            "default_headers": {"Connection": "close"},
            # Unlike the SDKs' own, this client follows no redirect, which would carry the key away.
            "http_client": httpx2.Client(limits=httpx2.Limits(max_connections=None)),
        }

    def reply(self, text: str, usage: Usage, stop: str, *, finished: bool) -> Reply:
        paid = cost(self._model.prices, usage)
        if not finished:
            raise UnusableReplyError(self._say(f"did not finish its reply: {stop}"), paid)
        return Reply(text, usage, paid)

    def rejected(self, response: httpx2.Response, message: str) -> CallError:
        status = response.status_code
        if status == httpx2.codes.OK:
            return self.garbled(f"its stream ended in an error: {message}")
        if status == httpx2.codes.UNAUTHORIZED:  # Whose message may quote a part of the key.
            message = f"check {self._variable}" if self._variable else "set its `key_variable`"
        # After a timeout or a server's fault, the work may have been done and billed.
        turned_away = (status < 500 and status not in (408, 499)) or status == 529
        passing = status in (408, 409, 429) or status >= 500
        final = response.headers.get("x-should-retry") == "false" or "insufficient_quota" in message
        return CallError(
            self._say(f"answered {status}: {message}"),
            cost=FREE if turned_away else None,
            transient=passing and not final,
            retry_after=_retry_after(response.headers.get("retry-after", "")),
        )

    def lost(self, error: Exception) -> CallError:
        cause = error.__cause__ if isinstance(error.__cause__, httpx2.HTTPError) else error
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
            message = self._say(f"cannot be reached at {httpx2.URL(self._url).host}: {cause}")
            return CallError(message, cost=FREE, transient=True)
        return self.garbled(str(cause))

    def garbled(self, problem: str) -> CallError:
        return CallError(self._say(f"gave no whole answer: {problem}"), transient=True)

    def _say(self, what: str) -> str:
        words = what.replace(self._key, "[key]").split()
        return f"the model {self._model.id} {' '.join(words)[:400]}"


class Wire(msgspec.Struct):
    """A part of a response. The SDKs check nothing that they receive, so these do."""


def _retry_after(value: str) -> float | None:
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return None
