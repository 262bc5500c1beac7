"""Reconciliation Service API 0.2, with which OpenRefine matches a column of words and adds their labels."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any

import flask
from flask import Blueprint, render_template, request
from msgspec import Meta, Struct

from sentilemon.errors import InputError
from sentilemon.lexicon.model import Entry, PartOfSpeech, fold
from sentilemon.lexicon.search import Headword
from sentilemon.server import http
from sentilemon.server.problems import RequestError
from sentilemon.server.routes.api import check_batch, check_term
from sentilemon.server.routes.context import admitted, current_request, find_entry, json_response, parameters, site
from sentilemon.server.runtime.site import Site

blueprint = Blueprint("reconciliation", __name__, url_prefix="/reconcile")

_ANY_TYPE = {"id": "entry", "name": "Any entry"}
_ATTRIBUTES = (
    *("shifter", "direction", "view", "holder", "polarity"),
    *("modifier", "factor", "strength", "desirability", "scopes"),
)
_FIELDS = ("shift_rate", "gloss", "pos", "language", "kind", "forms", "misspellings", "usual_sense")
_RELATIONS = ("derivations", "antonyms")
_PROPERTIES = (
    *_ATTRIBUTES,
    *(f"{name}_{detail}" for detail in ("evidence", "source") for name in _ATTRIBUTES),
    *_FIELDS,
    *_RELATIONS,
    "hypernyms",
)
_MOST_CANDIDATES = 50
_SUGGESTIONS = 10
_LARGEST_BATCH = 1000  # OpenRefine sends ten queries at a time unless the manifest allows more
_PREVIEW_SIZE = {"width": 430, "height": 260}


class Entity(Struct):
    """A cell that has been reconciled itself, with this or another service."""

    id: str
    name: str | None = None


Value = str | float | bool | Entity | None


class PropertyValue(Struct):
    pid: str
    v: Value | list[Value] = None

    def names(self) -> Iterator[str]:
        """What the values are called. Any one of them may match."""
        for value in self.v if isinstance(self.v, list) else [self.v]:
            for name in (value.id, value.name) if isinstance(value, Entity) else (value,):
                if name is not None and (text := str(name).strip().lower()):
                    yield text


class Query(Struct):
    query: str = ""
    type: str | list[str] | None = None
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
        "defaultTypes": [_ANY_TYPE, *map(_named, PartOfSpeech)],
        "view": {"url": request.url_root + "entry/{{id}}"},
        "preview": {"url": here + "/preview?id={{id}}", **_PREVIEW_SIZE},
        "batchSize": min(site().limits.batch_size, _LARGEST_BATCH),
        "suggest": {kind: {"service_url": here, "service_path": f"/suggest/{kind}"} for kind in ("entity", "property")},
        "extend": {"propose_properties": {"service_url": here, "service_path": "/properties"}},
    }


def _entity(entry: Entry) -> dict[str, object]:
    about = ": ".join(filter(None, (entry.pos, entry.gloss)))
    return {"id": entry.id, "name": entry.lemma, "description": about, "type": [_named(entry.pos)]}


def _parts_of_speech(names: list[str]) -> set[PartOfSpeech]:
    """Without names, all of them. An unknown name fits no entry, and leaves the batch's other queries alone."""
    found = set() if names and _ANY_TYPE["id"] not in names else set(PartOfSpeech)
    for name in names:
        with suppress(InputError):
            found.add(PartOfSpeech.parse(name))
    return found


def _candidates(site: Site, asked: Query) -> list[dict[str, object]]:
    if len(asked.query) > site.limits.term_characters or not asked.query.strip():
        return []
    # The type and each property narrow the query.
    classes = _parts_of_speech([*filter(None, asked.type if isinstance(asked.type, list) else [asked.type])])
    languages = set(site.lexicon.manifest.languages)
    for given in asked.properties:
        if given.pid == "pos":
            classes &= _parts_of_speech([*given.names()])
        elif given.pid == "language":
            languages &= {*given.names()} or languages

    def fitting(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.pos in classes and entry.language in languages]

    limit, typed = min(asked.limit, _MOST_CANDIDATES), asked.query.strip()
    by_id = site.lexicon.entry(typed) if "/" in typed else None
    found = fitting([by_id] if by_id else site.lexicon.lookup(typed))
    scored = [(entry, 100 if by_id or fold(entry.lemma) == fold(typed) else 90) for entry in found]
    if not found:
        near: dict[str, Entry] = {}
        for term in site.edition.near_spellings(typed):
            if len(near) < limit:
                near |= {entry.id: entry for entry in fitting(site.lexicon.lookup(term))}
        scored = [(entry, 50) for entry in near.values()]
    scored.sort(key=lambda each: -each[1])
    # A word is matched outright only where nothing else could be meant.
    return [{**_entity(entry), "score": score, "match": len(found) == 1} for entry, score in scored[:limit]]


def _values(entry: Entry, name: str) -> Iterable[object]:
    def each(value: Any) -> Iterable[Any]:
        return value if isinstance(value, tuple) else () if value is None else (value,)

    if name in _FIELDS:
        return each(getattr(entry, name))
    if name in _RELATIONS:
        return [site().search.headword(link.entry) for sense in entry.senses for link in getattr(sense, name)]
    if name == "hypernyms":
        return [word for sense in entry.senses for synset in sense.hypernyms for word in site().search.members(synset)]
    attribute, _, detail = name.partition("_")
    return [getattr(assertion, detail or "value") for assertion in each(getattr(entry, attribute))]


def _cell(value: object) -> dict[str, object]:
    if isinstance(value, Headword):
        return {"id": value.id, "name": value.lemma}
    return {"bool" if isinstance(value, bool) else "float" if isinstance(value, float) else "str": value}


def _cells(entry: Entry | None, name: str) -> list[dict[str, object]]:
    if name not in _PROPERTIES:
        raise RequestError(400, "parameter", f"{name!r} is not a property ({', '.join(_PROPERTIES)}).")
    return [*map(_cell, dict.fromkeys(_values(entry, name)))] if entry else []


def _extend(asked: Extension) -> dict[str, object]:
    check_batch(site().limits, len(asked.ids))
    names = list(dict.fromkeys(each.id for each in asked.properties))
    entries = {entry_id: site().lexicon.entry(entry_id) for entry_id in asked.ids}
    rows = {entry_id: {name: _cells(entry, name) for name in names} for entry_id, entry in entries.items()}
    return {"meta": [_named(name) for name in names], "rows": rows}


@blueprint.route("", methods=["GET", "POST"])
def reconcile() -> flask.Response:
    fields = http.query_fields(current_request()) | http.form_fields(current_request().body)
    if "queries" not in fields and "extend" not in fields:
        return json_response(_manifest())
    with admitted():
        if "extend" in fields:
            return json_response(_extend(http.decode_json(fields["extend"][0], Extension)))
        queries = http.decode_json(fields["queries"][0], dict[str, Query])
        check_batch(site().limits, len(queries))
        return json_response({key: {"result": _candidates(site(), query)} for key, query in queries.items()})


@blueprint.get("/preview")
def preview() -> str:
    """A summary of an entry, which OpenRefine shows in a frame."""
    return render_template("preview.html", entry=find_entry(request.args.get("id", "")))


@blueprint.get("/suggest/entity")
def suggest_entity() -> flask.Response:
    asked = parameters(SuggestParameters)
    check_term(site().limits, asked.prefix)
    page = site().search.find(asked.prefix, cursor=asked.cursor, limit=_SUGGESTIONS)
    return json_response({"result": [_entity(entry) for entry in page.entries]})


@blueprint.get("/suggest/property")
def suggest_property() -> flask.Response:
    prefix = parameters(SuggestParameters).prefix.lower().replace(" ", "_")
    return json_response({"result": [_named(name) for name in _PROPERTIES if name.startswith(prefix)]})


@blueprint.get("/properties")
def properties() -> flask.Response:
    return json_response({"type": request.args.get("type", ""), "properties": [*map(_named, _PROPERTIES)]})
