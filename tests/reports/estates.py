"""A small served estate whose every figure the tests can work out."""

from ..owner import Owner
from ..sources.estates import write

HOSTILE = "=1+1 sprint retrospective </script><img src=x onerror=alert(1)>"
QUEUES = "A queue is work that waits for its next step."
FEEDBACK = "The main benefit of small batches is earlier feedback on a pull request."
SLACK = "Slack is spare capacity that lets a team review a pull request at once."


def article(title, sentence, rest=""):
    body = f'{sentence}[^1]\n\n{rest}\n\n[^1]: notes.txt "{sentence}"'
    return f"---\ntitle: {title}\ndescription: {sentence}[^1]\n---\n\n{body}\n"


FILES = {
    "topical_map/map.yaml": "entity: The flow of work in teams\nlanguage: en\n",
    "topical_map/flow.yaml": """
        id: flow
        title: Flow
        address: /flow/
        topics:
          # The centre of the map.
          - id: queues
            title: Queues
            address: /flow/queues/
            former_addresses: [/queues/]
            intent: What is a queue?
            queries: [what is a queue, waiting work]
            entities: [queue]
          - id: batches
            title: Batches
            address: /flow/batches/
            parent: queues
            intent: Why do small batches help?
            queries: [small batches, batches formula]
            sections:
              - {anchor: why, heading: Why they help, intent: "Why do small batches help?"}
          - id: slack
            title: Slack
            address: /flow/slack/
            ring: outer
            intent: What is slack?
            queries: [what is slack, spare capacity]
    """,
    "sources/sources.yaml": "clusters:\n  flow:\n    - notes: notes.txt\n",
    "sources/notes.txt": f"{QUEUES}\n\n{FEEDBACK}\n\n{SLACK}\n",
    "sources/demand/console.csv": f"""Query,Page,Impressions,Clicks,Position
what is a queue,https://example.org/flow/queues/,750,10,3
what is a queue,https://example.org/flow/slack/,250,0,3
small batches,https://example.org/flow/batches/,1000,30,3
batches formula,https://example.org/flow/batches/,250,0,30
sprint retrospective,https://example.org/flow/,500,0,40
sprint retrospective ideas,https://example.org/flow/,100,0,40
{HOSTILE},https://example.org/flow/,50,0,40
""",
    "site/articles/queues.md": article("Queues", QUEUES),
    "site/articles/batches.md": article(
        "Batches",
        FEEDBACK,
        "## Why they help {#why}\n\nSmall batches help us, as they bring feedback early and "
        "shorten [queues](topic:queues).[^own]",
    ),
    "site/articles/slack.md": article("Slack", SLACK),
}


def make_served(root, key):
    owner = Owner(root, key)
    owner("init", "--empty")
    write(root, FILES)
    owner("run")
    owner("editor", "add", "First Editor", "--key", f"{key}.pub")
    for what in ("queues", "batches", "slack", "--frame"):
        owner.sign(what)
    owner("publish")
    return owner


def by(rows, column):
    return {row[column]: row for row in rows}
