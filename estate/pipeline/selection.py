"""Select: what a run has to do about each topic. It decides, and changes nothing."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from estate.domain.articles import Assessed, SentBack
from estate.domain.values import Digest
from estate.pipeline import state
from estate.pipeline.copies import Copy, read_copy
from estate.pipeline.estate import Estate
from estate.pipeline.plans import open_adoptions

Task = Literal["nothing", "restore", "assess", "draft"]


class Standing(NamedTuple):
    """A topic as the ledger and its working copy have it."""

    copy: Copy | None
    assessed: Assessed | None
    signed: Digest | None
    untouched: bool
    """The working copy is wholly the writer's, or there is none."""
    request: SentBack | None

    @property
    def seen(self) -> Digest | None:
        return self.copy.digest if self.copy else None

    @property
    def revision(self) -> Digest | None:
        return self.assessed.revision if self.assessed else None

    @property
    def replaceable(self) -> bool:
        """Whether a draft may take the working copy's place."""
        return self.request is not None or (self.untouched and self.signed is None)

    @property
    def held(self) -> bool:
        return self.assessed is not None and bool(self.assessed.findings)

    @property
    def queued(self) -> bool:
        return not self.held and self.revision not in (None, self.signed)

    @property
    def finished(self) -> bool:
        """Signed, and left as it was signed: no source or query reopens it."""
        if self.request or self.copy is None or self.assessed is None or self.held:
            return False
        return (self.revision, self.assessed.copy) == (self.signed, self.seen)

    def task(self, basis: Digest) -> Task:
        """`basis` is what an assessment would now depend on."""
        if self.request:
            return "draft"
        if self.copy is None and self.signed:
            return "restore"
        if self.assessed and self.assessed.basis == basis:
            return "nothing"
        return "draft" if self.replaceable and (self.held or self.copy is None) else "assess"


def survey(estate: Estate, only: Collection[str] = ()) -> dict[str, Standing]:
    """The standing of every topic, or of `only` these, that is not finished, in the map's order."""
    with estate.ledger.transaction() as tx:
        assessed = {topic: entry.event for topic, entry in tx.latest(Assessed).items()}
        signed = {topic: e.event.revision for topic, e in state.signed_revisions(tx).items()}
        drafts, requests = state.plain_drafts(tx), state.requests(tx)
        adopting = {page.topic for plan in open_adoptions(tx).values() for page in plan.pages}
    standings = {}
    for topic in estate.map.topics:
        if only and topic not in only:
            continue
        if topic in adopting:  # Its plan is the way in, and waits for a signature.
            continue
        copy = read_copy(estate, topic)
        found, request = copy.digest if copy else None, requests.get(topic)
        standing = Standing(
            copy,
            assessed.get(topic),
            signed.get(topic),
            untouched=found is None or found in drafts,
            request=request if request and found in (None, request.copy) else None,
        )
        if not standing.finished:
            standings[topic] = standing
    return standings
