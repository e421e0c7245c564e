id: security
title: Security and privacy
address: /security/

topics:
  - id: secrets
    title: Handling secrets
    address: /security/secrets/
    intent: How should passwords, keys and tokens be stored and changed?
    queries: [secrets management, secret rotation, credential scanning]
    sections:
      - anchor: storage
        heading: Where they belong
        intent: How should an application's secrets be stored and kept out of code?
      - anchor: rotation
        heading: Changing them
        intent: Why and how should secrets be rotated?
      - anchor: leaks
        heading: Catching leaks
        intent: How does scanning find credentials committed to a repository?

  - id: threat-models
    title: Modelling threats
    address: /security/threat-models/
    intent: How does a team find the security weaknesses of a design?
    queries: [threat modeling, threat modeling steps]
    sections:
      - anchor: purpose
        heading: What it is
        intent: What is threat modelling for?
      - anchor: steps
        heading: The steps
        intent: Which phases does a threat modelling exercise go through?

  - id: dependencies
    title: Vulnerable dependencies
    address: /security/dependencies/
    ring: outer
    parent: threat-models
    intent: How does a team find known vulnerabilities in what it builds on?
    queries: [dependency scanning, container image scanning]
    sections:
      - anchor: reasons
        heading: Why scan
        intent: Why should dependencies and container images be scanned?
      - anchor: tools
        heading: What to scan with
        intent: Which tools scan dependencies and containers?

  - id: personal-data
    title: Looking after customers' data
    address: /security/personal-data/
    intent: How should engineers treat sensitive data during a project?
    queries: [data handling guidelines, production data in development]
    sections:
      - anchor: questions
        heading: What to ask first
        intent: Which questions should be answered before a team receives data?
      - anchor: rules
        heading: Rules to work by
        intent: Which principles govern the handling of a customer's data?
