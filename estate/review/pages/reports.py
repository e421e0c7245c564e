"""The reports, each made when it is asked for."""

from importlib.resources import files

from flask import Blueprint, Response, abort, render_template, send_file, url_for

from estate.pipeline.reports import REPORTS, make_report
from estate.reports.data import as_csv
from estate.reports.html import Served, as_html, content_security_policy
from estate.reports.report import Report
from estate.review.desk import visit

pages = Blueprint("reports", __name__)


@pages.get("/static/palette.css")
def palette() -> Response:
    """The application is in the reports' colours."""
    return send_file(str(files("estate.reports") / "page/palette.css"))


@pages.get("/reports")
def index() -> str:
    return render_template("reports.html", reports=REPORTS)


@pages.get("/reports/<name>")
def report(name: str) -> Response:
    made = _made(name)
    tables = {each.key: url_for(".table", name=name, key=each.key) for each in made.tables}
    # The page has its own style and script inside it, and its policy allows those two alone.
    policy = f"{content_security_policy()}; frame-ancestors 'none'"
    page = as_html(made, Served(url_for(".index"), tables))
    return Response(page, headers={"Content-Security-Policy": policy})


@pages.get("/reports/<name>.html")
def page(name: str) -> Response:
    return _download(f"{name}.html", as_html(_made(name)).encode(), "text/html")


@pages.get("/reports/<name>/<key>.csv")
def table(name: str, key: str) -> Response:
    found = _made(name).table(key)
    return _download(f"{name}-{found.key}.csv", as_csv(found).encode("utf-8-sig"), "text/csv")


def _made(name: str) -> Report:
    if name not in REPORTS:
        abort(404, "There is no such report.")
    return make_report(visit().estate, name)


def _download(name: str, content: bytes, kind: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(content, mimetype=kind, headers=headers)
