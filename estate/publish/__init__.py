"""Hosts: putting a built site on one, switching to it, and seeing what it serves."""
