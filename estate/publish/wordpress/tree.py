"""Moving pages without a moment in which an address has no answer.

WordPress derives an address from a page's ancestors, and cannot change a page and a rule in one
step. So a page that a move disturbs is first copied, and its address sent to the copy with a 302.
Where an address needs an ancestor that is no page, an empty draft holds the place.
"""

from collections.abc import Collection, Iterable

from estate.domain.addresses import href
from estate.domain.errors import EstateError
from estate.domain.posts import Text
from estate.domain.releases import Rule
from estate.domain.topics import Address
from estate.redirects.rules import with_both_spellings
from estate.wordpress.posts import Post, Posts, address_of, segments

OFFICE = "estate-release"
"""The slug of a draft whose text names the live release. The copies are its children."""
_COPY = "copy-"
_HOLDER = "Estate keeps this draft so that the pages below it have their addresses."


def is_holder(post: Post) -> bool:
    return post.status == "draft" and post.content.raw == _HOLDER


def is_detour(rule: Rule) -> bool:
    return rule.location.startswith(f"/{OFFICE}/")


def altered(address: Address, given: Address | None) -> EstateError:
    return EstateError(
        f"WordPress would serve {address} at {given} instead. A page or an uploaded file may have "
        "that name already, or the permalinks may be set otherwise. Choose another address."
    )


class Tree:
    def __init__(self, posts: Posts) -> None:
        self.posts = posts

    @property
    def office(self) -> Post:
        return self.posts.child(0, OFFICE) or self.posts.create(
            Text("Kept by estate: do not edit or delete", ""), slug=OFFICE, status="draft"
        )

    def disturbed(self, moves: Iterable[tuple[Post, Address]]) -> list[Post]:
        """The published posts whose address these moves change, if only for a moment."""
        roots = []
        for post, address in moves:
            in_the_way = self.posts.page_at(address)
            roots += [post, in_the_way] if in_the_way and is_holder(in_the_way) else [post]
        return [post for post in self.posts.at_or_below(roots) if post.address]

    def detour(self, post: Post) -> list[Rule]:
        """Copy a post, and give the rules that send its readers to the copy."""
        office, slug = self.office.id, f"{_COPY}{post.id}"
        if copy := self.posts.child(office, slug):  # An interrupted move's, which may be in use.
            copy = self.posts.update(copy, title=post.title.raw, content=post.content.raw)
        else:
            copy = self.posts.create(
                post.text, parent=office, slug=slug, status="publish", password=post.password
            )
        return with_both_spellings([Rule(address_of(post.link), href(address_of(copy.link)), 302)])

    def new_page(self, address: Address, unsettled: Collection[int]) -> Post:
        """A draft that WordPress has promised this address."""
        draft = self._reach(segments(address), unsettled)
        if not is_holder(draft):
            raise altered(address, f"{address.rstrip('/')}-2")
        if (given := self.posts.forecast(draft)) != address:
            raise altered(address, given)
        return draft

    def make_room(
        self, post: Post, address: Address, unsettled: Collection[int]
    ) -> dict[str, object]:
        """The fields that put a post at an address. `unsettled` are those not yet at theirs."""
        *above, slug = segments(address)
        if post.type != "page":
            return {"slug": slug}
        parent = self._reach(above, unsettled).id if above else 0
        there = self.posts.child(parent, slug)
        if there and there.id == post.id:
            return {}
        if there and (is_holder(there) or there.id in unsettled):
            self._set_aside(there)
        return {"parent": parent, "slug": slug}

    def scaffolding(self) -> list[Post]:
        """The copies, and the holders that hold nothing, each before its parent."""
        office = self.posts.child(0, OFFICE)
        spare = {
            post.id: post
            for post in self.posts
            if is_holder(post)
            or (office and post.parent == office.id and post.slug.startswith(_COPY))
        }
        for post in self.posts:
            if post.id not in spare:
                for ancestor in self.posts.lineage(post):
                    spare.pop(ancestor.id, None)
        return sorted(spare.values(), key=lambda post: -len([*self.posts.lineage(post)]))

    def _reach(self, slugs: Iterable[str], unsettled: Collection[int]) -> Post:
        """The page at the end of these slugs, with holders made for any that are missing."""
        parent = 0
        for slug in slugs:
            page = self.posts.child(parent, slug)
            if page and page.id in unsettled:
                self._set_aside(page)
                page = None
            if page is None:
                page = self.posts.create(
                    Text(slug, _HOLDER), parent=parent, slug=slug, status="draft"
                )
                if page.place != (parent, slug):
                    raise altered(f'"{slug}"', f'"{page.place[1]}"')
            parent = page.id
        return self.posts.by_id[parent]

    def _set_aside(self, page: Post) -> None:
        self.posts.update(page, parent=self.office.id, slug=f"aside-{page.id}")
