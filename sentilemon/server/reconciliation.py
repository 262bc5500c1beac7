"""Reconciliation Service API 0.2, with which OpenRefine matches a column of words and adds their labels."""

from typing import Annotated, Any

import flask
from flask import Blueprint, request
from msgspec import Meta, Struct

from sentilemon.lexicon.model import OPEN_CLASSES, Entry, PartOfSpeech, fold
from sentilemon.server import hot, http
from sentilemon.server.context import admitted, json_response, site
from sentilemon.server.problems import RequestError

blueprint = Blueprint("reconciliation", __name__, url_prefix="/reconcile")

_ANY_TYPE = {"id": "entry", "name": "Any entry"}
_ATTRIBUTES = ("shifter", "direction", "view", "holder", "polarity")
_PROPERTIES = (*_ATTRIBUTES, *(f"{name}_evidence" for name in _ATTRIBUTES), "shift_rate", "gloss", "pos", "language")
_MOST_CANDIDATES = 50
_SUGGESTIONS = 10


class PropertyValue(Struct):
    pid: str
    v: Any = None


class Query(Struct):
    query: str = ""
    type: str | list[str] = ""
    limit: Annotated[int, Meta(ge=0)] = 5
    properties: list[PropertyValue] = []


class Property(Struct):
    id: str


class Extension(Struct):
    ids: list[str]
    properties: list[Property]


class SuggestParameters(Struct):
    prefix: str = ""
    cursor: Annotated[int, Meta(ge=0, le=10**9)] = 0


def _named(name: str) -> dict[str, str]:
    return {"id": name, "name": name.replace("_", " ").capitalize()}


def _manifest() -> dict[str, object]:
    lexicon, here = site().lexicon, flask.url_for(".reconcile", _external=True)
    return {
        "versions": ["0.2"],
        "name": lexicon.manifest.title,
        "identifierSpace": f"{lexicon.base_iri}entry/",
        "schemaSpace": "http://www.w3.org/ns/lemon/ontolex#LexicalEntry",
        "defaultTypes": [_ANY_TYPE, *(_named(pos) for pos in OPEN_CLASSES)],
        "view": {"url": request.url_root + "entry/{{id}}"},
        "suggest": {kind: {"service_url": here, "service_path": f"/suggest/{kind}"} for kind in ("entity", "property")},
        "extend": {"propose_properties": {"service_url": here, "service_path": "/properties"}},
    }


def _entity(entry: Entry) -> dict[str, object]:
    about = ": ".join(filter(None, (entry.pos, entry.gloss)))
    return {"id": entry.id, "name": entry.lemma, "description": about, "type": [_named(entry.pos)]}


def _candidates(asked: Query) -> list[dict[str, object]]:
    hot.check_term(site(), asked.query)
    given = {each.pid: str(each.v) for each in asked.properties}
    named = [given.get("pos", ""), *([asked.type] if isinstance(asked.type, str) else asked.type)]
    classes = {PartOfSpeech.parse(name) for name in named if name not in ("", _ANY_TYPE["id"])} or set(PartOfSpeech)

    def lookup(term: str) -> list[Entry]:
        return [entry for entry in site().lexicon.lookup(term, language=given.get("language")) if entry.pos in classes]

    found = lookup(asked.query)
    scored = [(entry, 100 if fold(entry.lemma) == fold(asked.query.strip()) else 90) for entry in found]
    if not found:
        near = {entry.id: entry for term in site().search.near_spellings(asked.query) for entry in lookup(term)}
        scored = [(entry, 50) for entry in near.values()]
    # A word is matched outright only where nothing else could be meant.
    return [
        {**_entity(entry), "score": score, "match": len(found) == 1}
        for entry, score in scored[: min(asked.limit, _MOST_CANDIDATES)]
    ]


def _cells(entry: Entry | None, name: str) -> list[dict[str, object]]:
    if name not in _PROPERTIES:
        raise RequestError(400, "parameter", f"{name!r} is not a property ({', '.join(_PROPERTIES)}).")
    attribute = name.removesuffix("_evidence")
    value = getattr(entry, attribute, None)
    if value is not None and attribute in _ATTRIBUTES:
        value = value.evidence if attribute != name else value.value
    kind = "bool" if isinstance(value, bool) else "float" if isinstance(value, float) else "str"
    return [] if value is None else [{kind: value}]


def _extend(asked: Extension) -> dict[str, object]:
    hot.check_batch(site(), len(asked.ids))
    names = list(dict.fromkeys(each.id for each in asked.properties))
    entries = {entry_id: site().lexicon.entry(entry_id) for entry_id in asked.ids}
    rows = {entry_id: {name: _cells(entry, name) for name in names} for entry_id, entry in entries.items()}
    return {"meta": [_named(name) for name in names], "rows": rows}


@blueprint.route("", methods=["GET", "POST"])
def reconcile() -> flask.Response:
    fields = http.query_fields(request.environ)
    if request.method == "POST":
        fields |= http.form_fields(http.body(request.environ, site().limits))
    if "queries" not in fields and "extend" not in fields:
        return json_response(_manifest())
    with admitted():
        if "extend" in fields:
            return json_response(_extend(http.decode_json(fields["extend"][0], Extension)))
        queries = http.decode_json(fields["queries"][0], dict[str, Query])
        hot.check_batch(site(), len(queries))
        return json_response({key: {"result": _candidates(query)} for key, query in queries.items()})


@blueprint.get("/suggest/entity")
def suggest_entity() -> flask.Response:
    asked = http.parameters(request.environ, SuggestParameters)
    hot.check_term(site(), asked.prefix)
    page = site().search.find(asked.prefix, cursor=asked.cursor, limit=_SUGGESTIONS)
    return json_response({"result": [_entity(entry) for entry in page.entries]})


@blueprint.get("/suggest/property")
def suggest_property() -> flask.Response:
    prefix = http.parameters(request.environ, SuggestParameters).prefix.lower().replace(" ", "_")
    return json_response({"result": [_named(name) for name in _PROPERTIES if name.startswith(prefix)]})


@blueprint.get("/properties")
def properties() -> flask.Response:
    return json_response({"type": request.args.get("type", ""), "properties": [*map(_named, _PROPERTIES)]})
