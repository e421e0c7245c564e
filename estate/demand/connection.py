"""Requests to a demand provider, with every way of getting no answer as a `CallError`."""

from typing import Any

import httpx2
import msgspec

from estate.domain.spending import FREE, CallError


def connect() -> httpx2.Client:
    # A live call to DataForSEO may take two minutes.
    return httpx2.Client(timeout=httpx2.Timeout(130, connect=10))


def send(client: httpx2.Client, method: str, url: str, **options: Any) -> httpx2.Response:
    host = httpx2.URL(url).host
    try:
        return client.request(method, url, **options)
    except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
        raise CallError(f"{host} cannot be reached: {error}", cost=FREE, transient=True) from None
    except httpx2.HTTPError as error:
        raise CallError(f"{host} gave no whole answer: {error}", transient=True) from None


def parse[T](response: httpx2.Response, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        message = f"{response.url.host} answered {response.status_code}, but not as its API does"
        raise CallError(f"{message}: {error}", transient=True) from None
