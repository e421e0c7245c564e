"""Editors' keys, and the record of what editors decided."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from estate.domain.errors import EstateError
from estate.domain.signatures import Key
from estate.pipeline import keys
from estate.pipeline.decisions import all_decisions
from estate.review import access, ceremony
from estate.review.desk import desk, typed, visit
from estate.signatures import ssh

pages = Blueprint("editors", __name__)

_PAGE = 100


@pages.get("/editors")
def editors(link: str = "") -> str:
    return render_template("editors.html", requested=keys.requested_keys(visit().estate), link=link)


@pages.post("/editors/invite")
def invite() -> str:
    if not visit().glance.keys:
        abort(409, "Enrol your own passkey first.")
    return editors(desk().link(desk().invitations.issue()))


@pages.post("/editors/ssh")
def request_ssh_key() -> ResponseReturnValue:
    key = Key(typed("editor").strip(), "ssh", ssh.public_key(typed("public")))
    keys.request(visit().estate, key)
    return _done(f"The key of {key.editor} now waits for an editor to sign for it.")


@pages.post("/editors/enrol")
@access.signed
def enrol() -> ResponseReturnValue:
    key = _named(keys.requested_keys(visit().estate))
    signature = ceremony.signature("enrolment", key.id)
    keys.enrol(visit().estate, key, lambda _: signature)
    return _done(f"Enrolled a key of {key.editor}.")


@pages.post("/editors/decline")
def decline() -> ResponseReturnValue:
    key = _named(keys.requested_keys(visit().estate))
    keys.request(visit().estate, key, declined=True)
    return _done(f"Declined a key of {key.editor}.")


@pages.post("/editors/retire")
@access.signed
def retire() -> ResponseReturnValue:
    key = _named(visit().glance.keys)
    signature = ceremony.signature("retirement", key.id)
    keys.retire(visit().estate, key, lambda _: signature)
    return _done(f"Retired a key of {key.editor}. What it signed stands.")


@pages.get("/decisions")
def decisions() -> str:
    made = all_decisions(visit().estate)[::-1]
    page = max(request.args.get("page", 1, type=int), 1)
    rows, last = made[(page - 1) * _PAGE : page * _PAGE], (len(made) - 1) // _PAGE + 1
    return render_template("decisions.html", decisions=rows, page=page, last=last)


def _named(among: list[Key]) -> Key:
    for key in among:
        if key.id == typed("name"):
            return key
    raise EstateError("someone has dealt with that key meanwhile")


def _done(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".editors"), 303)
