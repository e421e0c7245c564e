"""Figures as keyword tools write them and spreadsheets re-save them, in any country."""

import re
from functools import lru_cache
from unicodedata import normalize

# Each reader is cached, since a million rows hold only a few thousand different figures.

_UNKNOWN = {"", "-", "--", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan", "no data"}
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3})(?:[.,]00?)?")
_SCALED = re.compile(r"(\d+(?:[.,]\d+)?(?:e\+?\d\d?)?)([km]?)")
_SPACERS = re.compile(r"[\s'’]")
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_LARGEST = 10**12


@lru_cache(maxsize=10_000)
def count(cell: str) -> int | None:
    """A number of searches or clicks. These are whole, so `1.234` and `1,234` both mean 1234."""
    if cell.lower() in _UNKNOWN:
        return None
    text = _SPACERS.sub("", normalize("NFKC", cell).lower())
    if grouped := _GROUPED.fullmatch(text):
        text = re.sub("[.,]", "", grouped[1])
    if scaled := _SCALED.fullmatch(text):
        number = float(scaled[1].replace(",", ".")) * _SCALES[scaled[2]]
        if number < _LARGEST:
            return round(number)
    raise ValueError(f'"{cell}" is not a count; correct it, or leave the cell empty')


@lru_cache(maxsize=10_000)
def bounds(cell: str) -> tuple[int | None, int | None]:
    """A count and None, or the two ends of a range such as `1K – 10K` or `<10`."""
    if cell.startswith("<"):
        return 0, count(cell[1:])
    if ends := re.fullmatch(r"(\d[^-–—]*)[-–—]\s*(\d[^-–—]*)", cell):
        low, high = count(ends[1]), count(ends[2])
        if (low or 0) > (high or 0):
            raise ValueError(f'"{cell}" is not a range; was it turned into a date?')
        return low, high
    return count(cell.removesuffix("+")), None


@lru_cache(maxsize=10_000)
def position(cell: str) -> float | None:
    """A place in the results. Tools write 0, or a word, for a query that has none."""
    try:
        place = float(normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
    return place if 0 < place < _LARGEST else None
