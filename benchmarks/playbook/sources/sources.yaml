# Unpack engineering-playbook.tar.gz in this folder. Most clusters treat the playbook as the
# owner's notes; two treat it as someone else's words, so that quotations are measured too.
clusters:
  teamwork:
    - notes: engineering-playbook/docs  # All of it, so that every page is read.
  review:
    - notes: engineering-playbook/docs/code-reviews
    - notes: engineering-playbook/docs/source-control
  testing:
    - notes: engineering-playbook/docs/automated-testing
  delivery:
    - notes: engineering-playbook/docs/CI-CD
    - notes: engineering-playbook/docs/developer-experience
  security:
    - path: engineering-playbook/docs/security
      publisher: Engineering Fundamentals Playbook
    - path: engineering-playbook/docs/CI-CD/dev-sec-ops
      publisher: Engineering Fundamentals Playbook
    - path: engineering-playbook/docs/non-functional-requirements/privacy
      publisher: Engineering Fundamentals Playbook
  operations:
    - notes: engineering-playbook/docs/observability
    - notes: engineering-playbook/docs/non-functional-requirements
  design:
    - notes: engineering-playbook/docs/design
  machine-learning:
    - path: engineering-playbook/docs/ml-and-ai-projects
      publisher: Engineering Fundamentals Playbook
