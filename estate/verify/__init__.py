"""Does the source say it?"""

from collections.abc import Sequence

from estate.domain.verdicts import Question, Verdict
from estate.models.entailment import MODEL
from estate.verify import verbatim
lazy from estate.verify import paraphrase

VERSION = f"5 {MODEL}"
"""Verdicts are recorded under this. Raise the number with any change that could alter one."""


def check(questions: Sequence[Question]) -> list[Verdict]:
    """A verdict for each question, which does not depend on the others.

    The model is loaded only if some question is not settled by exact match.
    """
    verdicts = {question: verbatim.settle(question) for question in questions}
    settled = {question: verdict for question, verdict in verdicts.items() if verdict}
    if rest := [question for question in verdicts if question not in settled]:
        settled.update(zip(rest, paraphrase.judge(rest), strict=True))
    return [settled[question] for question in questions]
