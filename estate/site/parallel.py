"""Sharing a list of work between this process and forks of it.

A fork starts in a millisecond and inherits the plan, where a pool would spend longer on imports
and pickles than a thousand pages take. It also ends by itself: a pool's workers outlive a parent
that was killed.
"""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import takewhile
from typing import Any
lazy import multiprocessing
lazy from multiprocessing.connection import Connection

from estate.domain.errors import EstateError

SMALLEST_SHARE = 100
_MOST_PROCESSES = 8
_LOTS = 256  # Each is named by one byte.


def map_in_forks[T, R](function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    count = min(os.cpu_count() or 1, _MOST_PROCESSES, len(items) // SMALLEST_SHARE)
    if count < 2:
        return [function(item) for item in items]
    # Whoever is free draws the next lot from a pipe, so that all finish together.
    tickets, supply = os.pipe()
    os.write(supply, bytes(range(_LOTS)))
    os.close(supply)

    def lots() -> Iterator[tuple[int, list[R]]]:
        while ticket := os.read(tickets, 1):
            start, end = (len(items) * lot // _LOTS for lot in (ticket[0], ticket[0] + 1))
            yield ticket[0], [function(item) for item in items[start:end]]

    with ExitStack() as stack:
        stack.callback(os.close, tickets)
        forks = [_fork(lots(), stack) for _ in range(count - 1)]
        done = dict(lots())
        for fork in forks:
            done |= _outcome(fork)
    return [result for lot in range(_LOTS) for result in done[lot]]


def _fork(lots: Iterator[tuple[int, Any]], stack: ExitStack) -> Connection:
    context, parent = multiprocessing.get_context("fork"), os.getpid()
    receiver, sender = context.Pipe(duplex=False)

    def work() -> None:
        # The parent reports an interruption, and a closed pipe leaves nobody to tell.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        receiver.close()
        try:
            sender.send(dict(takewhile(lambda _: os.getppid() == parent, lots)))
        except (EstateError, OSError) as error:
            sender.send(error)

    process = context.Process(target=work)
    process.start()
    sender.close()
    for step in (receiver.close, process.join, process.kill):
        stack.callback(step)
    return receiver


def _outcome(fork: Connection) -> Any:
    try:
        outcome = fork.recv()
    except EOFError as error:
        raise EstateError("a process of the build was stopped; run the command again") from error
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
