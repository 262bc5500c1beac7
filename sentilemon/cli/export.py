"""`sentilemon export` and `sentilemon validate`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sentilemon.cli.app import BaseIriOption, EditionOption, app
from sentilemon.errors import EditionError, InputError
from sentilemon.home import replacing
from sentilemon.lexicon.reader import Lexicon

_FORMATS = "turtle, ntriples, jsonld, rdfxml, json, jsonl, csv, parquet, lmf or authors"


@app.command()
def export(
    format_name: Annotated[
        str | None,
        typer.Option("--format", help=f"{_FORMATS}. Default: the one that --out ends in."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="A file, compressed if it ends in .gz. Default: standard output."),
    ] = None,
    small: Annotated[bool, typer.Option("--small", help="Only shifters and entries with a view.")] = False,
    edition: EditionOption = None,
    base_iri: BaseIriOption = None,
) -> None:
    """Write the edition as a dump."""
    from sentilemon.exports.formats import find_format, format_of
    from sentilemon.exports.selection import EVERYTHING, SHIFTERS_AND_VIEWS, Selection

    chosen = find_format(format_name) if format_name else out and format_of(out)
    if not chosen:
        raise InputError(f"Choose a --format: {_FORMATS}.")
    selection = Selection(Lexicon.open(edition, base_iri=base_iri), SHIFTERS_AND_VIEWS if small else EVERYTHING)
    if out is None or out == Path("-"):
        if chosen.is_compressed and sys.stdout.isatty():
            raise InputError(f"{chosen.title} is not text. Name a file with --out.")
        chosen.write(selection, sys.stdout.buffer)
    else:
        with replacing(out) as partial:
            chosen.save(selection, partial)


@app.command()
def validate(edition: EditionOption = None) -> None:
    """Check the edition's checksums, and its graph against the SHACL shapes."""
    from sentilemon.ontology import validation

    lexicon = Lexicon.open(edition)
    findings = list(validation.validate(lexicon))
    for finding in findings:
        print(f"{finding.code}: {finding.subject}: {finding.message}")
    if findings:
        raise EditionError(f"The edition {lexicon.manifest.version} is not valid.")
    print(f"The edition {lexicon.manifest.version} is valid: {len(lexicon):,} entries, no findings.")
