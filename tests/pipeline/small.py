"""An estate of two topics and one note, with scripted models for its writer and judge."""

import pytest

from ..models.author import careful, hire
from ..owner import Owner

NOTE = """\
# Queues

A queue is work that is ready for a step but has not been started by it.

## Why queues form

A queue forms whenever work arrives at a step faster than the step can finish it.

## What a queue costs

Work in a long queue earns nothing, and the cost of the queue is late feedback.
"""
MAP = """\
id: flow
title: Flow
topics:
  - id: queues
    title: Queues
    address: /queues/
    intent: What is a queue?
    sections:
      - {anchor: why, heading: Why queues form, intent: "Why does a queue form?"}
      - {anchor: cost, heading: The cost, intent: "What does a long queue cost?"}
  - {id: boards, title: Boards, address: /boards/, intent: "How is a kanban board laid out?"}
"""
COST = "Work in a long queue earns nothing, and the cost of the queue is late feedback."


@pytest.fixture
def server(scripted):
    scripted.script = careful
    return scripted


@pytest.fixture
def owner(tmp_path, server):
    owner = Owner(tmp_path / "estate")
    owner("init", "--empty")
    (owner.root / "topical_map/flow.yaml").write_text(MAP)
    (owner.root / "sources/queues.md").write_text(NOTE)
    (owner.root / "sources/sources.yaml").write_text("clusters:\n  flow:\n    - notes: queues.md\n")
    hire(owner.root, server)
    return owner
