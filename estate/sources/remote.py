"""Reading pages, documents and sitemaps from the web, many at a time."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from estate.domain.sources import Snapshot
from estate.sources.client import Answer, Client
from estate.sources.elements import parse
from estate.sources.formats import format_of_response
from estate.sources.names import SITEMAP, origin, url_name
from estate.sources.outcome import Outcome
from estate.sources.reading import read_bytes
from estate.sources.refusal import SourceError
from estate.sources.sitemaps import sitemap_pages
from estate.sources.walls import refuse_stand_in

_IN_FLIGHT = 16
_PER_SERVER = 4  # Two being fetched and two being extracted: a slow server cannot take every turn.
_BATCH = 200
_HOME = re.compile(r"/?(([a-z]{2}(-\w\w)?|home|(index|default)(\.\w+)?)/?)?", re.IGNORECASE)


class Wanted(NamedTuple):
    source: str
    listed: bool
    """The owner gave this URL, so it may be a private address."""
    version: str = ""


def read_url(url: str) -> Snapshot:
    """A URL that a person typed. Raises `SourceError` as `read_file` does."""
    [outcome] = read_remote([Wanted(url_name(url), listed=True)], None)
    if isinstance(outcome.result, SourceError):
        raise outcome.result
    assert outcome.result  # Only a conditional request can be answered with nothing.
    return outcome.result


def read_remote(wanted: Sequence[Wanted], executor: Executor | None) -> Iterator[Outcome]:
    """An outcome for each. No request is in flight while the caller has control."""
    with asyncio.Runner() as runner:
        reader = _Reader(executor)
        try:
            for start in range(0, len(wanted), _BATCH):
                yield from runner.run(reader.read_all(wanted[start : start + _BATCH]))
        finally:
            runner.run(reader.client.close())


class _Reader:
    def __init__(self, executor: Executor | None) -> None:
        self.client = Client()
        self._executor = executor
        self._turns = asyncio.Semaphore(_IN_FLIGHT)
        self._servers: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_PER_SERVER)
        )

    async def read_all(self, wanted: Sequence[Wanted]) -> list[Outcome]:
        return await asyncio.gather(*map(self._read, wanted))

    async def _read(self, wanted: Wanted) -> Outcome:
        async with self._servers[origin(wanted.source)], self._turns:
            try:
                if not wanted.source.startswith(SITEMAP):
                    return await self._document(wanted)
                pages = await sitemap_pages(self.client, wanted.source.removeprefix(SITEMAP))
                return Outcome(wanted.source, Snapshot("Sitemap", "\n".join(pages)))
            except SourceError as error:
                return Outcome(wanted.source, error)

    async def _document(self, wanted: Wanted) -> Outcome:
        answer = await self.client.get(*wanted)
        if answer.response.status_code == 304:
            return Outcome(wanted.source, None)
        if _sent_home(wanted.source, answer):
            raise SourceError("missing", "it redirects to the site's home page")
        address = urlsplit(answer.url)
        name = unquote(address.path).rstrip("/")
        media_type = answer.response.headers.get("content-type", "").partition(";")[0]
        kind = format_of_response(media_type.strip().lower(), name, answer.body)
        charset = answer.response.charset_encoding or ""
        snapshot = await asyncio.get_running_loop().run_in_executor(
            self._executor,
            read_bytes,
            answer.body,
            kind,
            name or f"{address.hostname}.html",
            charset,
        )
        if kind == "text":
            refuse_stand_in(snapshot, parse(""))
        return Outcome(wanted.source, snapshot, answer.version)


def _sent_home(url: str, answer: Answer) -> bool:
    """Many sites answer for a page that is gone by redirecting to their front page."""
    asked, got = urlsplit(url), urlsplit(answer.url)
    sites = {(part.hostname or "").removeprefix("www.") for part in (asked, got)}
    moved = _HOME.fullmatch(got.path) and not _HOME.fullmatch(asked.path)
    return bool(moved) and not got.query and len(sites) == 1
