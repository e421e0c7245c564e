"""How well `estate report gaps` groups queries into topics, as B-cubed precision and recall.

python benchmarks/reports_groups.py FOLDER

FOLDER is that of `routing.py`. The playbook's seeds are grouped a second time with a word of the
central entity in each, as a narrow site's queries have.
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path

from estate.reports.proposals import group
from estate.topical_map import load_map


def measure(name, entity, labelled):
    random.Random(1).shuffle(labelled)
    groups = group([query for query, _ in labelled], entity)
    sizes, precision, recall = Counter(topic for _, topic in labelled), 0, 0
    for members in groups:
        for topic, n in Counter(labelled[at][1] for at in members).items():
            precision += n * n / len(members) / len(labelled)
            recall += n * n / sizes[topic] / len(labelled)
    counts = f"{len(labelled)} queries of {len(sizes)} topics in {len(groups)} groups"
    print(f"{name}: {counts}; precision {precision:.2f}, recall {recall:.2f}")


if __name__ == "__main__":
    rows = map(json.loads, Path(sys.argv[1], "queries.jsonl").read_text().splitlines())
    measure("gaps", "", [(row["query"], row["gap"]) for row in rows if row["kind"] == "gap"])
    playbook = load_map(Path(__file__).parent / "playbook" / "topical_map")
    seeds = [(query, topic.id) for topic in playbook.topics.values() for query in topic.queries]
    measure("playbook", playbook.entity, seeds)
    measure("narrow", playbook.entity, [(f"software {query}", topic) for query, topic in seeds])
