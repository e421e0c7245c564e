"""How loading the map scales, beside PyYAML's C loader, which checks nothing.

python benchmarks/map_load.py
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import yaml

from estate.topical_map import create_map, load_map

TOPIC = """
  - id: topic-{n}
    title: Topic number {n}
    address: /cluster-{cluster}/topic-{n}/
    intent: What should a reader know about topic {n}?
    queries: [topic {n}, what is topic {n}, topic {n} examples]
    sections:
      - {{anchor: what, heading: What it is, intent: "What is topic {n}?"}}
      - {{anchor: how, heading: How it works, intent: "How does topic {n} work?"}}
"""
CLUSTERS = 40


def write_map(folder: Path, topics: int) -> None:
    create_map(folder, "Everything")
    for cluster in range(CLUSTERS):
        body = "".join(TOPIC.format(n=n, cluster=cluster) for n in range(cluster, topics, CLUSTERS))
        (folder / f"{cluster}.yaml").write_text(f"id: c{cluster}\ntitle: C\ntopics:{body}")


def parse_only(folder: Path) -> object:
    return [yaml.load(path.read_text(), yaml.CSafeLoader) for path in folder.iterdir()]


def cpu_seconds(load: Callable[[Path], object], folder: Path) -> float:
    start = time.process_time()
    load(folder)
    return time.process_time() - start


if __name__ == "__main__":
    for size in (400, 4_000, 40_000):
        with tempfile.TemporaryDirectory() as name:
            write_map(Path(name), size)
            ours, theirs = (cpu_seconds(load, Path(name)) for load in (load_map, parse_only))
        print(f"{size:>6,} topics: load_map {ours:.2f} s, PyYAML alone {theirs:.2f} s")
