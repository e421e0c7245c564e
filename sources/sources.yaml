# What each cluster may cite. `notes` are your own words and become the article's prose.
# A `path` holds someone else's words, which appear only as attributed quotations.
clusters:
  flow:
    - notes: notes/flow
    - path: documents/queueing-primer.html
      publisher: Sample Reference Shelf
  practice:
    - notes: notes/practice
  measures:
    - notes: notes/measures
    - path: documents/forecast-wording.txt
      publisher: Sample Reference Shelf
