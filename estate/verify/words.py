"""English text as words that can be compared: "Didn't" is "do" and "not", "fourteen" is "14"."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from Stemmer import Stemmer  # type: ignore[import-not-found]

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
_SUFFIXES = {"k": "thousand", "m": "million", "b": "billion"}
_stemmer = Stemmer("english", 0)


class Word(NamedTuple):
    text: str
    plain: str
    """In lower case, without accents or full stops."""
    key: str
    """The same for every form of the word. A number's key is its value."""
    start: int
    end: int
    gap: str
    """The spaces and punctuation before it."""
    opens: bool
    """Whether it stands where any word would have a capital."""

    @property
    def is_number(self) -> bool:
        return self.key.removeprefix("-").replace(".", "").isdecimal()

    @property
    def is_content(self) -> bool:
        return self.plain not in lexicon.FUNCTION_WORDS


def words(text: str) -> list[Word]:
    found: list[Word] = []
    for match in _WORD.finditer(text):
        plain, key = (_value(match["number"]),) * 2 if match["number"] else _forms(match[0])
        gap = text[found[-1].end if found else 0 : match.start()]
        opens = not found or any(mark in gap for mark in ":.!?")
        word = Word(match[0], plain, key, *match.span(), gap, opens)
        if _is_price(found, -1) and match["number"]:
            word = word._replace(key=re.sub(r"\.0+$|(?<=\.\d)0$", "", key))
        elif not gap and plain in _SUFFIXES and (plain == "k" or _is_price(found, -2)):
            word = word._replace(plain=_SUFFIXES[plain])
        if found and (joined := _compound(found[-1], word)):
            found[-1] = joined
        else:
            found.append(_with_century(found[-1], word) if found and match["number"] else word)
    return found


def keys(found: Iterable[Word]) -> set[str]:
    """The keys of the words that carry meaning."""
    return {word.key for word in found if word.is_content}


def spell(run: Sequence[Word]) -> str:
    """Consecutive words as they were written."""
    return run[0].text + "".join(word.gap + word.text for word in run[1:])


@lru_cache(maxsize=50_000)
def _forms(text: str) -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'")).replace(".", "")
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


def _is_price(found: Sequence[Word], place: int) -> bool:
    """Whether a currency sign stands that far back, which makes "5m" millions and not metres."""
    return len(found) >= -place and found[place].plain in lexicon.CURRENCIES


def _compound(first: Word, second: Word) -> Word | None:
    """The one number that two words spell, as in "twenty-five" and "3 million"."""
    if not first.is_number or second.gap.strip() not in ("", "-"):
        return None
    if second.plain in lexicon.SCALES and first.key.count(".") < 2:
        value = Decimal(first.key) * lexicon.SCALES[second.plain]
    elif first.plain in lexicon.TENS and 0 < lexicon.NUMBERS.get(second.plain, 0) < 10:
        value = Decimal(first.key) + lexicon.NUMBERS[second.plain]
    else:
        return None
    key = f"{value.normalize():f}"
    return first._replace(text=spell([first, second]), plain=key, key=key, end=second.end)


def _with_century(before: Word, word: Word) -> Word:
    """The end of "2018–19" is 2019."""
    if re.fullmatch(r"[12]\d{3}[-–/]\d\d", spell([before, word])) and word.text > before.text[2:]:
        return word._replace(key=before.text[:2] + word.text)
    return word
