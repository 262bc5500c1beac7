"""WSGI middleware that every request passes: the path prefix, common headers, the hot routes and the metrics."""

import logging
from collections.abc import Callable, Iterable
from functools import cache
from http import HTTPStatus
from time import perf_counter
from typing import Any
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from sentilemon.server import hot
from sentilemon.server.metrics import Metrics
from sentilemon.server.problems import RequestError, problem_response
from sentilemon.server.response import Response
from sentilemon.server.site import Site, Sites

SITE = "sentilemon.site"
ROUTE = "sentilemon.route"

log = logging.getLogger(__name__)

# The data is public and no route writes, so any origin may read it.
_COMMON_HEADERS = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "*"),
    ("X-Content-Type-Options", "nosniff"),
]
_HOT_ROUTES: dict[tuple[str, str], Callable[[Site, WSGIEnvironment], Response]] = {
    ("GET", "/api/lookup"): hot.lookup,
    ("POST", "/api/lookup"): hot.lookup_batch,
    ("GET", "/sparql"): hot.sparql,
    ("POST", "/sparql"): hot.sparql,
}
_STATUS_LINES = {status.value: f"{status.value} {status.phrase}" for status in HTTPStatus}
_METHODS = {"GET", "HEAD", "POST", "OPTIONS"}


@cache
def _path_prefix(base_iri: str) -> str:
    return unquote(urlsplit(base_iri).path.rstrip("/"), "latin-1")


class Front:
    def __init__(self, application: WSGIApplication, sites: Sites, metrics: Metrics) -> None:
        self._application, self._sites, self._metrics = application, sites, metrics

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        site = self._sites.current
        path, method = environ["PATH_INFO"], environ["REQUEST_METHOD"]
        if prefix := _path_prefix(site.lexicon.base_iri):
            # A proxy may pass the prefix on or strip it.
            if path == prefix or path.startswith(prefix + "/"):
                path = environ["PATH_INFO"] = path[len(prefix) :] or "/"
            environ["SCRIPT_NAME"] = prefix
        handler = _HOT_ROUTES.get((method, path))
        # Without parameters, /sparql is a page or a service description, which Flask renders.
        if handler is None or (method == "GET" and not environ.get("QUERY_STRING")):
            return self._through_flask(site, environ, start_response, started)
        try:
            response = handler(site, environ)
        except Exception as error:
            response = problem_response(RequestError.of(error))
        headers = [("Content-Type", response.media_type), *_COMMON_HEADERS, *response.headers]
        start_response(_STATUS_LINES[response.status], headers)
        self._record(method, path + " (cached)" if response.was_cached else path, response.status, started)
        return [response.body]

    def _through_flask(
        self, site: Site, environ: WSGIEnvironment, start_response: StartResponse, started: float
    ) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Callable[[bytes], object]:
            method = environ["REQUEST_METHOD"]
            route = environ.get(ROUTE, "unmatched")
            self._record(method if method in _METHODS else "OTHER", route, int(status[:3]), started)
            return start_response(status, headers + _COMMON_HEADERS, exc_info)

        environ[SITE] = site
        return self._application(environ, start)

    def _record(self, method: str, route: str, status: int, started: float) -> None:
        """`route` is a pattern, never the path, so that neither metrics nor logs hold a user's text."""
        seconds = perf_counter() - started
        self._metrics.observe(method, route, status, seconds)
        if self._sites.options.access_log:
            log.info("%s %s %d %.1f ms", method, route, status, 1000 * seconds)
