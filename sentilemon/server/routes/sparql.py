"""The SPARQL endpoint, and its editor with the example questions."""

import asyncio
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import flask
from flask import Blueprint, render_template

from sentilemon.lexicon.manifest import WORDNET_31_SYNSETS
from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.http import LARGE_BYTES, Request, Response, form_fields
from sentilemon.server.problems import RequestError
from sentilemon.server.routes.context import current_request, on_event_loop, site
from sentilemon.server.runtime.site import Site
from sentilemon.server.sparql.messages import EXTENSIONS, GRAPH_TYPES, Answer, Query
from sentilemon.server.sparql.protocol import read_query
from sentilemon.server.sparql.results import as_table

blueprint = Blueprint("sparql", __name__)

_QUESTIONS = Path(__file__).parents[1] / "questions"
_SHOWN_ROWS = 500
_LONGEST_LINK = 6000  # proxies commonly refuse a request line of 8 kB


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
        query, is_download = read_query(request, site.lexicon.base_iri)
    else:
        query, is_download = await asyncio.to_thread(read_query, request, site.lexicon.base_iri)
    answer, was_cached = await _answer(site, query, request.client)
    charset = "; charset=utf-8" if answer.media_type.startswith("text/") else ""
    headers: tuple[tuple[str, str], ...] = (("Vary", "Accept"), ("X-Cache", "hit" if was_cached else "miss"))
    if is_download:
        headers += (("Content-Disposition", f'attachment; filename="result.{EXTENSIONS[answer.media_type]}"'),)
    return Response(answer.body, answer.media_type + charset, 200, headers, "/sparql (cached)" if was_cached else None)


@blueprint.route("/query", methods=["GET", "POST"])
def editor() -> flask.typing.ResponseReturnValue:
    """The editor posts its query. One that fits in an address is then shown at that address, to be shared."""
    if flask.request.method != "POST":
        return editor_page(flask.request.args.get("query", ""))
    text = form_fields(current_request().body).get("query", [""])[0].replace("\r\n", "\n")
    link = _link(text)
    return flask.redirect(f"{flask.url_for('.editor')}?{link}", 303) if link else editor_page(text)


def _link(text: str) -> str | None:
    return link if len(link := urlencode({"query": text})) <= _LONGEST_LINK else None


def editor_page(text: str = "") -> tuple[str, int]:
    shown: dict[str, Any] = {}
    status = 200
    if text.strip():
        try:
            shown = _result(text)
        except RequestError as error:
            shown, status = {"problem": error.details}, error.details.status
    examples = example_queries()
    text = text or next(iter(examples.values()))
    return render_template("query.html", text=text, examples=examples, prefixes=PREFIXES, **shown), status


def _result(text: str) -> dict[str, Any]:
    def ask(asks_why_empty: bool = False) -> Answer:
        query = Query(text, base_iri=base_iri, asks_why_empty=asks_why_empty)
        return on_event_loop(_answer(site(), query, current_request().client))[0]

    base_iri = site().lexicon.base_iri
    answer = ask()
    columns, rows = as_table(answer, base_iri)
    shown = list(islice(rows, _SHOWN_ROWS))
    is_graph = answer.media_type in GRAPH_TYPES
    return {
        "columns": columns,
        "rows": shown,
        "has_more": any(True for _ in rows),
        "hint": "" if shown else ask(asks_why_empty=True).body.decode(),
        "formats": ("turtle", "jsonld", "ntriples", "rdfxml") if is_graph else ("csv", "tsv", "json", "xml"),
        "link": _link(text),
        "dead_links": WORDNET_31_SYNSETS,
    }
