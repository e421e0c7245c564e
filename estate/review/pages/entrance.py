"""Getting in: invitations, making a passkey, and signing in with one."""

import getpass
import re
from typing import cast, get_args

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from estate.domain.signatures import Key, Signable
from estate.pipeline import keys
from estate.review import access, ceremony
from estate.review.desk import desk, typed, visit
from estate.signatures import passkey

pages = Blueprint("entrance", __name__)


@pages.get("/join/<invitation>")
@access.public
def join(invitation: str) -> ResponseReturnValue:
    if not desk().invitations.holds(invitation):
        abort(410, "This link was used, or has lapsed. Sign in, or ask for a new link.")
    session["invitation"] = invitation
    if invitation == desk().first_invitation and not desk().remote:
        # Whoever started the application could edit its files anyway.
        session["operator"] = getpass.getuser()
        if ceremony.passkeys():
            return redirect(url_for("queue.queue"))
    return redirect(url_for(".passkey_page"))


@pages.get("/passkey")
@access.public
def passkey_page() -> str:
    name = visit().editor if "key" in session else ""
    first = not visit().glance.keys
    return render_template("passkey.html", invited=_is_invited(), first=first, name=name)


@pages.post("/passkey/options")
@access.public
def creation_options() -> dict[str, str]:
    _require_invitation()
    keys.check_name(name := typed("editor").strip())
    nonce, site = desk().nonces.issue(), f"estate: {visit().estate.root.name}"
    return {"nonce": nonce, "options": passkey.creation_options(desk().origin, name, site, nonce)}


@pages.post("/passkey")
@access.public
def add_passkey() -> ResponseReturnValue:
    _require_invitation()
    public = passkey.public_key(desk().origin, ceremony.nonce(), typed("answer"))
    key, estate = Key(typed("editor").strip(), "passkey", public), visit().estate
    first = not visit().glance.keys
    if first:
        keys.enrol(estate, key, None)
    else:
        keys.request(estate, key)
    desk().invitations.spend(session.pop("invitation", ""))
    if not first:
        return render_template("requested.html", key=key)
    access.sign_in(key)
    flash(f"Welcome, {key.editor}. Your passkey is enrolled. Add a spare under Editors.")
    return redirect(url_for("queue.queue"), 303)


@pages.post("/challenge")
@access.public
def challenge() -> dict[str, str]:
    if (kind := typed("kind")) not in get_args(Signable):
        abort(400, "There is no such thing to sign.")
    return ceremony.challenge(cast(Signable, kind), typed("name"))


@pages.get("/sign-in")
@access.public
def sign_in_page() -> str:
    return render_template("sign_in.html", then=request.args.get("then", "/"))


@pages.post("/sign-in")
@access.public
def sign_in() -> ResponseReturnValue:
    ceremony.signature("sign-in", "")
    then = typed("then")
    return redirect(desk().origin + (then if re.fullmatch(r"/\S*", then) else "/"), 303)


@pages.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".sign_in_page"), 303)


def _is_invited() -> bool:
    """Someone who is signed in may ask for another key, but the first needs the printed link."""
    returning = bool(visit().editor and visit().glance.keys)
    return returning or desk().invitations.holds(session.get("invitation", ""))


def _require_invitation() -> None:
    if not _is_invited():
        abort(403, "Making a passkey needs the link that `estate review` printed, or an editor's.")
