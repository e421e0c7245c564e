"""A small estate whose every sentence the tests know."""

from ..owner import Owner
from ..sources.estates import write
from ..sources.samples import pdf

MARKUP = "<img src=x onerror=alert(1)>"
RIGHT = "A team that needs two days to test a release cannot release daily."
WRONG = RIGHT.replace("two", "nine")
FEEDBACK = "The main benefit of small batches is earlier feedback."
QUEUES = "A queue is work that waits for its next step."
STUDY = "Staff found the workflow efficient in 14 departments."

FILES = {
    "topical_map/map.yaml": "entity: Flow\nlanguage: en\n",
    "topical_map/flow.yaml": f"""
        id: flow
        title: Flow
        topics:
          - id: queues
            title: Queues
            address: /queues/
            intent: What is a queue?
            queries: [what is a queue, "queue {MARKUP}"]
          - id: batches
            title: Batches
            address: /batches/
            intent: Why do small batches help?
            queries: [small batches]
            sections:
              - {{anchor: why, heading: Why they help, intent: "Why do small batches help?"}}
    """,
    "sources/sources.yaml": """
        clusters:
          flow:
            - notes: notes.txt
            - {path: study.pdf, publisher: Sample Press}
    """,
    "sources/demand/volumes.csv": "Keyword,Volume\nsmall batches,900\nwhat is a queue,40\n",
    "sources/notes.txt": f"{FEEDBACK} {RIGHT}\n\n{QUEUES} Never type {MARKUP} on a card.\n",
    "site/articles/batches.md": f"""---
title: Batches
description: {FEEDBACK}[^1]
---

{FEEDBACK}[^1] {RIGHT}[^1]

## Why they help {{#why}}

{FEEDBACK}[^1]

> {STUDY}[^2]

[^1]: notes.txt "{FEEDBACK} {RIGHT}"

[^2]: study.pdf "{STUDY}"
""",
    "site/articles/queues.md": f"""---
title: Queues
description: {QUEUES}[^1]
---

{QUEUES}[^1] Never type \\{MARKUP} on a card.[^1]

[^1]: notes.txt "{QUEUES} Never type {MARKUP} on a card."
""",
}


def make_small(root):
    owner = Owner(root)
    owner("init", "--empty")
    for example in (root / "topical_map").glob("*.yaml"):
        example.unlink()
    write(root, FILES)
    study = pdf(["An opening page."], ["Staﬀ found the workﬂow eﬃcient in 14 depart-", "ments."])
    (root / "sources/study.pdf").write_bytes(study)
    owner("run")
    return owner
