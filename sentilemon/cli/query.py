"""`sentilemon query`"""

import sys
from contextlib import closing
from typing import Annotated

import typer

from sentilemon.cli.app import BaseIriOption, EditionOption, JsonOption, LimitOption, app
from sentilemon.cli.output import print_table
from sentilemon.errors import InputError
from sentilemon.lexicon.manifest import DEFAULT_BASE_IRI
from sentilemon.lexicon.reader import Lexicon


@app.command()
def query(
    sparql: Annotated[str, typer.Argument(help="The query, or - to read it from standard input.")],
    endpoint: Annotated[str | None, typer.Option(metavar="URL", help="Ask this endpoint, not the edition.")] = None,
    result_format: Annotated[
        str | None,
        typer.Option("--format", help="json, xml, csv or tsv; for a graph, turtle, ntriples, rdfxml or jsonld."),
    ] = None,
    as_json: JsonOption = False,
    edition: EditionOption = None,
    base_iri: BaseIriOption = None,
    limits: LimitOption = None,
) -> None:
    """Answer a SPARQL query, as a table unless a format is chosen. The common prefixes are predeclared."""
    from sentilemon.exports import derived
    from sentilemon.server.limits import read_limits
    from sentilemon.server.sparql.messages import FORMAT_NAMES, Query
    from sentilemon.server.sparql.pool import QueryPool
    from sentilemon.server.sparql.tables import as_table

    result_format = "json" if as_json else result_format
    if result_format and result_format not in FORMAT_NAMES:
        raise InputError(f"{result_format!r} is not a result format ({', '.join(FORMAT_NAMES)}).")
    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if sparql == "-" else sparql
    if endpoint:
        base = base_iri or DEFAULT_BASE_IRI
        pool = QueryPool(read_limits(limits or ()), base, endpoint)
    else:
        lexicon = Lexicon.open(edition, base_iri=base_iri)
        base = lexicon.base_iri
        pool = QueryPool(read_limits(limits or ()), base, lambda: derived.make_apart(lexicon, derived.STORE))
    with closing(pool):
        answer = pool.answer(Query(text, *FORMAT_NAMES[result_format]) if result_format else Query(text))
    if result_format:
        sys.stdout.buffer.write(answer.body if answer.body.endswith(b"\n") else answer.body + b"\n")
    else:
        columns, rows = as_table(answer, base)
        print_table(columns, ([cell.text for cell in row] for row in rows))
