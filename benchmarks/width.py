"""Every command and review page, on an estate of some width with a year of nights behind it.

    python -m benchmarks.width DIR PAGES [WORD ...]

The estate is made in DIR/PAGES on the first run, and each run works on a copy. With words, only the
steps whose names contain one are taken. A time is that of the whole process; a step that changes
nothing is the quickest of three.
"""

import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx2

from tests.owner import Owner

from .width_estate import make_estate


class Step(NamedTuple):
    name: str
    command: str
    """`{queued}` is a topic in the queue, and `{key}` the editor's."""
    repeats: int = 1
    before: Callable[[Owner], object] = lambda owner: None


def _retitle(owner: Owner) -> None:
    owner.edit("topical_map/c0001.yaml", "intent: What is", "intent: What exactly is")


def _reword(owner: Owner) -> None:
    owner.edit("site/articles/t9.md", "## ", "We have seen this ourselves.[^own]\n\n## ")


def _export(owner: Owner) -> None:
    (owner.root / "sources/demand").mkdir(exist_ok=True)
    (owner.root / "sources/demand/new.csv").write_text("query,volume\nsorting a list,90\n")


def _handout(owner: Owner) -> None:
    topics = list(owner.estate.map.topics.values())[:100]
    (owner.root / "links.txt").write_text("".join(f"http://localhost{t.address}\n" for t in topics))


STEPS = [
    Step("status", "status", 3),
    Step("trace", "trace /c0001/t150/", 3),
    Step("map check", "map check", 3),
    Step("run, nothing new", "run", 3),
    Step("run --dry-run", "run --dry-run"),
    Step("nightly, nothing new", "nightly"),
    Step("publish, nothing new", "publish"),
    Step("sources recheck", "sources recheck"),
    Step("report drift", "report drift"),
    Step("ledger sql", "ledger sql 'SELECT count(*) FROM served'"),
    Step("ledger verify", "ledger verify"),
    Step("editor list", "editor list"),
    Step("links check", "links check links.txt --since 2020-01-01", before=_handout),
    Step("redirects plan", "redirects plan"),
    Step("redirects report", "redirects report"),
    Step("build", "build"),
    Step("build again", "build"),
    Step("build --preview", "build --preview"),
    Step("sign", "sign {queued} --key {key}", 3),
    Step("sign --frame", "sign --frame --key {key}"),
    Step("ledger backup", "ledger backup"),
    Step("publish, three pages", "publish"),
    Step("rollback", "rollback"),
    Step("run, one edited", "run t9", before=_reword),
    Step("brief", "brief t12"),
    Step("revise", "revise t12 --note Shorter."),
    Step("run, one redrafted", "run t12"),
    Step("first routing", "run t9", before=_export),
    Step("routing, map edited", "run t9", before=_retitle),
]

PAGES = [
    "/",
    "/?page=2",
    "/articles/{queued}",
    "/articles/{queued}/details",
    "/articles/{queued}/changes",
    "/articles/{queued}/markdown",
    "/articles/t150",
    "/publish",
    "/plans",
    "/editors",
    "/decisions",
]


def measure(owner: Owner, command: str) -> tuple[float, float, int, str]:
    """Seconds on the clock and on the processor, peak megabytes, and any complaint."""
    # Through GNU time, since a child's peak memory starts from that of its parent.
    line = ["time", "-qf", "%e %U %S %M", sys.executable, "-m", "estate", *shlex.split(command)]
    done = subprocess.run(line, cwd=owner.root, input="y\n", capture_output=True, text=True)
    *said, figures = done.stderr.splitlines()
    seconds, user, system, peak = map(float, figures.split())
    complaint = f"exit {done.returncode}: {[*done.stdout.splitlines(), *said][-1:]}"
    return seconds, user + system, int(peak) // 1024, complaint if done.returncode else ""


def time_commands(owner: Owner, steps: list[Step], pages: int) -> None:
    queued = (f"t{number}" for number in range(pages, 2 * pages))
    for name, command, repeats, before in steps:
        before(owner)
        entries = owner.entries()
        typed = (command.format(queued=next(queued), key=owner.key) for _ in range(repeats))
        seconds, cpu, peak, complaint = min(measure(owner, each) for each in typed)
        added = (owner.entries() - entries) // repeats
        figures = f"{seconds:7.2f} s, CPU {cpu:7.2f} s, {peak:5,} MB, {added:3,} entries"
        print(f"{name:28}{figures} {complaint}", flush=True)


def time_pages(owner: Owner, queued: str) -> None:
    server = owner.start(
        "review", "--port", "0", "--json", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    try:
        link = json.loads(server.stdout.readline())["link"]
        client = httpx2.Client(base_url=link.partition("/join/")[0], timeout=600)
        client.get(link)
        for path in PAGES:
            replies = [client.get(path.format(queued=queued)).raise_for_status() for _ in range(4)]
            first, *later = (reply.elapsed.total_seconds() for reply in replies)
            size = len(replies[0].content) // 1024
            print(f"{path:28}{min(later):7.2f} s, first {first:5.2f} s, {size:5,} KB", flush=True)
    finally:
        server.kill()
        server.wait()


def main() -> None:
    folder, pages, words = Path(sys.argv[1], sys.argv[2]).resolve(), int(sys.argv[2]), sys.argv[3:]
    if not folder.exists():
        make_estate(folder, pages)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        # A release is recorded with the folder that serves it, so the copy takes that place.
        kept, owner = Path(scratch, "kept"), Owner(folder / "estate", folder / "key")
        owner.root.rename(kept)
        try:
            shutil.copytree(kept, owner.root, symlinks=True)
            print(f"{pages:,} pages, ledger {owner.estate.ledger_path.stat().st_size >> 20:,} MB")
            if not words or "review" in words:
                time_pages(owner, f"t{pages}")
            chosen = [s for s in STEPS if not words or any(word in s.name for word in words)]
            time_commands(owner, chosen, pages)
        finally:
            shutil.rmtree(owner.root)
            kept.rename(owner.root)


if __name__ == "__main__":
    main()
