"""English text as words that can be compared: "Didn't" is "do" and "not", "fourteen" is "14"."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from Stemmer import Stemmer

from estate.verify import lexicon

_WORD = re.compile(
    r"""
      (?P<number> (?:(?<![^\s(])[-−])? (?: \d{1,3}(?:,\d{3})+(?!\d) | \d+ | (?<![\w.])(?=\.\d) )
                  (?:\.\d+)* ) (?:(?:st|nd|rd|th)\b)?
    | (?:[^\W\d_]\.){2,}
    | [^\W\d_]+?(?=n['’]t\b) | n['’]t\b | \bcan(?=not\b)
    | (?<=\w)['’](?:s|re|ve|ll|d|m)\b
    | [^\W\d_]+ (?:\+\+|\#)?
    | [%$€£¥°&<>≤≥]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_stemmer = Stemmer("english", 0)


class Word(NamedTuple):
    text: str
    plain: str
    """In lower case, without accents or full stops."""
    key: str
    """The same for every form of the word. A number's key is its value."""
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.key[-1].isdecimal()

    @property
    def is_content(self) -> bool:
        return self.plain not in lexicon.FUNCTION_WORDS


def words(text: str) -> list[Word]:
    found: list[Word] = []
    for match in _WORD.finditer(text):
        plain, key = (_value(match["number"]),) * 2 if match["number"] else _forms(match[0])
        word = Word(match[0], plain, key, *match.span())
        if found and (joined := _compound(found[-1], word, text)):
            found[-1] = joined
        else:
            found.append(word)
    return found


def keys(found: Iterable[Word]) -> set[str]:
    """The keys of the words that carry meaning."""
    return {word.key for word in found if word.is_content}


@lru_cache(maxsize=50_000)
def _forms(text: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace(".", ""))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter)) or text
    plain = lexicon.CONTRACTIONS.get(plain, plain)
    if plain in lexicon.NUMBERS:
        return plain, str(lexicon.NUMBERS[plain])
    american = lexicon.BRITISH.sub(lambda ending: lexicon.AMERICAN[ending[0]], plain)
    return plain, _stemmer.stemWord(lexicon.BASE_FORMS.get(plain, american))


def _value(digits: str) -> str:
    digits = digits.replace(",", "").replace("−", "-")
    # 3.10 is not 3.1 when it is a version, so decimals stay as they are written.
    return re.sub(r"^(-?)0*(?=\d)", r"\1", re.sub(r"^(-?)\.", r"\g<1>0.", digits))


def _compound(first: Word, second: Word, text: str) -> Word | None:
    """The one number that two words spell, as in "twenty-five" and "3 million"."""
    if not first.is_number or text[first.end : second.start].strip() not in ("", "-"):
        return None
    if second.plain in lexicon.SCALES and first.key.count(".") < 2:
        value = Decimal(first.key) * lexicon.SCALES[second.plain]
    elif first.plain in lexicon.TENS and 0 < lexicon.NUMBERS.get(second.plain, 0) < 10:
        value = Decimal(first.key) + lexicon.NUMBERS[second.plain]
    else:
        return None
    key = f"{value.normalize():f}"
    return Word(text[first.start : second.end], key, key, first.start, second.end)
