id: delivery
title: Building and releasing
address: /delivery/

topics:
  - id: continuous-integration
    title: Continuous integration
    address: /delivery/continuous-integration/
    intent: What does a team need in order to integrate its work continuously?
    queries: [continuous integration best practices, ci pipeline checks, broken build]
    sections:
      - anchor: aims
        heading: What it is for
        intent: What is continuous integration meant to achieve?
      - anchor: build
        heading: What the build does
        intent: Which steps and checks should an automated build run?
      - anchor: habits
        heading: Daily habits
        intent: How often should developers commit, and what happens when the build breaks?

  - id: releases
    title: Releasing to production
    address: /delivery/releases/
    parent: continuous-integration
    intent: How does a change travel safely from a build to production?
    queries: [continuous delivery, release strategy, deployment rollback]
    sections:
      - anchor: plan
        heading: Deciding how to release
        intent: What should a release strategy cover?
      - anchor: environments
        heading: From one environment to the next
        intent: How is a release promoted through test environments?
      - anchor: rollback
        heading: Going back
        intent: How should a team prepare to roll back a bad release?

  - id: zero-downtime
    title: Deploying without downtime
    address: /delivery/zero-downtime/
    ring: outer
    parent: releases
    intent: How can a new version go live without interrupting users?
    queries: [blue green deployment, canary release]
    sections:
      - anchor: blue-green
        heading: Two environments
        intent: How does a blue-green deployment work?
      - anchor: canary
        heading: A few users first
        intent: How does a canary release limit the damage of a bad version?

  - id: gitops
    title: GitOps
    address: /delivery/gitops/
    ring: outer
    parent: releases
    intent: What does it mean to run deployments from a Git repository?
    queries: [what is gitops, gitops benefits]
    sections:
      - anchor: idea
        heading: The idea
        intent: What is GitOps?
      - anchor: reasons
        heading: Why teams adopt it
        intent: What are the advantages of GitOps?

  - id: dev-containers
    title: A development environment in a container
    address: /delivery/dev-containers/
    ring: outer
    intent: How do dev containers give everyone the same tools?
    queries: [dev containers, reproducible development environment]
    sections:
      - anchor: idea
        heading: What they are
        intent: What is a dev container?
      - anchor: team
        heading: What the team gains
        intent: How do dev containers help people to join and share a project?
