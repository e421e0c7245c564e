"""The owner's prompts: one short file for each thing that a model is asked."""

from pathlib import Path
from typing import NamedTuple

from estate.domain.errors import Fault, InputError, suggest
from estate.files.text import read_utf8

LIMIT = 20_000
"""Characters in a prompt, which is sent with every call."""


class Prompts(NamedTuple):
    outline: str
    draft: str
    judge: str
    sources: str
    cluster: str


def load_prompts(root: Path, folder: str) -> Prompts:
    """A file that no stage reads is refused: whoever edits it believes that it has an effect."""
    names = [f"{name}.md" for name in Prompts._fields]
    faults = [
        Fault(
            f"{folder}/{path.name}",
            0,
            f"no stage reads this prompt; move it away{suggest(path.name, names)}",
        )
        for path in sorted((root / folder).glob("[!.]*.md"))
        if path.name not in names
    ]
    texts = []
    for name in names:
        path, shown = root / folder / name, f"{folder}/{name}"
        text = read_utf8(path, shown).strip() if path.is_file() else ""
        if not text:
            remedy = "`estate init DIR` makes an estate that has the original"
            faults.append(Fault(shown, 0, f"this prompt is missing or empty; {remedy}"))
        elif len(text) > LIMIT:
            faults.append(Fault(shown, 0, f"longer than {LIMIT:,} characters; shorten it"))
        texts.append(text)
    if faults:
        raise InputError(*faults)
    return Prompts(*texts)
