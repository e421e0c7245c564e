# This file marks the root of an estate. Every setting is optional.

site:
  # name: My reference       # by default, the map's central entity
  # url: https://example.org # where readers reach the site; live checks use it

# How many articles may wait for the editor.
queue: 100

# With none of what follows, articles are arranged from your notes and checked on this machine.
# To have models write and judge, name them, give each stage one, and set every cap.
# Keys come from the environment: ANTHROPIC_API_KEY, OPENAI_API_KEY. Try `estate run --dry-run`.
#
# models:
#   sonnet:
#     provider: anthropic
#     id: claude-sonnet-5-6
#     family: claude
#     prices: {dated: 2027-01-04, input: 2, output: 10} # US dollars per million tokens
#   local:
#     provider: openai # any server that speaks Chat Completions
#     id: my-model
#     family: llama
#     base_url: http://127.0.0.1:8080/v1
#     prices: {dated: 2027-01-04, input: 0, output: 0}
#
# stages:
#   outline: sonnet # by default, local search
#   draft: sonnet
#   judge: local    # of another family than the writer; by default, a small local model
#
# budget:
#   article: 1.50   # US dollars
#   night: 20
#   month: 200
#   calls: 2000     # in a night
#   concurrency: 8

# backups:
#   folder: backups # best on another disk
#   keep: 7
