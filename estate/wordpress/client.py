"""WordPress's REST API: logging in, paging, and failures in words."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from typing import Any, Self

import httpx2
import msgspec

from estate.domain.errors import EstateError, InputError

USER, PASSWORD = "WORDPRESS_USER", "WORDPRESS_APP_PASSWORD"
"""The environment variables that hold the login."""
_PAGING: dict[str, str | int] = {"orderby": "id", "order": "asc", "per_page": 100}
_TRIES_WHEN_BUSY = 4
_LONGEST_PAUSE = 60  # seconds
_LOGIN_ADVICE = (
    f"Check {USER} and {PASSWORD}, and that user's role. WordPress ignores application passwords "
    "without HTTPS, and some servers drop the Authorization header."
)


class WordPressError(EstateError):
    """A request failed. `status` is 0 if there was no answer, and `code` is WordPress's own."""

    def __init__(self, message: str, status: int = 0, code: str = "") -> None:
        super().__init__(message)
        self.status, self.code = status, code


class _Refusal(msgspec.Struct):
    code: str
    message: str


class Client:
    """Logs in if the environment has a login. A route is like `wp/v2/pages`."""

    def __init__(self, url: str) -> None:
        if not re.fullmatch(r"https?://[^/\s@?#]+(/[^\s?#]*)?", url):
            raise InputError("a WordPress site's URL should look like https://example.org")
        self.url = url.rstrip("/")
        user, password = (os.environ.get(name, "").strip() for name in (USER, PASSWORD))
        if bool(user) != bool(password):
            raise InputError(f"WordPress needs both {USER} and {PASSWORD} in the environment")
        self.logged_in = bool(password)
        local = re.match(r"http://(localhost|127(\.\d+){3}|\[::1\])(:|/|$)", url)
        if password and url.startswith("http:") and not local:
            raise InputError(f"{self.url} would get the password unencrypted; use https")
        self._http = httpx2.Client(
            auth=(user, password) if password else None,
            headers={"User-Agent": "content-estate"},
            timeout=60,
            trust_env=not local,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def get[T](self, route: str, kind: type[T], **query: str | int) -> T:
        return self._read(self._send("GET", route, query), route, kind)

    def post[T](
        self, route: str, kind: type[T], body: Mapping[str, object], **query: str | int
    ) -> T:
        return self._read(self._send("POST", route, query, json=body), route, kind)

    def delete(self, route: str, **query: str | int) -> None:
        self._send("DELETE", route, query)

    def upload[T](self, name: str, data: bytes, kind: type[T]) -> T:
        """Add a file to the media library."""
        route = "wp/v2/media"
        return self._read(self._send("POST", route, {}, files={"file": (name, data)}), route, kind)

    def collection[T](self, route: str, kind: type[T], **query: str | int) -> Iterator[T]:
        """Every item, by id: dates tie, and an order with ties can skip items between pages."""
        page = pages = 1
        while page <= pages:
            answer = self._send("GET", route, {**_PAGING, **query, "page": page})
            yield from self._read(answer, route, list[kind])  # type: ignore[valid-type]
            page, pages = page + 1, int(answer.headers.get("X-WP-TotalPages", 1))

    def _send(
        self, method: str, route: str, query: Mapping[str, str | int], **body: Any
    ) -> httpx2.Response:
        # Unlike /wp-json/, this spelling works whatever the permalinks and the API's prefix are.
        url, params = f"{self.url}/", {"rest_route": f"/{route}", **query}
        for tries in range(1, _TRIES_WHEN_BUSY + 1):
            try:
                answer = self._http.request(method, url, params=params, **body)
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                reason = str(error) or type(error).__name__
                raise WordPressError(f"{self.url} gave no answer to {route}: {reason}") from error
            if answer.status_code != 429 or tries == _TRIES_WHEN_BUSY:
                break
            asked = answer.headers.get("Retry-After", "")
            time.sleep(min(int(asked) if asked.isdecimal() else 2**tries, _LONGEST_PAUSE))
        if not answer.is_success:
            raise self._failure(answer, route)
        return answer

    def _failure(self, answer: httpx2.Response, route: str) -> WordPressError:
        status = answer.status_code
        try:
            refusal = msgspec.json.decode(answer.content, type=_Refusal)
        except ValueError:
            refusal = _Refusal("", answer.reason_phrase)
        said = re.sub("<[^>]*>", "", refusal.message).rstrip(".")
        message = f"{self.url} answered {route} with {status}: {said}."
        if status in (401, 403):
            message += f" {_LOGIN_ADVICE}"
        elif location := answer.headers.get("Location"):
            message += f" Give the URL that it leads to: {location.partition('?')[0]}"
        return WordPressError(message, status, refusal.code)

    def _read[T](self, answer: httpx2.Response, route: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(answer.content, type=kind, strict=False)
        except ValueError as error:
            raise WordPressError(
                f"{self.url} did not answer {route} as WordPress's REST API does: {error}",
                answer.status_code,
            ) from error
