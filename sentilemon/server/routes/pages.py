"""The home, search and API pages, and what all templates share."""

from functools import lru_cache
from typing import Any, get_args
from urllib.parse import urlencode

import msgspec
from flask import Blueprint, render_template, request

from sentilemon.lexicon.manifest import STARTER_NOTICE
from sentilemon.lexicon.model import Evidence, PartOfSpeech
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.search import Filter, FilteredAttribute, ModifierName
from sentilemon.ontology.mapping import synset_links
from sentilemon.server import http
from sentilemon.server.limits import descriptions
from sentilemon.server.routes import api, wording
from sentilemon.server.routes.context import current_request, parameters, site
from sentilemon.server.routes.description import schema_org_dataset
from sentilemon.text.storage import why_no_annotation

blueprint = Blueprint("pages", __name__)

# Each chart's title and the attribute whose evidence counts, and the filter of each of its bars.
_CHARTS: dict[tuple[str, FilteredAttribute], dict[str, dict[str, object]]] = {
    ("Shifters", "shifter"): {pos: {"shifter": "yes", "pos": pos} for pos in PartOfSpeech},
    ("Modifiers", "modifier"): {name: {"modifier": name} for name in get_args(ModifierName)},
    ("Sentiment views", "view"): {name: {"view": name} for name in ("actor", "speaker", "both")},
    ("Polar entries", "polarity"): {name: {"polarity": name} for name in ("positive", "negative")},
    ("Desirability", "desirability"): {
        "more is good": {"min_desirability": 0.001},
        "more is bad": {"max_desirability": -0.001},
    },
}


@blueprint.app_context_processor
def shared_values() -> dict[str, Any]:
    lexicon = site().lexicon
    return {
        "manifest": lexicon.manifest,
        "base_iri": lexicon.base_iri,
        "root": request.script_root + "/",
        "sources": {source.id: source for source in lexicon.manifest.sources},
        "starter_notice": STARTER_NOTICE.split("`") if lexicon.manifest.kind == "starter" else None,
        "wording": wording,
        "synset_links": lambda sense: synset_links(sense, lexicon.manifest.synset_links),
        "with_parameters": lambda **changes: urlencode({**request.args.to_dict(), **changes}),
    }


@lru_cache(maxsize=1)
def _charts(lexicon: Lexicon) -> list[dict[str, Any]]:
    charts = []
    for (title, attribute), filters in _CHARTS.items():
        bars = []
        for name, values in filters.items():
            condition, given = msgspec.convert(values, Filter).sql()
            query = f"SELECT {attribute}_evidence, count(*) FROM entries WHERE {condition} GROUP BY 1"
            if counts := dict(lexicon.select(query, given)):
                by_evidence = {evidence: counts.get(evidence, 0) for evidence in Evidence}
                bars.append({"name": name, "filter": values, "counts": by_evidence, "total": sum(counts.values())})
        if bars:
            charts.append({"title": title, "bars": bars})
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
    if not request.args.get("q", "").strip():
        return render_template("search.html")
    asked = parameters(api.SearchParameters)
    previous = max(asked.cursor - asked.limit, 0) if asked.cursor else None
    return render_template("search.html", found=api.searched(asked), previous=previous)


@blueprint.get("/api")
def api_reference() -> str:
    limits = [(name, getattr(site().limits, name), about) for name, about in descriptions().items()]
    return render_template("api.html", description=api.description(), limits=limits)
