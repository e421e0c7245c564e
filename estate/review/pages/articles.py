"""One article: reading it, seeing what changed, and deciding."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from estate.domain.articles import Rejected, Revision, SentBack
from estate.domain.errors import InputError
from estate.domain.topics import Topic
from estate.domain.values import digest
from estate.markup.claims import find_claims
from estate.markup.differences import word_diff
from estate.markup.fixes import wording
from estate.markup.reading import read
from estate.pipeline import decisions, dossiers, editing, signing
from estate.pipeline.copies import read_copy
from estate.pipeline.dossiers import Dossier
from estate.pipeline.editing import StaleError
from estate.pipeline.overview import grade, state_of
from estate.pipeline.revising import LONGEST_NOTE
from estate.pipeline.running import run
from estate.review import access, ceremony, claims
from estate.review.desk import decided, desk, typed, visit
from estate.review.pages.queue import after

pages = Blueprint("articles", __name__, url_prefix="/articles/<topic>")


def entry(topic: str) -> Topic:
    try:
        return visit().estate.map.topic(topic)
    except InputError as error:
        abort(404, str(error))


def as_seen(topic: str) -> Dossier:
    """The article that a form was made for, provided that it is still the article."""
    dossier = visit().glance.dossier
    assessed = dossier and dossier.assessed
    now = assessed and (assessed.copy or "", assessed.revision or "")
    if dossier is None or now != (typed("seen"), typed("revision")):
        raise StaleError(visit().estate, entry(topic).id)
    return dossier


def current(topic: str) -> Dossier | None:
    """The article as it stands, once any edit made outside the application is verified."""
    estate, dossier = visit().estate, visit().glance.dossier
    copy = read_copy(estate, entry(topic).id)
    if copy and (dossier is None or dossier.assessed.copy != copy.digest):
        editing.refresh(estate, topic)
        visit().glance = desk().overview.look(estate, topic)
    return visit().glance.dossier


def render(template: str, topic: str, dossier: Dossier | None, **more: object) -> str:
    state: str = state_of(dossier.assessed.findings) if dossier else "unwritten"
    placed = dossier and (dossier.address or not entry(topic).address)
    if dossier and dossier.signed and placed and state == "ready":
        state = "live" if dossier.live else "signed"
    return render_template(
        template, topic=entry(topic), dossier=dossier, state=state, next=after(topic), **more
    )


@pages.get("")
def article(topic: str) -> str:
    dossier, estate = current(topic), visit().estate
    revision = dossier and dossier.revision
    links = {name: f"/articles/{name}" for name in estate.map.topics}
    shown = claims.present(dossier, revision, links) if dossier and revision else None
    findings = dossier.assessed.findings if dossier else ()
    failed = {card.claim.text for card in shown.cards if card.grade == "failed"} if shown else ()
    # What stopped a draft is on the page itself. A failed claim is fixed where it stands.
    stopped = dossier is not None and revision is None
    return render(
        "article.html",
        topic,
        dossier,
        article=shown,
        findings=[f for f in findings if not (f.stage == "verify" and f.sentence in failed)],
        unread=dossiers.unread_sources(estate, topic) if stopped else [],
    )


@pages.get("/changes")
def changes(topic: str) -> str:
    dossier = current(topic)
    if not (dossier and dossier.revision and dossier.earlier):
        return render("changes.html", topic, dossier)
    kinds = [kind for kind in dossier.earlier if kind == request.args.get("since")]
    since = next(iter(kinds or dossier.earlier))
    old, new = dossier.earlier[since], dossier.revision
    known = {claims.identity(claim, old) for claim in find_claims(old)}
    fresh = [
        (number, check, grade(check))
        for number, check in enumerate(dossier.checks)
        if claims.identity(check.claim, new) not in known
    ]
    paragraphs = word_diff(_paragraphs(old), _paragraphs(new))
    images = [name for name, image in new.images.items() if old.images.get(name, image) != image]
    return render(
        "changes.html",
        topic,
        dossier,
        since=since,
        paragraphs=paragraphs,
        fresh=fresh,
        images=images,
    )


def _paragraphs(revision: Revision) -> list[str]:
    """As Markdown, so that a changed link shows. Markers are renumbered by every draft."""
    text = f"# {revision.title}\n\n{revision.description}\n\n{revision.body}"
    return wording(text, read(text).runs, 0, len(text)).split("\n\n")


@pages.get("/details")
def details(topic: str) -> str:
    dossier = current(topic)
    held = dossier and dossier.assessed.findings
    unread = dossiers.unread_sources(visit().estate, topic) if held else []
    return render("details.html", topic, dossier, unread=unread)


@pages.post("/sign")
@access.signed
def sign(topic: str) -> ResponseReturnValue:
    estate = visit().estate
    as_seen(topic)
    offer = signing.offer_revision(estate, topic)
    if (digest(offer.revision), offer.address or "") != (typed("name"), typed("address")):
        raise StaleError(estate, topic)
    signing.sign_revision(estate, offer, ceremony.signature("revision", typed("name")))
    return _onwards(topic, "Signed")


@pages.post("/send-back")
def send_back(topic: str) -> ResponseReturnValue:
    assessed, note = as_seen(topic).assessed, _note()
    by = decided(topic, "sent back", assessed.revision, note)
    editing.send_back(
        visit().estate, SentBack(topic, note, assessed.copy, typed("section"), by.editor), by
    )
    return _onwards(topic, "Sent back")


@pages.post("/reject")
def reject(topic: str) -> ResponseReturnValue:
    assessed, note = as_seen(topic).assessed, _note()
    if assessed.revision is None:
        raise InputError("there is no readable text to reject")
    by = decided(topic, "rejected", assessed.revision, note)
    editing.reject(
        visit().estate, Rejected(topic, assessed.revision, note, by.editor), assessed.copy, by
    )
    return _onwards(topic, "Rejected")


@pages.post("/draft")
def draft(topic: str) -> ResponseReturnValue:
    """What the next run would do for this topic, now."""
    outcome = run(visit().estate, [entry(topic).id])
    decisions.record(visit().estate, decided(topic, "asked for a draft"))
    if outcome.deferred:
        flash("The queue is full. Sign some articles first.", "warning")
    elif outcome.held:
        flash("The writer tried again, and the topic is still held.", "warning")
    return redirect(url_for(".article", topic=topic), 303)


def _note() -> str:
    if not (note := typed("text").strip()) or len(note) > LONGEST_NOTE:
        raise InputError(f"say why, in up to {LONGEST_NOTE:,} characters")
    return note


def _onwards(topic: str, done: str) -> ResponseReturnValue:
    flash(f"{done}: {entry(topic).title}")
    flash(typed("kept"), "saved")
    if following := after(topic):
        return redirect(url_for(".article", topic=following), 303)
    return redirect(url_for("publishing.release" if done == "Signed" else "queue.queue"), 303)
