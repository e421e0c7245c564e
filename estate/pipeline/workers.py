"""Where heavy pure work runs: on this machine, or on the workers of a Dask scheduler.

A task takes values and returns values. It is given no path, ledger or key, so it can run anywhere,
and again if its worker dies.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import cache, partial
from importlib.metadata import version
from threading import Lock

lazy import distributed

from estate.domain.errors import EstateError, InputError

_PATIENCE = 30  # seconds without a scheduler, or without any worker
_PER_WORKER = 3  # One runs, one waits beside it, and one's result is being used here.
_MOST_IN_FLIGHT = 256
_LEAST_SHARE = 300  # texts; fewer leave a model's batches half empty

# Each model already uses every core, and the PDF library cannot be shared between threads.
_one_at_a_time = Lock()


class WorkersError(EstateError):
    """No task can be run, so there is no point in going on to the next article."""


class Workers(ThreadPoolExecutor):
    """This machine."""

    def __init__(self, threads: int = 1) -> None:
        super().__init__(threads)

    @property
    def width(self) -> int:
        """How many tasks to have in flight, so that no worker is idle."""
        return 1

    def submit[**P, T](self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def share_out[T](self, work: Callable[[Sequence[str]], T], texts: Sequence[str]) -> Iterator[T]:
        """The result for each of as many consecutive parts as keep the workers busy."""
        size = max(_LEAST_SHARE, -(-len(texts) // self.width))
        return self.map(work, (texts[at : at + size] for at in range(0, len(texts) or 1, size)))

    def _run[T](self, task: Callable[[], T]) -> T:
        with _one_at_a_time:
            return task()


class DaskWorkers(Workers):
    """Connects when it is first given work. A thread here waits for each task that is in flight."""

    def __init__(self, address: str) -> None:
        super().__init__(_MOST_IN_FLIGHT)
        self._address = address
        self._connecting = Lock()
        self._client: distributed.Client | None = None

    @property
    def width(self) -> int:
        return min(_PER_WORKER * self._count(self._connected()), _MOST_IN_FLIGHT)

    def _run[T](self, task: Callable[[], T]) -> T:
        client = self._connected()
        try:
            # Inside a `partial`, Dask takes no argument for one of its own keys or tasks.
            future = client.submit(partial(_on_worker, _release(), task), pure=False)
            while not _ends(future):
                self._count(client)
            result: T = future.result()
        except distributed.KilledWorker as error:
            raise EstateError(
                f"{error.allowed_failures + 1} workers in turn died on one task; "
                "see their logs, and give them more memory"
            ) from error
        except CancelledError as error:
            raise self._stopped("was lost") from error
        return result

    def _connected(self) -> distributed.Client:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError(
                "pipeline/estate.yaml names a `scheduler`, and Dask is not installed; "
                "run `pip install 'content-estate[dask]'`, or remove the setting"
            ) from error
        with self._connecting:
            if self._client is None or self._client.status != "running":
                try:
                    self._client = Client(self._address, timeout=_PATIENCE, set_as_default=False)
                except (OSError, TypeError) as error:  # The second, for TLS with no certificates.
                    raise self._stopped(f"cannot be reached ({error})") from error
            return self._client

    def _count(self, client: distributed.Client) -> int:
        """Dask itself would wait for a worker for ever."""
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
            return len(client.nthreads())
        except TimeoutError as error:
            raise self._stopped(f"has had no worker for {_PATIENCE} seconds") from error
        except OSError as error:
            raise self._stopped("was lost") from error

    def _stopped(self, how: str) -> WorkersError:
        return WorkersError(
            f"the Dask scheduler at {self._address} {how}. Start it and its workers, or remove "
            "`scheduler` from pipeline/estate.yaml, then run the command again."
        )


def workers(scheduler: str) -> Workers:
    return _shared(scheduler) if scheduler else Workers()


_shared = cache(DaskWorkers)
"""One connection to a scheduler for the life of a process."""


@cache
def _release() -> str:
    return version("content-estate")


def _ends[T](future: distributed.Future[T]) -> bool:
    try:
        future.exception(timeout=_PATIENCE)
    except TimeoutError:
        return False
    return True


def _on_worker[T](release: str, task: Callable[[], T]) -> T:
    # A result is recorded under the caller's models and methods, so it must be made by the same.
    if release != _release():
        raise WorkersError(
            f"a Dask worker has content-estate {_release()}, and this machine has {release}; "
            "install the same version on both"
        )
    with _one_at_a_time:
        return task()
