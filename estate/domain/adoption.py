"""Taking over an existing site: the one plan that an editor signs for all of it."""

from collections import Counter
from typing import Any, Literal

from estate.domain.moves import Placement
from estate.domain.releases import Addressed, Redirect, Redirected
from estate.domain.topics import Address
from estate.domain.values import Digest, Value

Kind = Literal[
    "page", "file", "redirect", "feed", "sitemap", "archive", "attachment", "short-link", "other"
]
"""What an old site served at an address. A short link is a query, such as `/?p=7`."""

Fate = Literal["kept", "redirected", "retired", "unaccounted"]

RemarkKind = Literal[
    "broken link", "broken anchor", "missing file", "not carried over", "redirect", "not served"
]

_LISTED = 20


class Remark(Value, frozen=True):
    """Something at an old address that the owner should know of. It holds nothing back."""

    address: Address
    kind: RemarkKind
    detail: str


class OldAddress(Value, frozen=True):
    kind: Kind
    fate: Fate
    to: str = ""
    """Where a reader who asked the old site for it was sent, or is now."""
    anchors: tuple[str, ...] = ()


class AdoptedPage(Value, frozen=True):
    topic: str
    address: Address
    revision: Digest
    copy: Digest
    """The digest of the revision as a working copy."""
    checks: Digest
    fingerprint: Digest = ""
    """Of the text that WordPress stored for it, if the import could see that."""


class Adoption(Value, frozen=True, tag=True):
    """What one import adds to all that was adopted before."""

    source: str
    url: str
    """Where the old site is served, if that is known."""
    pages: tuple[AdoptedPage, ...]
    frame: Digest
    frame_changes: tuple[str, ...]
    """What else is signed with the frame: the changes to it that were not the import's."""
    hubs: dict[str, Address]
    files: dict[Address, Digest]
    redirects: dict[Address, Redirect]
    """Those that the map's former addresses cannot express."""
    inventory: dict[Address, OldAddress]
    remarks: tuple[Remark, ...]

    @property
    def title(self) -> str:
        return f"Adopt {len(self.pages):,} page{'s' * (len(self.pages) != 1)} from {self.source}"

    @property
    def command(self) -> str:
        return "publish"

    def describe(self) -> list[str]:
        few = len(self.pages) <= _LISTED
        retired = Counter(old.kind for old in self.inventory.values() if old.fate == "retired")
        return [
            *(f"{page.address} as {page.topic}" for page in self.pages if few),
            "No claim in these pages has been checked. Readers see each as adopted and unverified.",
            f"Old addresses: {tally(Counter(old.fate for old in self.inventory.values()))}.",
            *([f"Retired, so that links to them will fail: {tally(retired)}."] if retired else []),
            f"Remarks: {tally(Counter(remark.kind for remark in self.remarks))}.",
            f"The frame is signed with it: theme, labels and {len(self.files):,} imported files.",
            *(f"Also in the frame: {change}" for change in self.frame_changes),
            "`estate report adoption` lists every page, address and remark.",
        ]

    def placements(self, name: Digest) -> set[Placement]:
        return {
            *(Addressed(page.topic, page.address, name) for page in self.pages),
            *(Addressed(hub, address, name) for hub, address in self.hubs.items()),
            *(Redirected(address, to, name) for address, to in self.redirects.items()),
        }

    def content(self) -> set[tuple[str, Digest]]:
        """What its signature stands for: each revision with its topic, and the frame with none."""
        return {("", self.frame), *((page.topic, page.revision) for page in self.pages)}


def tally(counts: Counter[Any]) -> str:
    return ", ".join(f"{name} {number:,}" for name, number in counts.most_common()) or "none"
