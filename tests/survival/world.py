"""An owner who remembers what they were told, and holds the estate to three promises.

Every text is a numbered edition, so anything that is served says where it came from. Nothing here
asks the ledger what ought to be true. The articles are too slight for any model to be loaded.
"""

import json
import re
from itertools import count
from typing import NamedTuple

from click.testing import CliRunner

from estate.cli import main
from estate.pipeline.backups import backups
from estate.publish.server import serving
from estate.redirects.probe import probe

from ..owner import Owner

TOPICS = ("a", "b", "c")
FRAME = "frame"
PLACES = ("/{}/", "/{}/deeper/", "/{}.html", "/{}")
"""Where a topic can be. The first and the last are one file."""

NOTE = "A queue is work that waits."
ARTICLE = f"""---
title: Topic
description: This is edition{{0}}.[^own]
---

{NOTE}[^1]

We wrote edition{{0}}.[^own]

[^1]: note.txt "{NOTE}"
"""
_EDITION = re.compile(rb"edition(\d+)")
_editions = count(1)


class Result(NamedTuple):
    status: int
    output: str
    value: object = None


def invoke(root, arguments):
    """Run a command, and answer yes to what it asks."""
    arguments = [*map(str, arguments), "--json", "--root", str(root)]
    done = CliRunner().invoke(main, arguments, input="y\n", catch_exceptions=False)
    return Result(done.exit_code, done.output, json.loads(done.stdout or "null"))


class World:
    def __init__(self, root, key):
        self.owner, self.root, self.key = Owner(root, key), root, key
        self.places = {topic: PLACES[0].format(topic) for topic in TOPICS}
        """The map."""
        self.written = {}
        """The edition in each working copy, and in the frame's one static file."""
        self.approved = set()
        """The editions that the editor said yes to, and the topics that they let go."""
        self.due = {}
        """What the next publish owes each topic, where that is certain, and since which entry."""
        self.acknowledged = {}
        """The hash of the last entry after each command that succeeded."""
        self.backed_up = 0
        self.addresses = {}
        """The topic of every address that was ever seen to serve one."""

    def begin(self):
        """Three topics are written, and two of them are live."""
        self.must("init", "--empty")
        self.must("editor", "add", "First Editor", "--key", f"{self.key}.pub")
        (self.root / "sources/note.txt").write_text(NOTE)
        (self.root / "sources/sources.yaml").write_text("clusters: {all: [{notes: note.txt}]}")
        self._write_map()
        for name in (*TOPICS, FRAME):
            self.edit(name)
        for name in ("a", "b", FRAME):
            self.sign(name)
        self.publish()

    # Commands

    def must(self, *arguments, allow=(0,)):
        result = invoke(self.root, arguments)
        assert result.status in allow, (arguments, result.output)
        return result

    def attempt(self, *arguments, allow=(0,)):
        """A command that a subclass may cut short, and then returns None for."""
        return self.must(*arguments, allow=allow)

    def _acknowledge(self):
        with self.owner.estate.ledger.transaction() as tx:
            entries, self.acknowledged[entries] = tx.head()
        return entries

    # What an owner does

    def next_text(self, name):
        self.written[name] = next(_editions)
        return self._text(name)

    def edit(self, name):
        self._file(name).parent.mkdir(exist_ok=True)
        self._file(name).write_text(self.next_text(name))

    def run(self):
        if result := self.attempt("run"):
            self._acknowledge()
            assert {*result.value["queued"]} <= {*self.must("status").value["queued"]}

    def sign(self, name):
        if name != FRAME and name not in self.places:
            return
        self.approved.add(self.written[name])
        self.due.pop(name, None)
        if self.attempt("sign", "--frame" if name == FRAME else name, "--key", self.key):
            self.due[name] = self.written[name], self._acknowledge()

    def publish(self):
        if self.attempt("publish"):
            self.backed_up = self._acknowledge()
            live = self.look()
            for name, (edition, _) in self.due.items():
                if name not in self.approved:
                    assert live.get(name) == edition, (name, live, self.due)
            served = {row["topic"] for row in self.must("status").value["served"]}
            assert served == live.keys() - {FRAME}

    def rollback(self):
        before, due, self.due = self.look(), self.due, {}
        result = self.attempt("rollback", allow=(0, 1))
        if result is None:
            return
        assert result.status == 0 or "rolled back already" in result.output, result.output
        entries, after = self._acknowledge(), self.look()
        for name, (edition, _) in due.items():
            if edition == before.get(name):  # What was taken back must stay out.
                self.due[name] = after.get(name), entries

    def move(self, topic, place):
        """With no place, remove the topic, unless it is the last."""
        if place:
            self.places[topic] = place.format(topic)
        elif self.places.keys() - {topic}:
            self.places.pop(topic, None)
        self._write_map()
        self.approved |= {*TOPICS} - self.places.keys()
        planned = self.must("redirects", "plan", allow=(0, 1))
        assert planned.status == 0 or "under way" in planned.output, planned.output
        for batch in planned.value["batches"] if planned.status == 0 else ():
            self.must("sign", "--plan", batch["id"], "--key", self.key)
        # Behind a batch that is under way, another may wait that this edit has made stale.
        if self.attempt("redirects", "apply", *(("--batches", "1") if planned.status else ())):
            self._acknowledge()
            if planned.status == 0:
                for row in self.must("status").value["served"]:
                    assert row["address"] == self.places[row["topic"]]

    def back_up(self):
        if self.attempt("ledger", "backup"):
            self.backed_up = self._acknowledge()

    def lose_the_ledger(self):
        """The latest backup has all that an acknowledged backup or publish had."""
        self.owner.estate.ledger_path.unlink(missing_ok=True)
        latest = backups(self.owner.estate)[-1]
        assert latest.entries >= self.backed_up
        self._restore(latest)

    def go_back(self, generations):
        """Restore an older backup over the ledger."""
        chosen = backups(self.owner.estate)[-1 - generations :][0]
        self._restore(chosen, chosen.path, "--key", self.key)

    def _restore(self, backup, *arguments):
        self.must("ledger", "restore", *arguments)
        self.backed_up = kept = backup.entries
        self.acknowledged = {n: head for n, head in self.acknowledged.items() if n <= kept}
        self.due = {name: due for name, due in self.due.items() if due[1] <= kept}
        if self.must("ledger", "verify", allow=(0, 1)).status:
            self._take_over()

    def _take_over(self):
        """The site is ahead of the ledger. Only the addresses that the grant lists may go."""
        request = self.must("publish", "--take-over", allow=(1,)).value
        self.must("sign", "--plan", request["plan"], "--key", self.key)
        self.must("publish")
        lost = {address.rstrip("/") for address in request["lost"]}
        self.addresses = {a: t for a, t in self.addresses.items() if a.rstrip("/") not in lost}

    # The promises

    def check(self):
        self.nothing_acknowledged_is_lost()
        self.nothing_unsigned_is_served()
        self.look()

    def nothing_acknowledged_is_lost(self):
        with self.owner.estate.ledger.transaction() as tx:
            chain = dict(tx.query("SELECT seq, hash FROM entries"))
        assert self.acknowledged.items() <= chain.items()
        for name in self.written:
            assert self._file(name).read_text() == self._text(name)

    def nothing_unsigned_is_served(self):
        for file in (self.root / "public").resolve().rglob("*"):
            if file.is_file():
                assert {*map(int, _EDITION.findall(file.read_bytes()))} <= self.approved, file

    def look(self):
        """The edition that readers get of each topic. No address that served one has been lost."""
        places = {place.format(topic): topic for topic in TOPICS for place in PLACES}
        with serving(self.root / "public") as url:
            answers = probe(url, [*places, "/edition.txt"], lambda _, answer: answer)
        live = {FRAME: int(_EDITION.search(answers["/edition.txt"].body)[1])}
        for address, topic in places.items():
            answer = answers[address]
            if answer.status == 200 and (found := re.search(rb"wrote edition(\d+)", answer.body)):
                self.addresses[address], live[topic] = topic, int(found[1])
        for address, topic in self.addresses.items():
            end = answers[address].location or address
            gone = answers[end].status == 410 and topic in self.approved
            assert places[end] == topic and (answers[end].status == 200 or gone), (address, end)
        return live

    # Files

    def _file(self, name):
        return self.root / "site/static/edition.txt" if name == FRAME else self.owner.article(name)

    def _text(self, name):
        return ("edition{}" if name == FRAME else ARTICLE).format(self.written[name])

    def _write_map(self):
        topics = [{"id": t, "title": "Topic", "address": a} for t, a in self.places.items()]
        for example in (self.root / "topical_map").glob("*.yaml"):
            example.unlink()
        (self.root / "topical_map/map.yaml").write_text("entity: Work")
        cluster = {"id": "all", "title": "All", "address": "/all/", "topics": topics}
        (self.root / "topical_map/all.yaml").write_text(json.dumps(cluster))
