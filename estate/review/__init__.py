"""The editor's web queue. It shows and asks; every change of state is the pipeline's."""
