"""What waits for the editor, most wanted first."""

from collections.abc import Callable

from flask import Blueprint, render_template, request

from estate.pipeline.overview import Waiting
from estate.review.desk import visit

pages = Blueprint("queue", __name__)

_PAGE = 50

FILTERS: dict[str, Callable[[Waiting], bool]] = {
    "To do": lambda row: row.state in ("ready", "held"),
    "Ready": lambda row: row.state == "ready",
    "Needs attention": lambda row: (
        row.state == "ready" and ("weak" in row.grades or "own" in row.grades)
    ),
    "Held": lambda row: row.state == "held",
    "Second look": lambda row: row.revises and row.state in ("ready", "held"),
    "Sent back": lambda row: row.state == "sent back",
    "Rejected": lambda row: row.state == "rejected",
}


def waiting() -> list[Waiting]:
    """Less the topics that have left the map."""
    topics = visit().estate.map.topics
    return [row for row in visit().glance.waiting if row.topic in topics]


def after(topic: str) -> str | None:
    """The next article to do, coming round to the top at the end."""
    rows = waiting()
    place = next((index for index, row in enumerate(rows) if row.topic == topic), -1)
    others = (row for row in rows[place + 1 :] + rows[: max(place, 0)] if FILTERS["To do"](row))
    return next((row.topic for row in others), None)


@pages.get("/")
def queue() -> str:
    cluster, words = request.args.get("cluster", ""), request.args.get("q", "").casefold().split()
    matching = {
        topic.id: topic
        for topic in visit().estate.map.topics.values()
        if cluster in ("", topic.cluster)
        and all(word in f"{topic.id} {topic.title}".casefold() for word in words)
    }
    rows = [row for row in visit().glance.waiting if row.topic in matching]
    groups = {name: list(filter(wanted, rows)) for name, wanted in FILTERS.items()}
    show = request.args.get("show", "")
    show = show if show in groups else "To do"
    last = max((len(groups[show]) - 1) // _PAGE + 1, 1)
    page = min(max(request.args.get("page", 1, type=int), 1), last)
    # A signed article is in no queue, and a search is the way back to it.
    queued = {row.topic for row in rows}
    others = [topic for name, topic in matching.items() if words and name not in queued]
    return render_template(
        "queue.html",
        groups=groups,
        show=show,
        rows=groups[show][(page - 1) * _PAGE : page * _PAGE],
        page=page,
        last=last,
        others=others[:_PAGE],
    )
