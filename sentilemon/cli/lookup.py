"""`sentilemon lookup`"""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from sentilemon.cli.app import BaseIriOption, EditionOption, JsonOption, app
from sentilemon.cli.output import note_starter
from sentilemon.lexicon.model import Assertion, Entry
from sentilemon.lexicon.reader import Lexicon


@app.command()
def lookup(
    terms: Annotated[list[str], typer.Argument(help="Words, expressions, sense keys, synsets or ILIs.")],
    pos: Annotated[str | None, typer.Option(help="Only this part of speech: verb, noun or adjective.")] = None,
    lang: Annotated[str | None, typer.Option(help="Only this language, such as en or de.")] = None,
    as_json: JsonOption = False,
    edition: EditionOption = None,
    base_iri: BaseIriOption = None,
) -> None:
    """Show the entries for each term. Case, accents and inflection do not matter."""
    lexicon = Lexicon.open(edition, base_iri=base_iri)
    for term in terms:
        if as_json:
            sys.stdout.buffer.write(lexicon.lookup_json(term, pos, lang) + b"\n")
        elif entries := lexicon.lookup(term, pos, lang):
            typer.echo("\n".join(line for entry in entries for line in _describe(entry)))
        else:
            typer.echo(f"No entry for {term!r}.\n")
    note_starter(lexicon)


def _describe(entry: Entry) -> Iterator[str]:
    disputed = "  human sources disagree" if entry.disputed else ""
    yield typer.style(entry.lemma, bold=True) + f" ({entry.pos}, {entry.language})" + typer.style(disputed, fg="red")
    if entry.definition:
        yield f"  {entry.definition}"
    for assertion in entry.chosen:
        yield f"  {assertion.attribute.replace('_', ' '):<15}{_value(assertion)}"
        if assertion.reason:
            yield typer.style(f"  {'':<15}{assertion.reason}", dim=True)
    if entry.shifter and entry.shifter.value:
        yield f"  {'shift rate':<15}{entry.shift_rate:.0%} of its uses"
    for number, sense in enumerate(entry.senses, 1):
        shifts = ""
        if sense.shifter and sense.shifter.value:
            shifts = typer.style("  " + " ".join(["shifts", *(str(scope.value) for scope in sense.scopes)]), fg="cyan")
        yield f"  {number:>2}. {sense.synset}  {sense.definition or sense.key}{shifts}"
    yield ""


def _value(assertion: Assertion) -> str:
    probability = "" if assertion.probability is None else f", P({assertion.probability_of}) = {assertion.probability}"
    origin = f"({assertion.evidence}, {assertion.source}{probability})"
    return f"{typer.style(assertion.text, fg='cyan')} {typer.style(origin, dim=True)}"
