id: machine-learning
title: Machine learning projects
address: /machine-learning/

topics:
  - id: feasibility
    title: Finding out whether a model can work
    address: /machine-learning/feasibility/
    intent: How does a team learn whether machine learning can solve a problem with the data at hand?
    queries: [ml feasibility study, is my problem suitable for machine learning]
    sections:
      - anchor: when
        heading: When to check
        intent: When is a feasibility study useful?
      - anchor: outcome
        heading: What comes of it
        intent: What are the possible outcomes of a feasibility study?

  - id: experiments
    title: Keeping experiments reproducible
    address: /machine-learning/experiments/
    parent: feasibility
    intent: How are model experiments organised so that results can be compared and repeated?
    queries: [ml experiment tracking, reproducible ml experiments]
    sections:
      - anchor: tracking
        heading: Recording each run
        intent: Why and how should experiments be tracked?
      - anchor: evaluation
        heading: Comparing models
        intent: What should be agreed about how models are evaluated?
