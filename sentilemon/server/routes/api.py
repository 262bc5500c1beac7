"""The JSON API."""

from typing import Annotated, Any

import flask
from flask import Blueprint
from msgspec import Meta, Struct

from sentilemon.lexicon.model import Entry, PartOfSpeech, fold
from sentilemon.lexicon.search import Filter, Page
from sentilemon.server import http
from sentilemon.server.limits import Limits, past_limit
from sentilemon.server.problems import RequestError
from sentilemon.server.routes import openapi
from sentilemon.server.routes.context import admitted, current_request, json_response, parameters, site
from sentilemon.server.routes.openapi import JSON, Operation
from sentilemon.server.runtime.site import Site
from sentilemon.text.results import Annotation
from sentilemon.text.storage import why_no_annotation

blueprint = Blueprint("api", __name__)

Cursor = Annotated[int, Meta(ge=0, le=10**9, description="The `next_cursor` of the page before")]
PageSize = Annotated[int, Meta(ge=1, le=1000)]
_PARTS_OF_SPEECH = ["verb", "noun", "adjective", "adverb", "other", "v", "n", "a", "s", "r", "adj", "adv"]
PartOfSpeechName = Annotated[str, Meta(extra_json_schema={"enum": _PARTS_OF_SPEECH})]


class LookupParameters(Struct):
    q: Annotated[str, Meta(min_length=1, description="A word, expression, emoticon, emoji, sense key, synset or ILI")]
    pos: PartOfSpeechName | None = None
    lang: str | None = None


class Batch(Struct):
    terms: list[str]
    pos: PartOfSpeechName | None = None
    lang: str | None = None


class Found(Struct):
    query: str
    entries: list[Entry]


class FoundBatch(Struct):
    results: list[Found]


class ListParameters(Filter, frozen=True):
    cursor: Cursor = 0
    limit: PageSize = 100


class Listed(Page):
    total: int


class SearchParameters(Struct):
    q: Annotated[str, Meta(min_length=1)]
    pos: PartOfSpeechName | None = None
    lang: str | None = None
    cursor: Cursor = 0
    limit: PageSize = 20


class Searched(Page):
    query: str
    suggestions: list[str]


class Text(Struct, forbid_unknown_fields=True):
    text: str


class Texts(Struct, forbid_unknown_fields=True):
    texts: list[str]


class Annotations(Struct):
    results: list[Annotation]


class Health(Struct):
    status: str
    edition: str


def check_term(limits: Limits, term: str) -> None:
    if len(term) > limits.term_characters:
        raise past_limit(413, "The term is too long", limits, "term_characters")


def check_batch(limits: Limits, size: int) -> None:
    if size > limits.batch_size:
        raise past_limit(413, "The batch is too large", limits, "batch_size")


# The gateway calls this route itself. Flask lists it for OpenAPI and for the Allow header.
@blueprint.get("/api/lookup")  # type: ignore[type-var]
@Operation({JSON: Found}, LookupParameters, example={"q": "denied"})
async def lookup(site: Site, request: http.Request) -> http.Response:
    """Look a term up.

    Case, accents, inflection, `_` for a space and "his" for "one's" do not matter. The best match comes first.
    """
    asked = http.parameters(request, LookupParameters)
    check_term(site.limits, asked.q)
    return http.Response(site.lexicon.lookup_json(asked.q, asked.pos, asked.lang))


@blueprint.post("/api/lookup")
@Operation({JSON: FoundBatch}, bodies={JSON: Batch}, example={"terms": ["denied", "threw in the towel"]})
def lookup_batch() -> flask.Response:
    """Look many terms up.

    The results come in the order of the terms.
    """
    lexicon, limits = site().lexicon, site().limits
    batch = http.decode_json(current_request().body, Batch)
    check_batch(limits, len(batch.terms))
    check_term(limits, max(batch.terms, key=len, default=""))
    pos = None if batch.pos is None else PartOfSpeech.parse(batch.pos)
    with admitted():
        results, room = [], limits.result_mb * 1e6
        for term in batch.terms:
            results.append(result := lexicon.lookup_json(term, pos, batch.lang))
            if (room := room - len(result)) < 0:
                raise past_limit(413, "The result is too large", limits, "result_mb")
        return flask.Response(b'{"results":[%b]}' % b",".join(results), content_type=JSON)


def listed(asked: ListParameters) -> Listed:
    page = site().search.filtered(asked, asked.cursor, asked.limit)
    return Listed(page.entries, page.next_cursor, site().search.count(asked))


@blueprint.get("/api/entries")
@Operation({JSON: Listed}, ListParameters, example={"shifter": "yes", "pos": "verb", "limit": 5})
def entries() -> flask.Response:
    """List entries, in alphabetical order.

    Evidence, probability and confidence refer to `attribute`, or else to the attribute that is filtered, or else to
    `shifter`.
    """
    return json_response(listed(parameters(ListParameters)))


def searched(asked: SearchParameters) -> Searched:
    check_term(site().limits, asked.q)
    pos = None if asked.pos is None else PartOfSpeech.parse(asked.pos)
    page = site().search.find(asked.q, pos, asked.lang, asked.cursor, asked.limit)
    # A page full of completions means a half-typed word. Matches in definitions say nothing about its spelling.
    is_half_typed = len(page.entries) == asked.limit and fold(page.entries[-1].lemma).startswith(fold(asked.q))
    is_unknown = not (asked.cursor or is_half_typed or site().search.reading(asked.q))
    suggestions = site().edition.near_spellings(asked.q) if is_unknown else []
    return Searched(page.entries, page.next_cursor, asked.q, suggestions)


@blueprint.get("/api/search")
@Operation({JSON: Searched}, SearchParameters, example={"q": "allev"})
def search() -> flask.Response:
    """Complete a word, or search lemmas and definitions.

    For a word that the lexicon lacks, `suggestions` holds near spellings.
    """
    return json_response(searched(parameters(SearchParameters)))


def annotated(texts: list[str]) -> list[Annotation]:
    if reason := why_no_annotation(site().lexicon):
        raise RequestError(422, "no-english", reason)
    check_batch(site().limits, len(texts))
    if sum(map(len, texts)) > site().limits.text_characters:
        raise past_limit(413, "The text is too long", site().limits, "text_characters")
    with admitted():
        return [site().edition.annotator.annotate(text) for text in texts]


@blueprint.post("/api/annotate")
@Operation({JSON: (Annotation, Annotations)}, bodies={JSON: (Text, Texts)}, example={"text": "It alleviated my pain."})
def annotate() -> flask.Response:
    """Find shifted polarity and opinion holders in a text.

    Send `text` for one annotation, or `texts` for `results` in the same order. Offsets count code points.
    """
    data = current_request().body
    if "texts" in http.decode_json(data, dict[str, Any]):
        return json_response(Annotations(annotated(http.decode_json(data, Texts).texts)))
    return json_response(annotated([http.decode_json(data, Text).text])[0])


@blueprint.get("/healthz")
@Operation({JSON: Health})
def health() -> flask.Response:
    """Check that the server can read its edition, and that nothing keeps it from answering queries or annotating."""
    site().edition.check()
    response = json_response(Health("ok", site().lexicon.manifest.version))
    response.cache_control.no_store = True
    return response


@blueprint.get("/metrics")
@Operation({"text/plain": str})
def metrics() -> flask.Response:
    """Get request counts and times for Prometheus."""
    exposition = flask.current_app.extensions["metrics"].exposition()
    return flask.Response(
        exposition, 200, {"Cache-Control": "no-store"}, content_type="text/plain; version=0.0.4; charset=utf-8"
    )


def description() -> dict[str, Any]:
    manifest = site().lexicon.manifest
    return openapi.describe(flask.current_app, manifest.title, manifest.licence, flask.request.script_root or "/")


@blueprint.get("/openapi.json")
def openapi_document() -> flask.Response:
    return json_response(description())
