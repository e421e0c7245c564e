"""Briefs, made by whichever worker is free from a library that it indexes once."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor

from estate import writing
from estate.domain.briefs import Assignment, Brief
from estate.domain.sources import Document
from estate.domain.values import Digest

_KEPT = 16

_libraries: dict[Digest, writing.Library] = {}
"""Those of this process, the longest unused first."""


def research(
    executor: Executor,
    assignment: Assignment,
    library: Digest,
    documents: Callable[[], Sequence[Document]],
) -> Brief:
    """The documents that `library` stands for are loaded and sent only if a worker lacks them."""
    return (
        executor.submit(_recall_and_brief, assignment, library).result()
        or executor.submit(_index_and_brief, assignment, library, documents()).result()
    )


def _recall_and_brief(assignment: Assignment, name: Digest) -> Brief | None:
    return _index_and_brief(assignment, name, ()) if name in _libraries else None


def _index_and_brief(assignment: Assignment, name: Digest, documents: Sequence[Document]) -> Brief:
    _libraries[name] = library = _libraries.pop(name, None) or writing.Library(documents)
    if len(_libraries) > _KEPT:
        del _libraries[next(iter(_libraries))]
    return writing.brief(assignment, library)
