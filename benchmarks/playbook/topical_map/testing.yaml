id: testing
title: Testing
address: /testing/

topics:
  - id: unit-tests
    title: Unit tests
    address: /testing/unit-tests/
    intent: Why write unit tests, and what makes a good one?
    queries: [unit testing best practices, why write unit tests, arrange act assert]
    sections:
      - anchor: value
        heading: Why they pay
        intent: What does a team gain from writing unit tests?
      - anchor: qualities
        heading: What a good one is like
        intent: Which properties should a good unit test have?
      - anchor: mistakes
        heading: Habits to avoid
        intent: What should be avoided in unit tests?

  - id: test-doubles
    title: Stubs, mocks and fakes
    address: /testing/test-doubles/
    parent: unit-tests
    intent: Which kind of test double suits which job?
    queries: [mock vs stub vs fake, when to use mocks]
    sections:
      - anchor: stubs
        heading: Stubs
        intent: What is a stub, and when is it enough?
      - anchor: mocks
        heading: Mocks
        intent: What is a mock, and what are the risks of relying on mocks?
      - anchor: fakes
        heading: Fakes
        intent: What is a fake, and when is one worth writing?

  - id: integration-tests
    title: Testing parts together
    address: /testing/integration-tests/
    intent: How does a team check that its components work with one another?
    queries: [integration testing, top down vs bottom up integration testing]
    sections:
      - anchor: purpose
        heading: What they catch
        intent: What do integration tests find that unit tests miss?
      - anchor: approaches
        heading: All at once or step by step
        intent: How do big bang and incremental integration testing differ?

  - id: end-to-end
    title: Testing the whole system
    address: /testing/end-to-end/
    parent: integration-tests
    intent: How are end-to-end tests planned and used?
    queries: [end to end testing, e2e test plan]
    sections:
      - anchor: purpose
        heading: Why test end to end
        intent: Why test an application's flow from start to finish?
      - anchor: process
        heading: From plan to results
        intent: What are the stages of an end-to-end testing effort?

  - id: contract-tests
    title: Contract tests between services
    address: /testing/contract-tests/
    ring: outer
    parent: integration-tests
    intent: How can services be tested against each other without deploying them all?
    queries: [consumer driven contract testing, pact testing]
    sections:
      - anchor: problem
        heading: The problem they solve
        intent: Why use consumer-driven contract tests instead of testing services together?
      - anchor: mechanics
        heading: Consumer and provider
        intent: How is a contract produced by the consumer and verified by the provider?

  - id: load-tests
    title: Load tests
    address: /testing/load-tests/
    intent: How does a team learn whether a system will cope with its expected traffic?
    queries: [load testing, how to plan a load test]
    sections:
      - anchor: purpose
        heading: What they tell you
        intent: Why run a load test?
      - anchor: planning
        heading: Designing the test
        intent: What must be decided before a load test is run?
      - anchor: results
        heading: Reading the results
        intent: How should load test results be analysed and reported?

  - id: fault-injection
    title: Breaking things on purpose
    address: /testing/fault-injection/
    ring: outer
    parent: load-tests
    intent: How does injecting faults make a system more resilient?
    queries: [fault injection testing, chaos engineering]
    sections:
      - anchor: idea
        heading: The idea
        intent: What is fault injection testing, and what is it for?
      - anchor: safety
        heading: Doing it safely
        intent: How can the risk of a chaos experiment be contained?

  - id: testing-in-production
    title: Testing in production
    address: /testing/testing-in-production/
    ring: outer
    parent: end-to-end
    intent: How can a live system be tested without harming its users?
    queries: [synthetic monitoring, shadow testing]
    sections:
      - anchor: probes
        heading: Synthetic users
        intent: How do synthetic monitoring tests check a live system?
      - anchor: shadow
        heading: Mirrored traffic
        intent: How does shadow testing try a new version on real traffic?
      - anchor: risks
        heading: What can go wrong
        intent: What are the risks of running tests in production?

  # Not covered by the playbook: this topic should be held.
  - id: mutation-tests
    title: Mutation testing
    address: /testing/mutation-tests/
    ring: outer
    parent: unit-tests
    intent: How does mutation testing measure the strength of a test suite?
    queries: [mutation testing, surviving mutants]
    sections:
      - anchor: mutants
        heading: Making mutants
        intent: How does a mutation testing tool alter the code under test?
      - anchor: score
        heading: Reading the score
        intent: What does a mutation score mean, and what is an equivalent mutant?
