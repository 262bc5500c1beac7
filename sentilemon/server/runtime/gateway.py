"""The RSGI application that granian calls for every request.

It runs on the event loop, and does all the waiting for clients there, so that a slow one holds no thread. Lookups and
SPARQL are answered on the loop too. Every other request goes to Flask, in a thread, once its body has arrived.
"""

import asyncio
import gzip
import io
import sys
import time
import zlib
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from flask import Flask
from granian.rsgi import RSGIReadError, Scope
from werkzeug.http import parse_accept_header, parse_content_range_header, parse_etags

from sentilemon.server.http import LARGE_BYTES, Request, Response, problem_response
from sentilemon.server.limits import past_limit
from sentilemon.server.problems import RequestError
from sentilemon.server.runtime.metrics import Metrics
from sentilemon.server.runtime.site import Editions, Site

# The keys of the WSGI environment by which the gateway and Flask's routes exchange values.
SITE, REQUEST, LOOP, ROUTE = (f"sentilemon.{name}" for name in ("site", "request", "loop", "route"))
# A route that never blocks the event loop. It returns None to pass the request on to Flask.
AsyncRoute = Callable[[Site, Request], Awaitable[Response | None]]

# The data is public and no route writes, so any origin may read it.
_COMMON_HEADERS = (
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "*"),
    ("X-Content-Type-Options", "nosniff"),
)
_REVALIDATE = ("Cache-Control", "public, no-cache")  # the server may move to a new edition at any time
_COMPRESSED_FROM_BYTES = 4096
_GZIP_LEVEL = 3
_THREADS_FOR_CHEAP_REQUESTS = 8
_EXIT_SECONDS = 0.1  # a thread of granian aborts the process if the interpreter ends before it does


class Gateway:
    def __init__(
        self, editions: Editions, routes: Mapping[tuple[str, str], AsyncRoute], flask: Flask, metrics: Metrics
    ) -> None:
        self._editions, self._routes, self._flask, self._metrics = editions, routes, flask, metrics
        self._limits, self._proxies = editions.options.limits, editions.options.proxies
        self._threads = ThreadPoolExecutor(self._limits.queue_length + _THREADS_FOR_CHEAP_REQUESTS)
        self._uploaded_bytes = 0  # of the requests that are not yet answered

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        started = time.perf_counter()
        site, request = self._read_head(scope)
        route = self._routes.get((request.method, request.path))
        try:
            if request.method == "POST":
                await self._read_body(request, protocol)
            response = await route(site, request) if route else None
            if response is None:
                loop = asyncio.get_running_loop()
                response = await loop.run_in_executor(self._threads, self._call_flask, site, request, loop)
        except Exception as error:
            response = problem_response(error)
        finally:
            self._uploaded_bytes -= len(request.body)
        if len(response.body) < LARGE_BYTES:
            status, headers, body = _encode(request, response)
        else:
            status, headers, body = await asyncio.to_thread(_encode, request, response)
        label = response.route or (request.path if route else "unmatched")
        self._metrics.record(scope.method, label, status, time.perf_counter() - started)
        if response.file is None:
            protocol.write_bytes(status, headers, body)
        elif part := parse_content_range_header(dict(headers).get("Content-Range")):
            protocol.write_file_range(status, headers, response.file, part.start, part.stop)
        else:
            protocol.write_file(status, headers, response.file)

    def __rsgi_del__(self, *_: object) -> None:
        """granian calls this after the last request."""
        self._editions.close()
        time.sleep(_EXIT_SECONDS)

    def _read_head(self, scope: Scope) -> tuple[Site, Request]:
        headers, method, path = scope.headers, scope.method, scope.path
        client, scheme, host = scope.client.rpartition(":")[0], "http", headers.get("host")
        if self._proxies:
            client = self._forwarded(headers.get("x-forwarded-for")) or client
            scheme = self._forwarded(headers.get("x-forwarded-proto")) or scheme
            host = self._forwarded(headers.get("x-forwarded-host")) or host
        site = self._editions.current.site_at(scheme, host)
        # A proxy may pass the prefix on or strip it.
        if site.prefix and (path + "/").startswith(site.prefix + "/"):
            path = path.removeprefix(site.prefix) or "/"
        # granian sends no body in answer to HEAD.
        return site, Request("GET" if method == "HEAD" else method, path, scope.query_string, headers, client)

    def _forwarded(self, header: str | None) -> str | None:
        """The value that the outermost proxy added. Any before it come from the client."""
        values = (header or "").split(",")
        return values[-self._proxies].strip() if len(values) >= self._proxies else None

    async def _read_body(self, request: Request, protocol: Any) -> None:
        limits = self._limits
        self._check_size(int(request.headers.get("content-length") or 0))
        request.body = body = bytearray()
        try:
            async with asyncio.timeout(limits.upload_seconds):
                async for chunk in protocol.reader():
                    body += chunk
                    self._uploaded_bytes += len(chunk)
                    self._check_size(len(body))
                    if len(body) > LARGE_BYTES and self._uploaded_bytes > limits.queue_length * limits.request_bytes:
                        raise past_limit(503, "Too many large uploads", limits, "queue_length", retry_after=5)
        except TimeoutError:
            raise past_limit(408, "The request's body did not arrive in time", limits, "upload_seconds") from None
        except RSGIReadError:
            raise RequestError(400, "body", "The request's body was cut off.") from None

    def _check_size(self, size: int) -> None:
        if size > self._limits.request_bytes:
            raise past_limit(413, "The request is too large", self._limits, "request_bytes")

    def _call_flask(self, site: Site, request: Request, loop: asyncio.AbstractEventLoop) -> Response:
        scheme, _, host = site.address.rstrip("/").partition("://")
        environ: dict[str, Any] = {
            **{"HTTP_" + name.upper().replace("-", "_"): value for name, value in request.headers.items()},
            "HTTP_HOST": host,
            "REQUEST_METHOD": request.method,
            "SCRIPT_NAME": site.prefix.encode().decode("latin-1"),
            "PATH_INFO": request.path.encode().decode("latin-1"),
            "QUERY_STRING": request.query_string.encode().decode("latin-1"),
            "wsgi.url_scheme": scheme,
            "wsgi.input": io.BytesIO(),  # the routes take the body from the request
            "wsgi.errors": sys.stderr,
            SITE: site,
            REQUEST: request,
            LOOP: loop,
        }
        with self._flask.request_context(environ), self._flask.full_dispatch_request() as response:
            body, headers = b"".join(response.get_app_iter(environ)), dict(response.get_wsgi_headers(environ))
        if (file := headers.pop("X-Sendfile", None)) is None:
            headers.pop("Content-Length", None)  # compression changes it
        media_type, is_cacheable = headers.pop("Content-Type", "text/plain"), "Cache-Control" not in headers
        return Response(
            body, media_type, response.status_code, (*headers.items(),), environ.get(ROUTE), is_cacheable, file
        )


def _encode(request: Request, response: Response) -> tuple[int, list[tuple[str, str]], bytes]:
    """The status, headers and body to send: with an ETag, as 304 to a client that has it, or compressed."""
    body = response.body
    headers = [("Content-Type", response.media_type), *_COMMON_HEADERS, *response.headers]
    if is_large := len(body) >= _COMPRESSED_FROM_BYTES:
        headers.append(("Vary", "Accept-Encoding"))
    if response.status == 200 and response.is_cacheable and request.method == "GET":
        tag = f"{len(body):x}-{zlib.crc32(body):x}"
        headers += (("ETag", f'W/"{tag}"'), _REVALIDATE)  # weak, because it also stands for the compressed body
        if (known := request.headers.get("if-none-match")) and parse_etags(known).contains_weak(tag):
            return 304, headers, b""
    if is_large and _accepts_gzip(request.headers.get("accept-encoding")):
        headers.append(("Content-Encoding", "gzip"))
        body = gzip.compress(body, _GZIP_LEVEL, mtime=0)
    return response.status, headers, body


@lru_cache(maxsize=64)
def _accepts_gzip(accept_encoding: str | None) -> bool:
    return parse_accept_header(accept_encoding).quality("gzip") > 0
