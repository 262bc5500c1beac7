"""Tables for the terminal."""

import logging
from collections.abc import Iterable, Sequence

from sentilemon.lexicon.manifest import STARTER_NOTICE
from sentilemon.lexicon.reader import Lexicon

log = logging.getLogger(__name__)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    # Text, unlike a string, is never read as markup.
    columns = (Column(Text(name), overflow="fold") for name in header)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text("" if value is None else str(value)) for value in row))
    console = Console()
    if not console.is_terminal:
        console.width = 1000  # a file or a pipe has no edge to wrap at
    if title:
        console.print(Text(title, style="bold"))
    console.print(table, "")


def note_starter(lexicon: Lexicon) -> None:
    if lexicon.manifest.kind == "starter":
        log.info(STARTER_NOTICE)
