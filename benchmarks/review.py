"""How quickly the review queue answers, with a long queue and another process writing.

    python benchmarks/review.py DIR [--articles 1000] [--batch run|flat-out|none]

DIR is made on the first run and reused. Its articles are the example's, each made distinct.
The floor, measured between requests, is one empty turn at the same ledger.
"""

import argparse
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
import yaml
from msgspec.structs import replace

from estate.domain.articles import OWN, Assessed, Claim, Revision
from estate.domain.verdicts import Check, Verification
from estate.pipeline import assessing, state
from estate.pipeline.cases import Cases
from estate.pipeline.copies import copy_of, swap_copy
from estate.pipeline.estate import Estate

ESTATE = [sys.executable, "-m", "estate"]
UNWRITTEN = 300
OPENINGS = ["In practice, ", "As a rule, ", "In short, ", "Put simply, ", "For most teams, "]


def prepare(root: Path, articles: int) -> None:
    subprocess.run([*ESTATE, "init", root], check=True)
    subprocess.run([*ESTATE, "run", "--root", root], check=True)
    files = {p: yaml.safe_load(p.read_text()) for p in (root / "topical_map").glob("*.yaml")}
    originals = [(c, t) for c in files.values() for t in c.get("topics", ()) if "address" in t]
    clones = {}
    for number, (cluster, topic) in enumerate(islice(cycle(originals), articles + UNWRITTEN)):
        name = f"{'queued' if number < articles else 'unwritten'}-{number}"
        kept = {key: topic[key] for key in ("title", "intent", "sections")}
        cluster["topics"].append({"id": name, "address": f"/{name}/", **kept})
        clones[name] = topic["id"]
    for path, cluster in files.items():
        path.write_text(yaml.safe_dump(json.loads(json.dumps(cluster)), sort_keys=False))
    (root / "pipeline/estate.yaml").write_text("queue: 100000\n")
    queue(Estate(root), dict(islice(clones.items(), articles)))
    subprocess.run([*ESTATE, "run", f"unwritten-{articles}", "--root", root], check=False)


def queue(estate: Estate, clones: dict[str, str]) -> None:
    """Recorded as their originals were assessed, since a run over them all takes many minutes."""
    cases = Cases(estate, clones)
    for name, original in clones.items():
        with estate.ledger.transaction() as tx:
            passed = state.standing(tx, original)
            revision = tx.get(Revision, passed.revision)
            text, at = f"We wrote {name} ourselves.", len(revision.body) + 1
            body = f"{revision.body}\n{text}[^{OWN}]\n"
            own = Check(Claim("body", at, len(body) - 1, text, (OWN,)), None)
            checks = Verification((*tx.get(Verification, passed.checks).checks, own))
            revision = replace(revision, topic=name, body=body)
            swap_copy(estate, copy := copy_of(estate, revision), None)
            assessing.record(
                tx, cases.case(name, ()), assessing.Assessment((), copy, revision, checks)
            )


def write_flat_out(root: Path) -> None:
    """As a run would write if drafting and checking took no time at all."""
    ledger = Estate(root).ledger
    for number in count():
        with ledger.transaction() as tx:
            (name,) = tx.store(random.randbytes(2000).hex().encode())
            tx.append(Assessed(f"unwritten-{1000 + number % UNWRITTEN}", name))


def measure(root: Path, link: str, articles: int, rounds: int) -> dict[str, list[float]]:
    origin, times = link.partition("/join/")[0], defaultdict(list)
    client = httpx2.Client(base_url=origin, headers={"Origin": origin}, timeout=120)
    client.get(link)
    ledger, choice = Estate(root).ledger, random.Random(1)

    def timed(name: str, method: str, path: str, **form: str) -> httpx2.Response:
        began = time.perf_counter()
        response = client.request(method, path, data=form or None)
        times[name].append(time.perf_counter() - began)
        assert response.status_code in (200, 303), response.text
        return response

    client.post("/articles/queued-0/warm")
    for turn, number in enumerate(choice.sample(range(articles), rounds)):
        article = f"/articles/queued-{number}"
        timed("queue", "GET", f"/?page={choice.randint(1, articles // 50)}")
        page = timed("article", "GET", article).text
        timed("details", "GET", f"{article}/details")
        if turn % 4 == 0:
            form = dict(re.findall(r'name="(seen|revision)" value="(\w+)"', page))
            claim, text = re.findall(r'(?s)data-number="(\d+)".*?data-enter>\n(.*?)<', page)[3]
            text = f"{choice.choice(OPENINGS)}{text[0].lower()}{text[1:]}"
            timed("edit", "POST", f"{article}/claims/{claim}", fix="rewrite", text=text, **form)
        timed("changes", "GET", f"{article}/changes")
        began = time.perf_counter()
        with ledger.transaction():
            pass
        times["floor"].append(time.perf_counter() - began)
    # The first edit waits for the models, which an editor's typing would have hidden.
    times["first edit"] = [times["edit"].pop(0)]
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--batch", choices=["run", "flat-out", "none"], default="run")
    parser.add_argument("--write", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.write:
        write_flat_out(given.folder)
    if not given.folder.exists():
        prepare(given.folder, given.articles)
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        root = Path(shutil.copytree(given.folder, Path(scratch, "estate")))

        def start(*command: object) -> subprocess.Popen:
            process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        server = start(*ESTATE, "review", "--port", "0", "--json", "--root", root)
        link = json.loads(server.stdout.readline())["link"]
        unwritten = [f"unwritten-{given.articles + number}" for number in range(UNWRITTEN)]
        if given.batch == "run":
            batch = start(*ESTATE, "run", *unwritten, "--root", root)
        elif given.batch == "flat-out":
            batch = start(sys.executable, __file__, root, "--write")
        times = measure(root, link, given.articles, given.rounds)
        assert given.batch == "none" or batch.poll() is None, "the batch ended too soon"
    pages = [each for name in ("queue", "article", "details", "changes") for each in times[name]]
    for name, seconds in (times | {"all pages": pages}).items():
        p95 = 1000 * sorted(seconds)[int(0.95 * len(seconds))]
        median = 1000 * statistics.median(seconds)
        print(f"{name:10} n={len(seconds):<4} median {median:5.0f} ms, p95 {p95:5.0f} ms")


if __name__ == "__main__":
    main()
