"""WordPress as this estate's host, with the ledger as its journal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import cast

from estate.domain.errors import InputError
from estate.domain.posts import Posted, Text
from estate.domain.releases import Build, Site
from estate.domain.values import Digest
from estate.pipeline.adoptions import signed_adoptions
from estate.pipeline.estate import Estate
from estate.publish.live import LiveSite
from estate.publish.wordpress.content import Origin, write_posts
from estate.publish.wordpress.host import WordPress
from estate.publish.wordpress.live import LiveWordPress
from estate.publish.wordpress.rulebooks import PluginRules, Rulebook, ServerRules
from estate.redirects.formats import Format
from estate.wordpress.client import PASSWORD, USER, Client


@contextmanager
def open_wordpress(estate: Estate, web: LiveSite) -> Iterator[LiveWordPress]:
    settings = estate.settings.host
    with Client(estate.settings.site.url) as client:
        if not client.logged_in:
            raise InputError(
                f"set {USER} and {PASSWORD} in the environment. An application password is made "
                "in wp-admin, under Users, Profile."
            )
        rulebook: Rulebook = PluginRules(client)
        if settings.rules:
            server, file = cast("Format", settings.server), estate.root / settings.rules
            rulebook = ServerRules(server, file, settings.reload, estate.root)
        host = WordPress(estate.cache / "wordpress", client, rulebook, _Journal(estate), web)
        yield LiveWordPress(web.origin, web.local, web.pace, web.patience, host)


def as_posts(estate: Estate, site: Site, build: Build, folder: Path) -> Build:
    origins = {revision: origin for _, revision, origin in _adopted(estate)}
    return write_posts(site, build, folder, origins)


def _adopted(estate: Estate) -> Iterator[tuple[str, Digest, Origin]]:
    """Each topic and revision that was taken from a WordPress post, oldest first."""
    with estate.ledger.transaction() as tx:
        plans = signed_adoptions(tx)
    for plan in plans:
        # Without a login, an import sees no fingerprints, and names the site as its source.
        from_this_site = plan.source.endswith(estate.settings.site.url)
        for page in plan.pages:
            if page.fingerprint or from_this_site:
                anchors = plan.inventory[page.address].anchors
                yield page.topic, page.revision, Origin(page.address, page.fingerprint, anchors)


@dataclass
class _Journal:
    estate: Estate

    @cached_property
    def origins(self) -> dict[str, Origin]:
        return {topic: origin for topic, _, origin in _adopted(self.estate)}

    def records(self) -> dict[str, Posted]:
        with self.estate.ledger.transaction() as tx:
            records = [entry.event for entry in tx.history(Posted)]
        return {each.topic: each for each in records if each.site == self.estate.settings.site.url}

    def text(self, name: Digest) -> Text | None:
        with self.estate.ledger.transaction() as tx:
            return tx.get(Text, name) if tx.holds([name]) else None

    def record(self, records: Sequence[Posted], texts: Sequence[Text]) -> None:
        with self.estate.ledger.transaction() as tx:
            tx.store(*texts)
            tx.append(*records)
