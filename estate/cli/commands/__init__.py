"""One module per command, named after it, each defining `command`."""
