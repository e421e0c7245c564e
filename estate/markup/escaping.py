"""Plain text as Markdown that reads back as the same text."""

import re

_SPECIAL = re.compile(r"[\\`*\[\]<{}|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|!$")
_OPENS_A_BLOCK = re.compile(r"^(\s*\d*)((?<=\d)[.)](?=\s|$)|(?<!\d)[#>+=-])")
_CLOSES_A_HEADING = re.compile(r"(?<=\s)#(?=#*\s*$)")


def escape(text: str) -> str:
    """One line of Markdown that shows `text` and nothing else."""
    line = _SPECIAL.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))
    return _CLOSES_A_HEADING.sub(r"\\#", _OPENS_A_BLOCK.sub(r"\1\\\2", line))


def fence(code: str, least: int) -> str:
    """A run of at least `least` backticks that `code` cannot close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
