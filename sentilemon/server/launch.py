"""Run the application on granian."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import threading
from functools import partial
from tempfile import TemporaryDirectory
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels

from sentilemon.errors import InputError, log_to_terminal
from sentilemon.lexicon.manifest import STARTER_NOTICE
from sentilemon.server.site import Options, Sites

log = logging.getLogger(__name__)
_CONNECTIONS_A_PROCESS = 4096


def listening_address(host: str, port: int) -> str:
    """The IP address of `host`, once it is known that the port is free there."""
    # granian shares a port with any other granian, so it would not notice a second server.
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port.") from None
    return str(address[0])


def serve(options: Options, address: str, port: int, workers: int) -> None:
    manifest = Sites(options).current.lexicon.manifest  # bad options fail here, once and with a message
    gc.collect()  # closes that SQLite connection, which must not cross a fork
    server = Granian(
        "sentilemon",
        address,
        port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        runtime_mode=RuntimeModes.st,
        workers=workers,
        blocking_threads=1,
        backpressure=_CONNECTIONS_A_PROCESS,
        respawn_failed_workers=True,
        workers_kill_timeout=int(2 * options.limits.query_seconds) + 5,
        log_level=LogLevels.error,
    )
    host = f"[{address}]" if ":" in address else address
    log.info("Serving the edition %s at http://%s:%d/", manifest.version, host, port)
    if manifest.kind == "starter":
        log.info(STARTER_NOTICE)
    with TemporaryDirectory(prefix="sentilemon-metrics-") as metrics:
        if workers > 1:  # one process counts faster in its own memory
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # or each thread keeps the most memory that it ever needed
        server.serve(target_loader=partial(_load, options), wrap_loader=False)


def _load(options: Options) -> WSGIApplication:
    """Runs in each of granian's processes."""
    from sentilemon.server.app import create_app
    from sentilemon.server.threads import share_out

    log_to_terminal()
    sites = Sites(options)
    for task in (sites.keep_current, _stop_with_parent):
        threading.Thread(target=task, daemon=True).start()
    front = create_app(sites)
    share_out(front, options.limits)
    return front


def _stop_with_parent() -> None:
    """A process that outlived a killed server would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
