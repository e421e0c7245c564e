"""Articles as plain sentences."""

import pyromark

from estate.markup import OPTIONS
from estate.reports.voices import split

_BLOCKS = ("Paragraph", "Item", "TableCell")
_SKIPPED = ("Heading", "CodeBlock", "Image")


def article_sentences(markdown: str) -> list[str]:
    """Without headings or code. `markup.reading` places each character, which costs far more."""
    parts, skipping = [], 0
    for event in pyromark.events(markdown, options=OPTIONS):
        match event:
            case {"Text": str(text)} | {"Code": str(text)} if not skipping:
                parts.append(text)
            case "SoftBreak" | "HardBreak":
                parts.append(" ")
            case {"Start": str() | dict() as tag} | {"End": str() | dict() as tag}:
                name = tag if isinstance(tag, str) else next(iter(tag))
                skipping += (name in _SKIPPED) * (1 if "Start" in event else -1)
                parts.append("\n\n" * (name in _BLOCKS))
    return split("".join(parts))
