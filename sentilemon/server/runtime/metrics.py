"""Prometheus metrics, summed over the server's processes, and the access log."""

import logging
import os
from functools import cache

from prometheus_client import CollectorRegistry, Histogram, generate_latest, multiprocess

log = logging.getLogger(__name__)

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 30)
_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}


class Metrics:
    def __init__(self, access_log: bool) -> None:
        self._access_log = access_log
        self._registry = CollectorRegistry()
        requests = Histogram(
            "sentilemon_request_seconds",
            "The time until a response starts",
            ("method", "route", "status"),
            buckets=_BUCKETS,
            registry=self._registry,
        )
        self._series = cache(requests.labels)

    def record(self, method: str, route: str, status: int, seconds: float) -> None:
        """`route` is a pattern, never the path, so that neither metrics nor logs hold a user's text."""
        method = method if method in _METHODS else "OTHER"
        self._series(method, route, status).observe(seconds)
        if self._access_log:
            log.info("%s %s %d %.1f ms", method, route, status, 1000 * seconds)

    def exposition(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)
