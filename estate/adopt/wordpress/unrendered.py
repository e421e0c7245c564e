"""What WordPress stores for a post, as the HTML that it would serve."""

import re
from html import escape

_DYNAMIC_BLOCK = re.compile(r"<!-- wp:([\w/-]+) (?:\{(?:(?!-->).)*\} )?/-->", re.DOTALL)
_EMBED = re.compile(r'(<div class="wp-block-embed__wrapper">|\[embed[^\]]*\])\s*(http[^\s<[]+)')
_CAPTION = re.compile(
    r"\[(?:wp_)?caption\b([^\]]*)\]\s*((?:<a [^>]*>\s*)?<img [^>]*>(?:\s*</a>)?)(.*?)"
    r"\[/(?:wp_)?caption\]",
    re.DOTALL,
)
_ID = re.compile(r'\bid="[^"]*"')
_SHORTCODE = re.compile(r"(?<!\[)\[(/?)([a-zA-Z][\w-]*)(\s[^\[\]]*)?/?\]")
_ALWAYS_SHORTCODES = {"audio", "embed", "gallery", "playlist", "toc", "ez-toc", "video"}
_VERBATIM = re.compile(r"(<(pre|code|script|style|textarea)\b.*?</\2>)", re.DOTALL | re.IGNORECASE)
_BLOCK_EDGE = (
    r"</?(?:address|article|aside|blockquote|caption|d[dlt]|details|div|figcaption|figure|footer"
    r"|form|h[1-6r]|header|li|nav|[ou]l|p|section|summary|table|t[dhr]|tbody|tfoot|thead)\b[^>]*>"
)
_GAP_AT_BLOCK = re.compile(rf"\s*({_BLOCK_EDGE})\s*", re.IGNORECASE)
_NEWLINE = re.compile(r"(<br\s*/?>)?[ \t]*\n\s*|<[^>]*>")


def render(content: str) -> tuple[str, list[str]]:
    """The HTML, and each thing that only WordPress could have made."""
    losses = [
        f"the {name} block, which WordPress fills in, was left out"
        for name in _DYNAMIC_BLOCK.findall(content)
    ]
    losses += [f"the embedded {url} became a link" for _, url in _EMBED.findall(content)]
    content = _EMBED.sub(_linked, _CAPTION.sub(_figure, content.replace("\r\n", "\n")))
    # Block content spells its paragraphs out.
    classic = "<!-- wp:" not in content
    parts = _VERBATIM.split(content)
    html = []
    for prose, verbatim in zip(parts[::3], [*parts[1::3], ""], strict=True):
        prose = _SHORTCODE.sub(lambda found: _shortcode(found, content, losses), prose)
        html += [_paragraphs(prose) if classic else prose, verbatim]
    return "".join(html), losses


def _linked(found: re.Match[str]) -> str:
    opening = found[1] if found[1].startswith("<") else ""
    return f'{opening}<a href="{escape(found[2], quote=False)}">{found[2]}</a>'


def _figure(found: re.Match[str]) -> str:
    name = _ID.search(found[1])
    return (
        f"<figure {name[0] if name else ''}>{found[2]}<figcaption>{found[3]}</figcaption></figure>"
    )


def _shortcode(found: re.Match[str], content: str, losses: list[str]) -> str:
    """An export does not say which names are shortcodes, and `[sic]` is only a word."""
    closing, name, attributes = found[1], found[2], found[3] or ""
    known = name in _ALWAYS_SHORTCODES or f"[/{name}]" in content
    if not (known or "=" in attributes or "_" in name):
        return found[0]
    if not closing:
        losses.append(f"the shortcode {found[0]} was left out")
    return ""


def _paragraphs(html: str) -> str:
    """A blank line starts a paragraph and any other ends a line, except beside a block."""

    def gap(found: re.Match[str]) -> str:
        if found[0].endswith(">"):
            return found[0]
        return "<p></p>" if found[0].count("\n") > 1 else "<br>"

    return _NEWLINE.sub(gap, _GAP_AT_BLOCK.sub(r"\1", html))
