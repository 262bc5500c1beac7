"""Hand queries to worker processes, and replace the workers that die."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

from sentilemon.errors import InputError
from sentilemon.server.limits import Limits
from sentilemon.server.problems import RequestError, past_limit
from sentilemon.server.sparql.messages import Answer, Query, Reply, Target, receive, send

_LOW_PRIORITY = 10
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
            process_group=0,
        )
        with contextlib.suppress(OSError):  # lookups come first, also while it starts
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _LOW_PRIORITY)
        if problem := self.exchange(target).problem:
            self.stop()
            raise RequestError(*problem)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def exchange(self, message: Target | Query) -> Reply:
        assert self._process.stdin and self._process.stdout
        try:
            send(self._process.stdin, _encode(message))
            return _decode(receive(self._process.stdout))
        except (EOFError, BrokenPipeError):
            error = self._cause_of_death()
            self.stop()
            raise error from None
        except BaseException:
            self.stop()
            raise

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
        self._places = threading.Semaphore(limits.query_workers)
        self._idle: list[_Worker] = []
        self._is_closed = False

    def answer(self, query: Query) -> Answer:
        if len(query.text) > self._limits.query_characters:
            raise past_limit(413, "The query is too long", self._limits, "query_characters")
        if not self._idle:
            self._target()  # waiting for the store does not count as waiting for a worker
        if not self._places.acquire(timeout=self._limits.query_seconds):
            raise past_limit(503, "Every query worker stayed busy", self._limits, "query_workers", retry_after=5)
        try:
            worker = self._take_idle() or _Worker(self._target())
            reply = worker.exchange(query)
            if reply.is_bloated:
                worker.stop()
            else:
                self._idle.append(worker)
        finally:
            self._places.release()
        if self._is_closed:
            self.close()
        if reply.problem:
            raise RequestError(*reply.problem)
        assert reply.answer
        return reply.answer

    def close(self) -> None:
        """Stop the idle workers now, and the busy ones when they have answered."""
        self._is_closed = True
        while worker := self._take_idle():
            worker.stop()

    def _target(self) -> Target:
        if isinstance(self._source, str):
            return Target(None, self._source, self._base_iri, self._limits)
        return Target(str(self._source()), None, self._base_iri, self._limits)

    def _take_idle(self) -> _Worker | None:
        with contextlib.suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                worker.stop()
            return worker
        return None
