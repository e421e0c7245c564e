# The gate reads this file and rules.md from the base commit, never from the change.

# The families of the models that write changes here, such as [claude] or [gpt]. None reviews.
authors:

# In order of preference. A change that reaches the live site needs two families, neither an author.
reviewers:
  - provider: anthropic
    id: claude-sonnet-5-6
    family: claude
    effort: high
    prices: {dated: 2027-01-04, input: 2, output: 10}
  # - provider: openai
  #   id: MODEL
  #   family: FAMILY
  #   base_url: https://example.org/v1
  #   key_variable: REVIEWER_API_KEY
  #   prices: {dated: YYYY-MM-DD, input: DOLLARS, output: DOLLARS}

# US dollars for one run.
budget: 2.00

# Paths that cannot reach the live site, and so need one reviewer.
internal: [README.md, docs/, tests/]
