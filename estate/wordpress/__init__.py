"""A WordPress site, reached over its REST API."""
