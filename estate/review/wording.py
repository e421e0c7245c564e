"""Figures and moments as pages put them."""

from datetime import UTC, datetime

from estate.domain.addresses import href
from estate.domain.spending import dollars
from estate.domain.values import digest, short


def duration(seconds: float) -> str:
    for size, unit in ((86400, "d"), (3600, "h"), (60, "min")):
        if seconds >= size:
            return f"{seconds // size:.0f} {unit}"
    return f"{seconds:.0f} s"


def age(moment: datetime) -> str:
    return duration((datetime.now(UTC) - moment).total_seconds())


def when(moment: datetime) -> str:
    return f"{moment.astimezone():%-d %b %Y, %H:%M %Z}"


def figure(number: int | None) -> str:
    return "–" if number is None else f"{number:,}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sentence(text: str) -> str:
    """A message that was written to follow a colon, standing alone."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.rstrip(":,").isalpha() else text


FILTERS = {
    each.__name__: each
    for each in (age, count, digest, dollars, duration, figure, href, sentence, short, when)
}
