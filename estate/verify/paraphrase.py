"""Judging a claim that is not in its source word for word."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from estate.domain.verdicts import Question, Verdict
from estate.models import entailment
from estate.verify import edits, facts, language, passages, qualifiers
from estate.verify.passages import Sentence
from estate.verify.words import Word, keys, words

THRESHOLD = 0.5
_RESTATES = 0.6
"""The share of a claim's words that a sentence has, for the claim to be a restatement of it."""


class Reading(NamedTuple):
    """A claim beside its evidence, the best sentence first."""

    claim: str
    words: list[Word]
    evidence: list[Sentence]

    @property
    def known(self) -> set[str]:
        return {key for sentence in self.evidence for key in sentence.keys}


def read(question: Question) -> Reading:
    claim = " ".join(question.claim.split())
    its = words(claim)
    return Reading(claim, its, passages.rank(keys(its), passages.split(question.sources)))


def objections(reading: Reading) -> Iterator[str]:
    yield from facts.objections(reading.words, reading.evidence)
    best, wanted = reading.evidence[0], keys(reading.words)
    if len(wanted & best.keys) >= _RESTATES * len(wanted):
        yield from qualifiers.objections(reading.words, best.words)
        yield from edits.objections(reading.words, best.words, reading.known)


def judge(questions: Sequence[Question]) -> list[Verdict]:
    return [_judge(question) for question in questions]


def _judge(question: Question) -> Verdict:
    reading = read(question)
    evidence = tuple(sentence.evidence for sentence in reading.evidence[:1])
    premise = passages.join(reading.evidence)
    if name := language.declared(question.language) or language.detected(reading.claim):
        return Verdict(False, 0.0, f"the model cannot judge {name}; quote the source instead")
    if objection := next(objections(reading), None):
        return Verdict(False, 0.0, objection, evidence)
    [odds] = entailment.log_odds([(premise, reading.claim)])
    score = 1 / (1 + math.exp(-odds))
    reason = "the source says this" if score >= THRESHOLD else "the source does not say this"
    return Verdict(score >= THRESHOLD, score, reason, evidence, entailment.MODEL)
