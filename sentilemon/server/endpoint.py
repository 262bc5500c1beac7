"""/sparql as Flask sees it. `front` answers the queries that come by GET or POST before they get here."""

from typing import Annotated, Literal

import flask
from flask import Blueprint, request
from msgspec import Meta, Struct, field

from sentilemon.server import hot
from sentilemon.server.context import site, to_flask
from sentilemon.server.linked_data import service_description
from sentilemon.server.openapi import Operation
from sentilemon.server.sparql.messages import GRAPH_TYPES, TABLE_TYPES

blueprint = Blueprint("endpoint", __name__)

_RESULTS = dict.fromkeys(TABLE_TYPES + GRAPH_TYPES)
_EXAMPLE = {"query": "SELECT ?entry { ?entry sl:isShifter true } LIMIT 5"}


class QueryParameters(Struct):
    query: Annotated[str, Meta(min_length=1, description="A SPARQL 1.1 query. The common prefixes are predeclared.")]
    format: Literal["json", "xml", "csv", "tsv", "turtle", "ntriples", "rdfxml", "jsonld"] | None = None
    default_graph: str | None = field(default=None, name="default-graph-uri")
    named_graph: str | None = field(default=None, name="named-graph-uri")


@blueprint.get("/sparql")
@Operation(_RESULTS, QueryParameters, example=_EXAMPLE)
def query() -> flask.Response:
    """Answer a SPARQL query.

    Choose the format by `Accept` or `format`. Without any parameter, the answer is the service description.
    """
    return to_flask(hot.sparql(site(), request.environ)) if request.query_string else service_description()


@blueprint.post("/sparql")
@Operation(_RESULTS, bodies={"application/x-www-form-urlencoded": QueryParameters}, example=_EXAMPLE)
def query_by_post() -> flask.Response:
    """Answer a SPARQL query that is too long for a URL.

    The query may also be the whole body, sent as application/sparql-query.
    """
    return to_flask(hot.sparql(site(), request.environ))
