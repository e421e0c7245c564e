"""Building a release aside, and refusing one that would take anything from readers."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.releases import Build, Site
from estate.pipeline.estate import Estate
from estate.pipeline.hosting import Recorded
from estate.pipeline.releases import difference
from estate.publish.delivery import adapt
from estate.publish.hosts import CURRENT, SITE
from estate.publish.losses import lost_addresses, lost_anchors
lazy from estate.pipeline.building import build_site
lazy from estate.pipeline.wordpress_host import as_posts


class Staged(NamedTuple):
    site: Site
    build: Build
    folder: Path


@contextmanager
def scratch(workspace: Path) -> Iterator[Path]:
    """A folder of a fixed name, so that the next publish clears what a killed one left."""
    folder = workspace / "building"
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def build_aside(estate: Estate, site: Site, folder: Path, reuse: bool = False) -> Staged:
    """With `reuse`, unchanged files are links to those of the current release beside `folder`."""
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    previous = folder.parent / CURRENT / SITE
    build = build_site(estate, site, folder / SITE, previous if reuse else None)
    if estate.settings.host.kind == "wordpress":
        build = as_posts(estate, site, build, folder)
    build = adapt(estate.settings.host.server, build, folder, estate.settings.site.url)
    return Staged(site, build, folder)


def stage(
    estate: Estate,
    site: Site,
    folder: Path,
    live: Recorded | None,
    *,
    reuse: bool,
    withdrawing: bool,
) -> Staged:
    """Older content cannot have the anchors that came after it, so a withdrawal keeps them bare."""
    if live and withdrawing:
        site = _keeping_anchors(site, live)
    staged = build_aside(estate, site, folder, reuse)
    if live is None:
        return staged
    anchors = lost_anchors(live.site, live.build, site, staged.build)
    lost = lost_addresses(live.site, live.build, staged.build)
    lost += [f"{site.addresses[t]}#{anchor}" for t, names in anchors.items() for anchor in names]
    if lost:
        raise EstateError(
            "\n  ".join(["Nothing was published, since these would no longer answer:", *lost])
            + "\nKeep each, or list it in the map under `former_anchors` or `former_addresses`, "
            "then sign again."
        )
    return staged


def _keeping_anchors(site: Site, live: Recorded) -> Site:
    """With every served anchor of each page that may change, since other pages may link to it."""
    changed = difference(live.site.editions, site.editions).keys()
    shared = site.frame != live.site.frame or not changed <= live.site.addresses.keys()
    served = {page.address: page.anchors for page in live.build.pages}
    aliases = {
        topic: tuple(sorted({*site.aliases.get(topic, ()), *served[address]}))
        for topic, address in live.site.addresses.items()
        if served.get(address) and (shared or topic in changed)
    }
    return replace(site, aliases=site.aliases | aliases)
