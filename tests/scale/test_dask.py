import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from estate.pipeline import workers
from estate.pipeline.running import run
from estate.pipeline.workers import DaskWorkers, WorkersError

from ..servers import free_port
from .cluster import Cluster, cluster, results

distributed = pytest.importorskip("distributed")

TOPICS = ["batch-size", "bottlenecks", "littles-law", "queues", "utilisation"]


@contextmanager
def watching(address, root):
    """Yields a function that says, for each worker, what it loaded and opened."""

    def listen():
        import sys

        sys.opened = []
        sys.addaudithook(lambda event, it: event == "open" and sys.opened.append(str(it[0])))

    def tell():
        import sys

        from estate.models import embedding, relevance

        loads = [model._model.cache_info().misses for model in (embedding, relevance)]
        return loads, [path for path in sys.opened if path.startswith(str(root))]

    with distributed.Client(address, set_as_default=False) as client:
        client.run(listen)
        yield client, lambda: list(client.run(tell).values())


def test_a_run_on_two_workers_equals_a_local_one_though_one_is_killed(fresh, drafted, tmp_path):
    with cluster(tmp_path / "dask", 2) as dask, watching(dask.address, fresh.root) as watch:
        client, told = watch
        dask.serve(fresh)
        command = [sys.executable, "-X", "importtime", "-m", "estate", "run", *TOPICS]
        said = tmp_path / "said"
        with said.open("wb") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, cwd=fresh.root)
        while "[1/" not in said.read_text() or not all(client.processing().values()):
            assert process.poll() is None, said.read_text()[-2000:]
            time.sleep(0.05)
        dask.workers[0].kill()
        assert process.wait() == 0, said.read_text()[-2000:]
        assert "openvino" not in said.read_text()
        assert sorted(fresh.json("status")["queued"]) == TOPICS
        assert not results(fresh) - results(drafted)
        assert told() == [([1, 1], [])]

        claim = "In knowledge work, an item often waits in queues for longer than it is worked on."
        cited = (
            f'{claim}[^x]\n\n[^x]: notes/flow/where-the-time-goes.md "{first_sentence(fresh)}"\n'
        )
        for owner in (fresh, drafted):
            owner.edit("site/articles/queues.md", "\n## ", f"\n{cited}\n## ")
            run(owner.estate, ["queues"])
        assert not results(fresh) - results(drafted)
        assert client.run(entailment_loads).popitem()[1] == 1


def first_sentence(owner):
    notes = (owner.root / "sources/notes/flow/where-the-time-goes.md").read_text()
    return notes.split("\n\n")[2].partition(". ")[0]


def entailment_loads():
    from estate.models import entailment

    return entailment._model.cache_info().misses


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 2)


def test_an_unreachable_scheduler_stops_the_run_and_holds_nothing(drafted, impatient):
    address = f"tcp://127.0.0.1:{free_port()}"
    Cluster(address, None, []).serve(drafted)
    assert drafted.json("run")["held"] == []
    before = drafted.entries()
    drafted.edit("site/articles/queues.md", "\n## ", "\nWe saw it.[^own]\n\n## ")
    assert f"scheduler at {address} cannot be reached" in drafted("run", status=1).stderr
    assert drafted.entries() == before


def test_a_missing_extra_is_named(fresh, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    Cluster(f"tcp://127.0.0.1:{free_port()}", None, []).serve(fresh)
    assert "pip install 'content-estate[dask]'" in fresh("run", status=2).stderr


def test_an_address_is_checked_on_load(fresh):
    Cluster("localhost", None, []).serve(fresh)
    assert "like tcp://10.0.0.5:8786" in fresh("run", status=2).stderr


def test_nothing_waits_for_ever_on_a_cluster_that_cannot_work(tmp_path, monkeypatch):
    with cluster(tmp_path / "dask", 1) as dask:
        executor = DaskWorkers(dask.address)
        assert executor.submit(sorted, (len, "a"), key=str).result() == [len, "a"]
        monkeypatch.setattr(workers, "_PATIENCE", 2)
        with monkeypatch.context() as patch, pytest.raises(WorkersError, match="same version"):
            patch.setattr(workers, "_release", lambda: "0.0.0")
            executor.submit(len, "a").result()
        dask.workers[0].kill()
        with pytest.raises(WorkersError, match="has had no worker"):
            executor.submit(len, "a").result()
        waiting = executor.submit(len, "a")
        dask.scheduler.kill()
        with pytest.raises(WorkersError, match=f"scheduler at {dask.address}"):
            waiting.result()
