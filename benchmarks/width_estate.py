"""An estate of any width as it stands after a year of nights, for `width.py`.

The text is made up, from the words of Python's own manual. Signatures are real, and the last
release is a real publish. The rest is recorded as a run and a publish would have recorded it, but
without their work: no model is run, and no brief is kept.
"""

import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from pydoc_data.topics import topics as manual
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import yaml
from msgspec.structs import astuple

from estate import verify
from estate.demand.guide import Guide
from estate.domain.articles import Assessed, Claim, Drafted, Revision
from estate.domain.demand import Export, Figures, Route, Routed
from estate.domain.releases import (
    Addressed,
    Edition,
    Observed,
    Output,
    Page,
    Release,
    Released,
    WentLive,
)
from estate.domain.signatures import RevisionSigned, Signature, statement
from estate.domain.sources import Block, Document, Fetched, Snapshot
from estate.domain.values import Digest, digest, digest_bytes
from estate.domain.verdicts import Check, Evidence, Verdict, Verification
from estate.ledger import Transaction
from estate.pipeline import demand_history, keys, releases, state
from estate.pipeline.assessing import Case
from estate.pipeline.cases import Cases, queries_of
from estate.pipeline.copies import Copy, copy_of, copy_path
from estate.pipeline.demand import route_demand
from estate.pipeline.estate import Estate
from estate.pipeline.snapshots import load_documents
from estate.signatures.ssh import NAMESPACE
from estate.verify.citations import pose
from tests.owner import Owner, make_key

NIGHTS = 365
CLUSTER = 100
QUEUED = 100
"""Beyond the served pages, a full queue. A tenth as many again wait, unwritten, for room in it."""

_WORDS = re.findall(r"\b[a-z]{2,}\b", " ".join(manual.values()))
_NOUNS = sorted({word for word in _WORDS if len(word) > 4})
_SECTIONS = 4


class Article(NamedTuple):
    case: Case
    revision: Revision
    copy: Copy
    verification: Verification


def make_estate(folder: Path, pages: int) -> None:
    """The estate is `folder/estate`, and its editor's key is `folder/key`."""
    folder.mkdir(parents=True)
    owner = Owner(folder / "estate", make_key(folder / "key"))
    first = datetime.now(UTC) - timedelta(days=NIGHTS)
    with _on(first):
        owner("init", "--empty")
        owner("editor", "add", "First Editor", "--key", f"{owner.key}.pub")
        notes = write_files(owner.root, pages + QUEUED + pages // 10)
        with owner.estate.ledger.transaction() as tx:
            _take_snapshots(tx, notes)
        owner.sign("--frame")
        estate = owner.estate
        topics = list(estate.map.topics)
        cases = Cases(estate, topics)
    articles = _articles(cases, topics)
    with estate.ledger.kept_open():
        for night in range(NIGHTS):
            count = pages * (night + 1) // NIGHTS - pages * night // NIGHTS
            written = [next(articles) for _ in range(count)]
            with _on(moment := first + timedelta(days=night)), estate.ledger.transaction() as tx:
                _pull(tx, estate, moment, min(pages // 4, 2500))
                _queue(tx, written)
                _release(tx, written, owner.key, moment)
        demand = route_demand(estate)
        waiting = [next(articles) for _ in range(QUEUED)]
        asked = (cases.case(a.case.topic, queries_of(demand[a.case.topic])) for a in waiting)
        with estate.ledger.transaction() as tx:
            _queue(tx, [a._replace(case=case) for a, case in zip(waiting, asked, strict=True)])
    owner("publish")


def sign_all(tx: Transaction, key: Path, revisions: Sequence[Revision]) -> list[RevisionSigned]:
    """Real signatures by the first editor, many to each `ssh-keygen`."""
    editor, names = keys.Keyring(tx).active[0].id, [digest(revision) for revision in revisions]
    with TemporaryDirectory() as folder:
        for name in names:
            Path(folder, name).write_bytes(statement(tx.ledger_id, "revision", name))
        for start in range(0, len(names), 1000):
            command = ["ssh-keygen", "-q", "-Y", "sign", "-n", NAMESPACE, "-f", key]
            subprocess.run([*command, *names[start : start + 1000]], cwd=folder, check=True)
        proofs = [Path(folder, f"{name}.sig").read_text().splitlines()[1:-1] for name in names]
    return [
        RevisionSigned(revision.topic, name, Signature(editor, "".join(proof), 90))
        for revision, name, proof in zip(revisions, names, proofs, strict=True)
    ]


@contextmanager
def _on(moment: datetime) -> Iterator[None]:
    with patch("estate.ledger.transaction.datetime", wraps=datetime) as clock:
        clock.now.return_value = moment
        yield


def write_files(root: Path, total: int) -> dict[str, str]:
    """A map, and for each of its topics a file of notes, which are returned by name."""
    choice, sources, written = random.Random(1), {}, {}
    lines = (" ".join(choice.choices(_WORDS, k=choice.randint(10, 22))) for _ in range(20_000))
    sentences = [f"{line.capitalize()}." for line in lines]

    def paragraph() -> str:
        return " ".join(choice.choices(sentences, k=4))

    def topic(cluster: str, number: int) -> dict[str, object]:
        subject, *aspects = (" ".join(choice.sample(_NOUNS, 3)) for _ in range(1 + _SECTIONS))
        parts = (f"## {each.capitalize()}\n\n{paragraph()}\n\n{paragraph()}" for each in aspects)
        name = f"notes/{cluster}/t{number}.md"
        written[name] = "\n\n".join([f"# {subject.capitalize()}", paragraph(), *parts])
        (root / "sources" / name).write_text(written[name])
        return {
            "id": f"t{number}",
            "title": subject.capitalize(),
            "address": f"/{cluster}/t{number}/",
            "intent": f"What is {subject}?",
            "queries": [f"{subject} {number}"],
            "sections": [
                {"anchor": f"part-{n}", "heading": each.capitalize(), "intent": f"Why {each}?"}
                for n, each in enumerate(aspects)
            ],
        }

    for start in range(0, total, CLUSTER):
        name = f"c{start // CLUSTER:04}"
        (root / "sources/notes" / name).mkdir(parents=True)
        topics = [topic(name, number) for number in range(start, min(start + CLUSTER, total))]
        cluster = {"id": name, "title": topics[0]["title"], "address": f"/{name}/"}
        text = yaml.dump(cluster | {"topics": topics}, Dumper=yaml.CSafeDumper, sort_keys=False)
        (root / f"topical_map/{name}.yaml").write_text(text)
        sources[name] = [{"notes": f"notes/{name}"}]
    (root / "topical_map/map.yaml").write_text("entity: Programming\n")
    (root / "sources/sources.yaml").write_text(json.dumps({"clusters": sources}))
    (root / "pipeline/estate.yaml").write_text(f"queue: {QUEUED}\n")
    return written


def _take_snapshots(tx: Transaction, notes: dict[str, str]) -> None:
    def snapshot(markdown: str) -> Snapshot:
        pieces, blocks, start = [], [], 0
        for block in markdown.split("\n\n"):
            pieces.append(text := block.lstrip("# "))
            kind = "heading" if (level := block.count("#")) else "paragraph"
            blocks.append(Block(kind, start, start + len(text), level))
            start += len(text) + 2
        return Snapshot(pieces[0], "\n\n".join(pieces), tuple(blocks))

    for part in demand_history.batches(list(notes.items())):
        taken = zip(part, tx.store(*(snapshot(text) for _, text in part)), strict=True)
        tx.append(
            *(Fetched(name, "ok", s, version=digest_bytes(t.encode())) for (name, t), s in taken)
        )


def _articles(cases: Cases, topics: list[str]) -> Iterator[Article]:
    for start in range(0, len(topics), CLUSTER):
        cluster = [cases.case(topic, ()) for topic in topics[start : start + CLUSTER]]
        documents = load_documents(cases.estate, cluster[0].listed)
        notes = {Path(document.source.name).stem: document for document in documents}
        for case in cluster:
            revision = _revision(case, notes[case.topic])
            checks = (
                Check(claim, Verdict(True, 1, "word for word", (Evidence(0, 0, len(claim.text)),)))
                for claim in _claims(revision.body)
            )
            copy = copy_of(cases.estate, revision)
            yield Article(case, revision, copy, Verification(tuple(checks)))


def _claims(body: str) -> Iterator[Claim]:
    anchor = ""
    for found in re.finditer(r"##.*\{#(.*)\}|(\S[^.]*\.)\[\^(\d)\]", body):
        anchor = found[1] or anchor
        if found[2]:
            text = re.sub(r"\[(\w+)\]\(.*?\)", r"\1", found[2])
            yield Claim("body", *found.span(), text, (found[3],), anchor=anchor)


def _revision(case: Case, notes: Document) -> Revision:
    topic, citations, blocks = case.assignment.topic, {}, []
    sections, neighbours = iter(topic.sections), iter(case.assignment.neighbours)
    for block in notes.snapshot.blocks[1:]:
        if block.kind == "heading":
            section = next(sections)
            blocks.append(f"## {section.heading} {{#{section.anchor}}}")
            continue
        label = str(len(citations) + 1)
        citations[label] = passage = notes.passage(block.start, block.end)
        text = passage.text.replace(".", f".[^{label}]")
        if label != "1" and (other := next(neighbours, None)):
            text = re.sub(r"\w+", rf"[\g<0>](topic:{other.id})", text, count=1)
        blocks.append(text)
    description = blocks[0].partition("]")[0] + "]"
    return Revision(topic.id, topic.title, description, "\n\n".join(blocks) + "\n", citations)


def _pull(tx: Transaction, estate: Estate, moment: datetime, rows: int) -> None:
    """A day of Search Console. Each topic has three queries, which turn up now and then."""
    choice, day = random.Random(moment.toordinal()), moment.date()
    topics = list(estate.map.topics.values())
    asked = {
        f"{topic.queries[0]}{choice.choice(['', ' example', ' explained'])}": topic
        for topic in choice.sample(topics, rows)
    }
    figures = [Figures(query, choice.randint(1, 200), choice.randint(0, 1)) for query in asked]
    export = Export("search console", figures, period=(day, day))
    before = tx.head()[0]
    demand_history.record(tx, f"search console:{day}", digest(export), export, daily=True)
    if new := tx.query("SELECT batch, query FROM demand_queries WHERE batch > ?", before):
        routes = [
            Route(query, "topic", "it fits", asked[query].id, cluster=asked[query].cluster)
            for _, query in new
        ]
        tx.insert("demand_routes", [astuple(route) for route in routes])
        tx.append(Routed(_basis(estate), new[-1][0], 0.4))


@cache
def _basis(estate: Estate) -> Digest:
    return Guide.of(estate.map).basis


def _queue(tx: Transaction, articles: list[Article]) -> None:
    outputs, events = {}, []
    for case, revision, copy, verification in articles:
        copy_path(case.estate, case.topic).parent.mkdir(exist_ok=True)
        copy_path(case.estate, case.topic).write_bytes(copy.data)
        for check in verification.checks:
            question = pose(check.claim, revision, {}, "en")
            outputs[digest(("verify", verify.VERSION, question))] = "verify", check.verdict
        name, asked = digest(revision), digest(case.assignment)
        events += [
            Drafted(case.topic, name, copy.digest, "extractive", 1, asked, asked),
            Assessed(
                case.topic, case.basis(copy), (), name, copy.digest, digest(verification), asked
            ),
        ]
    tx.remember(outputs)
    tx.store(*(part for a in articles for part in (a.case.assignment, a.revision, a.verification)))
    tx.append(*events)


def _release(tx: Transaction, articles: list[Article], key: Path, moment: datetime) -> None:
    """The night's articles go live, and with them a hub and the home page change."""
    day, frame = moment.date(), state.signed_frame(tx).event.frame
    signed = sign_all(tx, key, [article.revision for article in articles])
    addresses = {a.case.topic: a.case.assignment.topic.address for a in articles}
    tx.append(*signed, *(Addressed(*pair) for pair in addresses.items()))
    editions = {each.topic: Edition(each.revision, "First Editor", *[day] * 3) for each in signed}
    hubs = {f"/{article.case.assignment.topic.cluster}/" for article in articles}
    changed = {address: digest((address, day)) for address in ("/", *hubs, *addresses.values())}
    output = Output({address: Page(address, name) for address, name in changed.items()})
    parent = releases.live_release(tx)
    name, _ = tx.store(Release(parent, frame, "", digest(output), editions, addresses), output)
    tx.append(Released(name, parent))
    entry, shown = tx.head()[0], {addresses[s.topic]: (s.topic, s.revision) for s in signed}
    sightings = (
        Observed(address, name, 200, page, "", *shown.get(address, (None, None)), local=True)
        for address, page in changed.items()
    )
    tx.append(*sightings, WentLive(name, entry))


if __name__ == "__main__":
    make_estate(Path(sys.argv[1]).resolve(), int(sys.argv[2]))
