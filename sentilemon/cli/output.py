"""Tables for the terminal."""

import json
import logging
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from sentilemon.lexicon.manifest import STARTER_NOTICE
from sentilemon.lexicon.reader import Lexicon

if TYPE_CHECKING:
    from sentilemon.builder.results import Report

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


def print_report(report: "Report", as_json: bool) -> None:
    """An evaluation's results: one table an experiment, or JSON."""
    if as_json:
        print(json.dumps(report.as_dict()))
        return
    for experiment, group in groupby(report.results, lambda result: result.experiment):
        results = list(group)
        names = list(dict.fromkeys(name for result in results for name in result.measures))
        rows = (
            [result.system, result.subset, result.n, *(_figure(result.measures.get(name)) for name in names)]
            for result in results
        )
        print_table(["system", "subset", "n", *names], rows, experiment)
    for note in report.notes:
        print(note)


def _figure(value: object) -> object:
    """Scores get one decimal, and probabilities three significant digits."""
    if not isinstance(value, float):
        return value
    return f"{value:.3g}" if 0 < abs(value) < 1 else f"{value:.1f}"


def note_starter(lexicon: Lexicon) -> None:
    if lexicon.manifest.kind == "starter":
        log.info(STARTER_NOTICE)
