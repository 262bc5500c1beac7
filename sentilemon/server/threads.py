"""Which thread answers a request.

One thread takes them all, and itself answers those that need no waiting: lookups and cached queries. Passing these
around a pool of threads makes the slowest of them several times slower.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIEnvironment

from granian.wsgi import impl

from sentilemon.server.front import Front
from sentilemon.server.limits import Limits

_THREADS_FOR_CHEAP_REQUESTS = 8
_LONGEST_TURN_SECONDS = 0.001  # of a thread that computes, while a lookup waits for the interpreter


def share_out(front: Front, limits: Limits) -> None:
    """Call this in a granian process before it serves. granian has no setting for it, so its adapter is extended."""
    sys.setswitchinterval(_LONGEST_TURN_SECONDS)
    others = ThreadPoolExecutor(limits.queue_length + _THREADS_FOR_CHEAP_REQUESTS)

    class Adapter(impl.ThreadingWSGIApp):
        def on_request(self, connection: Any, environ: WSGIEnvironment) -> None:
            respond: Any = super().on_request
            if front.begin(environ):
                respond(connection, environ)
            else:
                others.submit(respond, connection, environ)

    impl.ThreadingWSGIApp = Adapter  # type: ignore[misc]
