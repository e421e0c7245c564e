"""The owner's rules and reviewers, and the review that a change calls for."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple, Self

from pydantic import Field

from estate.domain.errors import Fault, InputError
from estate.domain.values import Digest, digest
from estate.files.yaml import Schema, YamlFile
from estate.gate.git import Change, Repository
from estate.models.settings import Amount, Family, ModelSettings

SETTINGS, RULES = ".gate/gate.yaml", ".gate/rules.md"

_CONTROLS = (".gate/", ".github/")
_LARGE = 20_000  # characters of diff
_TOKENS = 4000  # for the reply to the smallest change


class GateSettings(Schema):
    authors: list[Family] = Field(min_length=1)
    """The families of the models that write changes here. None of them reviews."""
    reviewers: list[ModelSettings] = Field(min_length=1)
    """In order of preference."""
    budget: Amount
    """US dollars for one run."""
    internal: list[str] = Field(default_factory=list)
    """Patterns of the paths that cannot reach the live site. Every other path can."""
    largest: int = Field(default=200_000, gt=0, le=10_000_000)
    """Bytes of diff that the reviewers can read whole."""


class Plan(NamedTuple):
    needed: int
    reviewers: list[ModelSettings]
    """One of each family; fewer than are needed if no more are independent of the authors."""
    max_tokens: int


class Policy(NamedTuple):
    settings: GateSettings
    rules: str
    digest: Digest

    @classmethod
    def at(cls, repository: Repository, base: str) -> Self:
        settings, rules = (_read(repository, base, name) for name in (SETTINGS, RULES))
        parsed = YamlFile(settings, SETTINGS).validate(GateSettings)
        return cls(parsed, rules, digest((settings, rules)))

    def plan(self, change: Change) -> Plan:
        live = any(map(self._is_live, change.paths))
        weight = live + (len(change.diff) > _LARGE)
        families: dict[str, ModelSettings] = {}
        for model in self.settings.reviewers:
            if not _is_named(model, [*self.settings.authors, *change.credits]):
                # A model that is given no effort may not accept one.
                effort = model.effort and ("low", "medium", model.effort)[weight]
                families.setdefault(model.family, model.model_copy(update={"effort": effort}))
        needed = 2 if live else 1
        return Plan(needed, list(families.values())[:needed], _TOKENS * 2**weight)

    def _is_live(self, path: str) -> bool:
        patterns = (f"{p}*" if p.endswith("/") else p for p in self.settings.internal)
        return path.startswith(_CONTROLS) or not any(fnmatchcase(path, p) for p in patterns)


def _is_named(model: ModelSettings, authors: Iterable[str]) -> bool:
    names = re.compile(
        rf"({re.escape(model.family)}|{re.escape(model.id)})(?![a-z])", re.IGNORECASE
    )
    return any(map(names.search, authors))


def _read(repository: Repository, base: str, name: str) -> str:
    problem = f"the base commit has no {name}; run `estate gate init`, and commit that to the base"
    text = repository.ask("cat-file", "blob", f"{base}:{name}", problem=problem)
    try:
        return text.encode().decode("utf-8-sig")
    except UnicodeEncodeError as error:
        raise InputError(Fault(name, 0, "this is not UTF-8; save the file as UTF-8")) from error
