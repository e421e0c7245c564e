"""`estate links check`: do the links in a client's hands still answer, and what has changed?"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from estate.domain.addresses import address_file
from estate.domain.articles import Revision
from estate.domain.errors import Fault, InputError
from estate.domain.releases import Observed
from estate.domain.signatures import RevisionSigned
from estate.domain.values import Value
from estate.ledger import Entry, Transaction
from estate.markup.claims import find_claims
from estate.pipeline import state
from estate.pipeline.estate import SETTINGS, Estate
from estate.pipeline.hosting import live_site
from estate.publish.following import Landing, Result, follow, host_of
from estate.publish.handouts import read_links


class CheckedLink(Value, frozen=True):
    link: str
    places: tuple[str, ...]
    outcome: Result | Literal["withdrawn"]
    address: str
    redirected: bool
    topic: str | None
    changes: tuple[str, ...]


class LinkReport(Value, frozen=True):
    links: tuple[CheckedLink, ...]
    elsewhere: int
    """How many links lead to other sites. None of them is requested."""


def check_links(
    estate: Estate, file: Path, since: datetime | None = None, names: Collection[str] = ()
) -> LinkReport:
    """`names` are further hosts by which the file may call the site."""
    places: dict[str, list[str]] = defaultdict(list)
    for url, place in read_links(file):
        places[url].append(place)
    if not places:
        raise InputError(Fault(str(file), 0, "has no links; in a list, put one on each line"))
    with estate.ledger.transaction() as tx:
        seen = [entry.event for entry in tx.latest(Observed).values()]
    with live_site(estate) as web:
        known = (estate.settings.site.url or "localhost", web.origin, *names, "/")
        hosts = {host_of(name) or "" for name in known}
        ours = [url for url in places if host_of(url) in hosts]
        if web.local and not ours and not names:
            raise InputError(
                f"{SETTINGS} gives the site no `url`, so none of the links in {file} is known to "
                "be its own; name it with `--site HOST`"
            )
        forwards = {
            address_file(s.address): s.location for s in seen if s.status == 200 and s.location
        }
        landings = follow(web, ours, hosts, forwards)
    pages = {address_file(s.address): s for s in seen if s.topic}
    with estate.ledger.transaction() as tx:
        history = _History(tx, since) if since else None
        articles, links = tx.latest(RevisionSigned), []
        for url in ours:
            landing = landings[url]
            page = pages.get(address_file(landing.address))
            topic = page.topic if page else None
            notice = page and not page.fault and not page.revision and topic in articles
            changes = history.changes(topic, landing) if history and topic else ()
            outcome: Result | Literal["withdrawn"] = "withdrawn" if notice else landing.result
            where = (landing.address, landing.redirected, topic)
            links.append(CheckedLink(url, tuple(places[url]), outcome, *where, tuple(changes)))
    return LinkReport(tuple(links), len(places) - len(ours))


class _History:
    def __init__(self, tx: Transaction, since: datetime) -> None:
        self._tx = tx
        self._then: dict[str, Entry[Observed]] = state.served(tx.as_of(since))
        self._now = state.served(tx)
        self._revised: dict[str, list[str]] = {}

    def changes(self, topic: str, landing: Landing) -> Iterator[str]:
        if topic not in self._now:
            return
        if topic not in self._then:
            yield "not served then"
            return
        then, now = self._then[topic].event, self._now[topic].event
        if then.address != now.address:
            yield f"moved from {then.address}"
        if then.revision and now.revision and then.revision != now.revision:
            if topic not in self._revised:
                old, new = (self._tx.get(Revision, r) for r in (then.revision, now.revision))
                self._revised[topic] = _revised_sections(old, new)
            sections = self._revised[topic]
            where = ", ".join(f"#{anchor}" if anchor else "the opening" for anchor in sections)
            yield f"revised: {where or 'no claim changed'}"
            if landing.anchor and sections and landing.anchor not in sections:
                yield f"#{landing.anchor} says the same"


def _revised_sections(old: Revision, new: Revision) -> list[str]:
    before, after = _claims(old), _claims(new)
    return [anchor for anchor in after | before if before.get(anchor) != after.get(anchor)]


def _claims(revision: Revision) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for claim in find_claims(revision):
        sections.setdefault(claim.anchor, []).append(claim.text)
    return sections
