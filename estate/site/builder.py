"""A whole site: plan every file, keep those that still hold, write the rest, check the links."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import msgspec

from estate.domain.errors import EstateError, InputError
from estate.domain.releases import Build, Frame, Page, Rule, Site
from estate.domain.values import Digest, digest, digest_bytes
from estate.site.article import resolve
from estate.site.images import image_address
from estate.site.indexes import indexes
from estate.site.links import broken_links
from estate.site.listings import listings
from estate.site.navigation import Head, Navigation
from estate.site.output import Folder, Memo, Written
from estate.site.parallel import map_in_forks
from estate.site.press import Press
from estate.site.rules import rules
from estate.site.sanitising import plain
from estate.site.search import FULL_TEXT_PAGES
from estate.site.sheets import Article, Sheet, Stored, articles
from estate.site.shelf import Fetch, Shelf
from estate.site.templates import Templates


class Built(NamedTuple):
    memo: Memo
    rules: tuple[Rule, ...]
    kept: list[str]
    """The files that were not written, since the previous build has them as they should be."""

    @property
    def build(self) -> Build:
        pages = (
            Page(w.address, w.digest, w.canonical, w.anchors) for w in self.memo.files.values()
        )
        return Build(tuple(sorted(pages, key=lambda page: page.address)), self.rules)


class _Opening(msgspec.Struct):
    title: str
    description: str
    images: dict[str, Digest] = {}


def build(
    site: Site, frame: Frame, fetch: Fetch, out: Path, previous: Path | None, memo: Memo
) -> Built:
    """Write into `out` every file of the site that `previous` lacks."""
    with TemporaryFile(dir=out) as file:
        shelf = Shelf(fetch, file)
        sources = {n: d for n, d in frame.files.items() if n.startswith("templates/")}
        heads = _heads(site, shelf, memo.heads, also=set(sources.values()))
        navigation = Navigation(site, frame, heads)
        sheets: list[Sheet] = [*listings(navigation, frame), *articles(navigation)]
        sheets += [*_static(frame), *_images(sheets, heads)]
        redirects = rules(site)
        _refuse_clashes(sheets, redirects)
        templates = Templates(
            frame, {name: shelf.read(d) for name, d in sources.items()}, preview=site.preview
        )
        full_text = len(navigation.links) <= FULL_TEXT_PAGES
        press = Press(templates, navigation.linkable(), shelf.read, full_text)
        run = _Run(press, shelf, heads, out, previous, memo.files)
        run.produce(sheets)
        run.produce(list(indexes(sheets, run.files, navigation, frame)))
    if broken := sorted(broken_links(run.files, redirects, templates.sources)):
        advice = f"Broken links: {len(broken):,}. Correct each, and sign what you changed."
        raise EstateError("\n".join([*broken, advice]))
    return Built(Memo(heads, run.files), redirects, run.kept)


def _heads(
    site: Site, shelf: Shelf, known: Mapping[Digest, Head], also: set[Digest]
) -> dict[Digest, Head]:
    """`also` is fetched in the same visit to the ledger."""
    wanted = {edition.revision for edition in site.editions.values()}
    heads = {name: known[name] for name in wanted & known.keys()}
    decode = msgspec.json.Decoder(_Opening).decode
    for name, data in shelf.arriving(wanted - heads.keys() | also):
        if name in wanted:
            opening = decode(data)
            heads[name] = Head(plain(opening.title), plain(opening.description), opening.images)
    return heads


def _static(frame: Frame) -> Iterator[Stored]:
    for file, name in frame.files.items():
        if file.startswith("static/"):
            yield Stored(file.removeprefix("static"), file.removeprefix("static/"), name)


def _images(sheets: Sequence[Sheet], heads: Mapping[Digest, Head]) -> list[Stored]:
    images = {
        address: name
        for sheet in sheets
        if isinstance(sheet, Article)
        for edition in sheet.editions
        for destination, name in heads[edition.revision].images.items()
        if (address := image_address(destination, name))
    }
    return [Stored(address, address[1:], name) for address, name in images.items()]


def _refuse_clashes(sheets: Sequence[Sheet], redirects: Sequence[Rule]) -> None:
    """The map keeps its own addresses apart, but does not see static files or past addresses."""
    owners: dict[str, Sheet] = {}
    clashes = []
    for sheet in sheets:
        if owners.setdefault(sheet.file, sheet) is not sheet:
            clashes.append((owners[sheet.file], sheet))
    folders = {sheet.file.rpartition("/")[0]: sheet for sheet in sheets}
    for folder, sheet in folders.items():
        while folder:
            if folder in owners:
                clashes.append((owners[folder], sheet))
            folder = folder.rpartition("/")[0]
    faults = [
        f"{_name(one)} and {_name(other)} both need the path {one.file}; move one of them"
        for one, other in clashes
    ]
    served = {sheet.address: sheet for sheet in sheets}
    faults += [
        f"{_name(served[rule.source])} is at an address that redirects; move it"
        for rule in redirects
        if rule.source in served
    ]
    if faults:
        raise InputError(*faults)


def _name(sheet: Sheet) -> str:
    return f"site/static/{sheet.file}" if isinstance(sheet, Stored) else f"the page {sheet.address}"


class _Run:
    def __init__(
        self,
        press: Press,
        shelf: Shelf,
        heads: Mapping[Digest, Head],
        out: Path,
        previous: Path | None,
        remembered: Mapping[str, Written],
    ) -> None:
        self.press, self.shelf, self.heads = press, shelf, heads
        self.out, self.previous = Folder(out), Folder(previous) if previous else None
        self.remembered = remembered
        self.files: dict[str, Written] = {}
        self.kept: list[str] = []
        theme = msgspec.structs.replace(press.templates.frame, clusters=(), labels=())
        self._basis = digest((theme, press.templates.preview, press.full_text)).encode()
        self._encode = msgspec.msgpack.Encoder(order="sorted").encode

    def produce(self, sheets: Sequence[Sheet]) -> None:
        stale = []
        for sheet in sheets:
            if kept := self._kept(sheet):
                self.files[sheet.file] = kept
                self.kept.append(sheet.file)
            else:
                stale.append(sheet)
        self.shelf.stock(name for sheet in stale for name in self._objects(sheet))
        for sheet, written in zip(stale, map_in_forks(self._write, stale), strict=True):
            self.files[sheet.file] = written

    def _key(self, sheet: Sheet) -> Digest:
        if isinstance(sheet, Stored):
            return sheet.digest
        return digest_bytes(self._basis + self._encode(sheet))

    def _kept(self, sheet: Sheet) -> Written | None:
        old = self.remembered.get(sheet.file)
        if not (self.previous and old and old.key == self._key(sheet)):
            return None
        for written, location in old.links:
            if resolve(written, self.press.addresses) != location:
                return None
        return old if self.previous.stamp(sheet.file) == old.stamp else None

    def _objects(self, sheet: Sheet) -> Iterator[Digest]:
        if isinstance(sheet, Stored):
            yield sheet.digest
        elif isinstance(sheet, Article):
            for edition in sheet.editions:
                yield edition.revision
                yield from self.heads[edition.revision].images.values()

    def _write(self, sheet: Sheet) -> Written:
        proof = self.press.print(sheet)
        stamp = self.out.write(sheet.file, proof.data)
        return Written(sheet.address, self._key(sheet), digest_bytes(proof.data), stamp, *proof[1:])
