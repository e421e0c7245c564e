"""DataForSEO: monthly volumes for known queries, and ideas for new ones. Every call is paid."""

import os
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import httpx2
from msgspec import Struct

from estate.demand.connection import parse, send
from estate.demand.intent import named_intent
from estate.demand.settings import DataForSeoSettings
from estate.demand.tally import Tally
from estate.domain.demand import Export, Figures, query_text
from estate.domain.errors import InputError
from estate.domain.spending import FREE, CallError, Dollars
from estate.domain.values import Value

PROVIDER = "dataforseo"
VARIABLES = ("DATAFORSEO_LOGIN", "DATAFORSEO_PASSWORD")
MOST_KEYWORDS = 1000
VOLUME_PAUSE = 5
"""Seconds between calls for volumes, of which twelve a minute are allowed."""

_VOLUMES = "keywords_data/google_ads/search_volume/live"
_IDEAS = "dataforseo_labs/google/keyword_ideas/live"
_MOST_SEEDS = 200
_DONE, _ENGINE_FAILED, _SERVER_FAULTS = 20000, 40101, 50000
_SLOW_DOWN, _NO_FUNDS = (40202, 40209), (40200, 40210)
_KEYWORD = re.compile(r"[\w #$&+./:'-]{3,80}")


class Task(Value, frozen=True):
    path: str
    body: dict[str, Any]


class _Volume(Struct):
    search_volume: int | None = None


class _Intent(Struct):
    main_intent: str | None = None


class _Idea(Struct):
    keyword: str
    keyword_info: _Volume | None = None
    search_intent_info: _Intent | None = None


class _Result(_Volume):
    keyword: str | None = None
    items: list[_Idea] | None = None


class _Status(Struct):
    status_code: int
    status_message: str


class _Outcome(_Status):
    result: list[_Result] | None = None


class _Answer(_Status):
    cost: Decimal
    tasks: list[_Outcome] | None = None


def askable(queries: Iterable[str]) -> list[str]:
    """Those that Google Ads takes as keywords. One that it does not would fail the whole call."""
    return [each for each in queries if _KEYWORD.fullmatch(each) and len(each.split()) <= 10]


class DataForSeo:
    def __init__(self, settings: DataForSeoSettings, language: str, client: httpx2.Client) -> None:
        self._settings, self._client = settings, client
        self._market = {
            "location_name": settings.location,
            "language_code": language.partition("-")[0].lower(),
        }
        login, password = (os.environ.get(name, "").strip() for name in VARIABLES)
        if not (login and password):
            raise InputError(f"DataForSEO needs {' and '.join(VARIABLES)} in the environment")
        self._auth = (login, password)

    def volumes(self, keywords: list[str]) -> Task:
        return Task(_VOLUMES, {"keywords": keywords, **self._market})

    def ideas(self, seeds: list[str]) -> Task:
        body = {"keywords": seeds[:_MOST_SEEDS], "limit": self._settings.ideas, **self._market}
        return Task(_IDEAS, body)

    def call(self, task: Task) -> tuple[Export, Dollars]:
        """Send one request. Returns its figures and what it cost."""
        url = f"{str(self._settings.base_url).rstrip('/')}/v3/{task.path}"
        response = send(self._client, "POST", url, json=[task.body], auth=self._auth)
        if not response.is_success:
            advice = {401: f"; check {' and '.join(VARIABLES)}", 402: "; add funds to the account"}
            raise CallError(
                f"DataForSEO answered {response.status_code}{advice.get(response.status_code, '')}",
                cost=None if response.is_server_error else FREE,
                transient=response.is_server_error,
            )
        answer = parse(response, _Answer)
        outcomes = answer.tasks or []
        # Most failures come as HTTP 200, and a task can fail under a heading that says all is well.
        for status in (answer, *outcomes):
            if status.status_code != _DONE:
                raise _failure(status, answer.cost)
        results = [result for outcome in outcomes for result in outcome.result or ()]
        return Export(PROVIDER, _figures(task, results)), answer.cost


def _figures(task: Task, results: list[_Result]) -> list[Figures]:
    tally = Tally()
    # A keyword that gets no answer is recorded as unknown, so that it is not paid for again.
    for keyword in task.body["keywords"] if task.path == _VOLUMES else ():
        tally.add(Figures(keyword))
    for result in results:
        if result.keyword:
            tally.add(Figures(query_text(result.keyword), volume=result.search_volume))
        for idea in result.items or ():
            volume = (idea.keyword_info or _Volume()).search_volume
            intent = named_intent((idea.search_intent_info or _Intent()).main_intent or "")
            tally.add(Figures(query_text(idea.keyword), volume=volume, intent=intent))
    return tally.figures


def _failure(status: _Status, cost: Dollars) -> CallError:
    code = status.status_code
    advice = " Add funds to the account." if code in _NO_FUNDS else ""
    return CallError(
        f"DataForSEO answered {code}: {status.status_message}{advice}",
        cost=cost,
        transient=code in (*_SLOW_DOWN, _ENGINE_FAILED) or code >= _SERVER_FAULTS,
        retry_after=60 if code in _SLOW_DOWN else None,
    )
