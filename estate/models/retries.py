"""Trying again after a failure that may pass."""

import logging
import random
from collections.abc import Callable
from time import sleep

from estate.domain.spending import CallError

ATTEMPTS = 4
LONGEST_WAIT = 300
"""Seconds. A server that asks for more gets no retry in this run."""

log = logging.getLogger(__name__)


def with_retries[T](attempt: Callable[[], T]) -> T:
    """`attempt` makes its own reservation, so that every retry has one."""
    for failures in range(ATTEMPTS - 1):
        try:
            return attempt()
        except CallError as error:
            # At random, so that calls which failed together do not return together.
            backoff = 2**failures * random.uniform(0.5, 1)
            wait = backoff if error.retry_after is None else error.retry_after
            if not error.transient or wait > LONGEST_WAIT:
                raise
            log.info("Trying again in %.0f s: %s", wait, error)
        sleep(wait)
    return attempt()
