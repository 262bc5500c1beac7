"""Hand queries to worker processes, and replace the workers that die."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue

import msgspec

from sentilemon.errors import InputError
from sentilemon.server.limits import Limits
from sentilemon.server.problems import RequestError, past_limit
from sentilemon.server.sparql.messages import Answer, Query, Reply, Target, receive, send
from sentilemon.server.steps import Steps, finish

_LOW_PRIORITY = 10
# The engine makes many small allocations. Keeping more freed ones at hand saves it a tenth of its time.
_ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=2000"}
_SPARE_SECONDS = 60
_BYTES_THAT_FIT_A_PIPE = 4000
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Reply).decode


class _Worker:
    def __init__(self, target: Target) -> None:
        self._limits = target.limits
        # Its own process group keeps Ctrl-C from cutting off a query in flight. It ends when its input closes.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sentilemon.server.sparql.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_ALLOCATOR | os.environ,
            process_group=0,
        )
        with contextlib.suppress(OSError):  # lookups come first, also while it starts
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _LOW_PRIORITY)
        self.last_used = time.monotonic()
        self.send(_encode(target))
        if problem := self.receive().problem:
            self.stop()
            raise RequestError(*problem)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: bytes) -> None:
        assert self._process.stdin
        with contextlib.suppress(BrokenPipeError):  # `receive` finds the cause
            send(self._process.stdin, message)

    def receive(self) -> Reply:
        assert self._process.stdout
        try:
            reply = _decode(receive(self._process.stdout))
        except EOFError:
            error = self._cause_of_death()
            self.stop()
            raise error from None
        except BaseException:
            self.stop()
            raise
        self.last_used = time.monotonic()
        return reply

    def _cause_of_death(self) -> RequestError:
        match -self._process.wait():
            case signal.SIGALRM:
                return past_limit(503, "The query ran out of time", self._limits, "query_seconds")
            case signal.SIGABRT:
                return past_limit(503, "The query ran out of memory", self._limits, "query_memory_mb")
            case signal.SIGSEGV | signal.SIGBUS:
                return RequestError(400, "too-complex", "The query crashed the engine. Shorten its expressions.")
        return RequestError(503, "worker-lost", "The query's worker ended. Try again.", {"Retry-After": "1"})

    def stop(self) -> None:
        self._process.kill()
        with contextlib.suppress(BrokenPipeError), self._process:
            pass


class QueryPool:
    """Answers queries from `source`: another endpoint's URL, or a function that gives the folder of a store."""

    def __init__(self, limits: Limits, base_iri: str, source: str | Callable[[], Path]) -> None:
        self._limits, self._base_iri, self._source = limits, base_iri, source
        if isinstance(source, str) and not source.startswith(("http://", "https://")):
            raise InputError(
                f"{source!r} is not the URL of a SPARQL endpoint: it has to start with http:// or https://."
            )
        self._places: SimpleQueue[None] = SimpleQueue()  # a semaphore, but written in C
        for _ in range(limits.query_workers):
            self._places.put(None)
        self._idle: list[_Worker] = []
        self._is_closed = False

    def answer(self, query: Query) -> Answer:
        return finish(self.answering(query))

    def answering(self, query: Query) -> Steps[Answer]:
        """An idle worker gets the query in the first step, and so works while the request changes threads."""
        if len(query.text) > self._limits.query_characters:
            raise past_limit(413, "The query is too long", self._limits, "query_characters")
        message = _encode(query)
        if not self._idle:
            yield
            self._target()  # waiting for the store does not count as waiting for a worker
        if not self._take_place(0):
            yield
            if not self._take_place(self._limits.query_seconds):
                raise past_limit(503, "Every query worker stayed busy", self._limits, "query_workers", retry_after=5)
        try:
            worker = self._take_idle()
            if worker is None or len(message) > _BYTES_THAT_FIT_A_PIPE:
                yield
            worker = worker or _Worker(self._target())
            worker.send(message)
            yield
            reply = worker.receive()
            if reply.is_bloated:
                worker.stop()
            else:
                self._idle.append(worker)
        finally:
            self._places.put(None)
        if self._is_closed:
            self.close()
        if reply.problem:
            raise RequestError(*reply.problem)
        assert reply.answer
        return reply.answer

    def stop_spare_workers(self, idle_seconds: float = _SPARE_SECONDS) -> None:
        """Give back the memory that a burst of queries took. One worker stays, for the next query."""
        with contextlib.suppress(IndexError):  # a query has taken it meanwhile
            while len(self._idle) > 1 and time.monotonic() - self._idle[0].last_used > idle_seconds:
                self._idle.pop(0).stop()

    def close(self) -> None:
        """Stop the idle workers now, and the busy ones when they have answered."""
        self._is_closed = True
        while worker := self._take_idle():
            worker.stop()

    def _target(self) -> Target:
        if isinstance(self._source, str):
            return Target(None, self._source, self._base_iri, self._limits)
        return Target(str(self._source()), None, self._base_iri, self._limits)

    def _take_place(self, seconds: float) -> bool:
        try:
            self._places.get(timeout=seconds)
        except Empty:
            return False
        return True

    def _take_idle(self) -> _Worker | None:
        with contextlib.suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                worker.stop()
            return worker
        return None
