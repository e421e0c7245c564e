id: review
title: Changing code together
address: /review/

topics:
  - id: pull-requests
    title: Pull requests that are easy to review
    address: /review/pull-requests/
    intent: How should an author prepare a change for review?
    queries: [pull request best practices, how big should a pr be, pr description]
    sections:
      - anchor: size
        heading: Keeping it small
        intent: Why should a pull request be small, and how can it be kept so?
      - anchor: description
        heading: Explaining the change
        intent: What belongs in the description of a pull request?
      - anchor: feedback
        heading: Answering comments
        intent: How should an author respond to reviewers' feedback?

  - id: reviewing
    title: Reviewing someone else's code
    address: /review/reviewing/
    intent: What should a reviewer look for, and how should they say it?
    queries: [code review checklist, how to review code, code review comments tone]
    sections:
      - anchor: reading
        heading: Reading the change
        intent: How should a reviewer go about understanding a change?
      - anchor: quality
        heading: What to check
        intent: Which problems of design and code quality should a reviewer look for?
      - anchor: tone
        heading: Wording comments
        intent: How can review comments be kept considerate?

  - id: review-speed
    title: Keeping reviews moving
    address: /review/review-speed/
    ring: outer
    parent: reviewing
    intent: How can a team stop reviews from holding up its work?
    queries: [slow code reviews, code review metrics]
    sections:
      - anchor: delays
        heading: Cutting the wait
        intent: What can a team do when pull requests wait too long for review?
      - anchor: measures
        heading: What to measure
        intent: Which measures show whether code review is working?

  - id: branches
    title: Branches and merges
    address: /review/branches/
    intent: How should a team name its branches and merge them?
    queries: [branch naming convention, squash vs rebase, linear git history]
    sections:
      - anchor: names
        heading: Naming a branch
        intent: What convention should branch names follow?
      - anchor: history
        heading: The shape of history
        intent: How does a team get a linear commit history when merging?
      # Not covered by the playbook: this section should hold its topic.
      - anchor: bisect
        heading: Hunting a regression
        intent: How does git bisect find the commit that introduced a bug?

  - id: versions
    title: Version numbers
    address: /review/versions/
    ring: outer
    parent: branches
    intent: How should releases of a component be numbered?
    queries: [semantic versioning, monorepo versioning]
    sections:
      - anchor: meaning
        heading: What the numbers mean
        intent: What do the major, minor and patch numbers signal?
      - anchor: monorepo
        heading: Many packages in one repository
        intent: What makes versioning harder in a monorepo?

  - id: large-files
    title: Large files in Git
    address: /review/large-files/
    ring: outer
    parent: branches
    intent: How can big binary files be kept under version control?
    queries: [git lfs, large binary files in git]
    sections:
      - anchor: how
        heading: How LFS stores them
        intent: How does Git LFS handle large files?
      - anchor: drawbacks
        heading: What it costs
        intent: What are the drawbacks of Git LFS?
