"""Run one function on many shards: in this process, on local processes or on a Dask cluster, with progress."""

import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from sentilemon.errors import InputError, SentilemonError

log = logging.getLogger(__name__)
Task = tuple[str, Callable[[], bytes]]  # a shard's key, and the work to do on it
Results = Iterator[tuple[str, bytes]]
Item = TypeVar("Item")

_LINES_IN_A_LOG = 20
_TASKS_PER_WORKER = 2  # one running and one queued: workers stay busy, and memory stays bounded
_RESUME = "The finished shards are kept: run the command again to go on."


def run_in_this_process(tasks: Iterable[Task]) -> Results:
    return ((key, work()) for key, work in tasks)


def run_on_processes(tasks: Iterable[Task], jobs: int) -> Results:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_end_with_parent)
    try:
        yield from _run_bounded(tasks, pool.submit, lambda: jobs)
    except BrokenExecutor as error:
        raise SentilemonError(f"A worker process died. If memory ran out, lower --jobs. {_RESUME}") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """A pool's workers would otherwise print a traceback at Ctrl-C, and outlive a parent that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def run_on_cluster(tasks: Iterable[Task], scheduler: str) -> Results:
    """Shards and results travel through the scheduler, which gives a lost worker's tasks to another."""
    from distributed import KilledWorker

    with _connect(scheduler) as client:
        if not client.nthreads():
            log.info("Waiting for a worker. Start one with: dask worker %s --nthreads 1", scheduler)
        try:
            yield from _run_bounded(tasks, partial(client.submit, pure=False), lambda: sum(client.nthreads().values()))
        except KilledWorker as error:
            raise SentilemonError(
                f"One shard killed several Dask workers. Raise their --memory-limit. {_RESUME}"
            ) from error
        except (CancelledError, OSError) as error:
            raise SentilemonError(f"The work on the Dask cluster {scheduler} broke off ({error}). {_RESUME}") from error


def _connect(scheduler: str) -> Any:
    from distributed import Client

    try:
        return Client(scheduler, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {scheduler} ({error}). Give the address that `dask scheduler` prints, "
            "such as tcp://HOST:8786, or leave out --scheduler to work on this machine."
        ) from error


def _run_bounded(tasks: Iterable[Task], submit: Callable[..., Any], workers: Callable[[], int]) -> Results:
    """Yield the results in order, taking a task only when there is room for it."""
    running: deque[tuple[str, Any]] = deque()
    for key, work in tasks:
        running.append((key, submit(work)))
        while len(running) >= _TASKS_PER_WORKER * max(workers(), 1):
            finished, future = running.popleft()
            yield finished, future.result()
    for finished, future in running:
        yield finished, future.result()


def with_progress(items: Iterable[Item], total: int, step: str, unit: str = "shards") -> Iterator[Item]:
    """Yield `items`, with a bar on a terminal and with a line now and then in a log."""
    console = Console(stderr=True)
    if console.is_terminal:
        with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as bar:
            yield from bar.track(items, total, description=step)
        return
    for done, item in enumerate(items, 1):
        yield item
        if done == total or done % (total // _LINES_IN_A_LOG + 1) == 0:
            log.info("%s: %d of %d %s", step, done, total, unit)
