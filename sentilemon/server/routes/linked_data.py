"""Every IRI that the graph coins answers here, as a page or as data, by `Accept` or by suffix."""

import io
from collections.abc import Callable, Iterable, Mapping

import flask
import msgspec
import pyoxigraph
from flask import Blueprint, render_template
from pyoxigraph import RdfFormat

from sentilemon.exports import derived, jsonld, rdf
from sentilemon.exports.rdf import Statistics
from sentilemon.lexicon.model import Entry
from sentilemon.ontology import mapping
from sentilemon.ontology.dataset import lexical_nodes
from sentilemon.ontology.terms import PREFIXES, SHAPES, VOCABULARY, Node, coined_terms
from sentilemon.server.problems import RequestError
from sentilemon.server.routes import description, sparql
from sentilemon.server.routes.context import accepted, admitted, find_entry, json_response, not_found, site
from sentilemon.server.routes.entry_pages import entry_page, synset_page
from sentilemon.server.routes.openapi import JSON, Operation

blueprint = Blueprint("linked_data", __name__)

HTML, JSON_LD = "text/html", "application/ld+json"
RDF_SUFFIXES = {"ttl": "text/turtle", "nt": "application/n-triples", "rdf": "application/rdf+xml", "jsonld": JSON_LD}
SUFFIXES = {**RDF_SUFFIXES, "html": HTML, "json": JSON}
_ANY_SUFFIX = f".<any({', '.join(SUFFIXES)}):suffix>"

Representations = Mapping[str, Callable[[], str | bytes | flask.Response]]


def _split_suffix(name: str) -> tuple[str, str | None]:
    stem, _, suffix = name.rpartition(".")
    return (stem, suffix) if suffix in SUFFIXES else (name, None)


def _as_rdf(nodes: Callable[[], Iterable[Node]]) -> Representations:
    def serializer(media_type: str) -> Callable[[], bytes]:
        def serialize() -> bytes:
            out = io.BytesIO()
            syntax = RdfFormat.from_media_type(media_type)
            if syntax and media_type != JSON_LD:
                rdf.write_nodes(nodes(), site().lexicon.base_iri, syntax, out)
            else:
                jsonld.write_nodes(nodes(), site().lexicon.base_iri, out)
            return out.getvalue()

        return serialize

    return {media_type: serializer(media_type) for media_type in RDF_SUFFIXES.values()}


def _answer(suffix: str | None, representations: Representations) -> flask.Response:
    media_type = SUFFIXES[suffix] if suffix else accepted(list(representations))
    if media_type is None or media_type not in representations:
        detail = f"This resource can be had as {', '.join(representations)}."
        raise not_found(detail) if suffix else RequestError(406, "not-acceptable", detail, {"Vary": "Accept"})
    response = flask.make_response(representations[media_type]())
    response.mimetype = media_type
    response.headers["Link"] = f'<{site().lexicon.manifest.licence}>; rel="license"'
    if not suffix:
        response.vary.add("Accept")
    return response


@blueprint.get("/entry/<language>/<path:name>")
@Operation(
    {JSON: Entry} | dict.fromkeys([*RDF_SUFFIXES.values(), HTML]), example={"language": "en", "name": "deny-verb"}
)
def entry(language: str, name: str) -> flask.Response:
    """Get one entry.

    Choose the format by `Accept`, or add .json, .ttl, .nt, .rdf, .jsonld or .html.
    """
    name, suffix = _split_suffix(name)
    found = find_entry(f"{language}/{name}")
    as_rdf = _as_rdf(lambda: lexical_nodes(site().lexicon.manifest, [found]))
    return _answer(suffix, {**as_rdf, HTML: lambda: entry_page(found), JSON: lambda: json_response(found)})


@blueprint.get("/synset/<path:name>")
def synset(name: str) -> flask.Response:
    name, suffix = _split_suffix(name)
    lexicon = site().lexicon
    members = [(entry, sense) for entry in lexicon.lookup(name) for sense in entry.senses if sense.synset == name]
    if not members:
        raise not_found(f"There is no synset {name}.")

    def nodes() -> Iterable[Node]:
        (first_entry, first_sense), iri = members[0], mapping.synset_iri(name)
        yield mapping.synset_node(first_sense, first_entry.language, lexicon.manifest.synset_links)
        for member, sense in members:
            yield mapping.sense_iri(member, sense), [f"ontolex:reference {iri}", f"ontolex:isLexicalizedSenseOf {iri}"]
            yield f"<entry/{member.id}>", [f"ontolex:evokes {iri}"]

    def as_json() -> flask.Response:
        return json_response({"synset": name, "entries": [member for member, _ in members]})

    return _answer(suffix, {**_as_rdf(nodes), HTML: lambda: synset_page(members), JSON: as_json})


@blueprint.get("/dataset")
@blueprint.get("/dataset" + _ANY_SUFFIX)
@blueprint.get("/.well-known/void")
@blueprint.get("/.well-known/void" + _ANY_SUFFIX)
def dataset(suffix: str | None = None) -> flask.Response:
    with admitted():
        statistics = msgspec.json.decode(site().edition.file(derived.STATISTICS).read_bytes(), type=Statistics)
    lexicon = site().lexicon
    as_rdf = _as_rdf(lambda: description.dataset_nodes(lexicon.manifest, lexicon.base_iri, statistics))
    return _answer(suffix, {**as_rdf, HTML: lambda: render_template("dataset.html", statistics=statistics)})


@blueprint.get("/ontology")
@blueprint.get("/ontology" + _ANY_SUFFIX)
def ontology(suffix: str | None = None) -> flask.Response:
    def serializer(media_type: str) -> Callable[[], bytes]:
        triples, syntax = pyoxigraph.parse(path=VOCABULARY), RdfFormat.from_media_type(media_type)
        return lambda: pyoxigraph.serialize(triples, format=syntax, prefixes=PREFIXES) or b""

    as_rdf = {media_type: serializer(media_type) for media_type in RDF_SUFFIXES.values()}
    return _answer(suffix, {**as_rdf, HTML: lambda: render_template("ontology.html", terms=coined_terms())})


@blueprint.get("/ontology/shapes.ttl")
def shapes() -> flask.Response:
    return _answer("ttl", {"text/turtle": SHAPES.read_bytes})


@blueprint.route("/sparql", methods=["GET", "POST"])
def endpoint() -> flask.Response:
    """The service description. The gateway has answered any request with a query."""
    return _answer(None, {**_as_rdf(description.service_nodes), HTML: lambda: sparql.editor_page()[0]})
