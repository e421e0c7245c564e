id: flow
title: How work flows
address: /flow/

topics:
  - id: queues
    title: Queues in knowledge work
    address: /flow/queues/
    intent: Why does work spend so long waiting in queues, and how can a team find them?
    queries: [queues in knowledge work, hidden queues in software teams, why does work wait]
    entities: [queue, hand-off, waiting time]
    sections:
      - anchor: why-queues-form
        heading: Why queues form
        intent: What causes a queue to form in front of a step?
      - anchor: finding-queues
        heading: Finding hidden queues
        intent: How can a team find the invisible queues in its process?
      - anchor: cost
        heading: What a queue costs
        intent: What does a team lose by leaving work in a long queue?

  - id: littles-law
    title: Little's law
    address: /flow/littles-law/
    parent: queues
    intent: How does Little's law relate work in progress, throughput and cycle time?
    queries: [little's law, little's law formula, little's law kanban]
    entities: [Little's law, work in progress, throughput, cycle time]
    sections:
      - anchor: formula
        heading: The formula
        intent: What does Little's law state?
      - anchor: assumptions
        heading: When it holds
        intent: Which conditions must be met for Little's law to hold?
      - anchor: limits
        heading: What it cannot tell you
        intent: What are the common mistakes in applying Little's law?
    modules: [worked-example]

  - id: utilisation
    title: Utilisation and waiting time
    address: /flow/utilisation/
    parent: queues
    intent: Why does waiting time rise so steeply as a team nears full utilisation?
    queries: [utilisation and waiting time, why not 100% utilization, slack capacity in teams]
    entities: [utilisation, variability, slack]
    sections:
      - anchor: curve
        heading: How waiting grows with load
        intent: How does waiting time change as utilisation approaches 100%?
      - anchor: variability
        heading: The part played by variability
        intent: How does variability in arrivals and job size affect waiting?
      - anchor: kingman
        heading: Estimating the wait
        intent: How does Kingman's formula estimate the average wait?
      - anchor: slack
        heading: Keeping slack
        intent: How much spare capacity should a team keep, and what is it for?

  - id: bottlenecks
    title: Bottlenecks
    address: /flow/bottlenecks/
    ring: outer
    parent: queues
    intent: How does a team find the bottleneck that limits its output, and relieve it?
    queries: [how to find a bottleneck in a process, workflow bottleneck, theory of constraints]
    entities: [bottleneck, capacity, throughput]
    sections:
      - anchor: finding
        heading: Finding the bottleneck
        intent: What are the signs that a step is the bottleneck?
      - anchor: relieving
        heading: Relieving it
        intent: How can a team get more work through its bottleneck?

  # A module has no address. It is written and signed once, and shown on each page that lists it.
  - id: worked-example
    title: A worked example of Little's law
    module: true
    intent: What does Little's law give for an imaginary team, before and after it halves its work in progress?
    entities: [Little's law]
    sections:
      - anchor: example-numbers
        heading: An imaginary team in numbers
        intent: What is the average cycle time of an imaginary team with 20 items in progress?
      - anchor: example-halved
        heading: The same team with half as much in progress
        intent: What happens if the imaginary team cuts its work in progress to 10 items?
