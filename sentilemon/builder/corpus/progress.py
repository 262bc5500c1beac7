"""Show how far a long step is."""

import logging
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

log = logging.getLogger(__name__)
Item = TypeVar("Item")
_LINES_IN_A_LOG = 20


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
