"""WordPress as a host. It has no switch, so it is brought to a release page by page."""
