"""`sentilemon build`"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from sentilemon.cli.app import EncodingOption, JsonOption, app
from sentilemon.lexicon.manifest import Manifest, read_manifest

if TYPE_CHECKING:
    from sentilemon.builder.edition.assembly import BuildReport
    from sentilemon.builder.edition.layers import FileReport

WordnetOption = Annotated[
    str | None,
    typer.Option(
        metavar="SPEC",
        help="In place of WordNet 3.1: a `wn` id, a WN-LMF file, a folder in WordNet's database format, or none.",
    ),
]
_EXAMPLES_SHOWN = 12


@app.command()
def build(
    labels: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A label file, or a lexicon such as AFINN. May be repeated; the first wins."),
    ] = None,
    language: Annotated[str, typer.Option(help="The label files' language, where a row names none.")] = "en",
    encoding: EncodingOption = None,
    wordnet: WordnetOption = None,
    title: Annotated[str | None, typer.Option(help="The title of your lexicon.")] = None,
    base_iri: Annotated[
        str | None, typer.Option(help="What its IRIs start with. Needed if the current edition has its own.")
    ] = None,
    licence: Annotated[
        str | None,
        typer.Option("--licence", "--license", help="A name or URL. By default, what its sources allow from CC BY up."),
    ] = None,
    credit: Annotated[str | None, typer.Option(help="Who is credited for your labels, decisions and scores.")] = None,
    published: Annotated[
        bool | None,
        typer.Option(help="Include the published human labels. By default yes; with --wordnet, if they can be had."),
    ] = None,
    shipped: Annotated[bool, typer.Option(help="Include the package's own labels and scores.")] = True,
    decisions: Annotated[bool, typer.Option(help="Include your review decisions.")] = True,
    scores: Annotated[bool, typer.Option(help="Include the scores of your last `bootstrap`.")] = True,
    as_json: JsonOption = False,
) -> None:
    """Make the full edition, or a lexicon of your own, and make it current."""
    from sentilemon.builder.edition import assembly

    recipe = assembly.Recipe(
        labels=labels or (),
        language=language,
        encoding=encoding,
        wordnet=wordnet,
        title=title,
        base_iri=base_iri,
        licence=licence,
        credit=credit,
        published=published,
        shipped=shipped,
        decisions=decisions,
        scores=scores,
    )
    report = assembly.build(recipe)
    manifest = read_manifest(report.folder)
    if as_json:
        typer.echo(msgspec.json.encode({**msgspec.structs.asdict(report), "manifest": manifest}, enc_hook=str))
    else:
        typer.echo("\n".join(_describe(report, manifest)))


def _describe(report: "BuildReport", manifest: Manifest) -> Iterator[str]:
    counts = (f"{manifest.counts.get(name, 0):,} {name}" for name in ("entries", "shifters", "views"))
    yield f"Built {report.folder}: {', '.join(counts)}."
    yield f"Licence: {manifest.licence}"
    for file in report.label_files:
        if lines := [*file.notes, *_placed(file)]:
            yield "\n  ".join([f"{file.title}:", *lines])
    if words := report.without_senses:
        listed = _first_few(f"{word.lemma} ({word.pos})" for word in words)
        yield f"Labelled words that the wordnet lacks, now entries without senses ({len(words):,}): {listed}"
    if senses := report.uncrossed_labels:
        keys = _first_few(sorted(senses, key=lambda key: not senses[key]))
        counted = f"{len(senses):,}, of which {sum(senses.values()):,} shift"
        yield f"Labelled senses that have no match in this wordnet ({counted}): {keys}"
    if report.uncrossed_predictions:
        yield f"Predictions that have no match in this wordnet: {report.uncrossed_predictions:,}"
    if report.uncrossed_model_labels:
        yield f"Model labels that have no match in this wordnet: {report.uncrossed_model_labels:,}"
    if report.contradictions:
        yield f"The label files contradict each other, and the first one wins: {_first_few(report.contradictions)}"


def _placed(file: "FileReport") -> Iterator[str]:
    went = file.placement
    if went.without_pos:
        yield f"{went.without_pos:,} words have no part of speech, so their labels go to the entries of that spelling."
    if went.ambiguous or went.forms:
        yield (
            f"{went.headwords:,} words name one entry, {went.ambiguous:,} could be one of several, "
            f"and {went.forms:,} are forms of other words."
        )
    if went.new:
        yield f"Words that no entry had, now entries of their own ({len(went.new):,}): {_first_few(went.new)}"
    if words := went.unchanged:
        listed = _first_few(f"{word.lemma} ({word.pos})" for word in words)
        yield f"Entries that keep another label, made for that very part of speech ({len(words):,}): {listed}"


def _first_few(items: Iterable[str]) -> str:
    listed = list(items)
    rest = f", and {len(listed) - _EXAMPLES_SHOWN:,} more (--json lists all)" if len(listed) > _EXAMPLES_SHOWN else ""
    return ", ".join(listed[:_EXAMPLES_SHOWN]) + rest
