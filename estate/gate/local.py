"""Verdicts kept in a clone's git folder. Its user can write there, so they are only advice."""

from datetime import datetime
from uuid import uuid4

import msgspec

from estate.domain.errors import Fault, InputError
from estate.domain.values import encode
from estate.files.atomic import write_atomically
from estate.gate.git import Repository
from estate.gate.verdicts import Verdict


class LocalRecords:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        common = repository.ask("rev-parse", "--git-common-dir").rstrip("\n")
        self._folder = repository.root / common / "estate-gate"

    def of(self, head: str) -> list[Verdict]:
        return self._read(f"{head}-*.json")

    def add(self, verdict: Verdict) -> None:
        write_atomically(self._folder / f"{verdict.head}-{uuid4().hex}.json", encode(verdict))

    def since(self, moment: datetime) -> list[Verdict]:
        return [verdict for verdict in self._read("*.json") if verdict.at >= moment]

    def merged(self, heads: set[str], since: datetime) -> set[str]:
        return heads.intersection(self._repository.ask("rev-list", "HEAD", "--").split())

    def _read(self, pattern: str) -> list[Verdict]:
        verdicts = []
        for path in self._folder.glob(pattern):
            try:
                verdicts.append(msgspec.json.decode(path.read_bytes(), type=Verdict))
            except msgspec.DecodeError as error:
                raise InputError(Fault(str(path), 0, f"{error}; delete the file")) from error
        return verdicts
