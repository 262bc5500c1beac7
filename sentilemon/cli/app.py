"""The command groups, and the options that several commands share."""

from typing import Annotated

import typer

from sentilemon.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
bootstrap = typer.Typer(no_args_is_help=True, help="Train a model on labelled words and score the others.")
evaluate = typer.Typer(no_args_is_help=True, help="Run the articles' experiments.")
app.add_typer(bootstrap, name="bootstrap")
app.add_typer(evaluate, name="evaluate")

EditionOption = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="An edition's folder or name, in place of the current one.", show_default=False),
]
BaseIriOption = Annotated[
    str | None,
    typer.Option(envvar="SENTILEMON_BASE_IRI", help="What entry IRIs start with, in place of the edition's own base."),
]
LimitOption = Annotated[
    list[str] | None,
    typer.Option("--limit", metavar="NAME=VALUE", help="Change a limit, such as query_seconds=60. May be repeated."),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The encoding of the text files, such as cp1250.", show_default=False),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sentilemon {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A linked-data lexicon of polarity shifters and sentiment views."""
