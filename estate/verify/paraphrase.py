"""Judging a claim that is not in its source word for word."""

import logging
from collections.abc import Iterator, Sequence
from itertools import groupby

from estate.domain.verdicts import Evidence, Question, Verdict
from estate.models import entailment
from estate.verify import edits, facts, language, pronouns, qualifiers, scoring
from estate.verify.reading import Reading, join, read
from estate.verify.words import spell

_LONGEST = 1500
_TOO_LONG = "the claim is too long to judge; split it into sentences of one fact each"
_BATCH = 50
_SHOWN = 3

log = logging.getLogger(__name__)


def judge(questions: Sequence[Question]) -> Iterator[Verdict]:
    for start in range(0, len(questions), _BATCH):
        if start:
            log.info("Checked %d of %d paraphrases.", start, len(questions))
        screened = [screen(question) for question in questions[start : start + _BATCH]]
        readings = [outcome for outcome in screened if isinstance(outcome, Reading)]
        odds = iter(entailment.log_odds([(join(r.evidence), r.claim) for r in readings]))
        for outcome in screened:
            yield _weigh(outcome, next(odds)) if isinstance(outcome, Reading) else outcome


def screen(question: Question) -> Verdict | Reading:
    """The verdict on a claim that fails without the model, or else what to show the model."""
    if len(question.claim) > _LONGEST:
        return Verdict(False, 0.0, _TOO_LONG)
    if name := language.declared(question.language) or language.detected(question.claim):
        return Verdict(False, 0.0, f"a paraphrase in {name} cannot be judged; quote the source")
    reading = read(question)
    if name := language.detected(join(reading.evidence)):
        return Verdict(False, 0.0, f"a source in {name} cannot be paraphrased; quote it")
    if found := list(dict.fromkeys(_objections(reading, question.context))):
        return Verdict(False, 0.0, "; ".join(found[:_SHOWN]), _evidence(reading))
    return reading if entailment.fits(reading.claim) else Verdict(False, 0.0, _TOO_LONG)


def _objections(reading: Reading, context: str) -> list[str]:
    found = [*facts.objections(reading), *pronouns.objections(reading, context)]
    if found or not reading.restates:
        return found
    best = reading.evidence[0].words
    return list(qualifiers.objections(reading.words, best)) or list(
        edits.objections(reading.words, best, reading.nearby)
    )


def _weigh(reading: Reading, log_odds: float) -> Verdict:
    score = scoring.score(reading, log_odds)
    supported = score >= scoring.THRESHOLD
    reason = "the source says this in other words" if supported else _shortfall(reading)
    return Verdict(supported, round(score, 4), reason, _evidence(reading), entailment.MODEL)


def _shortfall(reading: Reading) -> str:
    absent = reading.keys.difference(*(sentence.keys for sentence in reading.sentences))
    runs = groupby(reading.words, lambda word: word.key in absent)
    phrases = [f'"{spell(list(run))}"' for is_absent, run in runs if is_absent]
    if absent == reading.keys:
        return "the source has nothing on this; cite another passage"
    if phrases:
        return (
            f"the source does not say this: it has no {', '.join(phrases[:_SHOWN])}; "
            "keep closer to its words, or cite another passage"
        )
    return "the source has these words but does not say this; keep closer to it, or quote it"


def _evidence(reading: Reading) -> tuple[Evidence, ...]:
    """The best sentence, and each other that adds some of the claim's words."""
    best, *others = reading.evidence
    spans, wanted = [best.evidence], reading.keys - best.keys
    for sentence in others:
        if wanted & sentence.keys:
            spans.append(sentence.evidence)
            wanted -= sentence.keys
    return tuple(spans)
