"""The options that `bootstrap`, `evaluate` and `review` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sentilemon.errors import InputError

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

CorpusOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--corpus",
        metavar="PATH",
        help="English text: a .txt or .jsonl file, plain or compressed, or a folder of them. May be repeated.",
        show_default=False,
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Process the corpus on the Dask cluster with this scheduler."),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", min=1, help="Local processes and threads for the corpus.", show_default="one a core"),
]
WiktionaryOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A dump from kaikki.org, for more glosses and links. May be repeated."),
]


def open_corpus(paths: list[Path] | None, scheduler: str | None = None, jobs: int | None = None) -> "Corpus | None":
    _check_scheduler(paths, scheduler)
    if not paths:
        return None
    from sentilemon.builder.corpus import Corpus

    return Corpus(paths, scheduler, jobs)


def open_each_corpus(paths: list[Path] | None, scheduler: str | None, jobs: int | None) -> dict[str, "Corpus"]:
    _check_scheduler(paths, scheduler)
    return {str(path): opened for path in paths or () if (opened := open_corpus([path], scheduler, jobs))}


def _check_scheduler(paths: list[Path] | None, scheduler: str | None) -> None:
    if scheduler and not paths:
        raise InputError("--scheduler has no work without a corpus. Add --corpus PATH.")
