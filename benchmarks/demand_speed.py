"""Speed and memory of routing, on made-up queries of two to seven words.

python benchmarks/demand_speed.py peer FOLDER PEER_PYTHON [--queries 50000] [--rounds 2]
python benchmarks/demand_speed.py night FOLDER [--queries 1000000]

FOLDER is as for `routing.py`. PEER_PYTHON has sentence-transformers installed. Every figure is
for a whole process, from reading the file to having each query's topic.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from estate.ledger import Ledger
from estate.pipeline.estate import SETTINGS

OURS = """
from pathlib import Path
from estate.pipeline.demand import route_demand
from estate.pipeline.estate import Estate
route_demand(Estate(Path()))
"""

PEER = """
import csv, json, sys
import numpy as np
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
def embed(texts):
    return model.encode(texts, batch_size=128, normalize_embeddings=True)
topics = json.load(open(sys.argv[1]))
centres = np.array([embed([t["title"], *t["seeds"]]).mean(0) for t in topics])
queries = [row[0] for row in csv.reader(open("sources/demand/queries.csv"))][1:]
(embed(queries) @ centres.T).argmax(1)
"""


def made_up(folder, number):
    lines = (folder / "queries.jsonl").read_text().splitlines()
    words = [word for line in lines for word in json.loads(line)["query"].split() if word.isalpha()]
    chance, queries = random.Random(1), {}
    while len(queries) < number:
        queries[" ".join(chance.choices(words, k=chance.randint(2, 7)))] = None
    return list(queries)


def make_estate(root, folder):
    clusters = {}
    for topic in json.loads((folder / "topics.json").read_bytes()):
        name = topic["id"].replace("_", "-")
        entry = {"id": name, "title": topic["title"], "address": f"/{name}/"}
        clusters.setdefault(topic["cluster"], []).append(entry | {"queries": topic["seeds"]})
    (root / "topical_map").mkdir(parents=True)
    (root / "topical_map/map.yaml").write_text("entity: Everyday questions")
    for name, topics in clusters.items():
        cluster = {"id": name.replace("_", "-"), "title": name, "topics": topics}
        (root / f"topical_map/{name}.yaml").write_text(json.dumps(cluster))
    (root / "sources/demand").mkdir(parents=True)
    (root / SETTINGS).parent.mkdir()
    (root / SETTINGS).write_text("{}")
    Ledger(root / "ledger.duckdb").create()
    return root


def export(root, queries):
    with (root / "sources/demand/queries.csv").open("w") as file:
        file.write("Top queries,Clicks,Impressions,CTR,Position\n")
        for query in queries:
            file.write(f"{query},1,{random.randint(1, 999)},1%,7.5\n")


def timed(label, root, *command):
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=root)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"| {label} | {seconds:.1f} | {cpu:.1f} | {usage.ru_maxrss // 1024} |", flush=True)


def against_peer(scratch, options):
    queries = made_up(options.folder, options.queries or 50_000)
    for number in range(options.rounds):
        root = make_estate(scratch / str(number), options.folder)
        export(root, queries)
        timed("estate", root, sys.executable, "-c", OURS)
        topics = options.folder.resolve() / "topics.json"
        timed("sentence-transformers", root, options.python, "-c", PEER, topics)


def nights(scratch, options):
    size = options.queries or 1_000_000
    queries = made_up(options.folder, size + size // 100)
    root = make_estate(scratch, options.folder)
    export(root, queries[:size])
    timed("First night", root, sys.executable, "-c", OURS)
    export(root, queries)
    timed("A fresh export of all, 1% of it new", root, sys.executable, "-c", OURS)
    timed("Nothing new", root, sys.executable, "-c", OURS)
    (root / "topical_map/map.yaml").write_text("entity: Questions for an assistant")
    timed("The map edited", root, sys.executable, "-c", OURS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["peer", "night"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("python", nargs="?")
    parser.add_argument("--queries", type=int)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    print("| Run | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        (against_peer if options.measure == "peer" else nights)(Path(scratch), options)
