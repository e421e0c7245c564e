# Every other YAML file here is one cluster. `estate map check` validates them all.
entity: The flow of work in teams
language: en
ignored_queries:
  - work in progress accounting journal entry
