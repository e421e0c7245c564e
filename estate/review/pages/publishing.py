"""Signing the frame and plans, publishing, and seeing the result."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from estate.domain.errors import EstateError
from estate.domain.values import digest
from estate.pipeline import decisions, plans, signing
from estate.pipeline.changes import frame_changes
from estate.pipeline.publishing import Outcome, publish
from estate.pipeline.status import status
from estate.review import access, ceremony
from estate.review.desk import decided, desk, typed, visit

pages = Blueprint("publishing", __name__)

_SHOWN = 50
_NOTES = {
    "unchanged": "Nothing was new.",
    "reverted": "It failed its check, and was switched back.",
}


@pages.get("/publish")
def release() -> str:
    return _release_page(None)


@pages.post("/publish")
def go_live() -> ResponseReturnValue:
    estate = visit().estate
    if not signing.frame_is_signed(estate):
        flash("Sign the frame first. It is everything that readers see around articles.", "warning")
        return redirect(url_for(".release"), 303)
    outcome = publish(estate)
    decisions.record(estate, decided("", "published", note=_NOTES.get(outcome.state, "")))
    visit().glance = desk().overview.look(estate)
    return _release_page(outcome)


def _release_page(outcome: Outcome | None) -> str:
    estate = visit().estate
    offer = signing.offer_frame(estate)
    served = {seen.topic: seen for seen in status(estate).served} if outcome else {}
    return render_template(
        "publish.html",
        offer=offer,
        changes=frame_changes(estate, offer) if offer.frame != offer.signed else [],
        outcome=outcome,
        served=served,
        site=estate.settings.site.url or desk().local_site,
        most=_SHOWN,
    )


@pages.post("/frame/sign")
@access.signed
def sign_frame() -> ResponseReturnValue:
    offer = signing.offer_frame(visit().estate)
    if digest(offer.frame) != typed("name"):
        raise EstateError("the frame has changed meanwhile; look at it again")
    signing.sign_frame(visit().estate, offer, ceremony.signature("frame", typed("name")))
    flash("Signed: the frame")
    return redirect(url_for(".release"), 303)


@pages.get("/plans")
def open_plans() -> str:
    return render_template("plans.html", plans=signing.offer_plans(visit().estate))


@pages.post("/plans/sign")
@access.signed
def sign_plan() -> ResponseReturnValue:
    plans.sign_plan(visit().estate, typed("name"), ceremony.signature("plan", typed("name")))
    flash("Signed: the plan")
    return redirect(url_for(".open_plans"), 303)
