"""Faults to plant in nginx, each in place of a sound rule."""

from estate.domain.addresses import href
from estate.redirects.formats import nginx_string

KEEP = "$is_args$args"

FAULTS = {
    "no rule": ("missing", "return 404;", ""),
    "the old page": ("missing", 'return 200 "<title>Old</title>";', ""),
    "a dead end": ("missing", f"return 301 TO{KEEP};", "return 404;"),
    "no anchor": ("missing", f'return 301 "TO{KEEP}#part";', 'return 200 "<h2 id=other>";'),
    "another page": ("wrong target", f"return 301 /elsewhere/{KEEP};", ""),
    "the home page": ("wrong target", f"return 301 /{KEEP};", ""),
    "another site": ("wrong target", "return 301 https://elsewhere.invalid/;", ""),
    "a detour": ("chain", f"return 301 /byTO{KEEP};", ""),
    "a target that moved": ("chain", f"return 301 TO{KEEP};", "return 301 /elsewhere/;"),
    "to itself": ("loop", "return 301 FROM;", ""),
    "there and back": ("loop", f"return 301 TO{KEEP};", "return 301 FROM;"),
    "302": ("temporary", f"return 302 TO{KEEP};", ""),
    "307": ("temporary", f"return 307 TO{KEEP};", ""),
    "no query": ("dropped query", "return 301 TO;", ""),
    "a query after the anchor": ("dropped query", f'return 301 "TO#part{KEEP}";', ""),
    "404 with a query": ("dropped query", "if ($args) { return 404; } return 301 TO;", ""),
    "an apology": (
        "soft 404",
        f"return 301 TO{KEEP};",
        'return 200 "<title>Page not found &#8211; A site</title>";',
    ),
    "a guess": (
        "implicit platform redirect",
        f"add_header X-Redirect-By WordPress; return 301 TO{KEEP};",
        "",
    ),
    "an error": ("unreachable", "return 502;", ""),
    "a hang-up": ("unreachable", "return 444;", ""),
}
"""By cause: the outcome, what the source does, and what the target does if it is not sound."""

PAGE = 'return 200 "<title>A page</title><h2 id=part>";'
SURROUNDINGS = f"""
    location = / {{ {PAGE} }}
    location = /elsewhere/ {{ {PAGE} }}
    location ~ ^/by(/.*) {{ return 301 $1; }}
"""


def plant(cause, source, target):
    """The table's target for a source, and the configuration that fails it."""
    _, first, second = FAULTS[cause]
    blocks = {source: first, target: second or PAGE}
    config = ""
    for address, action in blocks.items():
        action = action.replace("TO", target).replace("FROM", nginx_string(href(source)))
        config += f"location = {nginx_string(address)} {{ {action} }}\n"
    return target + "#part" * ("#part" in first), config
