"""A small estate whose articles are signed straight into the ledger, with no model involved."""

import json
import shutil

from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.releases import Addressed
from estate.domain.signatures import RevisionSigned
from estate.domain.values import digest
from estate.pipeline import keys
from estate.publish.server import serving
from estate.redirects.probe import fetch

from ..owner import Owner

ADDRESSES = {"a": "/org/teams/", "b": "/Über uns/a$b", "c": "/c.html"}


class Publisher(Owner):
    def begin(self):
        self("init", "--empty")
        self("editor", "add", "First Editor", "--key", f"{self.key}.pub")
        self.configure()
        self.frame()
        self.write("a", "First A.")
        self.write("b", "First B.")

    def configure(self, url="", **host):
        settings = {"site": {"url": url}, "host": {"cache_seconds": 0} | host}
        (self.root / "pipeline/estate.yaml").write_text(json.dumps(settings))

    def frame(self, former=("/teams/",), hub="/org/", entity="Teams"):
        topics = [
            {"id": name, "title": name, "address": address} for name, address in ADDRESSES.items()
        ]
        topics[0]["former_addresses"] = list(former)
        cluster = {"id": "org", "title": "Org", "topics": topics} | (
            {"address": hub} if hub else {}
        )
        folder = self.root / "topical_map"
        shutil.rmtree(folder)
        folder.mkdir()
        (folder / "map.yaml").write_text(f"entity: {entity}\n")
        (folder / "org.yaml").write_text(json.dumps(cluster))
        self.sign("--frame")

    def write(self, topic, text, anchors=("size",)):
        body = "".join(f"## Part {{#{anchor}}}\n\n{text}[^own]\n\n" for anchor in anchors)
        revision = Revision(topic, f"Title {topic}", "About it.", body)
        estate, name = self.estate, digest(revision)
        signature = keys.ask(estate, keys.ssh_signer(estate, self.key), "revision", name)
        with estate.ledger.transaction() as tx:
            tx.store(revision)
            new = [] if tx.latest(Addressed, [topic]) else [Addressed(topic, ADDRESSES[topic])]
            keys.record(tx, RevisionSigned(topic, name, signature), *new)
        return name

    def get(self, address):
        with serving(self.root / "public") as url:
            return fetch(url, href(address))

    def text(self, topic):
        return self.get(ADDRESSES[topic]).body.decode()

    def served(self):
        return {row["topic"]: row["revision"] for row in self.json("status")["served"]}
