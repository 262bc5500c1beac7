"""The pages for people."""

from collections import defaultdict
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import flask
from flask import Blueprint, render_template, request

from sentilemon.exports.selection import Selection
from sentilemon.exports.table import csv_chunks
from sentilemon.lexicon.manifest import STARTER_NOTICE
from sentilemon.lexicon.model import Entry, Evidence
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.search import Filter
from sentilemon.ontology.mapping import synset_links
from sentilemon.server import http
from sentilemon.server.limits import descriptions
from sentilemon.server.routes import api, wording
from sentilemon.server.routes.context import admitted, current_request, parameters, site
from sentilemon.server.routes.description import schema_org_dataset
from sentilemon.text.storage import why_no_annotation

blueprint = Blueprint("pages", __name__)

_RELATED = 30
# A title, the attribute whose evidence counts, the column that makes the bars, and which entries count.
_CHARTS = (
    ("Shifters", "shifter", "pos", "shifter"),
    ("Sentiment views", "view", "view", "view IS NOT NULL"),
    ("Polar entries", "polarity", "polarity", "polarity != 'neutral'"),
)


@blueprint.app_context_processor
def shared_values() -> dict[str, Any]:
    lexicon = site().lexicon
    return {
        "manifest": lexicon.manifest,
        "base_iri": lexicon.base_iri,
        "root": request.script_root + "/",
        "sources": {source.id: source for source in lexicon.manifest.sources},
        "starter_notice": STARTER_NOTICE.split("`") if lexicon.manifest.kind == "starter" else None,
        "evidence_words": wording.EVIDENCE,
        "in_words": wording.in_words,
        "synset_links": lambda sense: synset_links(sense, lexicon.manifest.synset_links),
        "with_parameters": lambda **changes: urlencode({**request.args.to_dict(), **changes}),
    }


@lru_cache(maxsize=1)
def _charts(lexicon: Lexicon) -> list[dict[str, Any]]:
    charts = []
    for title, attribute, column, condition in _CHARTS:
        bars: dict[str, dict[Evidence, int]] = defaultdict(lambda: dict.fromkeys(Evidence, 0))
        query = f"SELECT {column}, {attribute}_evidence, count(*) FROM entries WHERE {condition} GROUP BY 1, 2"
        for name, evidence, count in lexicon.select(query):
            bars[name][Evidence(evidence)] = count
        if bars:
            widest = max(sum(counts.values()) for counts in bars.values())
            charts.append({"title": title, "column": column, "bars": bars, "widest": widest})
    return charts


@blueprint.route("/", methods=["GET", "POST"])
def home() -> str:
    # The sentence comes by POST, which keeps it out of a proxy's log.
    fields = http.form_fields(current_request().body)
    annotation = api.annotated(fields["text"][:1])[0] if "text" in fields else None
    lexicon = site().lexicon
    return render_template(
        "home.html",
        charts=_charts(site().edition.lexicon),
        why_no_annotation=why_no_annotation(lexicon),
        annotation=annotation,
        stretches=annotation and wording.stretches(annotation),
        markup=schema_org_dataset(lexicon.manifest, lexicon.base_iri),
    )


@blueprint.get("/search")
def search() -> str:
    has_words = request.args.get("q", "").strip()
    found = api.searched(parameters(api.SearchParameters)) if has_words else None
    return render_template("search.html", found=found)


@blueprint.get("/browse")
def browse() -> str:
    return render_template("browse.html", found=api.listed(parameters(api.ListParameters)))


@blueprint.get("/browse.csv")
def browse_csv() -> flask.Response:
    selection = Selection(site().lexicon, *parameters(Filter).sql())
    with admitted():
        table = b"".join(csv_chunks(selection))
    return flask.Response(
        table, mimetype="text/csv", headers={"Content-Disposition": "attachment; filename=entries.csv"}
    )


@blueprint.get("/api")
def api_reference() -> str:
    limits = [(name, getattr(site().limits, name), about) for name, about in descriptions().items()]
    return render_template("api.html", description=api.description(), limits=limits)


def entry(found: Entry) -> str:
    lexicon = site().lexicon
    synonyms = {
        sense.synset: [other for other in lexicon.lookup(sense.synset) if other.id != found.id]
        for sense in found.senses
    }
    return render_template(
        "entry.html",
        entry=found,
        synonyms=synonyms,
        namesakes=[other for other in lexicon.lookup(found.lemma) if other.id != found.id],
        expressions=site().search.expressions_with(found, _RELATED),
    )
