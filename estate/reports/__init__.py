"""Reports: what they say, worked out from plain values, and how they are shown."""
