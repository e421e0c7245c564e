"""The writer that needs no model of language: it arranges the sources' own sentences."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from estate.domain.articles import Finding, Revision
from estate.domain.briefs import LEAD, Brief, Excerpt, Outline
from estate.domain.values import digest, short
from estate.markup.escaping import escape
from estate.writing.excerpts import statements, trim
from estate.writing.outlining import plan
from estate.writing.prose import Links, render

if TYPE_CHECKING:
    from estate.writing.style import Style


class ExtractiveWriter:
    attempts = 1
    """The same brief always gives the same draft."""

    def __init__(self, style: "Style") -> None:
        self._style = style
        self.identity = f"extractive 1, style {short(digest(style.model_dump()))}"

    def outline(self, brief: Brief) -> Outline:
        return plan(brief, self._usable(brief), self._style.lengths.section_words)

    def draft(self, brief: Brief, outline: Outline, findings: Sequence[Finding] = ()) -> Revision:
        topic, usable = brief.assignment.topic, self._usable(brief)
        headings = {section.anchor: section.heading for section in topic.sections}
        links = Links(topic, brief.assignment.neighbours)
        cited: dict[str, Excerpt] = {}
        blocks = []
        for part in outline.parts:
            if part.anchor != LEAD:
                blocks.append(f"## {escape(headings[part.anchor])} {{#{part.anchor}}}")
            for number in part.numbers:
                label = str(len(cited) + 1)
                cited[label] = usable[number]
                blocks.append(render(usable[number], f"[^{label}]", links))
        first = cited["1"]
        sentence = escape(first.text(statements(first, first.blocks[0])[0]))
        return Revision(
            topic.id,
            escape(topic.title),
            f"{sentence}[^1]" if first.passage.source.own else f"“{sentence}”[^1]",
            "\n\n".join(blocks) + "\n",
            {label: excerpt.passage for label, excerpt in cited.items()},
        )

    def _usable(self, brief: Brief) -> dict[int, Excerpt]:
        """A brief's excerpts by number, as far as house style lets them be used."""
        styled = enumerate(map(self._in_style, brief.excerpts), 1)
        return {number: excerpt for number, excerpt in styled if excerpt}

    def _in_style(self, excerpt: Excerpt) -> Excerpt | None:
        if not excerpt.passage.source.own:
            return excerpt
        objections = self._style.objections
        return trim(excerpt, lambda s: s.kind != "code" and any(objections(excerpt.text(s))))
