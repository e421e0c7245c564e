"""Markdown as articles use it. One parser serves building, claim finding and review."""

import re

from pyromark import Options

OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_HEADING_ATTRIBUTES
    # This syntax reads `[^1]` as a marker even with no definition, so it cannot pass as text.
    | Options.ENABLE_OLD_FOOTNOTES
)

MARK = re.compile(r'<a id="((?!estate-)[^\s"<>]+)"></a>')
"""An anchor that is not on a heading, such as a footnote's."""
