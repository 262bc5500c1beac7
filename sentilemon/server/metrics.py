"""Prometheus metrics, summed over the server's processes."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Histogram, generate_latest, multiprocess

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 30)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        requests = Histogram(
            "sentilemon_request_seconds",
            "The time until a response starts",
            ("method", "route", "status"),
            buckets=_BUCKETS,
            registry=self._registry,
        )
        self._series = cache(requests.labels)

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        self._series(method, route, status).observe(seconds)

    def exposition(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)
