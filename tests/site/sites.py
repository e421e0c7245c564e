"""Sites put together by hand, with no writer or editor in the way."""

import struct
import zlib
from datetime import date
from itertools import count

from bs4 import BeautifulSoup
from msgspec.structs import replace

from estate.domain.addresses import address_file
from estate.domain.articles import Revision
from estate.domain.releases import Edition, Frame, Label, Site
from estate.domain.sources import Passage, Source
from estate.domain.topics import Cluster
from estate.domain.values import digest, digest_bytes, encode
from estate.site.builder import build
from estate.site.frame_files import read_frame_files
from estate.site.output import Memo

DAY = date(2027, 3, 3)


def passage(text, title="A primer", name="notes/private.md", page=None, **source):
    return Passage(Source(name, **source), digest(text), 0, len(text), text, title, page)


def soup(html):
    return BeautifulSoup(html, "html.parser")


def files_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress((b"\0" + b"\x99" * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


class Workshop:
    def __init__(self, folder):
        self.folder = folder
        self.url = "https://example.org"
        self.objects, self.editions, self.labels = {}, {}, {}
        self.clusters = [Cluster("flow", "Flow", "/flow/")]
        self.addresses = {"hub:flow": "/flow/"}
        self._numbers = count()

    def keep(self, data):
        self.objects[digest_bytes(data)] = data
        return digest_bytes(data)

    def add(self, topic, body="Text.", *, address="", label=None, day=DAY, **fields):
        """A signed article, or with `address=None` a module."""
        fields = {"title": topic.title(), "description": f"About {topic}.", **fields}
        name = self.keep(encode(Revision(topic, body=body, **fields)))
        self.editions[topic] = Edition(name, "First Editor", day, DAY, day)
        self.labels[topic] = replace(Label("flow"), **label or {})
        if address is not None:
            self.addresses[topic] = address or f"/flow/{topic}/"

    def put(self, name, text):
        path = self.folder / "site" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def build(self, *, reuse=False, **site):
        files = {n: self.keep(data) for n, data in read_frame_files(self.folder / "site").items()}
        labels = tuple(self.labels.items())
        frame = Frame("Works", "Work", "en", self.url, tuple(self.clusters), labels, files)
        previous, memo = (self.out, self.built.memo) if reuse else (None, Memo())
        self.out = self.folder / f"out-{next(self._numbers)}"
        self.out.mkdir()
        self.built = build(
            Site(digest(frame), self.editions, self.addresses, **site),
            frame,
            lambda names: [(name, self.objects[name]) for name in names],
            self.out,
            previous,
            memo,
        )
        for file in self.built.kept:
            (self.out / file).parent.mkdir(parents=True, exist_ok=True)
            (self.out / file).hardlink_to(previous / file)
        return self.built.build

    def page(self, address):
        return soup(self.text(address_file(address)))

    def text(self, file):
        return (self.out / file).read_text()
