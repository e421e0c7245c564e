"""What a site is made of, the releases that change it, and what was seen served."""

from datetime import date
from typing import Literal

from estate.domain.topics import Address, Cluster, Ring, Target
from estate.domain.values import Digest, Event, Value, intern

RELEASE_ADDRESS = "/estate-release.json"
"""Where a live site says which release it is."""


class Label(Value, frozen=True):
    """What the map says of a topic that shows on the site."""

    cluster: str
    ring: Ring = "core"
    parent: str | None = None
    modules: tuple[str, ...] = ()
    former_addresses: tuple[Address, ...] = ()
    former_anchors: dict[str, Target] = {}

    def __post_init__(self) -> None:
        intern(self, "ring")


class Frame(Value, frozen=True):
    """Everything a reader sees that is not an article. Signed as one."""

    name: str
    entity: str
    language: str
    url: str
    """The public URL without a final slash, or empty while the site has none."""
    clusters: tuple[Cluster, ...]
    labels: tuple[tuple[str, Label], ...]
    """By topic, in the map's order."""
    files: dict[str, Digest]
    """The theme as `templates/…` and `static/…`: the default one, then the owner's over it."""


class Edition(Value, frozen=True):
    """A revision as the site shows it."""

    revision: Digest
    signer: str
    """Empty only in a preview."""
    signed: date
    published: date
    """When the topic first went live."""
    modified: date
    """When this revision went live."""


class Redirect(Value, frozen=True):
    """What a former address answers with. A build resolves the target, so no chain can form."""

    target: Target | None
    status: Literal[301, 302, 410] = 301
    url: str = ""
    """In place of a target, a percent-encoded location that is no topic's: on another site, say."""
    merged: str = ""
    """The topic whose page was here until a merge. Links to it go to the target too."""

    def __post_init__(self) -> None:
        intern(self, "status")


class Site(Value, frozen=True):
    """All that decides the bytes of a build."""

    frame: Digest
    editions: dict[str, Edition]
    """By topic. One with no address is a module; one with no label has left the map."""
    addresses: dict[str, Address]
    """By topic, and by `Cluster.hub`."""
    redirects: dict[Address, Redirect] = {}
    preview: bool = False
    aliases: dict[str, tuple[str, ...]] = {}
    """By topic, served anchors that a rollback or a merge could take away. They stay as ids."""


class Rule(Value, frozen=True):
    """A redirect as a host answers it."""

    source: Address
    location: str
    """Percent-encoded, as the header carries it. Empty for 410."""
    status: int = 301

    def __post_init__(self) -> None:
        intern(self, "status")


class Page(Value, frozen=True):
    """A file of a build, and what a live check expects at its address."""

    address: Address
    digest: Digest
    canonical: str = ""
    anchors: tuple[str, ...] = ()
    forwards_to: str = ""
    """Set on a page that stands in for a redirect, on a host that has none."""


class Build(Value, frozen=True):
    pages: tuple[Page, ...]
    """Every file written: articles, hubs, feeds, images and static files."""
    rules: tuple[Rule, ...] = ()


class Release(Value, frozen=True):
    """A `Site`, as its difference from the release before. None stands for what has gone."""

    parent: Digest | None
    frame: Digest
    host: Digest
    """Of the settings that say where it is served, and by what."""
    output: Digest
    editions: dict[str, Edition | None] = {}
    addresses: dict[str, Address | None] = {}
    redirects: dict[Address, Redirect | None] = {}
    aliases: dict[str, tuple[str, ...] | None] = {}
    rollback: bool = False


class Output(Value, frozen=True):
    """A release's `Build`, as a difference too. It is the larger part, and is read less often."""

    pages: dict[Address, Page | None] = {}
    rules: dict[Address, Rule | None] = {}


class Marker(Value, frozen=True):
    """What a live site answers at `RELEASE_ADDRESS`."""

    release: Digest
    ledger: str
    entries: int
    head: Digest
    """The hash of entry number `entries`, which recorded the release."""


class Released(Event, frozen=True):
    """The intent to serve a release, recorded before the host is touched."""

    release: Digest
    parent: Digest | None = None


class WentLive(Event, frozen=True):
    """The release passed its live check."""

    release: Digest
    entry: int
    """The number of the `Released` entry that its marker names."""


class Reverted(Event, frozen=True):
    """The release failed, and the host was switched back."""

    release: Digest
    reason: str


class Addressed(Event, frozen=True):
    """A topic or hub has this address from now on. The map's can only propose another."""

    topic: str
    address: Address
    plan: Digest = ""
    """The signed plan that says so. A topic's first address needs none."""


class Redirected(Event, frozen=True):
    """An address answers with a redirect from now on. A topic that was served there has gone."""

    address: Address
    redirect: Redirect | None
    """None takes back one that never went live."""
    plan: Digest
    anchors: tuple[str, ...] = ()
    """Those that were served at the address. The target's page keeps each, if only as a bare id."""


class Observed(Event, frozen=True):
    """What an address answered over HTTP."""

    address: Address
    release: Digest
    status: int
    digest: Digest | None = None
    fault: str = ""
    """How the answer differs from the release; empty when it is served as built."""
    topic: str | None = None
    revision: Digest | None = None
    local: bool = False
    """Seen through a temporary loopback server, since the site has no public URL."""
    location: str = ""
    """Where the answer sends a reader. With status 200, it is a forwarding page."""
