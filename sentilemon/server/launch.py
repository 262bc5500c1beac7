"""Run the application on granian."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import closing
from functools import partial
from ipaddress import ip_address
from tempfile import TemporaryDirectory
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels

from sentilemon.errors import InputError, log_to_terminal
from sentilemon.lexicon.manifest import STARTER_NOTICE
from sentilemon.server.runtime.site import Editions, Options, root_address
from sentilemon.server.sparql.messages import CLOCK_ALLOWANCE

log = logging.getLogger(__name__)
_CONNECTIONS_A_PROCESS = 4096
_SWITCH_SECONDS = 0.001  # how long a thread that computes may keep the event loop waiting for the interpreter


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


def own_addresses(host: str, address: str, port: int) -> tuple[str, ...]:
    """The URLs of a server that listens on `host`, whose IP address is `address`. The main one comes first."""
    ip = ip_address(address)
    hosts = ["localhost", "127.0.0.1", "::1"] if ip.is_loopback or ip.is_unspecified else []
    hosts = [host, address, *hosts] if address not in hosts and not ip.is_unspecified else [*hosts, host]
    urls = (root_address("http", f"[{each}]:{port}" if ":" in each else f"{each}:{port}") for each in hosts)
    return tuple(dict.fromkeys(filter(None, urls))) or (f"http://localhost:{port}/",)


def serve(options: Options, address: str, port: int, workers: int) -> None:
    with closing(Editions(options)) as editions:  # bad options fail here, once and with a message
        manifest = editions.current.lexicon.manifest
    server = Granian(
        "sentilemon",
        address,
        port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        websockets=False,
        runtime_mode=RuntimeModes.st,
        workers=workers,
        backpressure=_CONNECTIONS_A_PROCESS,
        respawn_failed_workers=True,
        workers_kill_timeout=int((1 + CLOCK_ALLOWANCE) * options.limits.query_seconds) + 5,
        log_level=LogLevels.error,
    )
    everywhere = ", and at this machine's other addresses" if ip_address(address).is_unspecified else ""
    log.info("Serving the edition %s at %s%s", manifest.version, options.own_addresses[0], everywhere)
    if manifest.kind == "starter":
        log.info(STARTER_NOTICE)
    with TemporaryDirectory(prefix="sentilemon-metrics-") as metrics:
        if workers > 1:  # one process counts faster in its own memory
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # or each thread keeps the most memory that it ever needed
        server.serve(target_loader=partial(_load, options), wrap_loader=False)


def _load(options: Options) -> Any:
    """Runs in each of granian's processes."""
    from sentilemon.server.app import create_app

    log_to_terminal()
    sys.setswitchinterval(_SWITCH_SECONDS)
    editions = Editions(options)
    for task in (editions.maintain, _stop_with_parent):
        threading.Thread(target=task, daemon=True).start()
    return create_app(editions)


def _stop_with_parent() -> None:
    """A process that outlived a killed server would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
