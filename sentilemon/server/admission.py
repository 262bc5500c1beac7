"""Decide whether a costly request may start, so that cheap ones always find a thread."""

import threading
import time
from collections import Counter

from sentilemon.server.limits import Limits
from sentilemon.server.problems import past_limit


class Admission:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lock = threading.Lock()
        self._held = 0
        self._minute = 0
        self._requests: Counter[str] = Counter()

    def of(self, client: str) -> "Admission":
        """Count a request of `client`. Hold the result, in a `with` statement, for as long as the work lasts."""
        if self._limits.requests_per_minute:
            minute, second = divmod(int(time.time()), 60)
            with self._lock:
                if minute != self._minute:
                    self._minute, self._requests = minute, Counter()
                self._requests[client] += 1
                if self._requests[client] > self._limits.requests_per_minute:
                    raise past_limit(429, "Too many requests", self._limits, "requests_per_minute", 60 - second)
        return self

    def __enter__(self) -> None:
        with self._lock:
            if self._held >= self._limits.queue_length:
                raise past_limit(503, "The server is busy", self._limits, "queue_length", retry_after=1)
            self._held += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._held -= 1
