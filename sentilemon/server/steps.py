"""Work that starts on the thread that takes every request, and moves to another thread before it waits."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
# A generator that yields before anything that may wait, and returns its result.
Steps = Generator[None, None, Result]


def finish(steps: Steps[Result]) -> Result:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
