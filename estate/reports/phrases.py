"""The things that English sentences name, found from where words stand among function words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.resources import files

from Stemmer import Stemmer  # type: ignore[import-not-found]

from estate.domain.topics import TopicalMap

Key = tuple[str, ...]
"""The stems of a phrase, which all its forms share."""

_LONGEST = 3
_TOKEN = re.compile(r"\w+(?:['-]\w+)*|[^\w\s]")
_DETERMINERS = set("the a an our my their your its each every another no".split())
_PREPOSITIONS = set("of about with for on in".split())
_COPULAS = set("is was are were has isn't wasn't aren't doesn't".split())
_BEFORE_VERBS = set("to i you we can should".split())
_SINGULARS = set("a an each every another".split())
_CLAUSE_OPENERS = set(
    "how that as when where once if unless until while whether because why sure ensure".split()
)
_AUXILIARIES = _COPULAS | set(
    "have had do does don't can cannot could may might must should will would".split()
)
_PLURAL = re.compile(r"\w+[^isu']s")
_PARTICIPLE = re.compile(r"\w{2,}[^e]ed")
_SAMPLE = 40_000
_stemmer = Stemmer("english", 0)


def _listed(name: str) -> frozenset[str]:
    lines = files("estate.reports").joinpath(name).read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


_STOPS, _VAGUE = _listed("stop_words.txt"), _listed("vague_words.txt")


def key(phrase: str) -> Key:
    return tuple(map(_stem, _tokens(phrase)))


def content(phrase: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    return frozenset(_stem(word) for word in _tokens(phrase) if _is_content(word))


def is_term(phrase: str) -> bool:
    """Whether it could head a page: "pull request" could, but not "request" or "oldest item"."""
    first, *rest = _tokens(phrase)
    plain = first in _VAGUE or (first.endswith(("ed", "est")) and len(first) > 5)
    return bool(rest) and not plain and rest[-1] not in _VAGUE


def subjects(topical_map: TopicalMap) -> Iterator[str]:
    """Everything by which the map says what a page or section is about."""
    yield topical_map.entity
    yield from (cluster.title for cluster in topical_map.clusters.values())
    for topic in topical_map.topics.values():
        yield from (topic.id.replace("-", " "), topic.title, *topic.queries)
        yield from (section.heading for section in topic.sections)


class Capitals:
    """Writes words such as HTTP and GitOps as most of some sentences do."""

    def __init__(self, sentences: Sequence[str]) -> None:
        sample = " ".join(sentences[at] for at in spread(len(sentences), _SAMPLE))
        counts = Counter(re.findall(r"\w+", sample))
        self._spellings = {
            word.lower(): word
            for word, count in reversed(counts.most_common())
            if not word[1:].islower() and word[1:] and count > counts[word.lower()]
        }

    def restore(self, phrase: str) -> str:
        return re.sub(r"\w+", lambda word: self._spellings.get(word[0], word[0]), phrase)


def spread(size: int, most: int) -> list[int]:
    """At most so many places, taken evenly."""
    return [n * size // most for n in range(most)] if size > most else list(range(size))


def discover(sentences: Sequence[str], limit: int, *, terse: bool = False) -> list[str]:
    """The noun phrases that recur, the most telling first, each as it is most often written.

    Queries are `terse`: they lack the words that show where a noun stands.
    """
    counts, as_noun = Counter[Key](), Counter[Key]()
    spellings: dict[Key, Counter[str]] = defaultdict(Counter)
    for at in spread(len(sentences), _SAMPLE):
        for words, is_noun in set(_candidates(_tokens(sentences[at]), terse)):
            stems = tuple(map(_stem, words))
            counts[stems] += 1
            if is_noun:
                as_noun[stems] += 1
                spellings[stems][" ".join(words)] += 1
    nouns = {stems for stems, n in as_noun.items() if counts[stems] > 1 and n >= counts[stems] / 3}
    # "cycle" is nothing of its own where it is nearly always part of "cycle time".
    inside = Counter[Key]()
    for stems in nouns:
        for part in (stems[1:], stems[:-1]):
            inside[part] += counts[stems]
    weights = {s: own * len(s) ** 2 for s in nouns if (own := counts[s] - inside[s]) > 1}
    best = sorted(weights, key=lambda stems: (-weights[stems], stems))[:limit]
    return [min(spellings[s], key=lambda text: (-spellings[s][text], text)) for s in best]


def _candidates(tokens: list[str], terse: bool) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Each short run of content words, and whether it stands where a noun phrase ends."""
    start = 0
    for end, after in enumerate([*tokens, "."]):
        if _is_content(after):
            continue
        before = tokens[start - 1] if start else ""
        marked = before in _DETERMINERS or before in _PREPOSITIONS or after in _COPULAS
        marked = marked and not _ends_in_verb(tokens, start, end, after)
        for stop in range(start + 1, end + 1):
            # In "the export crashes", the noun is not the last word of the run.
            subject = stop == start + 1 == end - 1 and tokens[stop].endswith(("s", "ed"))
            is_noun = (marked and stop == end) or (subject and before in _DETERMINERS)
            is_noun = is_noun or (terse and not (stop == start + 1 and before in _BEFORE_VERBS))
            for first in range(max(start, stop - _LONGEST), stop):
                if first < stop - 1:
                    yield tuple(tokens[first:stop]), is_noun
                elif tokens[first] not in _VAGUE:
                    # In "a team spends", the last word may as well be a verb.
                    doubtful = first > start and tokens[first].endswith(("s", "ed"))
                    doubtful = tokens[first].endswith(("ed", "ing")) if terse else doubtful
                    yield (tokens[first],), is_noun and not doubtful
        start = end + 1


def _ends_in_verb(tokens: list[str], start: int, end: int, after: str) -> bool:
    """Whether a run of content words is a subject and its verb, and so no name."""
    if end - start < 2 or after in _AUXILIARIES:
        return False
    opener, before = ["", "", *tokens[max(start - 2, 0) : start]][-2:]
    noun, last = tokens[end - 2 : end]
    return bool(
        (opener in _CLAUSE_OPENERS and before in _DETERMINERS)  # how the system performs
        or (before in _SINGULARS and _PLURAL.fullmatch(last))  # a team works
        or (_PLURAL.fullmatch(noun) and last.endswith("ing"))  # the applications running
        or _PARTICIPLE.fullmatch(last)  # the test failed
    )


class Finder:
    """Finds known phrases in any of their forms. Where two overlap, the longer counts."""

    def __init__(self, phrases: Iterable[str]) -> None:
        """Of two phrases with one key, the first gives its name."""
        self._names = {key(phrase): phrase for phrase in reversed(list(phrases))}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for stems in filter(None, self._names):
            self._lengths[stems[0]].add(len(stems))

    def find(self, sentence: str) -> list[str]:
        stems, found, free = key(sentence), set(), 0
        for at, stem in enumerate(stems):
            if at >= free and stem in self._lengths:
                options = (stems[at : at + n] for n in sorted(self._lengths[stem], reverse=True))
                if match := next((each for each in options if each in self._names), None):
                    found.add(self._names[match])
                    free = at + len(match)
        return sorted(found)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("’", "'"))


@lru_cache(maxsize=200_000)
def _is_content(word: str) -> bool:
    is_adverb = word.endswith(("ally", "ely", "fully", "ily", "kly", "sly", "tly", "wly", "dly"))
    return len(word) > 1 and word[0].isalpha() and word not in _STOPS and not is_adverb


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    stem: str = _stemmer.stemWord(re.sub(r"is(?=e[sd]?$|ing$|ations?$)", "iz", word))
    return stem
