"""A JSON Lines file of claims, each with the text that it cites."""

from pathlib import Path

import msgspec

from estate.domain.errors import Fault, InputError
from estate.domain.values import Value
from estate.domain.verdicts import Question, Verdict
from estate.files.text import read_utf8

_LONGEST_SOURCE = 2_000_000


class Answer(Value, frozen=True):
    id: str | int
    supported: bool
    score: float
    evidence: str
    reason: str
    spans: list[tuple[int, int]]
    """Where each line of the evidence stands in `source_text`, in characters."""


class Entry(Value, frozen=True):
    id: str | int
    claim: str
    source_text: str
    quotation: bool = False
    language: str = "en"

    @property
    def question(self) -> Question:
        return Question(self.claim, (self.source_text,), self.quotation, language=self.language)

    def answer(self, verdict: Verdict) -> Answer:
        spans = [(evidence.start, evidence.end) for evidence in verdict.evidence]
        text = "\n".join(self.source_text[start:end] for start, end in spans)
        return Answer(self.id, verdict.supported, verdict.score, text, verdict.reason, spans)


def read_claims(path: Path) -> list[Entry]:
    entries, faults = [], []
    decoder = msgspec.json.Decoder(Entry)
    # Not `splitlines`, which also cuts at separators that JSON allows within a string.
    for number, line in enumerate(read_utf8(path, str(path)).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            entries.append(entry := decoder.decode(line))
        except (msgspec.DecodeError, RecursionError) as error:
            shape = 'each line is one {"id": …, "claim": "…", "source_text": "…"}'
            faults.append(Fault(str(path), number, f"{error}; {shape}"))
            continue
        if len(entry.source_text) > _LONGEST_SOURCE:
            limit = f"source_text is over {_LONGEST_SOURCE:,} characters; give the part it cites"
            faults.append(Fault(str(path), number, limit))
    if faults:
        raise InputError(*faults)
    return entries
