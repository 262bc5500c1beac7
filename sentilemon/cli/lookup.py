"""`sentilemon lookup`"""

import logging
import string
import sys
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from sentilemon.cli.app import BaseIriOption, EditionOption, JsonOption, app
from sentilemon.cli.output import note_starter
from sentilemon.lexicon.model import Assertion, Attribute, Entry, Polarity, Sense, SenseLink
from sentilemon.lexicon.reader import Lexicon

log = logging.getLogger(__name__)


@app.command()
def lookup(
    terms: Annotated[list[str], typer.Argument(help="Words, expressions, sense keys, synsets or ILIs.")],
    pos: Annotated[str | None, typer.Option(help="Only this part of speech: verb, noun, adverb, ...")] = None,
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
            typer.echo("\n".join(line for entry in entries for line in _describe(lexicon, entry)))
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


def _describe(lexicon: Lexicon, entry: Entry) -> Iterator[str]:
    disputed = "  human sources disagree" if entry.disputed else ""
    yield typer.style(entry.lemma, bold=True) + _kind(entry) + typer.style(disputed, fg="red")
    if entry.definition:
        yield f"  {entry.definition}"
    for assertion in entry.chosen:
        if assertion.attribute is not Attribute.SCOPE:
            yield _line(assertion.attribute.replace("_", " "), _value(assertion, assertion.text))
        if assertion.reason:
            yield typer.style(_line("", assertion.reason), dim=True)
    if entry.scopes:
        yield _line("scope", _value(entry.scopes[0], " ".join(scope.text for scope in entry.scopes)))
    if entry.shift_share:
        yield _line("shift rate", f"{entry.shift_share} of its uses")
    lists = {
        "forms": entry.forms,
        "misspelled": entry.misspellings,
        "same root": _related(lexicon, (link for sense in entry.senses for link in sense.derivations)),
        "antonyms": _related(lexicon, (link for sense in entry.senses for link in sense.antonyms)),
    }
    yield from (_line(name, ", ".join(values)) for name, values in lists.items() if values)
    for sense in entry.senses:
        usual = "*" if sense.key == entry.usual_sense and len(entry.senses) > 1 else " "
        yield f" {usual}{sense.rank:>2}. {sense.synset}  {sense.definition or sense.key}{''.join(_notes(entry, sense))}"
    yield ""


def _line(name: str, text: str) -> str:
    return f"  {name:<15}{text}"


def _related(lexicon: Lexicon, links: Iterable[SenseLink]) -> list[str]:
    entries = map(lexicon.entry, dict.fromkeys(link.entry for link in links))
    return [f"{entry.lemma} ({entry.pos})" for entry in entries if entry]


def _notes(entry: Entry, sense: Sense) -> Iterator[str]:
    """What is worth saying of a sense. An only sense has its entry's polarity and view."""
    notes = []
    if sense.shifter and sense.shifter.value:
        notes.append((" ".join(["shifts", *(scope.text for scope in sense.scopes)]), sense.shifter))
    if len(entry.senses) > 1:
        if sense.polarity and sense.polarity.value != Polarity.NEUTRAL:
            notes.append((sense.polarity.text, sense.polarity))
        if sense.view:
            notes.append((f"{sense.view.text} view", sense.view))
    for text, assertion in notes:
        yield typer.style(f"  {text}", fg="cyan") + typer.style(f" ({assertion.evidence})", dim=True)


def _value(assertion: Assertion, text: str) -> str:
    probability = "" if assertion.probability is None else f", P({assertion.probability_of}) = {assertion.probability}"
    origin = f"({assertion.evidence}, {assertion.source}{probability})"
    return f"{typer.style(text, fg='cyan')} {typer.style(origin, dim=True)}"
