id: measures
title: Measuring and forecasting
address: /measures/

topics:
  - id: cycle-time
    title: Cycle time
    address: /measures/cycle-time/
    intent: What is cycle time, and how should a team measure and report it?
    queries: [cycle time, cycle time vs lead time, cycle time percentiles]
    entities: [cycle time, lead time, percentile, work item age]
    sections:
      - anchor: definition
        heading: Cycle time and lead time
        intent: What is cycle time, and how does it differ from lead time?
      - anchor: percentiles
        heading: Reporting with percentiles
        intent: Why report cycle time as a percentile rather than an average?
      - anchor: age
        heading: The age of unfinished work
        intent: How does work item age give early warning of a late item?

  - id: throughput
    title: Throughput
    address: /measures/throughput/
    intent: What is a team's throughput, and how can the figure mislead?
    queries: [team throughput, how to measure throughput, throughput vs velocity]
    entities: [throughput, velocity]
    sections:
      - anchor: counting
        heading: Counting finished items
        intent: What is throughput, and how is it counted?
      - anchor: misuse
        heading: How the figure misleads
        intent: What goes wrong when throughput is used as a target or to compare teams?

  - id: cumulative-flow
    title: Cumulative flow diagrams
    address: /measures/cumulative-flow/
    ring: outer
    parent: throughput
    intent: How is a cumulative flow diagram drawn and read?
    queries: [cumulative flow diagram, how to read a cfd]
    entities: [cumulative flow diagram, work in progress]
    sections:
      - anchor: reading
        heading: Reading the diagram
        intent: What do the lines and bands of a cumulative flow diagram show?
      - anchor: patterns
        heading: Patterns to watch for
        intent: What do widening bands, flat lines and steps in the diagram mean?

  - id: forecasting
    title: Forecasting with Monte Carlo simulation
    address: /measures/forecasting/
    parent: throughput
    intent: How can a team forecast a delivery date from its past throughput?
    queries: [monte carlo forecasting, forecast delivery date from throughput, probabilistic forecasting]
    entities: [Monte Carlo simulation, forecast, throughput]
    sections:
      - anchor: method
        heading: Running the simulation
        intent: How does a Monte Carlo simulation turn past throughput into a forecast?
      - anchor: communicating
        heading: Stating a forecast
        intent: How should a forecast be stated to the people who rely on it?
      - anchor: calibration
        heading: Keeping score
        intent: When is a forecaster well calibrated?
      - anchor: pitfalls
        heading: When forecasts fail
        intent: What makes a forecast from past data go wrong?
