"""Hand queries to worker processes, and replace the workers that die."""

import asyncio
import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import msgspec

from sentilemon.errors import InputError
from sentilemon.server.limits import Limits, past_limit
from sentilemon.server.problems import ProblemDetails, RequestError
from sentilemon.server.sparql.messages import LENGTH, Answer, Query, Reply, Target

_LOW_PRIORITY = 10
# The engine makes many small allocations. Keeping more freed ones at hand saves it a tenth of its time.
_ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=2000"}
_SPARE_SECONDS = 60
_READ_BYTES = 65_536
_NARROWING = (
    "To narrow the query, name a word or a rare value in a pattern, check that each pattern shares a variable with "
    "another, or add LIMIT and leave out ORDER BY. To work on the whole graph, load a dump (/dumps/, or `sentilemon "
    "export`) into a store of your own."
)
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Reply).decode


def _error(problem: ProblemDetails) -> RequestError:
    return RequestError(problem.status, problem.code, problem.detail, line=problem.line, column=problem.column)


class _Worker:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._socket, other_end = socket.socketpair()
        self._socket.setblocking(False)
        # Its own process group keeps Ctrl-C from cutting off a query in flight. It ends when its input closes.
        with other_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "sentilemon.server.sparql.worker"],
                stdin=other_end.fileno(),
                stdout=other_end.fileno(),
                stderr=subprocess.DEVNULL,
                env=_ALLOCATOR | os.environ,
                process_group=0,
            )
        with contextlib.suppress(OSError):  # lookups come first, also while it starts
            os.setpriority(os.PRIO_PROCESS, self._process.pid, _LOW_PRIORITY)
        self.last_used = time.monotonic()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    async def ask(self, message: Target | Query) -> Reply:
        loop, data = asyncio.get_running_loop(), _encode(message)
        try:
            await loop.sock_sendall(self._socket, LENGTH.pack(len(data)) + data)
            received = bytearray()
            while len(received) < LENGTH.size or len(received) < LENGTH.size + LENGTH.unpack_from(received)[0]:
                if not (chunk := await loop.sock_recv(self._socket, _READ_BYTES)):
                    raise ConnectionResetError
                received += chunk
        except ConnectionError:
            status = await asyncio.to_thread(self._process.wait)
            self.stop()
            raise self._cause_of_death(status) from None
        except BaseException:
            self.stop()
            raise
        self.last_used = time.monotonic()
        return _decode(memoryview(received)[LENGTH.size :])

    def _cause_of_death(self, status: int) -> RequestError:
        limits = self._target.limits
        match -status:
            case signal.SIGALRM if not self._target.backend:
                what = f"The machine was too busy to give the query its time within {self._target.clock_seconds:g} s"
                return past_limit(503, what, limits, "query_seconds", retry_after=5, advice="Try again later.")
            case signal.SIGPROF | signal.SIGALRM:
                return past_limit(503, "The query ran out of time", limits, "query_seconds", advice=_NARROWING)
            case signal.SIGABRT:
                return past_limit(503, "The query ran out of memory", limits, "query_memory_mb", advice=_NARROWING)
            case signal.SIGSEGV | signal.SIGBUS:
                return RequestError(400, "too-complex", "The query crashed the engine. Shorten its expressions.")
        return RequestError(503, "worker-lost", "The query's worker ended. Try again.", {"Retry-After": "1"})

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._socket.close()


class QueryPool:
    """Answers queries from `source`: another endpoint's URL, or a function that gives the folder of a store."""

    def __init__(self, limits: Limits, base_iri: str, source: str | Callable[[], Path]) -> None:
        self._limits, self._base_iri, self._source = limits, base_iri, source
        if isinstance(source, str) and not source.startswith(("http://", "https://")):
            raise InputError(
                f"{source!r} is not the URL of a SPARQL endpoint: it has to start with http:// or https://."
            )
        self._slots = asyncio.Semaphore(limits.query_workers)
        self._waiting_for_store = asyncio.Lock()
        self._idle: list[_Worker] = []
        self._is_closed = False
        self.failure: str | None = None  # why the last worker to start could not open the store

    async def answer(self, query: Query) -> Answer:
        """Every call has to come from the same event loop."""
        if len(query.text) > self._limits.query_characters:
            raise past_limit(413, "The query is too long", self._limits, "query_characters")
        if not self._idle:
            await self._target()  # waiting for the store does not count as waiting for a worker
        await self._take_slot()
        try:
            worker = self._take_idle() or await self._start_worker()
            reply = await worker.ask(query)
            if reply.has_grown:
                await asyncio.to_thread(worker.stop)
            else:
                self._idle.append(worker)
        finally:
            self._slots.release()
        if self._is_closed:
            self.close()
        if reply.problem:
            raise _error(reply.problem)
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

    async def _target(self) -> Target:
        if isinstance(self._source, str):
            return Target(None, self._source, self._base_iri, self._limits)
        async with self._waiting_for_store:  # in one thread, however many queries wait
            return Target(str(await asyncio.to_thread(self._source)), None, self._base_iri, self._limits)

    async def _start_worker(self) -> _Worker:
        target = await self._target()
        worker = _Worker(target)
        problem = (await worker.ask(target)).problem
        self.failure = problem.detail if problem else None
        if problem:
            worker.stop()
            raise _error(problem)
        return worker

    async def _take_slot(self) -> None:
        try:
            async with asyncio.timeout(self._limits.query_seconds if self._slots.locked() else None):
                await self._slots.acquire()
        except TimeoutError:
            raise past_limit(
                503, "Every query worker stayed busy", self._limits, "query_workers", retry_after=5
            ) from None

    def _take_idle(self) -> _Worker | None:
        with contextlib.suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                worker.stop()
            return worker
        return None
