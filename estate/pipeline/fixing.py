"""Fixing one claim in place, and finding the passages that could support it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from estate import verify, writing
from estate.domain.articles import Assessed, Claim
from estate.domain.decisions import Decided
from estate.domain.errors import InputError
from estate.domain.sources import Document, Listed, Passage
from estate.domain.values import Digest, short
from estate.domain.verdicts import Question, Verdict
from estate.files.text import utf8
from estate.markup import working_copy
from estate.markup.quotes import locate
from estate.markup.sentences import sentences
from estate.markup.working_copy import Reference, WorkingCopy
from estate.models import relevance
from estate.pipeline.copies import copy_name, make_copy, read_copy
from estate.pipeline.editing import StaleError, submit
from estate.pipeline.estate import Estate
from estate.pipeline.snapshots import Library, load_documents
from estate.writing.terms import terms

_CANDIDATES = 5


class Candidate(NamedTuple):
    passage: Passage
    verdict: Verdict
    """What the claim would get if it cited this passage."""


def fix(
    estate: Estate, seen: Digest | None, edit: Callable[[WorkingCopy], WorkingCopy], by: Decided
) -> Assessed:
    """Apply one of `markup.fixes` to the working copy that the editor has `seen`."""
    copy, name = read_copy(estate, by.topic), copy_name(estate, by.topic)
    if copy is None or copy.digest != seen:
        raise StaleError(estate, by.topic)
    edited = edit(working_copy.parse(utf8(copy.data, name), name))
    return replace_text(estate, seen, working_copy.dump(edited), by)


def replace_text(estate: Estate, seen: Digest | None, text: str, by: Decided) -> Assessed:
    if len(text) > working_copy.LIMIT:
        raise InputError(f"an article has at most {working_copy.LIMIT:,} characters; split it")
    return submit(estate, make_copy(estate, by.topic, text.encode()), seen, by)


def reference(passage: Passage) -> Reference:
    return Reference(passage.source.name, short(passage.snapshot), passage.text)


def nearest_sentence(claim: Claim, passage: Passage) -> str:
    """The sentence of a passage that has most of a claim's words."""
    wanted = set(terms(claim.text))
    found = (passage.text[start:end] for start, end in sentences(passage.text))
    return max(found, key=lambda sentence: len(wanted & set(terms(sentence))))


def candidates(estate: Estate, topic: str, claim: Claim, words: str = "") -> list[Candidate]:
    """Passages from the cluster's sources, by the claim's words or by others, best first."""
    catalogue, cluster = Library(estate), estate.map.topic(topic).cluster
    sources = catalogue.sources([cluster])[cluster]
    listed = (Listed(s, catalogue.fetched[s.name]) for s in sources if s.name in catalogue.fetched)
    documents, library = _index(estate, tuple(listed))
    wanted = words.strip() or claim.text
    found = library.search(dict.fromkeys(terms(wanted), 1.0), _CANDIDATES)
    # The index leaves out what a writer could not use as it stands. An editor may cite anything.
    every = chain(_saying(wanted, documents), (library.excerpts[index].passage for index in found))
    passages = list(dict.fromkeys(every))[:_CANDIDATES]
    questions = [
        Question(claim.text, (passage.text,), claim.quotation, claim.context, estate.map.language)
        for passage in passages
    ]
    verdicts = estate.executor.submit(verify.check, questions).result()
    return sorted(
        map(Candidate, passages, verdicts, strict=True),
        key=lambda each: not each.verdict.supported,
    )


@lru_cache(maxsize=4)
def _index(
    estate: Estate, listed: tuple[Listed, ...]
) -> tuple[Sequence[Document], writing.Library]:
    documents = load_documents(estate, listed)
    return documents, writing.Library(documents)


def _saying(words: str, documents: Sequence[Document]) -> Iterator[Passage]:
    """From each document that has exactly these words, the blocks that they stand in."""
    for document in documents:
        if span := locate(words, document.snapshot.text):
            blocks = [b for b in document.snapshot.blocks if b.start < span[1] and span[0] < b.end]
            yield document.passage(blocks[0].start, blocks[-1].end)


def warm(estate: Estate) -> None:
    """Start loading the local models that an edit will need, while the editor is still typing."""
    claim, source = "Queues delay work.", "Work is delayed by queues."
    estate.executor.submit(verify.check, [Question(claim, (source,))])
    estate.executor.submit(relevance.score, [(claim, source)])
