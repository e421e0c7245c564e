"""An article as a file that a person can edit."""

import re
from bisect import bisect_left
from typing import NamedTuple

import yaml

from estate.domain.articles import OWN, Revision
from estate.domain.errors import Fault, InputError
from estate.domain.values import short
from estate.markup.reading import read
lazy from estate.files.yaml import YamlFile
lazy from estate.markup.front_matter import FrontMatter

LIMIT = 1_000_000
"""Characters in a working copy; some hundred times a long article."""

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)---[ \t]*(?:\n|\Z)", re.DOTALL)
_DEFINITION = re.compile(r"^\[\^(?P<label>[^\]\s]+)\]:(?P<rest>.*)\n*", re.MULTILINE)
_REFERENCE = re.compile(  # The two looks spare a line that cannot match from being tried all ways.
    r'(?=.*["”]$)(?P<source>.+?)(?<! )(?: +@(?P<pin>[0-9a-f]{12}))? +["“](?P<quote>.+)["”]'
)


class Reference(NamedTuple):
    """A citation as it is written: `[^1]: SOURCE @SNAPSHOT "the passage"`."""

    source: str
    pin: str | None
    """The start of a snapshot's digest. Without it, the source's latest snapshot is meant."""
    quote: str


class WorkingCopy(NamedTuple):
    title: str
    description: str
    body: str
    references: dict[str, Reference]


def of(revision: Revision) -> WorkingCopy:
    references = {
        label: Reference(passage.source.name, short(passage.snapshot), passage.text)
        for label, passage in revision.citations.items()
    }
    return WorkingCopy(revision.title, revision.description, revision.body, references)


def dump(copy: WorkingCopy) -> str:
    head = {"title": copy.title, "description": copy.description}
    front = yaml.safe_dump(head, sort_keys=False, allow_unicode=True, width=LIMIT)
    blocks = [f"---\n{front}---", copy.body.strip("\n")]
    for label in sorted(copy.references, key=lambda label: (len(label), label)):
        source, pin, quote = copy.references[label]
        pinned = f"{source} @{pin}" if pin else source
        blocks.append(f'[^{label}]: {pinned} "{" ".join(quote.split())}"')
    return "\n\n".join(blocks) + "\n"


def parse(text: str, name: str) -> WorkingCopy:
    if len(text) > LIMIT:
        raise InputError(Fault(name, 0, f"longer than {LIMIT:,} characters; split the topic"))
    text = text.replace("\r\n", "\n")
    front = _FRONT_MATTER.match(text)
    if front is None:
        raise InputError(Fault(name, 1, "begin with `title:` and `description:` between `---`"))
    padding = "\n" * text.count("\n", 0, front.start(1))
    head = YamlFile(padding + front[1], name).validate(FrontMatter)
    body = text[front.end() :]
    listed = {at for r in read(body).runs if r.kind == "code" for at in range(r.start, r.end)}
    line_ends = [found.start() for found in re.finditer("\n", text)]
    references: dict[str, Reference] = {}
    faults = []

    def take(found: re.Match[str]) -> str:
        if found.start() in listed:
            return found[0]
        label, parts = found["label"], _REFERENCE.fullmatch(found["rest"].strip())
        line = bisect_left(line_ends, front.end() + found.start()) + 1
        if label == OWN or label in references:
            faults.append(Fault(name, line, f"the label [^{label}] is taken; choose another"))
        elif parts is None:
            form = f'[^{label}]: SOURCE "the passage"'
            faults.append(Fault(name, line, f"write a citation on one line, as {form}"))
        else:
            references[label] = Reference(parts["source"], parts["pin"], parts["quote"])
        return ""

    prose = _DEFINITION.sub(take, body)
    if faults:
        raise InputError(*faults)
    return WorkingCopy(head.title, head.description, prose.strip("\n").rstrip() + "\n", references)
