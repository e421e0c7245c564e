"""Letting threads share a transaction: a commit costs far more than a row does."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread


class SharedCommits[Item, Result]:
    """Whatever is submitted during one commit goes, all together, into the next."""

    def __init__(self, commit: Callable[[list[Item]], list[Result]]) -> None:
        self._commit = commit
        self._lock = Lock()
        self._waiting: list[tuple[Item, Future[Result]]] = []
        self._running = False

    def submit(self, item: Item) -> Result:
        """Returns once the item is committed. If the commit fails, all who shared it hear."""
        result: Future[Result] = Future()
        with self._lock:
            self._waiting.append((item, result))
            if not self._running:
                Thread(target=self._drain).start()
                self._running = True
        return result.result()

    def _drain(self) -> None:
        while True:
            with self._lock:
                group, self._waiting = self._waiting, []
                if not group:
                    self._running = False
                    return
            try:
                results = self._commit([item for item, _ in group])
            except Exception as error:
                for _, future in group:
                    future.set_exception(error)
            else:
                for (_, future), result in zip(group, results, strict=True):
                    future.set_result(result)
