"""`sentilemon editions` and `sentilemon diff`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from sentilemon.cli.app import BaseIriOption, JsonOption, app
from sentilemon.cli.output import print_table
from sentilemon.lexicon.editions import (
    current_edition,
    editions_folder,
    make_current,
    readable_editions,
    remove_edition,
    stored_editions,
)
from sentilemon.lexicon.reader import Lexicon

if TYPE_CHECKING:
    from sentilemon.builder.edition.changes import Change, Difference

editions = typer.Typer()
app.add_typer(editions, name="editions")

EditionArgument = Annotated[str, typer.Argument(help="An edition's name or folder, or current, starter or full.")]


@editions.callback(invoke_without_command=True)
def editions_group(context: typer.Context, as_json: JsonOption = False) -> None:
    """List the editions, switch to another, prepare one, or remove one."""
    if context.invoked_subcommand is None:
        list_editions(as_json)


@editions.command("list")
def list_editions(as_json: JsonOption = False) -> None:
    """List the editions, the oldest first. A star marks the current one."""
    current = current_edition()
    found = readable_editions({current, *stored_editions()}).items()
    if as_json:
        listed = [
            {
                "name": manifest.version,
                "folder": str(folder),
                "current": folder == current,
                **msgspec.to_builtins(manifest),
            }
            for folder, manifest in found
        ]
        typer.echo(msgspec.json.encode(listed))
        return
    rows = (
        [
            "*" * (folder == current),
            manifest.version if folder.parent == editions_folder() else folder,
            manifest.title,
            manifest.created[:16].replace("T", " "),
            f"{manifest.counts['entries']:,}",
            " ".join(manifest.languages),
        ]
        for folder, manifest in found
    )
    print_table(["", "name", "title", "built (UTC)", "entries", "languages"], rows)


@editions.command()
def switch(edition: EditionArgument) -> None:
    """Make an edition the current one. A running server follows."""
    lexicon = Lexicon.open(edition)  # refuses a damaged one
    make_current(lexicon.folder.resolve() if ".." in lexicon.folder.parts else lexicon.folder)
    print(f"The current edition is {current_edition()}.")


@editions.command()
def prepare(
    edition: EditionArgument = "current",
    dumps: Annotated[bool, typer.Option("--dumps", help="Make every dump too.")] = False,
    base_iri: BaseIriOption = None,
) -> None:
    """Make now what a server would make on first need, so that it starts at once and needs no write access."""
    from sentilemon.exports import derived
    from sentilemon.server.runtime.index import indexed
    from sentilemon.text.storage import ensure_vocabulary

    lexicon = Lexicon.open(edition, base_iri=base_iri)
    for name in (derived.STORE, derived.STATISTICS, *(derived.DUMPS if dumps else ())):
        derived.ensure(lexicon, name)
    indexed(lexicon)
    ensure_vocabulary(lexicon)
    print(f"The edition {lexicon.manifest.version} is ready to serve.")


@editions.command()
def remove(edition: Annotated[str, typer.Argument(help="An edition's name.")]) -> None:
    """Delete an edition that is neither current nor being served. Your labels, decisions and scores stay."""
    print(f"Removed {remove_edition(edition)}.")


@app.command()
def diff(old: EditionArgument, new: EditionArgument = "current", as_json: JsonOption = False) -> None:
    """Show the entries that were added (+), removed (-) and relabelled (~) between two editions."""
    from sentilemon.builder.edition.changes import compare

    difference = compare(Lexicon.open(old), Lexicon.open(new))
    typer.echo(msgspec.json.encode(difference) if as_json else "\n".join(_lines(difference)))


def _lines(difference: "Difference") -> Iterator[str]:
    added, removed, relabelled = difference.added, difference.removed, difference.relabelled
    for sign, colour, entries in (("+", "green", added), ("-", "red", removed), ("~", "yellow", relabelled)):
        for entry in entries:
            changes = "; ".join(_describe(change, sign == "~") for change in entry.changes)
            name = typer.style(f"{sign} {entry.lemma} ({entry.pos}, {entry.language})", fg=colour)
            yield f"{name}  {changes}".rstrip()
    yield f"{len(added):,} added, {len(removed):,} removed, {len(relabelled):,} relabelled."


def _describe(change: "Change", both_sides: bool) -> str:
    subject = f"[{change.sense}] {change.attribute}" if change.sense else change.attribute
    if both_sides:
        return f"{subject}: {change.before or 'unknown'} -> {change.after or 'unknown'}"
    return f"{subject}: {change.before or change.after}"
