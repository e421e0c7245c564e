"""The application: its pages, its words for figures, and how it fails."""

import secrets
from urllib.parse import urlsplit

from flask import Flask, g, render_template, request
from werkzeug.exceptions import HTTPException

from estate.domain.errors import EstateError, InputError
from estate.review import access, ceremony, wording
from estate.review.desk import DAY, Desk, typed
from estate.review.pages import (
    articles,
    editors,
    entrance,
    fixes,
    publishing,
    queue,
    reports,
    sources,
)
from estate.sources.reading import LARGEST_FILE

LARGEST_REQUEST = LARGEST_FILE + 1_000_000


def create_app(desk: Desk) -> Flask:
    app = Flask(__package__)
    app.name = "review"  # Outside the `estate` log, which shows progress and drops tracebacks.
    app.extensions["desk"] = desk
    app.config.update(
        # Sessions end with the process, and nothing on disk can forge one.
        SECRET_KEY=secrets.token_bytes(32),
        # Browsers share a host's cookies among its ports.
        SESSION_COOKIE_NAME=(
            "__Host-estate" if desk.remote else f"estate-{urlsplit(desk.origin).port}"
        ),
        PERMANENT_SESSION_LIFETIME=DAY,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=desk.remote,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,
    )
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(wording.FILTERS)
    app.jinja_env.globals.update(desk=desk, passkeys=ceremony.passkeys)
    app.context_processor(lambda: {"visit": _visible_visit(desk)})
    access.guard(app)
    for part in (entrance, queue, articles, fixes, sources, publishing, editors, reports):
        app.register_blueprint(part.pages)
    app.register_error_handler(EstateError, _refused)
    app.register_error_handler(HTTPException, _refused)
    return app


def _visible_visit(desk: Desk) -> object:
    """Templates get nothing of the estate for someone who may not read it."""
    found = g.get("visit")
    return found if found and (found.editor or not desk.remote) else None


def _refused(error: EstateError | HTTPException) -> tuple[str | dict[str, str], int]:
    if isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 500
    else:
        message, status = str(error), 400 if isinstance(error, InputError) else 409
    if request.accept_mimetypes.best == "application/json":
        return {"error": message}, status
    text = typed("text") if status not in (403, 413, 421) else ""
    return render_template("refused.html", message=message, status=status, text=text), status
