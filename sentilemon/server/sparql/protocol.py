"""The SPARQL 1.1 Protocol: turn an HTTP request into a query."""

from functools import lru_cache

from werkzeug.http import parse_options_header

from sentilemon.server import http
from sentilemon.server.problems import RequestError
from sentilemon.server.sparql.guards import read_only
from sentilemon.server.sparql.messages import FORMAT_NAMES, GRAPH_TYPES, TABLE_TYPES, Query

_JSON, _XML, *_ = TABLE_TYPES
_TURTLE, _NTRIPLES, _RDFXML, _JSONLD = GRAPH_TYPES
_TABLE_OFFERS = {each: each for each in TABLE_TYPES} | {"application/json": _JSON, "application/xml": _XML}
_GRAPH_OFFERS = {each: each for each in GRAPH_TYPES} | {
    "application/json": _JSONLD,
    "application/xml": _RDFXML,
    "text/plain": _NTRIPLES,
    **dict.fromkeys(("text/n3", "text/rdf+n3", "application/turtle", "application/x-turtle"), _TURTLE),
}


@lru_cache(maxsize=256)
def result_types(accept: str) -> tuple[str | None, str | None]:
    """The media types for a table and for a graph. Which is needed shows only once the query is parsed."""
    table, graph = (
        offers.get(http.negotiate(accept, tuple(offers)) or "") for offers in (_TABLE_OFFERS, _GRAPH_OFFERS)
    )
    return table, graph


def _posted_fields(request: http.Request) -> dict[str, list[str]]:
    media_type, options = parse_options_header(request.headers.get("content-type", "").lower())
    if media_type == "application/sparql-update":
        raise read_only()
    if options.get("charset", "utf-8") not in ("utf-8", "utf8"):
        raise RequestError(415, "encoding", "A query has to be sent as UTF-8.")
    if media_type == "application/x-www-form-urlencoded":
        return http.form_fields(request.body)
    if media_type == "application/sparql-query":
        return {"query": [http.text_of(request.body)]}
    detail = "POST a query as application/sparql-query or application/x-www-form-urlencoded."
    raise RequestError(415, "media-type", detail)


def read_query(request: http.Request, base_iri: str) -> tuple[Query, bool]:
    """The query, and whether its result is to be saved as a file, as it is when a link names the format."""
    fields = http.query_fields(request)
    if request.method == "POST":
        for name, values in _posted_fields(request).items():
            fields.setdefault(name, []).extend(values)
    if "update" in fields:
        raise read_only()
    if len(fields.get("query", ())) != 1:
        raise RequestError(400, "parameter", "Send exactly one `query`.")
    # `format` stands in for Accept where a link cannot send a header.
    named = fields.get("format", ("",))[0]
    accept = named if named in _TABLE_OFFERS or named in _GRAPH_OFFERS else request.headers.get("accept", "")
    types = FORMAT_NAMES.get(named) or result_types(accept)
    query = Query(
        fields["query"][0],
        *types,
        tuple(fields.get("default-graph-uri", ())),
        tuple(fields.get("named-graph-uri", ())),
        base_iri,
    )
    return query, named in FORMAT_NAMES
