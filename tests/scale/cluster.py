"""A real Dask scheduler and its worker processes, on loopback."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from estate.domain.articles import Assessed

from ..servers import free_port, listening

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]

    def serve(self, owner):
        with (owner.root / "pipeline/estate.yaml").open("a") as settings:
            settings.write(f"\nscheduler: {self.address}\n")


def results(owner):
    """Every snapshot, brief, draft, verdict and judgement, and every route."""
    with owner.estate.ledger.transaction() as tx:
        return {
            *(entry.event for entry in tx.latest(Assessed).values()),
            *tx.query("SELECT kind, body FROM objects"),
            *tx.query("SELECT stage, inputs, digest FROM outputs"),
            *tx.query("SELECT * EXCLUDE (batch) FROM demand_routes"),
        }


@contextmanager
def cluster(folder, workers):
    """No nanny restarts a worker, so one that is killed stays dead."""
    from distributed import Client

    folder.mkdir(parents=True)
    port, dask = free_port(), [sys.executable, "-m", "dask"]
    address, started = f"tcp://127.0.0.1:{port}", []
    with ExitStack() as stack:
        command = [*dask, "scheduler", "--port", str(port), *LOCAL]
        scheduler = stack.enter_context(listening(command, port, folder))
        options = ["--nthreads", "1", "--no-nanny", "--memory-limit", "0", *LOCAL]
        for number in range(workers):
            log = stack.enter_context((folder / f"worker-{number}").open("wb"))
            command = [*dask, "worker", address, "--local-directory", folder, *options]
            started.append(subprocess.Popen(command, stdout=log, stderr=log, cwd=folder))
            stack.callback(started[-1].wait)
            stack.callback(started[-1].kill)
        if workers:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=120)
        yield Cluster(address, scheduler, started)
