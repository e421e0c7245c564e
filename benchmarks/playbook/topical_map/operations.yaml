id: operations
title: Running in production
address: /operations/

topics:
  - id: telemetry
    title: Logs, metrics and traces
    address: /operations/telemetry/
    intent: Which kind of telemetry answers which question?
    queries: [logs vs metrics vs traces, three pillars of observability]
    sections:
      - anchor: kinds
        heading: Three kinds of signal
        intent: How do logs, metrics and traces differ?
      - anchor: choosing
        heading: Choosing between them
        intent: When should a metric be used instead of a log?

  - id: logging
    title: Writing useful logs
    address: /operations/logging/
    parent: telemetry
    intent: What should a service log, and what must it leave out?
    queries: [logging best practices, pii in logs]
    sections:
      - anchor: practice
        heading: What to write
        intent: What are good practices for application logging?
      - anchor: privacy
        heading: What to leave out
        intent: How is sensitive personal information kept out of logs?

  - id: request-tracing
    title: Following a request across services
    address: /operations/request-tracing/
    ring: outer
    parent: telemetry
    intent: How can one request be followed through a distributed system?
    queries: [correlation id, distributed tracing]
    sections:
      - anchor: problem
        heading: Why it is hard
        intent: Why is it difficult to follow a request across microservices?
      - anchor: ids
        heading: One id throughout
        intent: How should a correlation ID be assigned and passed on?

  - id: alerts
    title: Alerts and dashboards
    address: /operations/alerts/
    parent: telemetry
    intent: How does a team notice trouble in production?
    queries: [alerting best practices, monitoring dashboard design]
    sections:
      - anchor: alerts
        heading: When to alert
        intent: What makes an alert worth sending?
      - anchor: dashboards
        heading: What to show
        intent: How should a monitoring dashboard be designed?
      # Not covered by the playbook: this section should hold its topic.
      - anchor: on-call-pay
        heading: Paying for nights
        intent: How should engineers be compensated for on-call shifts?

  - id: disaster-recovery
    title: Recovering from a disaster
    address: /operations/disaster-recovery/
    ring: outer
    intent: How does a team prepare to restore a service after a major failure?
    queries: [disaster recovery plan, rto vs rpo]
    sections:
      - anchor: objectives
        heading: How fast and how much
        intent: What are recovery time and recovery point objectives?
      - anchor: means
        heading: Ways to prepare
        intent: Which measures let a system be restored after a disaster?
