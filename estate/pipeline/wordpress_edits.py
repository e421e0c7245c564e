"""`estate wordpress pull` and `discard`: what becomes of an edit that was made in wp-admin."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from html import unescape
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from estate.adopt.conversion import convert
from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.errors import InputError, suggest
from estate.domain.releases import Site
from estate.domain.values import Digest, digest
from estate.ledger import Transaction
from estate.markup.escaping import escape
from estate.pipeline import releases, state
from estate.pipeline.copies import copy_name, copy_of, read_copy, swap_copy
from estate.pipeline.estate import SETTINGS, Estate
from estate.pipeline.hosting import hosting
from estate.publish.wordpress.content import STAMP
from estate.publish.wordpress.edits import Parts, article_in, with_citations
from estate.publish.wordpress.holdings import Holdings
from estate.publish.wordpress.live import LiveWordPress
from estate.wordpress.posts import Post, address_of


class Pull(NamedTuple):
    pulled: dict[str, list[str]]
    """By topic, what its working copy could not take over."""
    refused: dict[str, str]
    """By topic, why."""


class _Edits(NamedTuple):
    holdings: Holdings
    site: Site
    posts: dict[str, Post]


def pull(estate: Estate, topics: Collection[str]) -> Pull:
    """Write each edit as its topic's working copy, to be checked and signed like any other."""
    done = Pull({}, {})
    with _edits(estate, topics) as (holdings, site, posts):
        for topic, post in posts.items():
            if topic not in site.editions or not post.address:
                what = "is a hub" if post.address else f"has the status {post.status}"
                done.refused[topic] = f"it {what}, so there is no article to bring in"
                continue
            if post.state == holdings.records[topic].pulled and not topics:
                continue
            with estate.ledger.transaction() as tx:
                signed = tx.get(Revision, site.editions[topic].revision)
            ours = STAMP.search(post.text.content)
            parts = (
                article_in(post.text.content) if ours else Parts("", holdings.posts.rendered(post))
            )
            edited, losses = _revision(estate, site, post, parts, signed)
            copy = copy_of(estate, edited)
            with estate.ledger.transaction() as tx:
                present = read_copy(estate, topic)
                if (
                    present
                    and present != copy
                    and not _is_signed(estate, tx, signed, present.digest)
                ):
                    name = copy_name(estate, topic)
                    done.refused[topic] = f"{name} has unsigned changes; move it away first"
                    continue
                swap_copy(estate, copy, present.digest if present else None)
            holdings.pulled(topic, post)
            done.pulled[topic] = losses
    return done


def discard(estate: Estate, topics: Collection[str]) -> list[str]:
    """Let the next publish overwrite these topics' edits."""
    with _edits(estate, topics) as (holdings, _, posts):
        for topic, post in posts.items():
            holdings.discard(topic, post)
    return list(posts)


@contextmanager
def _edits(estate: Estate, topics: Collection[str]) -> Iterator[_Edits]:
    """The edited posts of some topics, or of all. What they serve is recorded as drift."""
    if estate.settings.host.kind != "wordpress":
        raise InputError(f"{SETTINGS}: this needs `kind: wordpress` under `host:`")
    with hosting(estate) as at:
        assert isinstance(at.web, LiveWordPress)
        with estate.ledger.transaction() as tx:
            site = releases.next_site(tx, None)
        holdings = at.web.host.holdings
        holdings.claim(site.addresses)
        posts = {t: p for t in site.addresses if (p := holdings.post(t)) and holdings.is_edited(t)}
        if wrong := [topic for topic in topics if topic not in posts]:
            raise InputError(*(f'"{t}" has no edit in WordPress{suggest(t, posts)}' for t in wrong))
        posts = {topic: posts[topic] for topic in sorted(topics or posts)}
        if live := at.live():
            addresses = [address for t, address in live.site.addresses.items() if t in posts]
            at.record(at.web.observe(at.expected(live), addresses))
        yield _Edits(holdings, site, posts)


def _is_signed(estate: Estate, tx: Transaction, signed: Revision, copy: Digest) -> bool:
    assessed = state.standing(tx, signed.topic)
    as_assessed = assessed and (assessed.revision, assessed.copy) == (digest(signed), copy)
    return bool(as_assessed) or copy == copy_of(estate, signed).digest


def _revision(
    estate: Estate, site: Site, post: Post, parts: Parts, signed: Revision
) -> tuple[Revision, list[str]]:
    topics = {a: to.target.topic for a, to in site.redirects.items() if to.target}
    topics |= {address: topic for topic, address in site.addresses.items()}
    uploads = {f"estate-{name[:32]}": written for written, name in signed.images.items()}
    losses = []

    def link(written: str) -> str:
        url = urlsplit(urljoin(post.link, written))
        topic = url.netloc == urlsplit(post.link).netloc and topics.get(unquote(url.path))
        anchor = href("", unquote(url.fragment))
        if topic not in site.editions or url.query:
            return url.geturl()
        return anchor if anchor and topic == signed.topic else f"topic:{topic}{anchor}"

    def image(written: str) -> str:
        address = address_of(urljoin(post.link, written))
        if known := uploads.get(PurePosixPath(address).stem.removesuffix("-scaled")):
            return known
        if written.startswith("data:"):
            losses.append("an embedded image was left out")
            return ""
        if not (estate.site_folder / f"static{address}").is_file():
            losses.append(f"the image {written} belongs at site/static{address}")
        return f"../static{quote(address)}"

    body = convert(parts.body, link, image)
    description = convert(parts.lede, link, image).body.strip() or signed.description
    edited = Revision(signed.topic, escape(unescape(post.text.title)), description, body.body)
    return with_citations(edited, signed), [*losses, *body.losses]
