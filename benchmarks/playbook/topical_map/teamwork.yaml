id: teamwork
title: Working as a team
address: /teamwork/

topics:
  - id: sprint-planning
    title: Planning a sprint
    address: /teamwork/sprint-planning/
    intent: How does a team decide what to take on in a sprint?
    queries: [how to run sprint planning, sprint goal, story estimation methods]
    sections:
      - anchor: goal
        heading: Agreeing on a goal
        intent: What makes a good goal for a sprint?
      - anchor: choosing
        heading: Choosing the work
        intent: How are stories picked and broken into tasks during planning?
      - anchor: sizing
        heading: Sizing it
        intent: Which techniques can a team use to estimate stories?

  - id: retrospectives
    title: Retrospectives that change something
    address: /teamwork/retrospectives/
    intent: How does a team look back on its work and improve?
    queries: [how to run a retrospective, retro formats, retro action items]
    sections:
      - anchor: purpose
        heading: What a retrospective is for
        intent: What should a team get out of a retrospective?
      - anchor: formats
        heading: Ways to run one
        intent: Which formats or exercises can structure a retrospective?

  - id: stand-ups
    title: The daily stand-up
    address: /teamwork/stand-ups/
    ring: outer
    parent: sprint-planning
    intent: How is a daily stand-up kept short and useful?
    queries: [daily standup questions, standup across time zones]
    sections:
      - anchor: agenda
        heading: What to say
        intent: What should each person cover in the stand-up?
      - anchor: remote
        heading: Across time zones
        intent: How can a distributed team hold its stand-up?

  - id: ready-and-done
    title: Ready and done
    address: /teamwork/ready-and-done/
    parent: sprint-planning
    intent: How does a team agree when a story may start and when it is finished?
    queries: [definition of ready, definition of done checklist]
    sections:
      - anchor: ready
        heading: Before work starts
        intent: What must be true of a user story before it enters a sprint?
      - anchor: done
        heading: Before work is closed
        intent: What must be true before a story counts as done?
      - anchor: upkeep
        heading: Keeping the list useful
        intent: Who writes the definition of ready, and when should it be revised?

  - id: pairing
    title: Pairing and swarming
    address: /teamwork/pairing/
    intent: When and how should engineers work on one task together?
    queries: [how to pair program, swarming vs pairing]
    sections:
      - anchor: pairing
        heading: Working in a pair
        intent: How do two engineers share the work when pair programming?
      - anchor: swarming
        heading: Bringing in the whole team
        intent: When is it worth having several people swarm on a problem?
      - anchor: gains
        heading: What the team gains
        intent: What are the benefits of closer collaboration?

  - id: many-teams
    title: Coordinating several teams
    address: /teamwork/many-teams/
    ring: outer
    parent: stand-ups
    intent: How do sub-teams on one project stay in step?
    queries: [scrum of scrums, coordinating multiple scrum teams]
    sections:
      - anchor: purpose
        heading: Why meet
        intent: What is a scrum of scrums meant to achieve?
      - anchor: attendance
        heading: Who goes
        intent: Who should attend a scrum of scrums?

  # Not covered by the playbook: this topic should be held.
  - id: pay-bands
    title: Setting pay bands for engineers
    address: /teamwork/pay-bands/
    ring: outer
    intent: How should a company set and review engineers' salaries?
    queries: [engineer salary bands, developer compensation review]
    sections:
      - anchor: bands
        heading: Drawing the bands
        intent: How are salary ranges set for each engineering level?
      - anchor: raises
        heading: Deciding raises
        intent: How should annual raises and bonuses be decided?
