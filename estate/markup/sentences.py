"""Where sentences begin and end."""

import re

_BOUNDARY = re.compile(
    r"""(?<![.!?…।؟])(?P<stop>[.!?…।؟]++)["'”’»)\]]*+(?P<gap>\s++)(?=\S)"""
    r"""|[。！？][」』）”’]*(?P<cjk>\s*)|\n\s*\n"""
)
_LAST_WORD = re.compile(r"[\w.]+$")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")

# These stand before a name or a number, and so do not end a sentence.
_BEFORE_ANYTHING = frozenset(
    "approx ca cf dr e.g gen gov i.e lt mr mrs ms mt prof rep rev sen sgt st viz vs".split()
)
_BEFORE_A_NUMBER = frozenset(
    "apr art aug ch dec eq feb fig jan jul jun mar no nov oct p pp sec sep sept vol".split()
)
_OPENERS = frozenset(
    "A An As At But For He However If In It Its She So That The There These They This Those We "
    "When You".split()
)


def sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence. Together they cover all of `text` but its white space."""
    cuts = [found.end() for found in _BOUNDARY.finditer(text) if _ends_a_sentence(text, found)]
    spans = []
    for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
    return spans


def _ends_a_sentence(text: str, found: re.Match[str]) -> bool:
    if found["stop"] is None or found["gap"].count("\n") > 1:
        return True
    following = text[found.end() : found.end() + 12].split()[0]
    if following[0].islower():
        return False
    last = _LAST_WORD.search(text[max(0, found.start() - 12) : found.start()])
    if found["stop"] != "." or last is None:
        return True
    word = last[0].lower()
    if word in _BEFORE_ANYTHING or (word in _BEFORE_A_NUMBER and following[0].isdigit()):
        return False
    return not _INITIALS.fullmatch(word) or following.rstrip(",") in _OPENERS
