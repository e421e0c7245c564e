"""Routing quality with the shipped defaults.

python benchmarks/routing.py FOLDER

FOLDER has `topics.json` and `queries.jsonl`, and another such pair in `shop/`.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import yaml

from estate.demand.guide import Guide
from estate.demand.routing import Router
from estate.domain.topics import Cluster, Topic, TopicalMap


def from_json(folder):
    lines = (folder / "queries.jsonl").read_text().splitlines()
    return "", json.loads((folder / "topics.json").read_bytes()), list(map(json.loads, lines))


def from_yaml(path):
    data = yaml.safe_load(path.read_bytes())
    topics = [
        {"id": title, "cluster": cluster, "title": title, **topic}
        for cluster, members in data["topics"].items()
        for title, topic in members.items()
    ]
    queries = [
        *({"query": q, "topic": t["id"], "kind": "page"} for t in topics for q in t["queries"]),
        *({"query": q, "topic": None, "kind": "gap"} for q in data["gaps"]),
        *({"query": q, "topic": None, "kind": "off_topic"} for q in data["off_topic"]),
    ]
    return data["entity"], topics, queries


def make_map(entity, topics, seeds=None):
    clusters = {t["cluster"]: Cluster(t["cluster"], t["cluster"].replace("_", " ")) for t in topics}
    members = {
        t["id"]: Topic(t["id"], t["cluster"], t["title"], "/", queries=tuple(t["seeds"][:seeds]))
        for t in topics
    }
    return TopicalMap(entity, "en", clusters, members)


def measure(name, entity, topics, queries, seeds=None, keep=None):
    topical_map = make_map(entity, topics[:keep], seeds)
    router = Router(Guide.of(topical_map))
    results = defaultdict(list)
    for query, route in zip(queries, router.route([q["query"] for q in queries]), strict=True):
        if query["topic"] in topical_map.topics:
            results["before"].append(query["topic"] in (route.topic, route.nearest))
            results["page"].append(route.topic == query["topic"])
        elif query["kind"] != "page":
            results[query["kind"]].append(route.topic is None)
            wanted = "gap" if query["kind"] == "gap" else "out"
            results[f"named {wanted}"].append(route.outcome == wanted)
    columns = ("before", "page", "off_topic", "gap", "named out", "named gap")
    cells = [f"{100 * sum(r) / len(r):.1f}" if (r := results[c]) else "" for c in columns]
    print("|", " | ".join([name, f"{router.threshold:.2f}", *cells]), "|")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    assistant = from_json(folder)
    bicycles = from_yaml(Path(__file__).with_name("routing_bicycles.yaml"))
    print(
        "| Map | Threshold | Right page before rejection % | Right page % | Off-topic rejected % "
        "| Gaps unrouted % | Off-topic called out % | Gaps called gaps % |"
    )
    print("|---" * 8 + "|")
    measure("CLINC150, 5 seeds", *assistant)
    measure("CLINC150, 1 seed", *assistant, seeds=1)
    measure("CLINC150, titles only", *assistant, seeds=0)
    measure("CLINC150, 3 topics", *assistant, keep=3)
    measure("WANDS shop, titles only", *from_json(folder / "shop"))
    measure("Bicycles, 3 seeds", *bicycles)
    measure("Bicycles, titles only", *bicycles, seeds=0)
    measure("Bicycles, 3 topics", *bicycles, keep=3)
