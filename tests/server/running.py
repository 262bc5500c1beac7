"""Start the server, in this process or as a user does."""

import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import requests
from werkzeug.test import Client

from sentilemon.server.app import create_app
from sentilemon.server.limits import Limits
from sentilemon.server.site import Options, Sites
from tests.support import free_port, wait_for


class BufferedClient(Client):
    def open(self, *arguments, **options):
        return super().open(*arguments, buffered=True, environ_base={"REMOTE_ADDR": "127.0.0.1"}, **options)


@contextmanager
def in_process(edition, limits=None, **options):
    limits = Limits(**{"requests_per_minute": 0, **(limits or {})})
    with closing(Sites(Options(str(edition), limits=limits, **options))) as sites:
        client = BufferedClient(create_app(sites))
        client.site = sites.current
        yield client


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
                return server.get("healthz").ok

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
