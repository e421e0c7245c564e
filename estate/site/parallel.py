"""Sharing a list of work between this process and forks of it.

A fork starts in a millisecond and inherits the templates and the plan, where a pool would spend
longer on imports and pickles than a thousand pages take. It also ends by itself: a pool's workers
outlive a parent that was killed.
"""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from estate.domain.errors import EstateError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

SMALLEST_SHARE = 100
_MOST_PROCESSES = 8


def map_in_forks(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    count = min(os.cpu_count() or 1, _MOST_PROCESSES, len(items) // SMALLEST_SHARE)
    if count < 2:
        return [function(item) for item in items]
    import multiprocessing

    context = multiprocessing.get_context("fork")
    shares = [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]
    forks = []
    try:
        for share in shares[1:]:
            receiver, sender = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(function, share, receiver, sender))
            process.start()
            sender.close()
            forks.append((process, receiver))
        results = [function(item) for item in shares[0]]
        for _, receiver in forks:
            outcome = receiver.recv()
            if isinstance(outcome, Exception):
                raise outcome
            results += outcome
    except EOFError as error:
        raise EstateError("a process of the build was stopped; run the command again") from error
    finally:
        for process, receiver in forks:
            process.kill()
            process.join()
            receiver.close()
    return results


def _work(
    function: Callable[[T], R], share: Sequence[T], receiver: "Connection", sender: "Connection"
) -> None:
    import signal

    # The parent reports an interruption, and nobody is left to tell of a closed pipe.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    receiver.close()
    parent = os.getppid()
    try:
        sender.send([function(item) for item in share if os.getppid() == parent])
    except (EstateError, OSError) as error:
        sender.send(error)
