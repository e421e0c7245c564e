"""Who may ask for what.

On this machine anyone may read. Behind HTTPS nobody may until they sign in. Either way, a change
needs someone to put it down to, and a signature needs a passkey each time.
"""

from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, redirect, request, session, url_for
from werkzeug import Response as AnyResponse

from estate.domain.signatures import Key
from estate.review.desk import Visit, desk

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under "no-referrer", browsers send a form's Origin as "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_public: set[object] = set()
_signed: set[object] = set()


def public[F: Callable[..., object]](view: F) -> F:
    """A view that shows nothing of the estate, and that strangers need in order to get in."""
    _public.add(view)
    return view


def signed[F: Callable[..., object]](view: F) -> F:
    """A view that acts only on a passkey's signature, which says who is asking."""
    _signed.add(view)
    return view


def sign_in(key: Key) -> None:
    session["key"] = key.id


def guard(app: Flask) -> None:
    app.before_request(_check_host_and_origin)
    app.before_request(_admit)
    app.after_request(_add_headers)


def _check_host_and_origin() -> AnyResponse | None:
    origin = desk().origin
    here, host = urlsplit(origin), request.headers.get("Host", "").lower()
    if host == here.netloc.replace("localhost", "127.0.0.1") != here.netloc and _is_reading():
        return redirect(origin + request.full_path.rstrip("?"))  # Passkeys need a name.
    if host != here.netloc:
        abort(421, f"This queue answers only at {origin}. A proxy must pass on the Host header.")
    if not _is_reading() and request.headers.get("Origin") != origin:
        abort(403, "That request did not come from this queue's own pages.")
    return None


def _admit() -> AnyResponse | None:
    if request.endpoint in ("static", "reports.palette"):
        return None
    estate = desk().watched.current()
    glance = desk().overview.look(estate, (request.view_args or {}).get("topic"))
    # Looked up each time, so that retiring a key ends its sessions.
    names = (key.editor for key in glance.keys if key.id == session.get("key"))
    g.visit = Visit(estate, glance, editor=next(names, session.get("operator", "")))
    view = current_app.view_functions.get(request.endpoint or "")
    if g.visit.editor or view in _public:
        return None
    if not desk().remote and (_is_reading() or view in _signed):
        return None
    if not _is_reading():
        abort(401, "Sign in first, so that the decision can be recorded as yours.")
    return redirect(url_for("entrance.sign_in_page", then=request.full_path.rstrip("?")))


def _is_reading() -> bool:
    return request.method in ("GET", "HEAD")


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if desk().remote:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
