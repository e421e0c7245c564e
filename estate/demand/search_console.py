"""Google Search Console's figures for a site, one finished day at a time."""

import os
from collections.abc import Mapping
from datetime import date, timedelta
from functools import partial
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

import httpx2
from google.auth.exceptions import GoogleAuthError
from google.oauth2.service_account import Credentials
from msgspec import Struct

from estate.demand.connection import parse, send
from estate.demand.settings import SearchConsoleSettings
from estate.demand.tally import Tally
from estate.domain.demand import Export, Figures, query_text
from estate.domain.errors import InputError
from estate.domain.spending import CallError
from estate.models.retries import with_retries

PROVIDER = "search-console"
KEY_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS"
ROW_LIMIT = 25_000

_SCOPE = "https://www.googleapis.com/auth/webmasters.readonly"


class _Row(Struct):
    keys: tuple[str, ...]
    clicks: float
    impressions: float
    position: float


class _Rows(Struct):
    rows: list[_Row] = []


class _Problem(Struct):
    message: str


class _Refusal(Struct):
    error: _Problem


class SearchConsole:
    def __init__(self, settings: SearchConsoleSettings, client: httpx2.Client) -> None:
        self._site, self._client = settings.site, client
        self._url = (
            f"{str(settings.base_url).rstrip('/')}/webmasters/v3/sites/"
            f"{quote(settings.site, safe='')}/searchAnalytics/query"
        )
        self._credentials = _credentials()

    def totals(self, first: date, last: date) -> dict[date, int]:
        """The site's impressions on each finished day, from the first that has any."""
        rows = self._rows(first, last, "date")
        found = {date.fromisoformat(row.keys[0]): round(row.impressions) for row in rows}
        # Google leaves out a day with no impressions. Before a finished day, that means zero.
        length = (max(found) - min(found)).days + 1 if found else 0
        days = (min(found) + timedelta(offset) for offset in range(length))
        return {day: found.get(day, 0) for day in days}

    def day(self, day: date, total: int) -> Export:
        # Asked apart, since one search that shows two pages is one impression for the query.
        queries, pages = (self._tally(day, *more) for more in ((), ("page",)))
        named = sum(each.impressions or 0 for each in queries.figures)
        return Export(PROVIDER, queries.figures, pages.pages, (day, day), max(0, total - named))

    def _tally(self, day: date, *more: str) -> Tally:
        tally = Tally()
        for row in self._rows(day, day, "query", *more):
            figures = Figures(
                query_text(row.keys[0]),
                impressions=round(row.impressions),
                clicks=round(row.clicks),
                position=row.position,
                url=row.keys[1] if more else None,
            )
            # Ties come in any order, so a row can be on two pages of the answer.
            tally.add(figures, row.keys)
        return tally

    def _rows(self, first: date, last: date, *dimensions: str) -> list[_Row]:
        body: dict[str, Any] = {
            "startDate": first.isoformat(),
            "endDate": last.isoformat(),
            "dimensions": dimensions,
            "dataState": "final",
            "rowLimit": ROW_LIMIT,
        }
        rows: list[_Row] = []
        while page := with_retries(partial(self._ask, body | {"startRow": len(rows)})):
            rows += page
        return rows

    def _ask(self, body: dict[str, Any]) -> list[_Row]:
        headers = {"Authorization": f"Bearer {self._token()}"}
        response = send(self._client, "POST", self._url, json=body, headers=headers)
        if response.is_success:
            return parse(response, _Rows).rows
        status, message = response.status_code, parse(response, _Refusal).error.message
        # A spent quota can come with the same status as a lack of permission.
        if "load quota" in message.lower() or b'"quotaExceeded"' in response.content:
            raise CallError(f"{message} Pull again in 15 minutes, and if it persists, tomorrow.")
        if status == httpx2.codes.TOO_MANY_REQUESTS or b"ateLimitExceeded" in response.content:
            raise CallError(message, transient=True, retry_after=60)
        if status == httpx2.codes.FORBIDDEN:
            account = self._credentials.service_account_email
            raise CallError(f"{message} In Search Console, add {account} to {self._site}'s users.")
        raise CallError(f"Google answered {status}: {message}", transient=response.is_server_error)

    def _token(self) -> str:
        if not self._credentials.valid:
            try:
                self._credentials.refresh(self._transport)
            except GoogleAuthError as error:
                raise CallError(f"Google refused the key in {KEY_VARIABLE}: {error}") from None
        return str(self._credentials.token)

    def _transport(
        self, url: str, method: str, headers: Mapping[str, str], body: bytes, **_: object
    ) -> SimpleNamespace:
        """A request as google-auth makes it, whose own transports need other HTTP libraries."""
        answer = send(self._client, method, url, content=body, headers=headers)
        return SimpleNamespace(
            status=answer.status_code, headers=answer.headers, data=answer.content
        )


def _credentials() -> Any:
    wanted = f"set {KEY_VARIABLE} to the path of a service account's JSON key"
    if not (path := os.environ.get(KEY_VARIABLE)):
        raise InputError(f"Search Console needs a key; {wanted}")
    try:
        return Credentials.from_service_account_file(path, scopes=[_SCOPE])  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        # Not the error's own words, which would repeat a key pasted where its path belongs.
        cause = error.strerror if isinstance(error, OSError) else "it is not such a key"
        raise InputError(f"the key for Search Console cannot be read ({cause}); {wanted}") from None
