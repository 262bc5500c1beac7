"""`sentilemon query`"""

import logging
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from sentilemon.cli.app import BaseIriOption, EditionOption, JsonOption, LimitOption, app
from sentilemon.cli.output import print_table
from sentilemon.errors import InputError
from sentilemon.lexicon.manifest import DEFAULT_BASE_IRI
from sentilemon.lexicon.reader import Lexicon

log = logging.getLogger(__name__)


@app.command()
def query(
    sparql: Annotated[str, typer.Argument(help="The query, a file that holds it, or - for standard input.")],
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
    import asyncio

    from sentilemon.exports import derived
    from sentilemon.server.limits import read_limits
    from sentilemon.server.sparql.messages import FORMAT_NAMES, Query
    from sentilemon.server.sparql.pool import QueryPool
    from sentilemon.server.sparql.results import as_table

    result_format = "json" if as_json else result_format and result_format.lower()
    if result_format and result_format not in FORMAT_NAMES:
        raise InputError(f"{result_format!r} is not a result format ({', '.join(FORMAT_NAMES)}).")
    if not (text := _query_text(sparql)).strip():
        raise InputError("The query is empty.")
    if endpoint:
        base = base_iri or DEFAULT_BASE_IRI
        pool = QueryPool(read_limits(limits or ()), base, endpoint)
    else:
        lexicon = Lexicon.open(edition, base_iri=base_iri)
        base = lexicon.base_iri
        if not derived.derived_path(lexicon, derived.STORE).exists():
            log.info("The query waits for the triple store.")  # which a running server may be making
        pool = QueryPool(read_limits(limits or ()), base, lambda: derived.ensure(lexicon, derived.STORE))

    async def show() -> None:
        if result_format:
            body = (await pool.answer(Query(text, *FORMAT_NAMES[result_format]))).body
            sys.stdout.buffer.write(body if body.endswith(b"\n") else body + b"\n")
            return
        columns, rows = as_table(await pool.answer(Query(text)), base)
        table = [[cell.text for cell in row] for row in rows]
        print_table(columns, table)
        if not table:
            log.info("No rows. %s", (await pool.answer(Query(text, asks_why_empty=True))).body.decode())

    with closing(pool):
        asyncio.run(show())


def _query_text(argument: str) -> str:
    if argument == "-":
        data = sys.stdin.buffer.read()
    elif os.path.exists(argument):  # noqa: PTH110 (Path.exists raises if a query is too long to be a name)
        data = Path(argument).read_bytes()
    elif argument.endswith((".rq", ".sparql")):
        raise InputError(f"There is no file {argument}.")
    else:
        data = os.fsencode(argument)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The query is not UTF-8 text, as SPARQL has to be. Save it as UTF-8.") from None
