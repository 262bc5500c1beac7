"""The SPARQL endpoint, and its editor with the example questions."""

import asyncio
from itertools import islice
from pathlib import Path
from typing import Any

import flask
from flask import Blueprint, render_template

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.http import LARGE_BYTES, Request, Response
from sentilemon.server.problems import RequestError
from sentilemon.server.routes.context import current_request, on_event_loop, site
from sentilemon.server.runtime.site import Site
from sentilemon.server.sparql.messages import GRAPH_TYPES, Answer, Query
from sentilemon.server.sparql.protocol import read_query
from sentilemon.server.sparql.results import as_table

blueprint = Blueprint("sparql", __name__)

_QUESTIONS = Path(__file__).parents[1] / "questions"
_SHOWN_ROWS = 500


def example_queries() -> dict[str, str]:
    """Each question with its query. A file in `questions/` starts with its question as a comment."""
    texts = (path.read_text(encoding="utf-8") for path in sorted(_QUESTIONS.glob("*.rq")))
    return {text.partition("\n")[0].removeprefix("# "): text for text in texts}


async def _answer(site: Site, query: Query, client: str) -> tuple[Answer, bool]:
    """The answer to a query, and whether it came from the cache."""
    edition = site.edition
    if cached := edition.answers.get(query):
        return cached, True
    with edition.admission.of(client):
        answer = await edition.queries.answer(query)
    edition.answers.put(query, answer)
    return answer, False


async def endpoint(site: Site, request: Request) -> Response | None:
    """Answer a query. Without parameters, /sparql is the editor or the service description, which Flask renders."""
    if request.method == "GET" and not request.query_string:
        return None
    if len(request.body) < LARGE_BYTES:
        query = read_query(request, site.lexicon.base_iri)
    else:
        query = await asyncio.to_thread(read_query, request, site.lexicon.base_iri)
    answer, was_cached = await _answer(site, query, request.client)
    charset = "; charset=utf-8" if answer.media_type.startswith("text/") else ""
    headers = (("Vary", "Accept"), ("X-Cache", "hit" if was_cached else "miss"))
    return Response(answer.body, answer.media_type + charset, 200, headers, "/sparql (cached)" if was_cached else None)


@blueprint.get("/query")
def editor() -> tuple[str, int]:
    examples, base_iri = example_queries(), site().lexicon.base_iri
    text = flask.request.args.get("query", "")
    shown: dict[str, Any] = {}
    status = 200
    if text.strip():
        try:
            answer, _ = on_event_loop(_answer(site(), Query(text, base_iri=base_iri), current_request().client))
            columns, rows = as_table(answer, base_iri)
            shown = {"columns": columns, "rows": list(islice(rows, _SHOWN_ROWS)), "has_more": any(True for _ in rows)}
            is_graph = answer.media_type in GRAPH_TYPES
            shown["formats"] = ("turtle", "jsonld", "ntriples", "rdfxml") if is_graph else ("csv", "tsv", "json", "xml")
        except RequestError as error:
            shown, status = {"error": error.details.detail}, error.details.status
    text = text or next(iter(examples.values()))
    return render_template("query.html", text=text, examples=examples, prefixes=PREFIXES, **shown), status
