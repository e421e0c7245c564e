"""Whether a finished article is about what its entry in the map says.

Text goes astray in two ways. It can fail to answer its section's intent. Or it can answer in
another sense of the same words, as a washing machine's manual does "What is cycle time?", which
shows only in the rest of its vocabulary. Demand queries are never the standard, only suspects.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from estate.domain.articles import Claim, Finding, Revision
from estate.domain.briefs import LEAD, Assignment, Judgement
from estate.markup.claims import find_claims
from estate.models import embedding, relevance
from estate.writing.assignment import intents, subject
from estate.writing.style import count_words
from estate.writing.terms import stem, terms, words
from estate.writing.vectors import Vectors
lazy from estate.models.runtime import Floats

_STRETCH_CHARACTERS = 700
_SOURCE_CHARACTERS = 1100
_FEWEST_WORDS = 20
_KEY_WORDS = 8

# On the scale of `_fit`, where a passage written to answer the question has about 20.
_UNANSWERED = -0.5
_DOUBTFUL = 9
_FAR_BETTER = 12

_FOREIGN = 0.82
"""On the scale of `_Hearing._belonging`, where the least of the honest benchmark texts has 0.97."""
_SLIGHT_ENTRY_TERMS = 8
_FOREIGN_TO_SLIGHT_ENTRY = 0.55
_LIKE_A_QUERY = 0.45
_CLOSER = 0.1


class LocalJudge:
    identity = f"local 2 {relevance.MODEL} {embedding.MODEL}"
    """Raise the number with any change that could alter a judgement."""

    def judge(self, assignment: Assignment, revision: Revision) -> Judgement:
        hearing = _Hearing(assignment, _stretches(assignment, revision))
        findings: dict[str, Finding] = {}
        for finding in (*hearing.foreign_sources(), *hearing.unanswered_parts()):
            findings.setdefault(finding.anchor, finding)
        return Judgement(tuple(findings.values()))


@dataclass
class _Stretch:
    """Sentences that run on in one part of the article and rest on one passage."""

    anchor: str
    source: str
    """Empty for text that cites nothing."""
    title: str
    claims: list[Claim]

    @property
    def text(self) -> str:
        return " ".join(claim.text for claim in self.claims)

    @property
    def titled(self) -> str:
        """Under its source's title, which often names a subject that the sentences do not."""
        return f"{self.title}. {self.text}" if self.title else self.text


def _stretches(assignment: Assignment, revision: Revision) -> list[_Stretch]:
    topic = assignment.topic
    anchors = {section.anchor for section in topic.sections}
    stretches: list[_Stretch] = []
    anchor, before = LEAD, None
    for claim in find_claims(revision, [section.heading for section in topic.sections]):
        if claim.field != "body":
            continue
        # A subheading of the editor's own belongs to the section above it.
        anchor = claim.anchor if claim.anchor in anchors else anchor
        cited = next(
            (revision.citations[m] for m in claim.markers if m in revision.citations), None
        )
        if (anchor, cited) != before or len(stretches[-1].text) > _STRETCH_CHARACTERS:
            source = (cited.source.name, cited.title) if cited else ("", "")
            stretches.append(_Stretch(anchor, *source, []))
        stretches[-1].claims.append(claim)
        before = anchor, cited
    return stretches


class _Hearing:
    def __init__(self, assignment: Assignment, stretches: Sequence[_Stretch]) -> None:
        self._assignment, self._stretches = assignment, stretches
        self._subject = subject(assignment.topic)
        self._field = [assignment.entity, self._subject, *map(subject, assignment.neighbours)]
        self._vectors = Vectors()

    def foreign_sources(self) -> Iterator[Finding]:
        """Each source whose share of the article is in the words of another field."""
        slight = len(set(terms(self._subject))) < _SLIGHT_ENTRY_TERMS
        for source, ours in _grouped(self._stretches, "source").items():
            text = " ".join([ours[0].titled, *(s.text for s in ours[1:])])[:_SOURCE_CHARACTERS]
            # A bare title cannot say what an adopted page's own words should be.
            if count_words(text) < _FEWEST_WORDS or (slight and not source):
                continue
            others = (stretch.text for stretch in self._stretches if stretch.source != source)
            belonging, strange = self._belonging(text, others)
            if belonging < (_FOREIGN_TO_SLIGHT_ENTRY if slight else _FOREIGN):
                about = ", ".join(f'"{word}"' for word in strange[:4])
                problem = f"this text is about {about}, far from the topic's entry in the map"
                for part in _grouped(ours, "anchor").values():
                    yield self._finding(problem, part)

    def unanswered_parts(self) -> Iterator[Finding]:
        topic = self._assignment.topic
        asked = {section.anchor for section in topic.sections if section.intent}
        for anchor, part in _grouped(self._stretches, "anchor").items():
            if not (anchor in asked or (anchor == LEAD and topic.intent)):
                continue
            question = intents(topic)[anchor]
            # A lead may introduce the subject and leave the answer to the sections.
            questions = (
                [question, topic.title, *topic.queries[:1]] if anchor == LEAD else [question]
            )
            fits = [max(self._fit(q, s.titled, self._subject) for q in questions) for s in part]
            best, unanswered = max(fits), f'does not answer "{question}"'
            doubtful = best < _DOUBTFUL and anchor != LEAD
            if doubtful and (other := self._neighbour(part[0].titled, best)):
                yield self._finding(f'this text suits the topic "{other}", and {unanswered}', part)
            elif best < _UNANSWERED:
                yield self._finding(f"this text {unanswered}", part)
            for stretch, fit in zip(part, fits, strict=True):
                query = self._suspect(stretch.text) if fit < _DOUBTFUL else None
                if query and self._fit(query, stretch.titled, query) > fit + _FAR_BETTER:
                    yield self._finding(f'this text strays from "{question}"', [stretch])

    def _fit(self, question: str, text: str, whole: str) -> float:
        """How well a text answers a question and keeps to the whole subject, as briefs weigh it."""
        asked, said, about = self._vectors([question, text, whole])
        logit = relevance.score([(question, text)])[0]
        return logit + float(10 * (said @ asked) + 16 * (said @ about))

    def _belonging(self, text: str, rest: Iterable[str]) -> tuple[float, list[str]]:
        """How much a text belongs on this part of the site, and its key words that do not.

        Three signs are summed: its likeness to the map's entries, the same without the entry's
        own words, and the share of its key words that the map or the rest of the article uses.
        """
        shared = set(terms(self._subject))
        unshared = re.sub(r"\w+", lambda m: "" if stem(m[0].casefold()) in shared else m[0], text)
        whole, remainder = self._vectors([text, unshared])
        vocabulary = list(dict.fromkeys(words(text)))
        weights = dict(zip(vocabulary, (v @ whole for v in self._vectors(vocabulary)), strict=True))
        key = sorted(vocabulary, key=lambda word: -weights[word])[:_KEY_WORDS]
        known = set(terms(" ".join((*self._field, *rest))))
        strange = [word for word in key if stem(word) not in known]
        likeness = float((whole + remainder) @ self._centre)
        return likeness + 1 - len(strange) / _KEY_WORDS, strange

    @cached_property
    def _centre(self) -> Floats:
        total: Floats = embedding.embed(self._field).sum(axis=0)
        centre: Floats = total * float(total @ total) ** -0.5
        return centre

    def _neighbour(self, text: str, fit: float) -> str | None:
        """The nearby topic that a text answers far better than its own."""
        asked = {q: other for other in self._assignment.neighbours for q in intents(other).values()}
        question = self._closest(text, asked)
        if question and self._fit(question, text, subject(asked[question])) > fit + _FAR_BETTER:
            return asked[question].id
        return None

    def _suspect(self, text: str) -> str | None:
        """The query that a text is most like, of those that brought it words the map lacks."""
        imported = set(terms(text)) - set(terms(self._subject))
        queries = [query for query, _ in self._assignment.queries if imported & set(terms(query))]
        if query := self._closest(text, queries):
            said, asked, about = self._vectors([text, query, self._subject])
            least = max(_LIKE_A_QUERY, float(said @ about) + _CLOSER)
            return query if said @ asked >= least else None
        return None

    def _closest(self, text: str, candidates: Iterable[str]) -> str | None:
        names = list(candidates)
        said, *vectors = self._vectors([text, *names])
        likeness = {name: float(said @ vector) for name, vector in zip(names, vectors, strict=True)}
        return max(names, key=likeness.__getitem__, default=None)

    def _finding(self, problem: str, part: Sequence[_Stretch]) -> Finding:
        causes, cures = [], ["Rewrite it"]
        if query := self._suspect(" ".join(stretch.text for stretch in part)):
            causes.append(f'follows the query "{query}"')
            cures.append("list the query under `ignored_queries` in topical_map/map.yaml")
        if sources := ", ".join(dict.fromkeys(s.source for s in part if s.source)):
            causes.append(f"comes from {sources}")
            cures.append("take a source that does not belong out of sources/sources.yaml")
        cause = f". It {' and '.join(causes)}" if causes else ""
        first = part[0].claims[0]
        return Finding(
            "judge",
            f"{problem}{cause}. {', or '.join(cures)}",
            first.text.partition("\n")[0],
            first.anchor,
        )


def _grouped(stretches: Iterable[_Stretch], field: str) -> dict[str, list[_Stretch]]:
    groups = defaultdict(list)
    for stretch in stretches:
        groups[getattr(stretch, field)].append(stretch)
    return groups
