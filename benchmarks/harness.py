"""What the benchmarks share: starting programs, timing them, and printing figures beside the peers'."""

import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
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


def wait_for(condition: Callable[[], Any], seconds: float = 300) -> Any:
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


def report(work: str, figure: float, unit: str) -> None:
    print(f"{work}: {figure:,.{0 if figure >= 100 else 2}f} {unit}", flush=True)


def compare(work: str, unit: str, ours: float, peers: Mapping[str, float]) -> None:
    """Print our figure, the peers', and how many times better ours is than the best of them."""
    is_rate = unit.endswith("a second")
    ratio = ours / max(peers.values()) if is_rate else min(peers.values()) / ours
    figures = ", ".join(
        f"{name} {figure:,.{0 if figure >= 100 else 2}f}" for name, figure in {"Sentilemon": ours, **peers}.items()
    )
    report(f"{work}, {unit}: {figures}. Ratio", ratio, "times")


# A process starts with its parent's peak memory, so a small parent has to do the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
"""


def measured(command: Sequence[object], **options: Any) -> tuple[float, float]:
    """A command's seconds, and the megabytes of its largest process."""
    arguments = [sys.executable, "-c", _MEASURE, *map(str, command)]
    elapsed, megabytes = subprocess.run(arguments, capture_output=True, check=True, **options).stdout.split()
    return float(elapsed), float(megabytes)
