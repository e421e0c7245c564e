"""Secrets that lapse, and work once. They live in memory, so that no other process can have one."""

import secrets
import time
from threading import Lock

_MOST = 1000  # Strangers can ask for a sign-in nonce, so the oldest give way.


class Tickets:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadlines: dict[str, float] = {}
        self._lock = Lock()

    def issue(self) -> str:
        ticket = secrets.token_urlsafe(24)
        with self._lock:
            self._deadlines[ticket] = time.time() + self._seconds
            if len(self._deadlines) > _MOST:
                del self._deadlines[next(iter(self._deadlines))]
        return ticket

    def holds(self, ticket: str) -> bool:
        return time.time() < self._deadlines.get(ticket, 0)

    def spend(self, ticket: str) -> bool:
        with self._lock:
            return time.time() < self._deadlines.pop(ticket, 0)
