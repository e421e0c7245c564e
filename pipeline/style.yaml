# House style. A sentence that breaks it holds its article. Quotations are never restyled.
forbidden_phrases:
  - best-in-class
  - cutting-edge
  - delve
  - game changer
  - in today's fast-paced world
  - it is important to note
  - needless to say
forbidden_punctuation: ["!", "—"]
lengths:
  sentence_words: 50
  description_characters: 240
  section_words: 400
