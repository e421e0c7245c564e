"""Bringing WordPress to a release from whatever state it is in, so that a rerun also resumes."""

import logging
import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

import msgspec

from estate.domain.errors import EstateError
from estate.domain.posts import Text
from estate.domain.releases import RELEASE_ADDRESS, Build, Marker, Rule, Site
from estate.domain.values import encode
from estate.publish.delivery import RULES, read_marker
from estate.publish.hosts import SITE, Directory
from estate.publish.live import Expected, LiveSite
from estate.publish.wordpress.content import Wanted, as_found, read_posts, with_anchors
from estate.publish.wordpress.holdings import EditedError, Holdings, Journal
from estate.publish.wordpress.rulebooks import Rulebook
from estate.publish.wordpress.tree import OFFICE, Tree, altered, is_detour, is_holder
from estate.redirects.rules import other_spelling
from estate.wordpress.client import Client
from estate.wordpress.posts import Post, Posts, segments
from estate.wordpress.slugs import slug_problem

log = logging.getLogger(__name__)

_IMAGE = re.compile(r'(?<=src=")/_estate/images/[\w.]+')
GRACE = 2.0
"""Seconds for a reader who was just given an old answer to follow it."""


class _Media(msgspec.Struct):
    source_url: str


class WordPress(Directory):
    """Releases are kept here, to resume and to go back to."""

    atomic = False

    def __init__(
        self,
        link: Path,
        client: Client,
        rulebook: Rulebook,
        journal: Journal,
        web: LiveSite,
    ) -> None:
        super().__init__(link)
        self.client, self.rulebook, self.journal, self.web = client, rulebook, journal, web
        self._images: dict[str, str] = {}

    @cached_property
    def posts(self) -> Posts:
        return Posts(self.client)

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings(self.posts, self.journal)

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self.posts)

    def marker(self) -> Marker | None:
        office = self.posts.child(0, OFFICE)
        return read_marker(office.content.raw.encode()) if office else None

    def files(self) -> list[str]:
        return []

    def vet(self, folder: Path, build: Build) -> None:
        wanted = self._claimed(folder)
        if faults := [*self._address_faults(wanted), *self.rulebook.refusals(build.rules)]:
            raise EstateError("\n  ".join(["Nothing was published:", *faults]))
        self.holdings.refuse_overwriting(wanted)

    def switch(self, name: str | None) -> None:
        if name is None:
            self._restore()
            self._mark(None)
        else:
            folder = self.store / name
            marker = read_marker((folder / SITE / RELEASE_ADDRESS[1:]).read_bytes())
            # The site names the later release until the earlier is whole again, so that a run
            # which is killed on the way there or back is known to be unfinished.
            present = self.marker()
            if marker and not (present and present.entries > marker.entries):
                self._mark(marker)
            rules = msgspec.json.decode((folder / RULES).read_bytes(), type=list[Rule])
            self._converge(self._claimed(folder), rules, partial(self._stored, folder))
            self._mark(marker)
        super().switch(name)

    def prune(self, keep: Collection[str]) -> None:
        spare = self._tree.scaffolding()
        if any(post.address for post in spare):
            # A cache may still be sending readers to a copy.
            time.sleep(GRACE + self.web.patience)
        for post in spare:
            self.posts.delete(post)
        super().prune(keep)

    def _mark(self, marker: Marker | None) -> None:
        if marker != self.marker():
            self.posts.update(self._tree.office, content=encode(marker).decode() if marker else "")

    def _claimed(self, folder: Path) -> list[Wanted]:
        wanted = read_posts(folder)
        self.holdings.claim({each.topic: each.address for each in wanted})
        return wanted

    def _stored(self, folder: Path, wanted: Wanted) -> Text:
        if wanted.origin:
            name = wanted.origin.fingerprint or self.holdings.records[wanted.topic].found
            if original := self.journal.text(name):
                return with_anchors(original, wanted.spare_anchors)
        content = _IMAGE.sub(lambda found: self._image(folder, found[0]), wanted.text.content)
        return Text(wanted.text.title, content)

    def _restore(self) -> None:
        """Back to before the first release. A rule may be the owner's, so it stays if it can."""
        self.holdings.save()
        wanted = []
        for topic, record in self.holdings.records.items():
            if record.found_at and (text := self.journal.text(record.found)):
                untouched = self.holdings.is_edited(topic) or record.states == (record.found,)
                name = record.wanted if untouched else as_found(record.found)
                wanted.append(Wanted(topic, record.found_at, name, text))
        pages = {a for each in wanted for a in (each.address, other_spelling(each.address))}
        rules = [r for r in self.rulebook.read() if not is_detour(r) and r.source not in pages]
        self._converge(wanted, rules, lambda each: each.text)

    def _image(self, folder: Path, address: str) -> str:
        """Its URL in the media library, where it is named after its digest."""
        if address not in self._images:
            file = folder / SITE / address[1:]
            slug = f"estate-{file.stem}"
            found = self.client.get("wp/v2/media", list[_Media], slug=slug) or [
                self.client.upload(slug + file.suffix, file.read_bytes(), _Media)
            ]
            self._images[address] = found[0].source_url
        return self._images[address]

    def _moves(self, wanted: Sequence[Wanted]) -> list[tuple[Post, str]]:
        posts = ((self.holdings.post(each.topic), each.address) for each in wanted)
        return [(post, address) for post, address in posts if post and post.address != address]

    def _address_faults(self, wanted: Sequence[Wanted]) -> Iterator[str]:
        for each in wanted:
            post = self.holdings.post(each.topic)
            if (not post or post.address != each.address) and (why := self._why_not(each, post)):
                yield f"{each.address}: {why}"
        ours = {record.post for record in self.holdings.records.values()}
        for post in self._tree.disturbed(self._moves(wanted)):
            if post.id not in ours:
                yield f"{post.address} would move with its parent; `estate import wordpress` first"

    def _why_not(self, wanted: Wanted, post: Post | None) -> str | None:
        slugs, there = segments(wanted.address), self.posts.page_at(wanted.address)
        if not slugs or (post and post.address == "/"):
            return "the front page is chosen in WordPress's settings"
        if post and post.type != "page":
            if post.address and segments(post.address)[:-1] != slugs[:-1]:
                return f"it is a {post.type}, so only the last part of {post.address} can change"
            return None if slugs[-1] == post.place[1] else slug_problem(slugs[-1])
        if there and there != post and not is_holder(there):
            return f"WordPress has another page there, number {there.id}"
        return next(filter(None, map(slug_problem, slugs)), None)

    def _converge(
        self, wanted: Sequence[Wanted], rules: Sequence[Rule], stored: Callable[[Wanted], Text]
    ) -> None:
        self.holdings.save()
        self._arrange(wanted, stored)
        self.rulebook.write(rules)
        refused: dict[str, Post] = {}
        for each in wanted:
            try:
                self.holdings.write(each, stored)
            except EditedError as error:  # On the way back, the other pages must still get there.
                refused |= error.posts
        # Only now that a rule answers for it.
        for topic in sorted(self.holdings.records.keys() - {each.topic for each in wanted}):
            if (post := self.holdings.post(topic)) and post.address:
                self.holdings.unpublish(topic, post)
        if refused:
            raise EditedError(refused)

    def _arrange(self, wanted: Sequence[Wanted], stored: Callable[[Wanted], Text]) -> None:
        """Give every topic a published post at its address."""
        moves = self._moves(wanted)
        disturbed = self._tree.disturbed(moves)
        self._divert(disturbed)
        unsettled = {post.id for post in disturbed} | {post.id for post, _ in moves}
        try:
            for each in sorted(wanted, key=lambda each: len(segments(each.address))):
                post = self.holdings.post(each.topic)
                if post is None or post.id in unsettled:
                    self._place(each, post, unsettled, stored)
        finally:
            if disturbed:
                self.posts.reload()
        for post, address in self._moves(wanted):
            raise altered(address, post.address)

    def _divert(self, posts: Sequence[Post]) -> None:
        if not posts:
            return
        log.info(f"copying the pages that a move disturbs: {len(posts):,}")
        detours = [rule for post in posts for rule in self._tree.detour(post)]
        # A rule that stands may be all that keeps an address answering after an interruption.
        rules = {rule.source: rule for rule in [*detours, *self.rulebook.read()]}
        self.rulebook.write(list(rules.values()))
        build = Build((), tuple(filter(is_detour, rules.values())))
        expected = Expected("", Site("", {}, {}), build, self.web.local)
        for seen in self.web.settled(expected, expected.answers):
            if seen.fault:
                raise EstateError(f"No page was moved, since {seen.address} failed: {seen.fault}")
        time.sleep(GRACE)

    def _place(
        self,
        wanted: Wanted,
        post: Post | None,
        unsettled: set[int],
        stored: Callable[[Wanted], Text],
    ) -> None:
        fields: dict[str, object] = {}
        if post is None:
            self.holdings.take(wanted.topic, self._tree.new_page(wanted.address, unsettled))
        elif wanted.address != "/":
            fields = self._tree.make_room(post, wanted.address, unsettled)
        placed = self.holdings.write(wanted, stored, **fields)
        unsettled.discard(placed.id)
        if (fields or post is None) and placed.address != wanted.address:
            raise altered(wanted.address, placed.address)
