# This file marks the root of an estate. Every setting is optional.

site:
  # name: My reference       # by default, the map's central entity
  # url: https://example.org # where readers reach the site; live checks use it

# How many articles may wait for the editor.
queue: 100
