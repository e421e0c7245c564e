"""Publish a reference site from a topical map."""
