"""The static site: signed revisions and a signed frame in, files out."""

from estate.site.article import Rendered, render_revision

__all__ = ["Rendered", "render_revision"]
