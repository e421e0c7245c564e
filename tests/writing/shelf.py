"""Sources and topics, written in a line or two."""

from estate.domain.briefs import Assignment
from estate.domain.sources import Document, Source
from estate.domain.topics import Section, Topic
from estate.domain.values import digest
from estate.sources.markdown import read_markdown
from estate.writing import ExtractiveWriter, Library, brief
from estate.writing.style import Style

BREAD = """\
# Sourdough bread

Sourdough is bread raised by wild yeast and lactic bacteria instead of baker's yeast. It takes
longer to make than other bread, and it keeps for longer.

## Feeding the starter

Feed a starter once a day with equal weights of flour and water. Throw away half of it first, or
the jar will soon overflow.

This routine can drop to once a week if the jar lives in the fridge.

## Baking

Bake the loaf in a covered pot at 240 degrees for twenty minutes, and then for twenty more with
the lid off. The lid traps steam, which lets the dough rise before the crust sets.
"""
FEEDING = Section("feeding", "Keeping it alive", "How often should a starter be fed?")
BAKING = Section("baking", "In the oven", "How is a sourdough loaf baked?")


def document(markdown, name="notes.md", own=True):
    snapshot = read_markdown(markdown)
    return Document(Source(name, own), digest(snapshot), snapshot)


def sourdough(*sections, **more):
    intent = "What is sourdough, and how is it made?"
    topic = Topic("sourdough", "bread", "Sourdough", "/sourdough/", intent, sections=sections)
    return Assignment(topic, "Baking bread at home", "en", **more)


def outline(assignment, *documents):
    return ExtractiveWriter(Style()).outline(brief(assignment, Library(documents)))


def write(assignment, *documents, style=None):
    writer, given = ExtractiveWriter(style or Style()), brief(assignment, Library(documents))
    planned = writer.outline(given)
    assert planned.findings == ()
    return writer.draft(given, planned, ())
