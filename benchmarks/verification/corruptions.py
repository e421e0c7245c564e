"""Small changes that make a true sentence false. They share no word list with the verifier."""

import random
import re
from itertools import pairwise

UNITS = [
    "seconds minutes hours days weeks months years".split(),
    "metres kilometres centimetres miles feet inches meters km".split(),
    "grams kilograms micrograms tons pounds mg kg".split(),
    "thousand million billion".split(),
]
DATES = [
    "January February March April June July August September October November December".split(),
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(),
]
COUNTS = ["two three four five six seven eight nine ten twelve".split()]
NAMES = "Norway Toronto Siemens Okafor Hartley Lisbon Nakamura Microsoft Peru Stanford".split()
DETAILS = [
    "in Portugal",
    "since 2014",
    "at no extra cost",
    "according to government inspectors",
    "for legal reasons",
    "despite strong opposition",
    "during the winter",
    "with help from volunteers",
    "for the first time",
    "in rural areas",
    "after a long delay",
    "and this saves money",
]
MODIFIERS = "controversial largest wooden illegal foreign unfinished newest private".split()
NAME = r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*\b(?![-'’])"


def _change(sentence, pattern, new, rng):
    matches = list(re.finditer(pattern, sentence))
    if not matches:
        return None
    found = rng.choice(matches)
    return sentence[: found.start()] + new(found[0]) + sentence[found.end() :]


def _within(sentence, families, rng, before=""):
    others = {
        word: [w for w in family if w[:3] != word[:3]] for family in families for word in family
    }
    pattern = rf"{before}\b(?:{'|'.join(others)})\b"
    return _change(sentence, pattern, lambda word: rng.choice(others[word]), rng)


def number(sentence, source, rng):
    def another(old):
        # Often one that the source has elsewhere, which looking the number up cannot catch.
        nearby = sorted(set(re.findall(r"\b[1-9]\d{0,2}\b", source)) - {old})
        made_up = [str(int(old) + rng.randint(1, 9)), old + "0"]
        return rng.choice(nearby if nearby and rng.random() < 0.5 else made_up)

    digits = r"(?<![\w.,])[1-9]\d{0,2}(?![\w]|[.,]\d)"
    return _change(sentence, digits, another, rng) or _within(sentence, COUNTS, rng)


def unit(sentence, source, rng):
    return _within(sentence, UNITS, rng, before=r"(?<=\d )")


def date(sentence, source, rng):
    def shifted(year):
        return str(int(year) + rng.choice([-10, -2, -1, 1, 2, 10]))

    month = _within(sentence, DATES, rng)
    return month or _change(sentence, r"\b(?:1[5-9]|20)\d\d\b", shifted, rng)


def name(sentence, source, rng):
    nearby = sorted({found for found in re.findall(NAME, source) if found not in sentence})
    return _change(sentence, NAME, lambda _: rng.choice(rng.choice([nearby or NAMES, NAMES])), rng)


def negation(sentence, source, rng):
    dropped = _change(sentence, r" (?:not|never)\b(?! only| just)", lambda _: "", rng)
    verb = r"\b(?:is|are|was|were|can|will|should|must)\b(?!['’]| no)"
    return dropped or _change(sentence, verb, lambda word: f"{word} not", rng)


def hedge(sentence, source, rng):
    adverb = (
        r" (?:often|usually|sometimes|probably|possibly|typically|generally|reportedly|allegedly"
        r"|potentially|partly|(?:about|nearly|almost|roughly|approximately)(?= \d))\b"
    )
    modal = _change(sentence, r"\b(?:may|might)\b(?= [a-z])", lambda _: "will", rng)
    return modal or _change(sentence, adverb, lambda _: "", rng)


def roles(sentence, source, rng):
    found = list(re.finditer(NAME, sentence))
    pairs = [
        (a, b)
        for a, b in pairwise(found)
        # Exchanging the members of a list would change nothing.
        if a[0] != b[0] and not re.search(r",|\b(?:and|or)\b", sentence[a.end() : b.start()])
    ]
    if not pairs:
        return None
    a, b = rng.choice(pairs)
    return sentence[: a.start()] + b[0] + sentence[a.end() : b.start()] + a[0] + sentence[b.end() :]


def detail(sentence, source, rng):
    modifier = rng.choice(MODIFIERS)
    modified = _change(sentence, r"\bthe (?=[a-z]{4})", lambda _: f"the {modifier} ", rng)
    extended = f"{sentence[:-1]} {rng.choice(DETAILS)}."
    return modified if modified and rng.random() < 0.4 else extended


KINDS = [number, unit, date, name, negation, hedge, roles, detail]


def corrupt(originals, each, seed):
    """Up to `each` (kind, corrupted sentence, source) of every kind, from (sentence, source)."""
    rng = random.Random(seed)
    for kind in KINDS:
        changed = (
            (kind(s, source, rng), source) for s, source in rng.sample(originals, len(originals))
        )
        usable = ((claim, source) for claim, source in changed if claim and claim not in source)
        for _, (claim, source) in zip(range(each), usable, strict=False):
            yield kind.__name__, claim, source
