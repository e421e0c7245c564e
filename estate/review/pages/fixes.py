"""Fixing an article in place. Each fix makes a new revision, which is verified at once."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from estate.domain.articles import Assessed, Revision
from estate.domain.decisions import Action
from estate.domain.errors import InputError
from estate.domain.values import digest
from estate.domain.verdicts import Check
from estate.markup import fixes, working_copy
from estate.markup.differences import word_diff
from estate.markup.working_copy import Reference, WorkingCopy
from estate.pipeline import fixing
from estate.pipeline.copies import read_copy
from estate.pipeline.dossiers import Dossier
from estate.pipeline.editing import StaleError
from estate.review import claims
from estate.review.desk import decided, typed, visit
from estate.review.pages.articles import as_seen, current, entry, render

pages = Blueprint("fixes", __name__, url_prefix="/articles/<topic>")

Edit = Callable[[WorkingCopy], WorkingCopy]


@pages.post("/claims/<int:number>")
def fix(topic: str, number: int) -> ResponseReturnValue:
    dossier = as_seen(topic)
    check, revision = _claim(dossier, number)
    action, edit = _edit(typed("fix"), check, revision)
    by = decided(topic, action, dossier.assessed.revision, check.claim.text)
    assessed = fixing.fix(visit().estate, dossier.assessed.copy, edit, by)
    return _back_to(assessed, near=number)


def _claim(dossier: Dossier, number: int) -> tuple[Check, Revision]:
    if dossier.revision is None or number >= len(dossier.checks):
        abort(404, "The article has no such claim.")
    return dossier.checks[number], dossier.revision


def _edit(name: str, check: Check, revision: Revision) -> tuple[Action, Edit]:
    claim = check.claim
    if name == "rewrite" and typed("text").strip():
        return "rewrote a sentence", partial(fixes.rewrite, claim=claim, typed=typed("text"))
    if name in ("rewrite", "remove"):
        return "removed a sentence", partial(fixes.remove, claim=claim)
    if name == "own":
        return "marked their own statement", partial(fixes.own, claim=claim)
    if name == "cite":
        chosen = Reference(typed("source"), typed("snapshot"), typed("passage"))
        return "cited another passage", partial(fixes.cite, claim=claim, reference=chosen)
    if name == "quote" and (quoted := claims.quotation(check, revision)):
        passage, words = quoted
        cited, prose = fixing.reference(passage), passage.source.own
        edit = partial(fixes.quote, claim=claim, reference=cited, words=words, as_prose=prose)
        return "quoted the source", edit
    raise InputError("that fix does not apply to this claim")


@pages.post("/claims/<int:number>/candidates")
def candidates(topic: str, number: int) -> dict[str, str]:
    dossier = as_seen(topic)
    check, _ = _claim(dossier, number)
    found = fixing.candidates(visit().estate, topic, check.claim, typed("words"))
    html = render_template(
        "candidates.html", topic=entry(topic), dossier=dossier, number=number, candidates=found
    )
    return {"html": html}


@pages.post("/warm")
def warm(topic: str) -> dict[str, str]:
    fixing.warm(visit().estate)
    return {}


@pages.get("/markdown")
def markdown(topic: str) -> str:
    dossier = current(topic)
    text, seen = _on_disk(topic)
    return render("markdown.html", topic, dossier, text=text, copy=seen)


@pages.post("/markdown")
def save_markdown(topic: str) -> ResponseReturnValue:
    by = decided(entry(topic).id, "edited the Markdown", _revision_of(typed("seen")))
    try:
        assessed = fixing.replace_text(visit().estate, typed("seen") or None, typed("text"), by)
    except StaleError:
        theirs, seen = _on_disk(topic)
        conflict = word_diff(theirs.split("\n\n"), typed("text").split("\n\n"))
        shown = {"text": typed("text"), "copy": seen, "conflict": conflict}
        return render("markdown.html", topic, current(topic), **shown), 409
    return _back_to(assessed)


def _revision_of(copy: str) -> str | None:
    dossier = visit().glance.dossier
    return dossier.assessed.revision if dossier and dossier.assessed.copy == copy else None


def _on_disk(topic: str) -> tuple[str, str]:
    """The working copy and its digest, or else the bones of one."""
    if copy := read_copy(visit().estate, topic):
        return copy.data.decode(errors="replace"), copy.digest
    planned = entry(topic)
    body = "\n\n".join(f"## {part.heading} {{#{part.anchor}}}" for part in planned.sections)
    return working_copy.dump(WorkingCopy(planned.title, "", body, {})), ""


@pages.post("/go-back")
def go_back(topic: str) -> ResponseReturnValue:
    dossier = as_seen(topic)
    old = next((each for each in dossier.earlier.values() if digest(each) == typed("to")), None)
    if old is None:
        raise StaleError(visit().estate, topic)
    by = decided(topic, "went back to an earlier text", dossier.assessed.revision)
    text = working_copy.dump(working_copy.of(old))
    return _back_to(fixing.replace_text(visit().estate, dossier.assessed.copy, text, by))


def _back_to(assessed: Assessed, near: int | None = None) -> ResponseReturnValue:
    flash(typed("kept"), "saved")
    if assessed.findings:
        flash("Saved and checked. The article is held; see why below.", "warning")
    else:
        flash("Saved and checked. The article is ready to sign.")
    return redirect(url_for("articles.article", topic=assessed.topic, near=near), 303)
