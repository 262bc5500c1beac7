"""The JSON API."""

from typing import Annotated, Any

import flask
from flask import Blueprint, request
from msgspec import Meta, Struct

from sentilemon.lexicon.model import Entry, PartOfSpeech
from sentilemon.lexicon.search import Filter, Page
from sentilemon.server import hot, http, openapi
from sentilemon.server.context import admitted, cacheable, json_response, site, to_flask
from sentilemon.server.openapi import JSON, Operation
from sentilemon.server.problems import past_limit
from sentilemon.text.results import Annotation

blueprint = Blueprint("api", __name__)

Cursor = Annotated[int, Meta(ge=0, le=10**9, description="The `next_cursor` of the page before")]
PageSize = Annotated[int, Meta(ge=1, le=1000)]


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
    pos: hot.PartOfSpeechName | None = None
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


@blueprint.get("/api/lookup")
@Operation({JSON: Found}, hot.LookupParameters, example={"q": "denied"})
def lookup() -> flask.Response:
    """Look a term up.

    Case, accents, inflection, `_` for a space and "his" for "one's" do not matter. The best match comes first.
    """
    return to_flask(hot.lookup(site(), request.environ))


@blueprint.post("/api/lookup")
@Operation({JSON: FoundBatch}, bodies={JSON: hot.Batch}, example={"terms": ["denied", "threw in the towel"]})
def lookup_batch() -> flask.Response:
    """Look many terms up.

    The results come in the order of the terms.
    """
    return to_flask(hot.lookup_batch(site(), request.environ))


def listed(asked: ListParameters) -> Listed:
    page = site().search.filtered(asked, asked.cursor, asked.limit)
    return Listed(page.entries, page.next_cursor, site().search.count(asked))


@blueprint.get("/api/entries")
@Operation({JSON: Listed}, ListParameters, example={"shifter": "yes", "pos": "verb", "limit": 5})
def entries() -> flask.Response:
    """List entries, in alphabetical order.

    Evidence and probability refer to `attribute`, or else to the attribute that is filtered, or else to `shifter`.
    """
    return cacheable(json_response(listed(http.parameters(request.environ, ListParameters))))


def searched(asked: SearchParameters) -> Searched:
    hot.check_term(site(), asked.q)
    pos = None if asked.pos is None else PartOfSpeech.parse(asked.pos)
    page = site().search.find(asked.q, pos, asked.lang, asked.cursor, asked.limit)
    is_unknown = len(page.entries) < asked.limit and not asked.cursor and not site().lexicon.lookup(asked.q)
    suggestions = site().search.near_spellings(asked.q) if is_unknown else []
    return Searched(page.entries, page.next_cursor, asked.q, suggestions)


@blueprint.get("/api/search")
@Operation({JSON: Searched}, SearchParameters, example={"q": "allev"})
def search() -> flask.Response:
    """Complete a word, or search lemmas and definitions.

    For a word that the lexicon lacks, `suggestions` holds near spellings.
    """
    return cacheable(json_response(searched(http.parameters(request.environ, SearchParameters))))


def annotated(texts: list[str]) -> list[Annotation]:
    hot.check_batch(site(), len(texts))
    if sum(map(len, texts)) > site().limits.text_characters:
        raise past_limit(413, "The text is too long", site().limits, "text_characters")
    with admitted():
        return [site().annotator.annotate(text) for text in texts]


@blueprint.post("/api/annotate")
@Operation({JSON: (Annotation, Annotations)}, bodies={JSON: (Text, Texts)}, example={"text": "It alleviated my pain."})
def annotate() -> flask.Response:
    """Find shifted polarity and opinion holders in a text.

    Send `text` for one annotation, or `texts` for `results` in the same order. Offsets count code points.
    """
    data = http.body(request.environ, site().limits)
    if "texts" in http.decode_json(data, dict[str, Any]):
        return json_response(Annotations(annotated(http.decode_json(data, Texts).texts)))
    return json_response(annotated([http.decode_json(data, Text).text])[0])


@blueprint.get("/healthz")
@Operation({JSON: Health})
def health() -> flask.Response:
    """Check that the server can read its edition."""
    lexicon = site().lexicon
    lexicon.check()
    return json_response(Health("ok", lexicon.manifest.version))


@blueprint.get("/metrics")
@Operation({"text/plain": str})
def metrics() -> flask.Response:
    """Get request counts and times for Prometheus."""
    exposition = flask.current_app.extensions["metrics"].exposition()
    return flask.Response(exposition, content_type="text/plain; version=0.0.4; charset=utf-8")


def description() -> dict[str, Any]:
    manifest = site().lexicon.manifest
    return openapi.describe(flask.current_app, manifest.title, manifest.licence, request.script_root or "/")


@blueprint.get("/openapi.json")
def openapi_document() -> flask.Response:
    return cacheable(json_response(description()))
