"""Threads taking turns at something that is slow to open and that other processes wait for."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

_LONGEST = 0.05  # seconds, after which other processes get their turn
_WATCH = 0.01  # seconds between looks at whether another process waits


class Turns[T]:
    """Opening the ledger costs ten times a small transaction, so a thread that finds others
    waiting passes it on still open."""

    def __init__(self, opener: Callable[[], AbstractContextManager[T]]) -> None:
        self._opener = opener
        self._turn = threading.Lock()
        self._waiting: set[int] = set()
        self._closer = ExitStack()
        self._open: tuple[T, float] | None = None
        self._lingering = False

    @contextmanager
    def take(self) -> Iterator[T]:
        self._waiting.add(threading.get_ident())
        try:
            self._turn.acquire()
        finally:
            self._waiting.discard(threading.get_ident())
        pass_on = False
        try:
            if self._open is None:
                self._open = self._closer.enter_context(self._opener()), time.monotonic()
            thing, since = self._open
            yield thing
            pass_on = self._lingering or (
                bool(self._waiting) and time.monotonic() - since < _LONGEST
            )
        finally:
            try:
                if not pass_on:
                    self._close()
            finally:
                self._turn.release()

    @contextmanager
    def linger(self, wanted: Callable[[], bool]) -> Iterator[None]:
        """Leave it open between turns too, except while it is `wanted` elsewhere."""
        over = threading.Event()

        def give_up() -> None:
            self._lingering = False
            with self._turn:
                self._close()

        def watch() -> None:
            while not over.wait(_WATCH):
                if self._open and wanted():
                    give_up()
                self._lingering = True

        self._lingering = True
        (watcher := threading.Thread(target=watch)).start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
            give_up()

    def _close(self) -> None:
        self._open = None
        self._closer.close()
