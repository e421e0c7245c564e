"""What a searcher wants to do: learn, compare, act, or get to a particular site."""

import re
from functools import cache
from typing import get_args

from estate.domain.demand import Intent

_REVIEWED_AT_WORK = (
    "code peer design architecture security sprint request pr performance literature systematic"
)
"""A review of one of these is a practice, and no opinion of something for sale."""
_REVIEW = "".join(rf"(?<!\b{word} )" for word in _REVIEWED_AT_WORK.split()) + (
    r"(?:reviews|review(?= of|$| \d{4}))"
)
_WORDS: dict[Intent, str] = {
    "navigational": r"log ?in|sign in|website|homepage|official site|contact|www|\w+\.com",
    # "Best practices" and "review checklist" are not shopping.
    "commercial": (
        rf"best(?! practices?| ways?)|top \d+|{_REVIEW}|vs|versus|compare"
        r"|comparison|alternatives?|worth it"
    ),
    "informational": r"^(?:how|what|why|when|who|which|is|are|does|do|can|should)",
    "transactional": (
        r"buy|order|prices?|pricing|cheap\w*|for sale|near me|coupons?|discounts?|deals?|hire"
        r"|download|subscribe|quotes?"
    ),
}
_PATTERNS = {intent: re.compile(rf"\b(?:{words})\b") for intent, words in _WORDS.items()}


def worded_intent(query: str, language: str) -> Intent | None:
    """The intent that a query's own words show. Only English ones are known."""
    if language.lower().partition("-")[0] != "en":
        return None
    shown = (intent for intent, pattern in _PATTERNS.items() if pattern.search(query))
    return next(shown, "informational")


@cache
def named_intent(label: str) -> Intent | None:
    """The first intent in a provider's label, such as "Commercial, Non-branded"."""
    intents = {intent: intent for intent in get_args(Intent)}
    return next((intents[w] for w in re.findall(r"\w+", label.lower()) if w in intents), None)
