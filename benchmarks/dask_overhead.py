"""The same work on this machine and through a Dask scheduler with two workers on this machine.

    python -m benchmarks.dask_overhead [TOPICS]

Both sides have the same cores and warm models, so the difference is what Dask costs. Processor
time is that of every process involved.
"""

import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from estate import verify
from estate.demand.vectors import Vectors
from estate.domain.verdicts import Question
from estate.pipeline.running import run
from estate.pipeline.snapshots import take_snapshots
from tests.owner import Owner
from tests.pipeline.batch import PLACES
from tests.scale.cluster import cluster, results

from .width_estate import write_files


def load_models() -> None:
    from estate.models import embedding, relevance

    embedding.embed(["Queues delay work."])
    relevance.score([("Why does work wait?", "Queues delay work.")])
    verify.check([Question("Queues delay work.", ("Work is delayed by queues.",))])


def extraction(owner: Owner) -> object:
    estate = owner.estate
    return take_snapshots(estate, estate.map.clusters)


def embedding(owner: Owner) -> object:
    choice, words = random.Random(1), [t.title for t in owner.estate.map.topics.values()]
    queries = [" ".join(choice.sample(words, 2)) for _ in range(4000)]
    return Vectors(None, owner.estate.executor.share_out)(queries).tobytes()


def entailment(owner: Owner) -> object:
    """As a run asks: an article's claims at a time."""
    articles = [
        [
            Question(
                f"The {place} has to clean its pump every {days} days.",
                (f"The pump of the {place} must be cleaned with warm water every {days} days.",),
            )
            for place in PLACES
        ]
        for days in range(2, 14)
    ]
    return list(owner.estate.executor.map(verify.check, articles))


def whole_run(owner: Owner) -> object:
    run(owner.estate)
    return results(owner)


def processor_time() -> float:
    processes = [psutil.Process(), *psutil.Process().children()]
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def main() -> None:
    from distributed import Client

    topics = int(sys.argv[1]) if sys.argv[1:] else 24
    works = {extraction: 1500, embedding: 100, entailment: 1, whole_run: topics}
    with TemporaryDirectory() as folder, cluster(Path(folder, "dask"), 2) as dask:
        with Client(dask.address, set_as_default=False) as client:
            client.run(load_models)
        load_models()
        for work, size in works.items():
            local = Owner(Path(folder, work.__name__))
            local("init", "--empty")
            write_files(local.root, size)
            dask.serve(remote := local.copy_to(local.root.with_suffix(".dask")))
            figures, answers = [], []
            for owner in (local, remote):
                assert owner.estate.map and owner.estate.executor.width
                began, used = time.perf_counter(), processor_time()
                answers.append(work(owner))
                figures += [time.perf_counter() - began, processor_time() - used]
            here, here_cpu, there, there_cpu = figures
            print(
                f"{work.__name__:11} local {here:5.1f} s, Dask {there:5.1f} s "
                f"({there / here - 1:+.0%}); processor {here_cpu:5.1f} s and {there_cpu:5.1f} s",
                flush=True,
            )
            assert answers[0] == answers[1], answers[0] ^ answers[1]


if __name__ == "__main__":
    main()
