"""A report as one page that needs no other file and may load none."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from estate.domain.values import encode
from estate.reports import charts
from estate.reports.report import Report, shown


class Served(NamedTuple):
    """The addresses that a page links to when the review application serves it."""

    reports: str
    tables: Mapping[str, str]
    """Each table's CSV file, by its key."""


def as_html(report: Report, served: Served | None = None) -> str:
    return _template().render(report=report, served=served)


@cache
def content_security_policy() -> str:
    """The page carries it too. A server must not send a stricter one."""
    style, script = (b64encode(sha256(_asset(k).encode()).digest()).decode() for k in ("css", "js"))
    return (
        f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


@cache
def _asset(suffix: str) -> Markup:
    found = sorted(files("estate.reports").joinpath("page").iterdir(), key=lambda file: file.name)
    return Markup("".join(f.read_text("utf-8") for f in found if f.name.endswith(f".{suffix}")))


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("estate.reports", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        charts=charts, shown=shown, zip=zip, asset=_asset, policy=content_security_policy()
    )
    # With no "<" in it, nothing can end the element that holds it.
    environment.filters["data"] = lambda v: Markup(encode(v).decode().replace("<", "\\u003c"))
    environment.filters["spans"] = lambda text: text.split("`")
    return environment.get_template("report.html")
