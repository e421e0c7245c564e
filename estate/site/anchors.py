"""Keeping the anchors that a page once had, so that old links still land on their material."""

from html import escape

from markupsafe import Markup

from estate.domain.addresses import href
from estate.site.article import Rendered, Renderer, opening_of
from estate.site.sheets import Article


def keep_former_anchors(
    sheet: Article, parts: list[Rendered], renderer: Renderer
) -> list[tuple[str, str]]:
    """Give `parts` their alias ids, and return each anchor that moved away with its link."""
    moved = []
    holders = {h.anchor: (i, h) for i, part in enumerate(parts) for h in part.headings}
    for former, target in sorted(sheet.former_anchors.items()):
        if former in holders:  # The revision that retires it is not in this release.
            continue
        alias = f'<span id="{escape(former)}"></span>'
        if any(alias in part.body for part in parts):  # The text marks its place.
            continue
        here = target.topic == sheet.topic
        if not here and (link := renderer.follow(f"topic:{href(target.topic, target.anchor)}")):
            moved.append((former, link))
            continue
        # With nowhere better to go, it opens the page.
        index, heading = holders[target.anchor] if here and target.anchor in holders else (0, None)
        body, opening = str(parts[index].body), opening_of(heading) if heading else ""
        parts[index] = parts[index]._replace(body=Markup(body.replace(opening, opening + alias, 1)))
    return moved
