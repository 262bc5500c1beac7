"""What the benchmarks share: starting programs, timing them, and printing figures beside their targets."""

import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

SENTILEMON = [sys.executable, "-m", "sentilemon"]


def installed(program: str) -> str:
    """A program of the environment that runs the benchmark."""
    return str(Path(sys.executable).with_name(program))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(condition: Callable[[], Any], seconds: float = 600) -> Any:
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(0.02)
    return result


@contextmanager
def started(command: Sequence[object], **options: Any) -> Iterator[psutil.Popen]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([*map(str, command)], **quiet | options)
    try:
        yield process
    finally:
        process.terminate()
        if psutil.wait_procs([process], timeout=10)[1]:
            process.kill()
            process.wait()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
