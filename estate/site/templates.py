"""A frame's templates, whose faults are reported by file and line."""

import traceback
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from types import SimpleNamespace

from markupsafe import Markup
lazy from jinja2 import (
    Environment,
    FunctionLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
    select_autoescape,
)

from estate.domain.addresses import href
from estate.domain.errors import Fault, InputError, suggest
from estate.domain.releases import Frame
from estate.domain.values import short

_FOLDER = "site/templates/"
_SHARED = ("assets", "header", "footer")
_MONTHS = (
    "January February March April May June July August September October November December"
).split()


class Templates:
    def __init__(self, frame: Frame, files: Mapping[str, bytes], *, preview: bool = False) -> None:
        """`files` holds at least the frame's `templates/…`."""
        self.frame, self.preview = frame, preview
        self.sources = {
            name.removeprefix("templates/"): data
            for name, data in files.items()
            if name.startswith("templates/")
        }

    def check(self) -> None:
        """Compile every template, and report all that do not."""
        faults: list[Fault | str] = []
        for name in self.sources:
            try:
                self.compile(name)
            except InputError as error:
                faults += error.faults
        if faults:
            raise InputError(*faults)

    def compile(self, name: str) -> None:
        try:
            self._environment.get_template(name)
        except TemplateSyntaxError as error:
            raise InputError(Fault(_FOLDER + name, error.lineno, str(error.message))) from error

    def render(self, name: str, context: Mapping[str, object]) -> bytes:
        return self._render(name, {**self._shared, **context}).encode()

    @cached_property
    def _shared(self) -> dict[str, Markup]:
        """What is the same on every page is rendered once."""
        return {part: Markup(self._render(f"{part}.html", {})) for part in _SHARED}

    def _render(self, name: str, context: Mapping[str, object]) -> str:
        try:
            return self._environment.get_template(name).render(context)
        except InputError:
            raise
        # A template is the owner's program, and can raise anything.
        except Exception as error:
            steps = traceback.extract_tb(error.__traceback__)
            places = [step for step in steps if step.filename.startswith(_FOLDER)]
            file, line = (places[-1].filename, places[-1].lineno) if places else (_FOLDER + name, 0)
            raise InputError(Fault(file, line or 0, str(error))) from error

    @cached_property
    def _environment(self) -> Environment:
        environment = Environment(
            loader=FunctionLoader(self._load),
            autoescape=select_autoescape(disabled_extensions=["txt"], default=True),
            undefined=StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        frame = self.frame
        environment.globals = {
            "range": range,
            "static": {
                name.removeprefix("static/"): f"{href(name.removeprefix('static'))}?v={short(d)}"
                for name, d in frame.files.items()
                if name.startswith("static/")
            },
            "site": SimpleNamespace(
                name=frame.name,
                entity=frame.entity,
                language=frame.language,
                url=frame.url,
                preview=self.preview,
            ),
        }
        environment.filters |= {"day": _day, "number": "{:,}".format}
        del environment.filters["random"]  # The same ledger gives the same bytes.
        return environment

    def _load(self, name: str) -> tuple[str, str, None]:
        if name not in self.sources:
            message = f'there is no template "{name}"{suggest(name, self.sources)}'
            raise TemplateNotFound(name, message)
        try:
            return self.sources[name].decode("utf-8-sig"), _FOLDER + name, None
        except UnicodeDecodeError as error:
            fault = Fault(_FOLDER + name, 0, "this is not UTF-8; save the file as UTF-8")
            raise InputError(fault) from error


def _day(day: date) -> str:
    # strftime would spell the month in the language of whichever machine builds.
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"
