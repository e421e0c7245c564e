"""A site's pages and posts, and the tree that gives each page its address."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from estate.domain.posts import Text
from estate.domain.topics import Address
from estate.domain.values import Digest, digest
from estate.wordpress.client import Client

_FIELDS = "id,type,status,link,slug,parent,password,title.raw,content.raw"
_STATUSES = "publish,future,draft,pending,private,trash"


def fingerprint(title: str, content: str) -> Digest:
    """Of a post's raw text."""
    return digest(_as_exported(title, content))


def _as_exported(title: str, content: str) -> Text:
    """An export file loses carriage returns, so none counts."""
    return Text(*(text.replace("\r\n", "\n").strip() for text in (title, content)))


def state(text: Text, status: str = "publish") -> str:
    """Equal for two posts that an editor would call the same."""
    name = fingerprint(text.title, text.content)
    return name if status == "publish" else f"{status}:{name}"


def segments(address: Address) -> tuple[str, ...]:
    return tuple(filter(None, address.split("/")))


def address_of(link: str) -> Address:
    return unquote(urlsplit(link).path)


class _Raw(Struct, frozen=True):
    raw: str = ""
    rendered: str = ""


class Post(Struct, frozen=True):
    id: int
    type: str
    status: str
    link: str
    slug: str
    parent: int = 0
    password: str = ""
    title: _Raw = _Raw()
    content: _Raw = _Raw()

    @property
    def text(self) -> Text:
        return _as_exported(self.title.raw, self.content.raw)

    @property
    def state(self) -> str:
        return state(self.text, self.status)

    @property
    def address(self) -> Address | None:
        """None unless it is published."""
        return address_of(self.link) if self.status == "publish" else None

    @property
    def place(self) -> tuple[int, str]:
        return self.parent, unquote(self.slug)


class _Type(Struct):
    viewable: bool
    rest_base: str
    rest_namespace: str = "wp/v2"


class _Sample(Struct):
    generated_slug: str = ""
    permalink_template: str = ""


class Posts:
    """Read once, and kept up with the writes made here. Moving a page changes the links of those
    below it, which only `reload` finds."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.by_id: dict[int, Post] = {}
        self._pages: dict[tuple[int, str], int] = {}
        self.reload()

    @cached_property
    def _routes(self) -> dict[str, str]:
        types = self.client.get("wp/v2/types", dict[str, _Type], context="edit")
        return {
            name: f"{kind.rest_namespace}/{kind.rest_base}"
            for name, kind in types.items()
            if kind.viewable and name != "attachment"
        }

    def __iter__(self) -> Iterator[Post]:
        return iter(list(self.by_id.values()))

    def reload(self) -> None:
        self.by_id, self._pages = {}, {}
        for route in self._routes.values():
            listed = self.client.collection(
                route, Post, context="edit", status=_STATUSES, _fields=_FIELDS
            )
            for post in listed:
                self._keep(post)

    def published(self) -> dict[Address, Post]:
        """A page hides a post at the same address."""
        pages_last = sorted(self, key=lambda post: post.type == "page")
        return {post.address: post for post in pages_last if post.address}

    def child(self, parent: int, slug: str) -> Post | None:
        return self.by_id.get(self._pages.get((parent, slug), 0))

    def page_at(self, address: Address) -> Post | None:
        """Whatever its status."""
        page = None
        for slug in segments(address):
            if (page := self.child(page.id if page else 0, slug)) is None:
                break
        return page

    def lineage(self, post: Post) -> Iterator[Post]:
        """The post, and then its ancestors."""
        yield post
        if parent := self.by_id.get(post.parent):
            yield from self.lineage(parent)

    def at_or_below(self, roots: Iterable[Post]) -> list[Post]:
        ids = {root.id for root in roots}
        return [post for post in self if any(each.id in ids for each in self.lineage(post))]

    def fresh(self, post: Post) -> Post:
        return self._keep(self.client.get(self._route(post), Post, context="edit", _fields=_FIELDS))

    def rendered(self, post: Post) -> str:
        """Its content as the theme is given it."""
        return self.client.get(self._route(post), Post, context="edit").content.rendered

    def forecast(self, draft: Post) -> Address:
        """The address that WordPress would give a draft page on publishing it."""
        fields = ",".join(_Sample.__struct_fields__)
        sample = self.client.get(self._route(draft), _Sample, context="edit", _fields=fields)
        return address_of(sample.permalink_template.replace("%pagename%", sample.generated_slug))

    def create(self, text: Text, **fields: object) -> Post:
        body = {"title": text.title, "content": text.content, **fields}
        return self._keep(self.client.post(self._routes["page"], Post, body, _fields=_FIELDS))

    def update(self, post: Post, **fields: object) -> Post:
        return self._keep(self.client.post(self._route(post), Post, fields, _fields=_FIELDS))

    def delete(self, post: Post) -> None:
        """For good: a page in the trash would keep its children."""
        self.client.delete(self._route(post), force="true", _fields="id")
        self._forget(post.id)

    def _route(self, post: Post) -> str:
        return f"{self._routes[post.type]}/{post.id}"

    def _keep(self, post: Post) -> Post:
        self._forget(post.id)
        self.by_id[post.id] = post
        if post.type == "page" and (post.address or post.place not in self._pages):
            self._pages[post.place] = post.id
        return post

    def _forget(self, number: int) -> None:
        if (old := self.by_id.pop(number, None)) and self._pages.get(old.place) == number:
            del self._pages[old.place]
