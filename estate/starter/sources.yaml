# What each cluster of the map may cite. Paths start from this folder.
#
# clusters:
#   my-cluster:
#     - notes: notes/my-cluster    # your own words, used as prose
#     - path: library/report.pdf   # anyone else's, quoted and attributed
#     - url: https://example.org/page
