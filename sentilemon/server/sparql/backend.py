"""Ask another SPARQL endpoint."""

import re
from http.client import HTTPException
from urllib.error import HTTPError

import msgspec
import pyoxigraph
from pyoxigraph import QueryBoolean, QueryResultsFormat, QuerySolutions, RdfFormat
from SPARQLWrapper import POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.problems import RequestError
from sentilemon.server.sparql import guards
from sentilemon.server.sparql.messages import Query

# Virtuoso answers 200 with part of the result when it reaches its row or time limit, and says so only here.
_CUT_SHORT = ("X-SPARQL-MaxRows", "X-SQL-State")
_ACCEPT = "application/sparql-results+xml, text/turtle, application/rdf+xml;q=0.8, application/n-triples;q=0.5"


def ask(url: str, query: Query, base_iri: str) -> QuerySolutions | QueryBoolean | pyoxigraph.QuadParser:
    # This also keeps out updates, and the functions and pragmas that only the other store knows.
    is_ask = isinstance(guards.dry_run(query.text, base_iri), QueryBoolean)
    used = [name for name in PREFIXES if re.search(rf"\b{name}:", query.text)]
    undeclared = [name for name in used if not re.search(rf"(?i:prefix)\s*{name}:", query.text)]
    endpoint = SPARQLWrapper(url)
    # On the query's first line, so that the lines of an error message stay right.
    prologue = [f"PREFIX {name}: <{PREFIXES[name]}>" for name in undeclared]
    if not re.search(r"(?i)\bbase\s*<", query.text):
        prologue.insert(0, f"BASE <{base_iri}>")
    endpoint.setQuery(" ".join([*prologue, query.text]))
    endpoint.setMethod(POST)
    endpoint.setOnlyConneg(True)
    endpoint.addCustomHttpHeader("Accept", _ACCEPT)
    for parameter, graphs in (("default-graph-uri", query.default_graphs), ("named-graph-uri", query.named_graphs)):
        for graph in graphs:
            endpoint.addParameter(parameter, graph)
    try:
        with endpoint.query().response as response:
            if cut := [f"{name}: {response.headers[name]}" for name in _CUT_SHORT if name in response.headers]:
                raise _failure(f"cut the result short ({cut[0]})")
            media_type, body = response.headers.get_content_type(), response.read()
    except HTTPError as error:
        with error:
            raise _failure(f"answered {error.code}: {error.read(500).decode(errors='replace')}") from error
    except (SPARQLWrapperException, OSError, HTTPException, ValueError) as error:
        raise _failure(f"did not answer: {' '.join(str(error).split())[:500]}") from error
    try:
        if syntax := media_type != "application/xml" and RdfFormat.from_media_type(media_type):
            return pyoxigraph.parse(body, syntax, base_iri=base_iri)
        results = pyoxigraph.parse_query_results(body, QueryResultsFormat.XML)
        if is_ask and isinstance(results, QuerySolutions):  # Virtuoso 7.2 answers with one row or none
            answer = {"head": {}, "boolean": next(results, None) is not None}
            return pyoxigraph.parse_query_results(msgspec.json.encode(answer), QueryResultsFormat.JSON)
        return results
    except SyntaxError as error:
        raise _failure(f"answered with {media_type}, not with a SPARQL result") from error


def _failure(what: str) -> RequestError:
    return RequestError(502, "backend", f"The SPARQL endpoint {what}")
