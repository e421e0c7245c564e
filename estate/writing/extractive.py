"""The writer that needs no model of language: it arranges the sources' own sentences."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from msgspec.structs import replace

from estate.domain.articles import Finding, Revision
from estate.domain.briefs import LEAD, Brief, Excerpt, Outline
from estate.domain.sources import Block
from estate.domain.topics import Topic
from estate.domain.values import digest, short
from estate.markup.escaping import escape
from estate.writing import cues
from estate.writing.excerpts import joined, statements, trim
from estate.writing.outlining import plan
from estate.writing.prose import Links, render
from estate.writing.style import Style, count_words
from estate.writing.terms import terms

_VERSION = 2
"""Raise this with any change that could alter an outline or a draft."""


class ExtractiveWriter:
    attempts = 1
    """The same brief always gives the same draft."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self.identity = f"extractive {_VERSION}, style {short(digest(style.model_dump()))}"

    def outline(self, brief: Brief) -> Outline:
        return plan(brief, self._usable(brief), self._style.lengths.section_words)

    def draft(self, brief: Brief, outline: Outline, findings: Sequence[Finding] = ()) -> Revision:
        topic, usable = brief.assignment.topic, self._usable(brief)
        headings = {section.anchor: section.heading for section in topic.sections}
        links = Links(topic, brief.assignment.neighbours)
        cited: dict[str, Excerpt] = {}
        blocks = []
        for part in outline.parts:
            excerpts = joined(usable[number] for number in part.numbers)
            if part.anchor != LEAD:
                blocks.append(f"## {escape(headings[part.anchor])} {{#{part.anchor}}}")
                excerpts[0] = _under(headings[part.anchor], excerpts[0])
            for excerpt in excerpts:
                label = str(len(cited) + 1)
                cited[label] = excerpt
                blocks.append(render(excerpt, f"[^{label}]", links))
        return Revision(
            topic.id,
            escape(topic.title),
            self._description(topic, cited),
            "\n\n".join(blocks) + "\n",
            {label: excerpt.passage for label, excerpt in cited.items()},
        )

    def _description(self, topic: Topic, cited: Mapping[str, Excerpt]) -> str:
        """The earliest sentence that names the subject and can be read alone in a search result."""
        names = set(terms(" ".join((topic.title, *topic.entities[:1], *topic.queries[:1]))))
        most = self._style.lengths.description_characters - len("“”")
        offers = [
            (rank + (label != "1") * (1 if names & set(terms(sentence)) else 3), label, sentence)
            for label, excerpt in cited.items()
            for rank, sentence in _quotable(excerpt)
            if len(sentence) <= most
        ]
        if not offers:
            return ""
        _, label, sentence = min(offers, key=lambda offer: offer[0])
        own = cited[label].passage.source.own
        return f"{escape(sentence if own else f'“{sentence}”')}[^{label}]"

    def _usable(self, brief: Brief) -> dict[int, Excerpt]:
        """A brief's excerpts by number, as far as house style lets them be used."""
        styled = enumerate(map(self._in_style, brief.excerpts), 1)
        return {number: excerpt for number, excerpt in styled if excerpt}

    def _in_style(self, excerpt: Excerpt) -> Excerpt | None:
        lengths = accumulate(count_words(excerpt.text(block)) for block in excerpt.blocks)
        most = self._style.lengths.section_words
        over = (b.start for b, words in zip(excerpt.blocks, lengths, strict=True) if words > most)
        end = next(over, len(excerpt.passage.text))

        def unwanted(statement: Block) -> bool:
            ours = excerpt.passage.source.own and statement.kind != "code"
            objections = self._style.objections(excerpt.text(statement)) if ours else ()
            return statement.start >= end or any(objections)

        return trim(excerpt, unwanted)


def _under(heading: str, excerpt: Excerpt) -> Excerpt:
    """A list needs no label from its source when the section's heading says the same."""
    head, *body = excerpt.blocks
    same = (
        head.kind == "heading"
        and body[0].kind != "paragraph"
        and set(terms(excerpt.text(head))) <= set(terms(heading))
    )
    return replace(excerpt, blocks=tuple(body)) if same else excerpt


def _quotable(excerpt: Excerpt) -> Iterator[tuple[int, str]]:
    """Each sentence that can be read alone, after a rank: the start of a paragraph reads best."""
    for block in excerpt.blocks:
        if block.kind in ("paragraph", "bullet", "step"):
            for span in statements(excerpt, block):
                sentence = excerpt.text(span)
                alone = cues.stands_alone(sentence) and not cues.looks_back(sentence)
                if alone and "?" not in sentence[-2:] and not cues.is_reply(sentence):
                    yield 2 * (block.kind != "paragraph") + (span.start != block.start), sentence
