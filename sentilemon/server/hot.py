"""The routes that take most of the traffic. They need nothing of Flask, so `front` can answer them without it."""

from typing import Annotated
from wsgiref.types import WSGIEnvironment

from msgspec import Meta, Struct

from sentilemon.lexicon.model import PartOfSpeech
from sentilemon.server import http
from sentilemon.server.problems import past_limit
from sentilemon.server.response import Response
from sentilemon.server.site import Site
from sentilemon.server.sparql.messages import Answer, Query
from sentilemon.server.sparql.protocol import read_query
from sentilemon.server.steps import Steps

_PARTS_OF_SPEECH = ["verb", "noun", "adjective", "other", "v", "n", "a", "s", "adj"]
PartOfSpeechName = Annotated[str, Meta(extra_json_schema={"enum": _PARTS_OF_SPEECH})]


class LookupParameters(Struct):
    q: Annotated[str, Meta(min_length=1, description="A word, expression, sense key, synset or ILI")]
    pos: PartOfSpeechName | None = None
    lang: str | None = None


class Batch(Struct):
    terms: list[str]
    pos: PartOfSpeechName | None = None
    lang: str | None = None


def check_term(site: Site, term: str) -> None:
    if len(term) > site.limits.term_characters:
        raise past_limit(413, "The term is too long", site.limits, "term_characters")


def check_batch(site: Site, size: int) -> None:
    if size > site.limits.batch_size:
        raise past_limit(413, "The batch is too large", site.limits, "batch_size")


def lookup(site: Site, environ: WSGIEnvironment) -> Response:
    asked = http.parameters(environ, LookupParameters)
    check_term(site, asked.q)
    return Response(site.lexicon.lookup_json(asked.q, asked.pos, asked.lang))


def lookup_batch(site: Site, environ: WSGIEnvironment) -> Response:
    batch = http.decode_json(http.body(environ, site.limits), Batch)
    check_batch(site, len(batch.terms))
    check_term(site, max(batch.terms, key=len, default=""))
    pos = None if batch.pos is None else PartOfSpeech.parse(batch.pos)
    with site.admission.of(environ["REMOTE_ADDR"]):
        results, room = [], site.limits.result_mb * 1e6
        for term in batch.terms:
            results.append(result := site.lexicon.lookup_json(term, pos, batch.lang))
            if (room := room - len(result)) < 0:
                raise past_limit(413, "The result is too large", site.limits, "result_mb")
        return Response(b'{"results":[%b]}' % b",".join(results))


def answering(site: Site, query: Query, client: str) -> Steps[tuple[Answer, bool]]:
    """The answer to a query, and whether it came from the cache."""
    if cached := site.answers.get(query):
        return cached, True
    with site.admission.of(client):
        fresh = yield from site.queries.answering(query)
    site.answers.put(query, fresh)
    return fresh, False


def sparql(site: Site, environ: WSGIEnvironment) -> Steps[Response]:
    result, was_cached = yield from answering(site, read_query(environ, site.limits), environ["REMOTE_ADDR"])
    charset = "; charset=utf-8" if result.media_type.startswith("text/") else ""
    headers = (("Vary", "Accept"), ("X-Cache", "hit" if was_cached else "miss"))
    return Response(result.body, result.media_type + charset, 200, headers, was_cached)
