"""A model's ideas for sources and topics. They are only ever proposals."""

from collections.abc import Collection

from estate.domain.topics import Cluster, TopicalMap
from estate.domain.values import Value
from estate.writing.assignment import intents
from estate.writing.remote.post import Post

_MOST_TOPICS = 200
"""Of a large map, so that a request stays small."""


class SourceIdea(Value, frozen=True):
    url: str
    why: str


class SectionIdea(Value, frozen=True):
    heading: str
    intent: str


class TopicIdea(Value, frozen=True):
    title: str
    intent: str
    queries: tuple[str, ...]
    sections: tuple[SectionIdea, ...]


class SourceIdeas(Value, frozen=True):
    sources: tuple[SourceIdea, ...]


class TopicIdeas(Value, frozen=True):
    topics: tuple[TopicIdea, ...]


def propose_sources(
    post: Post, topical_map: TopicalMap, cluster: Cluster, listed: Collection[str]
) -> tuple[SourceIdea, ...]:
    topics = [topic for topic in topical_map.topics.values() if topic.cluster == cluster.id]
    task = {
        "site": topical_map.entity,
        "language": topical_map.language,
        "cluster": cluster.title,
        "topics": [
            {"title": topic.title, "questions": list(intents(topic).values())}
            for topic in topics[:_MOST_TOPICS]
        ],
        "listed": sorted(listed),
    }
    return post.insist(SourceIdeas, task, lambda _: "").sources


def propose_topics(post: Post, topical_map: TopicalMap, subject: str) -> tuple[TopicIdea, ...]:
    task = {
        "site": topical_map.entity,
        "language": topical_map.language,
        "subject": subject,
        "existing": [topic.title for topic in topical_map.topics.values()][:_MOST_TOPICS],
    }
    return post.insist(TopicIdeas, task, lambda r: "" if r.topics else "it has no topics").topics
