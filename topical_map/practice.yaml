id: practice
title: Improving flow
address: /practice/

topics:
  - id: wip-limits
    title: Work in progress limits
    address: /practice/wip-limits/
    former_addresses: [/flow/wip/]
    intent: What is a work in progress limit, and how does a team set one and keep to it?
    queries: [wip limits, work in progress limit, how to set wip limits]
    entities: [WIP limit, work in progress, kanban board]
    sections:
      - anchor: purpose
        heading: What a limit does
        intent: What is a WIP limit, and why does it help?
      - anchor: choosing
        heading: Choosing the first limit
        intent: How should a team choose the number for its first WIP limit?
      - anchor: at-the-limit
        heading: When the limit is reached
        intent: What should people do when the WIP limit stops them from starting work?
    modules: [worked-example]

  - id: batch-size
    title: Batch size
    address: /practice/batch-size/
    intent: Why do small batches move faster, and how small should a batch be?
    queries: [batch size in software delivery, benefits of small batches, how to split large work items]
    entities: [batch size, transaction cost, holding cost]
    sections:
      - anchor: small-batches
        heading: Why small batches help
        intent: What are the benefits of working in small batches?
      - anchor: trade-off
        heading: The trade-off
        intent: How do transaction cost and holding cost decide the best batch size?
      - anchor: splitting
        heading: Splitting large work
        intent: How can a large item be split into smaller ones?

  - id: pull-systems
    title: Pull systems
    address: /practice/pull-systems/
    ring: outer
    parent: wip-limits
    intent: How does a pull system decide when work starts, and which item comes next?
    queries: [pull system, push vs pull workflow, kanban replenishment]
    entities: [pull system, commitment point, replenishment]
    sections:
      - anchor: push-and-pull
        heading: Push and pull
        intent: How does a pull system differ from a push system?
      - anchor: replenishment
        heading: Choosing what comes next
        intent: How does a team replenish its ready list from the backlog?

  - id: blocked-work
    title: Blocked and urgent work
    address: /practice/blocked-work/
    ring: outer
    parent: wip-limits
    intent: How should a team handle blocked items and urgent requests?
    queries: [blocked items on a kanban board, expedite lane, handling urgent requests]
    entities: [blocked item, expedite lane, dependency]
    sections:
      - anchor: blocked
        heading: When an item is blocked
        intent: What should a team do with an item that is blocked?
      - anchor: urgent
        heading: When something is urgent
        intent: How should a team expedite an urgent request, and at what cost?
