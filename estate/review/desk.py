"""What the application keeps between requests, and what each request knows."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from flask import current_app, g, request

from estate.domain.decisions import Action, Decided
from estate.domain.values import Digest
from estate.pipeline.estate import Estate
from estate.pipeline.overview import Glance, Overview
from estate.pipeline.watching import Watched
from estate.review.tickets import Tickets

DAY = 24 * 60 * 60


@dataclass
class Desk:
    watched: Watched
    origin: str
    """Where editors reach the application."""
    local_site: str = ""
    """Where a site with no public URL is served meanwhile."""
    overview: Overview = field(default_factory=Overview)
    nonces: Tickets = field(default_factory=lambda: Tickets(10 * 60))
    invitations: Tickets = field(default_factory=lambda: Tickets(DAY))

    def __post_init__(self) -> None:
        self.first_invitation = self.invitations.issue()
        """Shown only to the person who started the application."""

    @property
    def remote(self) -> bool:
        return urlsplit(self.origin).scheme == "https"

    def link(self, invitation: str) -> str:
        return f"{self.origin}/join/{invitation}"


@dataclass
class Visit:
    estate: Estate
    glance: Glance
    editor: str
    """Empty for someone who has not signed in."""


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def visit() -> Visit:
    found: Visit = g.visit
    return found


def seconds() -> float:
    """How long the page had been in front of the editor, as its form says."""
    return min(max(request.form.get("milliseconds", 0, type=int), 0), 1000 * DAY) / 1000


def typed(name: str) -> str:
    """A field's text, with the line ends that files have."""
    return request.form.get(name, "").replace("\r\n", "\n")


def decided(topic: str, action: Action, revision: Digest | None = None, note: str = "") -> Decided:
    return Decided(topic, action, visit().editor, seconds(), revision, note)
