"""`estate redirects check` beside lychee and Scrapy: whole commands, making the same requests.

python -m benchmarks.redirects_speed DATA LYCHEE SCRAPY [ROUNDS]

The peers are handed the finished list of URLs, and compare nothing but the status.
"""

import asyncio
import multiprocessing
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.redirects import PAGES, estate, mdn, write_site, write_table
from estate.redirects.connection import Answer
from estate.redirects.flatten import flatten
from estate.redirects.probe import probe
from estate.redirects.reconcile import Reconciliation
from estate.redirects.table import read_table
from tests.servers import free_port, nginx

DELAY = 0.02  # seconds

SPIDER = """
import scrapy

class Spider(scrapy.Spider):
    name = "check"

    async def start(self):
        for url in open(self.urls).read().split():
            yield scrapy.Request(url, dont_filter=True)

    def parse(self, response):
        pass
"""


def replay(answers: dict[bytes, bytes], port: int) -> None:
    class Delayed(asyncio.Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:
            self.transport = transport

        def data_received(self, data: bytes) -> None:
            answer = answers.get(data.split(b" ", 2)[1], as_sent("", Answer(404, {}, b"")))
            asyncio.get_running_loop().call_later(DELAY, self.transport.write, answer)

    async def serve() -> None:
        loop = asyncio.get_running_loop()
        await (await loop.create_server(Delayed, "127.0.0.1", port, backlog=1000)).serve_forever()

    asyncio.run(serve())


def as_sent(_: str, answer: Answer) -> bytes:
    location = f"Location: {answer.location}\r\n" if answer.location else ""
    head = f"HTTP/1.1 {answer.status} -\r\n{location}Content-Length: {len(answer.body)}\r\n\r\n"
    return head.encode() + answer.body


@contextmanager
def delayed(origin: str, requests: list[str]) -> Iterator[str]:
    """A server that gives nginx's answers, each after the delay."""
    answers = {key.encode(): sent for key, sent in probe(origin, requests, as_sent).items()}
    server = multiprocessing.get_context("fork").Process(
        target=replay, args=[answers, port := free_port()]
    )
    server.start()
    time.sleep(1)
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()


def commands(folder: Path, url: str, requests: list[str], connections: int) -> dict[str, list]:
    urls = folder / "urls.txt"
    urls.write_text("".join(f"{url}{request}\n" for request in requests))
    (folder / "spider.py").write_text(SPIDER)
    settings = [
        *(f"CONCURRENT_REQUESTS{scope}={connections}" for scope in ("", "_PER_DOMAIN")),
        *("REDIRECT_ENABLED=0", "METAREFRESH_ENABLED=0", "HTTPERROR_ALLOW_ALL=1", "LOG_ENABLED=0"),
        *("COOKIES_ENABLED=0", "ROBOTSTXT_OBEY=0", "DOWNLOAD_DELAY=0", "TELNETCONSOLE_ENABLED=0"),
    ]
    return {
        "estate": [
            *(sys.executable, "-m", "estate", "redirects", "check", folder / "table"),
            *("--base-url", url, "--connections", connections),
        ],
        "lychee": [
            *(sys.argv[2], urls, "--no-progress", "--max-redirects", 0, "--accept", "200..=404"),
            *("--max-concurrency", connections, "--host-concurrency", connections),
            *("--host-request-interval", "0ms"),
        ],
        "scrapy": [
            *(sys.argv[3], "runspider", folder / "spider.py", "-a", f"urls={urls}"),
            *(f"--set={setting}" for setting in settings),
        ],
    }


def race(title: str, commands: dict[str, list], requests: int) -> None:
    times = defaultdict(list)
    for _ in range(int(sys.argv[4]) if sys.argv[4:] else 3):
        for name, command in commands.items():
            before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
            subprocess.run([*map(str, command)], capture_output=True, check=True)
            cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
            times[name].append((time.perf_counter() - began, cpu))
    print(f"{title}; {requests:,} requests")
    for name, runs in times.items():
        wall, cpu = map(statistics.median, zip(*runs, strict=True))
        print(f"  {name}: {wall:.2f} s, {requests / wall:,.0f} a second, {cpu:.2f} s of CPU")


def main() -> None:
    rules, pages = mdn(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = write_table(folder / "table", rules)
        (folder / "rules").write_text(estate("export", table, "--host", "nginx") + PAGES["nginx"])
        site = write_site(folder / "site", pages, rules.values())
        with nginx(folder, folder / "rules", site) as web:
            reconciliation = Reconciliation(web.url, [*flatten(read_table(table)).rules.values()])
            reconciliation.run()
            requests = list(reconciliation.requests)
            with delayed(web.url, requests) as slow:
                peers = commands(folder, slow, requests, 100)
                del peers["scrapy"]
                race("20 ms delay, 100 connections", peers, len(requests))
            race(
                "loopback nginx, 32 connections",
                commands(folder, web.url, requests, 32),
                len(requests),
            )


if __name__ == "__main__":
    main()
