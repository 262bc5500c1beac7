"""WSGI middleware that every request passes: the path prefix, common headers, the hot routes and the metrics."""

import logging
from collections.abc import Callable, Iterable
from functools import cache
from http import HTTPStatus
from time import perf_counter
from typing import Any
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from sentilemon.server import hot
from sentilemon.server.metrics import Metrics
from sentilemon.server.problems import RequestError, problem_response
from sentilemon.server.response import Response
from sentilemon.server.site import Site, Sites
from sentilemon.server.steps import Steps, finish

SITE = "sentilemon.site"
ROUTE = "sentilemon.route"
_BEGUN = "sentilemon.begun"

log = logging.getLogger(__name__)

# The data is public and no route writes, so any origin may read it.
_COMMON_HEADERS = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "*"),
    ("X-Content-Type-Options", "nosniff"),
]
_Handler = Callable[[Site, WSGIEnvironment], Response | Steps[Response]]
_HOT_ROUTES: dict[tuple[str, str], _Handler] = {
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


def _answering(handler: _Handler, site: Site, environ: WSGIEnvironment) -> Steps[Response]:
    if environ["REQUEST_METHOD"] == "POST":
        yield  # the body may be slow to arrive
    try:
        answer = handler(site, environ)
        return answer if isinstance(answer, Response) else (yield from answer)
    except Exception as error:
        return problem_response(RequestError.of(error))


class Front:
    def __init__(self, application: WSGIApplication, sites: Sites, metrics: Metrics) -> None:
        self._application, self._sites, self._metrics = application, sites, metrics
        proxies = sites.options.proxies
        self._believe_proxies = ProxyFix(lambda *_: (), x_for=proxies, x_proto=proxies, x_host=proxies)

    def begin(self, environ: WSGIEnvironment) -> bool:
        """Take a request as far as it goes without waiting. True if calling the application will not wait either."""
        started = perf_counter()
        site = self._sites.current
        if site.options.proxies:
            self._believe_proxies(environ, None)  # type: ignore[arg-type]
        path, method = environ["PATH_INFO"], environ["REQUEST_METHOD"]
        if prefix := _path_prefix(site.lexicon.base_iri):
            # A proxy may pass the prefix on or strip it.
            if path == prefix or path.startswith(prefix + "/"):
                path = environ["PATH_INFO"] = path[len(prefix) :] or "/"
            environ["SCRIPT_NAME"] = prefix
        handler = _HOT_ROUTES.get((method, path))
        progress: Steps[Response] | Response | None = None
        # Without parameters, /sparql is a page or a service description, which Flask renders.
        if handler and (method == "POST" or environ.get("QUERY_STRING")):
            try:
                next(progress := _answering(handler, site, environ))
            except StopIteration as end:
                progress = end.value
        environ[_BEGUN] = site, started, progress
        return isinstance(progress, Response)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _BEGUN not in environ:
            self.begin(environ)
        site, started, progress = environ.pop(_BEGUN)
        if progress is None:
            return self._through_flask(site, environ, start_response, started)
        response = progress if isinstance(progress, Response) else finish(progress)
        headers = [("Content-Type", response.media_type), *_COMMON_HEADERS, *response.headers]
        start_response(_STATUS_LINES[response.status], headers)
        route = environ["PATH_INFO"] + " (cached)" if response.was_cached else environ["PATH_INFO"]
        self._record(environ["REQUEST_METHOD"], route, response.status, started)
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
