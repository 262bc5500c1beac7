"""A process that answers one query at a time, and dies when one takes too much time or memory."""

import contextlib
import os
import resource
import signal
import sys
from pathlib import Path

import msgspec

from sentilemon.server.problems import RequestError
from sentilemon.server.sparql.engine import Engine
from sentilemon.server.sparql.messages import Query, Reply, Target, receive, send

_MOST_GROWTH_BYTES = 200_000_000
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def confine(target: Target) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform != "linux":  # other systems do not enforce a limit on data
        return
    in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    with contextlib.suppress(ValueError):  # a lower limit is in force already
        allowed = in_use + target.limits.query_memory_mb * 1_000_000
        resource.setrlimit(resource.RLIMIT_DATA, (allowed, allowed))
    if not target.backend:
        # A second line of defence behind the guards, where the system has libseccomp.
        with contextlib.suppress(ImportError, RuntimeError, OSError):
            import pyseccomp

            rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
            rules.add_rule(pyseccomp.ERRNO(1), "socket")
            rules.load()


def _peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RSS_UNIT


def main() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    target = msgspec.msgpack.decode(receive(requests), type=Target)
    encode, decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Query).decode
    try:
        engine = Engine(target)
    except (OSError, RuntimeError, msgspec.DecodeError) as error:
        detail = f"The triple store is damaged ({error}). Delete the edition's folder `derived` to have it made again."
        return send(replies, encode(Reply(problem=RequestError(503, "damaged", detail).details)))
    confine(target)
    most_memory = _peak_memory() + _MOST_GROWTH_BYTES
    send(replies, encode(Reply()))
    while True:
        query = decode(receive(requests))
        # A timer's default action ends the process, also inside the engine and after the server has gone.
        signal.setitimer(signal.ITIMER_PROF, target.limits.query_seconds)
        signal.setitimer(signal.ITIMER_REAL, target.clock_seconds)
        try:
            reply = Reply(engine.answer(query))
        except RequestError as error:
            reply = Reply(problem=error.details)
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        reply.has_grown = _peak_memory() > most_memory
        send(replies, encode(reply))


if __name__ == "__main__":
    try:
        main()
    except (EOFError, ConnectionError):
        os._exit(0)
    except MemoryError:
        os.abort()  # as the engine does
