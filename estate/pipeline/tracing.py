"""`estate trace`: from a served sentence back to map entry, query, snapshot, model and signer."""

from datetime import datetime
from urllib.parse import unquote, urlsplit

from estate.domain.addresses import address_file
from estate.domain.adoption import Adoption
from estate.domain.articles import Assessed, Drafted, Revision
from estate.domain.briefs import Assignment
from estate.domain.errors import InputError, suggest
from estate.domain.releases import Observed
from estate.domain.signatures import RevisionSigned
from estate.domain.sources import Passage
from estate.domain.topics import Address, Topic
from estate.domain.values import Digest, Value, short
from estate.domain.verdicts import Check, Verification
from estate.ledger import Entry, Transaction
from estate.pipeline import releases, state
from estate.pipeline.estate import Estate


class Sighting(Value, frozen=True):
    at: datetime
    release: Digest
    local: bool


class Signing(Value, frozen=True):
    at: datetime
    editor: str
    key: Digest


class TracedClaim(Value, frozen=True):
    text: str
    anchor: str
    passages: tuple[Passage, ...]
    support: str


class Trace(Value, frozen=True):
    address: Address
    topic: str
    revision: Digest
    served: Sighting
    signed: Signing
    written: str
    entry: Topic | None
    queries: tuple[str, ...]
    claims: tuple[TracedClaim, ...]


def trace(estate: Estate, link: str) -> Trace:
    parts = urlsplit(link)
    with estate.ledger.transaction() as tx:
        _, at, seen = _served_at(tx, link, unquote(parts.path) or "/")
        topic, name = seen.topic or "", seen.revision or ""
        signed, passed = _signing(tx, topic, name)
        drafts = [e.event for e in tx.history(Drafted, topic) if e.seq < signed.seq]
        modules = releases.live_modules(tx).get(topic, ())
        claims = [claim for each in (name, *modules) for claim in _claims(tx, each)]
        assignment = tx.get(Assignment, passed.assignment) if passed.assignment else None
        written = _origin(tx, signed) or _authorship(name, drafts)
        key = signed.event.signature.key
        signing = Signing(signed.at, state.editors(tx)[key], key)
    anchor = unquote(parts.fragment)
    return Trace(
        seen.address,
        topic,
        name,
        Sighting(at, seen.release, seen.local),
        signing,
        written,
        assignment.topic if assignment else None,
        tuple(query for query, _ in assignment.queries) if assignment else (),
        tuple(claim for claim in claims if anchor in ("", claim.anchor)),
    )


def _signing(tx: Transaction, topic: str, name: Digest) -> tuple[Entry[RevisionSigned], Assessed]:
    """A revision's last signature, and the assessment that its signer saw."""
    signed = [e for e in tx.history(RevisionSigned, topic) if e.event.revision == name][-1]
    return signed, [e.event for e in tx.history(Assessed, topic) if e.seq < signed.seq][-1]


def _claims(tx: Transaction, name: Digest) -> list[TracedClaim]:
    revision = tx.get(Revision, name)
    _, passed = _signing(tx, revision.topic, name)
    checks = tx.get(Verification, passed.checks).checks if passed.checks else ()
    return [_traced(check, revision) for check in checks]


def _served_at(tx: Transaction, link: str, path: str) -> Entry[Observed]:
    served = {entry.event.address: entry for entry in state.served(tx).values()}
    if entry := served.get(link) or served.get(path):
        return entry
    for address, entry in served.items():
        if address_file(address) == address_file(f"/{path.lstrip('/')}"):
            return entry
    hint = suggest(path, served) or "; `estate status` lists what is"
    raise InputError(f"no article is served at {path}{hint}")


def _origin(tx: Transaction, signed: Entry[RevisionSigned]) -> str:
    """Empty for a page with no adopted text."""
    if not tx.get(Revision, signed.event.revision).adopted:
        return ""
    history = tx.history(RevisionSigned, signed.event.topic)
    taken = [e.event for e in history if e.event.plan and e.seq <= signed.seq][-1]
    since = "" if taken.revision == signed.event.revision else ", then revised"
    source = tx.get(Adoption, taken.plan).source
    return f"elsewhere: adopted unverified from {source} by plan {short(taken.plan)}{since}"


def _authorship(revision: Digest, drafts: list[Drafted]) -> str:
    if not drafts:
        return "by a person"
    draft = next((each for each in reversed(drafts) if each.revision == revision), drafts[-1])
    edited = "" if draft.revision == revision else ", then edited by a person"
    return f"by {draft.writer}, attempt {draft.attempt}, from brief {short(draft.brief)}{edited}"


def _traced(check: Check, revision: Revision) -> TracedClaim:
    claim, verdict = check.claim, check.verdict
    if verdict is None:
        support = "adopted, and unverified" if check.adopted else "the signer's own statement"
        return TracedClaim(claim.text, claim.anchor, (), support)
    passages = tuple(revision.citations[label] for label in claim.markers)
    model = f" (score {verdict.score:.2f} by {verdict.model})" if verdict.model else ""
    return TracedClaim(claim.text, claim.anchor, passages, f"{verdict.reason}{model}")
