"""`sentilemon lookup`"""

import logging
import string
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from sentilemon.cli.app import BaseIriOption, EditionOption, JsonOption, app
from sentilemon.cli.output import note_starter
from sentilemon.lexicon.model import Assertion, Entry
from sentilemon.lexicon.reader import Lexicon

log = logging.getLogger(__name__)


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
    if lang and lang.lower() not in lexicon.manifest.languages:
        log.warning("This edition has no language %r, only %s.", lang, ", ".join(lexicon.manifest.languages))
    for term in terms:
        if as_json:
            sys.stdout.buffer.write(lexicon.lookup_json(term, pos, lang) + b"\n")
        elif entries := lexicon.lookup(term, pos, lang):
            typer.echo("\n".join(line for entry in entries for line in _describe(entry)))
        else:
            typer.echo(f"No entry for {term!r}.{_hint(lexicon, term)}\n")
    note_starter(lexicon)


def _hint(lexicon: Lexicon, term: str) -> str:
    from sentilemon.lexicon.search import Search

    if filtered_out := lexicon.lookup(term):
        return f" Without the filter: {', '.join(entry.lemma + _kind(entry) for entry in filtered_out)}."
    bare = term.strip(string.punctuation + string.whitespace)
    near = [bare] if lexicon.lookup(bare) else bare and Search(lexicon).near_spellings(bare)
    return f" Did you mean {', '.join(near)}?" if near else ""


def _kind(entry: Entry) -> str:
    return f" ({entry.pos}, {entry.language})"


def _describe(entry: Entry) -> Iterator[str]:
    disputed = "  human sources disagree" if entry.disputed else ""
    yield typer.style(entry.lemma, bold=True) + _kind(entry) + typer.style(disputed, fg="red")
    if entry.definition:
        yield f"  {entry.definition}"
    for assertion in entry.chosen:
        yield f"  {assertion.attribute.replace('_', ' '):<15}{_value(assertion)}"
        if assertion.reason:
            yield typer.style(f"  {'':<15}{assertion.reason}", dim=True)
    if entry.shifter and entry.shifter.value and entry.shift_rate is not None:
        yield f"  {'shift rate':<15}{entry.shift_rate:.0%} of its uses"
    for number, sense in enumerate(entry.senses, 1):
        shifts = ""
        if sense.shifter and sense.shifter.value:
            shifts = typer.style("  " + " ".join(["shifts", *(str(scope.value) for scope in sense.scopes)]), fg="cyan")
            shifts += typer.style(f" ({sense.shifter.evidence})", dim=True)
        yield f"  {number:>2}. {sense.synset}  {sense.definition or sense.key}{shifts}"
    yield ""


def _value(assertion: Assertion) -> str:
    probability = "" if assertion.probability is None else f", P({assertion.probability_of}) = {assertion.probability}"
    origin = f"({assertion.evidence}, {assertion.source}{probability})"
    return f"{typer.style(assertion.text, fg='cyan')} {typer.style(origin, dim=True)}"
