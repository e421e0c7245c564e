id: design
title: Designing software
address: /design/

topics:
  - id: design-reviews
    title: Reviewing a design
    address: /design/design-reviews/
    intent: Why and how is a design reviewed before it is built?
    queries: [software design review, async design review]
    sections:
      - anchor: value
        heading: Why review early
        intent: What does a team gain by reviewing a design before building it?
      - anchor: async
        heading: Without a meeting
        intent: How can a design be reviewed asynchronously in a pull request?

  - id: decision-records
    title: Recording decisions
    address: /design/decision-records/
    parent: design-reviews
    intent: How does a team remember why it built things as it did?
    queries: [architecture decision record, adr template]
    sections:
      - anchor: reasons
        heading: Why write them down
        intent: Why should design decisions be tracked?
      - anchor: contents
        heading: What a record holds
        intent: What goes into an architecture decision record?

  - id: trade-studies
    title: Choosing between options
    address: /design/trade-studies/
    ring: outer
    parent: design-reviews
    intent: How does a team compare several possible solutions fairly?
    queries: [trade study, comparing technical options]
    sections:
      - anchor: when
        heading: When it is worth it
        intent: When should a team carry out a trade study?
      - anchor: steps
        heading: How it goes
        intent: What are the steps of a trade study?

  - id: api-design
    title: Designing a REST API
    address: /design/api-design/
    ring: outer
    intent: Which decisions shape a REST API, and when are they made?
    queries: [rest api design, design first vs code first api]
    sections:
      - anchor: decisions
        heading: What to settle
        intent: Which design decisions does every REST API face?
      - anchor: contract
        heading: Contract or code first
        intent: How do the design-first and code-first approaches to an API compare?
