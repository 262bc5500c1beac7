"""Start the server, in this process or as a user does."""

import asyncio
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import requests
from werkzeug.test import Client
from werkzeug.wrappers import Request, Response

from sentilemon.lexicon.manifest import DEFAULT_BASE_IRI
from sentilemon.server.app import create_app
from sentilemon.server.limits import Limits
from sentilemon.server.runtime.site import Editions, Options
from tests.support import free_port, wait_for


class _Protocol:
    """Stands in for granian's side of one request."""

    def __init__(self, body):
        self._body = body

    async def reader(self):
        yield self._body

    def write_bytes(self, status, headers, body):
        self.response = Response(body, status, headers)

    def write_file(self, status, headers, file):
        self.write_bytes(status, headers, Path(file).read_bytes())


class InProcessClient(Client):
    """werkzeug's test client on the gateway, without a socket."""

    def __init__(self, editions, loop):
        gateway = create_app(editions)
        self.edition, self.run = editions.current, loop.run

        @Request.application
        def application(request):
            headers = {name.lower(): value for name, value in request.headers.items()}
            scope = SimpleNamespace(method=request.method, path=request.path, headers=headers, client="127.0.0.1:1")
            scope.query_string, protocol = request.query_string.decode(), _Protocol(request.get_data())
            self.run(gateway.__rsgi__(scope, protocol))
            return protocol.response

        super().__init__(application, use_cookies=False)

    def open(self, *arguments, **options):
        return super().open(*arguments, **{"base_url": DEFAULT_BASE_IRI, "buffered": True} | options)


class _EventLoop:
    """Runs in a thread of its own, since Playwright may hold the main thread's event loop."""

    def __init__(self):
        self._runner, self._thread = asyncio.Runner(), ThreadPoolExecutor(1)

    def run(self, work):
        return self._thread.submit(self._runner.run, work).result()

    def close(self):
        with self._thread:
            self._thread.submit(self._runner.close).result()


@contextmanager
def in_process(edition, limits=None, **options):
    limits = Limits(**{"requests_per_minute": 0, **(limits or {})})
    with closing(_EventLoop()) as loop, closing(Editions(Options(str(edition), limits=limits, **options))) as editions:
        yield InProcessClient(editions, loop)


class Server(NamedTuple):
    url: str
    process: subprocess.Popen
    log: Path

    def get(self, path, headers=None, **parameters):
        return requests.get(self.url + path, parameters, headers=headers, timeout=120)


@contextmanager
def running(*arguments, program=(sys.executable, "-m", "sentilemon"), **options):
    port = free_port()
    with tempfile.NamedTemporaryFile() as log:
        command = [*program, "serve", "--port", str(port), "--workers", "1", *map(str, arguments)]
        server = Server(f"http://127.0.0.1:{port}/", subprocess.Popen(command, stderr=log, **options), Path(log.name))

        def is_up():
            assert server.process.poll() is None, server.log.read_text()
            with suppress(requests.ConnectionError):
                return server.get("static/lemon.svg").ok

        try:
            wait_for(is_up)
            yield server
        finally:
            server.process.terminate()
            server.process.wait()


def problem(response, status, code):
    """Check that the response is this problem, and return its detail."""
    assert (response.status_code, response.content_type) == (status, "application/problem+json"), response.text
    assert (response.json["status"], response.json["code"]) == (status, code)
    return response.json["detail"]
