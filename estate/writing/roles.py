"""What the pipeline asks of any writer and any judge."""

from collections.abc import Sequence
from typing import Protocol

from estate.domain.articles import Finding, Revision
from estate.domain.briefs import Assignment, Brief, Judgement, Outline


class Writer(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever the same brief could give another outline or draft."""

    @property
    def attempts(self) -> int:
        """How many drafts of one outline are worth asking for."""

    def outline(self, brief: Brief) -> Outline: ...

    def draft(self, brief: Brief, outline: Outline, findings: Sequence[Finding]) -> Revision:
        """A fresh draft. `findings` are those that ended the one before."""


class Judge(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever the same article could get another judgement."""

    def judge(self, assignment: Assignment, revision: Revision) -> Judgement: ...
