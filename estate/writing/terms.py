"""Text as the terms that a search compares."""

import re
from functools import lru_cache

from Stemmer import Stemmer  # type: ignore[import-not-found]

# Chinese and Japanese put no spaces between words, so each character stands as one.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_EMPTY = frozenset(
    """a about an and any are as at be been but by can could do does for from has have how i if in
    into is it its may must not of on one or our s should so than that the their them then there
    these they this to us was we were what when where which who why will with would you your
    """.split()
)
_stemmer = Stemmer("english", 0)


def terms(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def words(text: str) -> list[str]:
    """Those that carry meaning, in lower case."""
    return [word for word in _WORD.findall(text.casefold()) if word not in _EMPTY]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # The stemmer knows "-ize" and not "-ise".
    root: str = _stemmer.stemWord(re.sub(r"(?<=...[iy])s(?=e[sdr]?$|ing$|ations?$)", "z", word))
    return root
