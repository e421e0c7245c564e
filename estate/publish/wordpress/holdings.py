"""Which post is each topic's, and whether someone has edited it in WordPress."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.posts import Posted, Text
from estate.domain.topics import Address
from estate.domain.values import Digest, digest
from estate.publish.wordpress.content import Origin, Wanted, as_found
from estate.publish.wordpress.tree import is_holder
from estate.wordpress.posts import Post, Posts, state


class EditedError(EstateError):
    def __init__(self, posts: Mapping[str, Post]) -> None:
        self.posts = posts
        lines = [
            f"  {topic}: {post.link}" + ("" if post.address else f" ({post.status})")
            for topic, post in sorted(posts.items())
        ]
        heading = "These were written or edited in WordPress, and are not overwritten:"
        advice = (
            "`estate wordpress pull` brings the edits in as working copies, and "
            "`estate wordpress discard TOPIC` gives one up."
        )
        super().__init__("\n".join([heading, *lines, advice]))


class Journal(Protocol):
    """The ledger, as far as it concerns one WordPress site."""

    @property
    def origins(self) -> Mapping[str, Origin]:
        """By topic, for those that were adopted from WordPress."""

    def records(self) -> dict[str, Posted]: ...

    def text(self, name: Digest) -> Text | None: ...

    def record(self, records: Sequence[Posted], texts: Sequence[Text]) -> None: ...


class Holdings:
    def __init__(self, posts: Posts, journal: Journal) -> None:
        self.posts, self.journal = posts, journal
        self.records = {t: r for t, r in journal.records().items() if r.post in posts.by_id}
        self._unsaved: list[Posted] = []
        self._texts: list[Text] = []

    def post(self, topic: str) -> Post | None:
        record = self.records.get(topic)
        return self.posts.by_id.get(record.post) if record else None

    def claim(self, addresses: Mapping[str, Address]) -> None:
        """Give each topic without a post the one at its address, which counts as edited unless it
        is as it was adopted. Nothing is recorded until `save`."""
        published, origins = self.posts.published(), self.journal.origins
        taken = {record.post for record in self.records.values()}
        for topic, address in addresses.items():
            origin = origins.get(topic)
            if post := self.post(topic):
                if origin and self.is_edited(topic) and post.state == origin.fingerprint:
                    self._keep(replace(self.records[topic], pulled=post.state), post.text)
                continue
            adopted = published.get(origin.address) if origin else None
            post = adopted or published.get(address) or self.posts.page_at(address)
            if post is None or post.id in taken or is_holder(post):
                continue
            record = Posted(topic, self.posts.client.url, post.id)
            if post.address:
                record = replace(record, found=digest(post.text), found_at=post.address)
            if origin and adopted:
                known = origin.fingerprint or post.state
                record = replace(record, wanted=as_found(origin.fingerprint), states=(known,))
            self._keep(record, post.text)

    def save(self) -> None:
        if self._unsaved:
            self.journal.record(self._unsaved, self._texts)
        self._unsaved, self._texts = [], []

    def is_edited(self, topic: str) -> bool:
        post = self.post(topic)
        return post is not None and post.state not in self.records[topic].states

    def is_as_written(self, topic: str) -> bool:
        post = self.post(topic)
        return post is not None and (post.state,) == self.records[topic].states[-1:]

    def refuse_overwriting(self, wanted: Iterable[Wanted]) -> None:
        posts = {each.topic: self.post(each.topic) for each in wanted if self._would_lose(each)}
        if posts:
            raise EditedError({topic: post for topic, post in posts.items() if post})

    def pulled(self, topic: str, post: Post) -> None:
        self._keep(replace(self.records[topic], pulled=post.state), post.text)
        self.save()

    def discard(self, topic: str, post: Post) -> None:
        """Let the next release overwrite a post as it now is. Its text stays in the ledger."""
        record = self.records[topic]
        # An empty state is one that no post has, so this one does not pass for what was written.
        self._keep(replace(record, states=(post.state, *(record.states[-1:] or [""]))), post.text)
        self.save()

    def take(self, topic: str, draft: Post) -> None:
        self._keep(Posted(topic, self.posts.client.url, draft.id, states=(draft.state,)))
        self.save()

    def write(self, wanted: Wanted, stored: Callable[[Wanted], Text], **fields: object) -> Post:
        """Send only what differs, since even an identical write changes a post's date."""
        topic, record = wanted.topic, self.records[wanted.topic]
        post = self.posts.by_id[record.post]
        left_to_its_editor = self.is_edited(topic) and post.address
        if record.wanted == wanted.name and (self.is_as_written(topic) or left_to_its_editor):
            return self.posts.update(post, **fields) if fields else post
        text = stored(wanted)
        # WordPress ignores If-Match, so the nearest thing is to look just before writing.
        post = self.posts.fresh(post)
        self.refuse_overwriting([wanted])
        self._keep(replace(record, wanted=wanted.name, states=(post.state, state(text)), pulled=""))
        self.save()
        if post.state != state(text):
            fields |= {"title": text.title, "content": text.content, "status": "publish"}
        post = self.posts.update(post, **fields) if fields else post
        if post.state != state(text):
            self.discard(topic, post)
            raise EstateError(
                f'WordPress altered "{topic}" while saving it. The user needs the capability '
                "unfiltered_html, and no plugin may rewrite what is saved."
            )
        return post

    def unpublish(self, topic: str, post: Post) -> None:
        """As a draft, it keeps its text and any edit, and gives its children their path."""
        if not self.is_edited(topic):
            states = (post.state, state(post.text, "draft"))
            self._keep(replace(self.records[topic], wanted="", states=states))
            self.save()
        self.posts.update(post, status="draft")

    def _would_lose(self, wanted: Wanted) -> bool:
        post = self.post(wanted.topic)
        if post is None or not self.is_edited(wanted.topic):
            return False
        record = self.records[wanted.topic]
        return not post.address or (record.wanted != wanted.name and post.state != record.pulled)

    def _keep(self, record: Posted, *texts: Text) -> None:
        if record != self.records.get(record.topic):
            self.records[record.topic] = record
            self._unsaved.append(record)
            self._texts += texts
