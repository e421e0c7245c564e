"""The extractive writer and the local judge, on the example estate and the playbook's map.

Usage: python benchmarks/writing.py engineering-playbook.tar.gz
"""

import json
import random
import re
import resource
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from pathlib import Path

import yaml
from msgspec.structs import replace

from estate.domain.sources import Document, Passage, Source
from estate.domain.values import digest
from estate.sources import SourceError, read_file
from estate.sources.catalogue import load_catalogue
from estate.sources.listing import list_sources
from estate.topical_map import load_map
from estate.writing import ExtractiveWriter, Library, LocalJudge, assign, brief
from estate.writing.library import trail
from estate.writing.style import Style

REPOSITORY = Path(__file__).parent.parent
PLAYBOOK = REPOSITORY / "benchmarks" / "playbook"
HEADING = re.compile(r"^(## .*)$", re.MULTILINE)


def estate(*arguments):
    command = [sys.executable, "-m", "estate", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def time_a_run(root, archive):
    estate("init", root, "--empty")
    for folder in ("topical_map", "sources"):
        shutil.rmtree(root / folder)
        shutil.copytree(PLAYBOOK / folder, root / folder)
    with tarfile.open(archive) as pages:
        pages.extractall(root / "sources", filter="data")
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    outcome = estate("run", "--root", root)
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"run: {seconds:.0f} s, {cpu:.0f} s of CPU, {after.ru_maxrss / 1024:.0f} MB at most")
    print(f"queued {len(outcome['queued'])}; held {outcome['held']}")


def documents(folder, entries):
    for source in list_sources(folder, entries, {}):
        try:
            snapshot = read_file(folder / source.name)
        except SourceError:
            continue
        yield Document(source, digest(snapshot), snapshot)


def drafts(root):
    """Each topic's brief, outline and draft. A held topic has no draft."""
    topical_map, writer = load_map(root / "topical_map"), ExtractiveWriter(Style())
    catalogue = load_catalogue(root / "sources", topical_map.clusters).clusters
    libraries = {name: Library(documents(root / "sources", of)) for name, of in catalogue.items()}
    for topic in topical_map.topics.values():
        given = brief(assign(topical_map, topic), libraries[topic.cluster])
        outline = writer.outline(given)
        yield given, outline, None if outline.findings else writer.draft(given, outline)


def score_outlines(written):
    answers, counts = yaml.safe_load((PLAYBOOK / "answers.yaml").read_text()), Counter()
    for given, outline, _ in written:
        expected = answers[given.assignment.topic.id]
        for finding in outline.findings:
            counts["wrongly held" if expected[finding.anchor] else "rightly held"] += 1
        counts["uncovered"] += list(expected.values()).count(None)
        for part in outline.parts:
            if not part.anchor:
                counts["leads"] += 1
                continue
            pattern = expected[part.anchor] or "^$"
            found = any(re.search(pattern, trail(given.excerpts[n - 1])) for n in part.numbers)
            counts["from the labelled place" if found else "from elsewhere"] += 1
    print("sections:", dict(counts))


def with_section(revision, place, text, citations):
    pieces = HEADING.split(revision.body)
    pieces[2 * place + 2] = f"\n{text}\n\n"
    return replace(revision, body="".join(pieces), citations=revision.citations | citations)


def score_judge(written):
    articles = {r.topic: (given.assignment, r) for given, _, r in written if r}
    chance = random.Random(0)

    def report(name, cases):
        held = [bool(LocalJudge().judge(*case).findings) for case in cases]
        print(f"judge, {name}: held {sum(held)} of {len(held)}")

    def swapped(same_cluster):
        for assignment, revision in articles.values():
            donors = [
                r
                for a, r in articles.values()
                if r != revision and (a.topic.cluster == assignment.topic.cluster) == same_cluster
            ]
            donor = chance.choice(donors)
            text = HEADING.split(donor.body)[2].replace("[^", "[^x")
            cited = {f"x{label}": passage for label, passage in donor.citations.items()}
            yield assignment, with_section(revision, 0, text, cited)

    def planted():
        for stray in yaml.safe_load((PLAYBOOK / "strays.yaml").read_text()):
            (assignment, revision), text = articles[stray["topic"]], stray["text"]
            place = [section.anchor for section in assignment.topic.sections].index(stray["anchor"])
            passage = Passage(Source("stray.md"), digest(text), 0, len(text), text, stray["title"])
            yield assignment, with_section(revision, place, f"> {text}[^x]", {"x": passage})

    report("as drafted", articles.values())
    report("a section from another cluster", swapped(same_cluster=False))
    report("a section from the same cluster", swapped(same_cluster=True))
    report("a source in another sense of the words", planted())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "playbook")
        time_a_run(root, sys.argv[1])
        playbook = list(drafts(root))
    score_outlines(playbook)
    score_judge([*playbook, *drafts(REPOSITORY)])
