"""Redirect rules: how each server spells them, and asking a site what it answers."""
