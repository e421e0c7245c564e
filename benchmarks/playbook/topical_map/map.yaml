# A model-written map for the Engineering Fundamentals Playbook, which is its only source.
# Comments mark the topics and sections that the playbook does not cover.
entity: Software engineering practice in teams
language: en
