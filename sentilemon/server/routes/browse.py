"""/browse: the filtered list of entries as a form and a table, and as a file."""

from contextlib import suppress
from typing import Any, NamedTuple, get_args

import flask
import msgspec
from flask import Blueprint, render_template, request

from sentilemon.exports.selection import Selection
from sentilemon.exports.table import csv_chunks
from sentilemon.lexicon.model import Evidence, Kind, PartOfSpeech
from sentilemon.lexicon.search import FilteredAttribute, ModifierName
from sentilemon.server.problems import RequestError
from sentilemon.server.routes.api import ListParameters, listed
from sentilemon.server.routes.context import admitted, site

blueprint = Blueprint("browse", __name__)


class Field(NamedTuple):
    name: str
    label: str
    choices: tuple[str, ...] = ()
    least: int = 0  # of a number, which goes up to 1


def _range(name: str, least: int = 0) -> tuple[Field, Field]:
    title = name.capitalize()
    return Field(f"min_{name}", f"{title} from", least=least), Field(f"max_{name}", f"{title} to", least=least)


_MAIN_FIELDS = (
    Field("pos", "Part of speech", tuple(PartOfSpeech)),
    Field("kind", "Kind", get_args(Kind)),
    Field("shifter", "Shifter", ("yes", "no")),
    Field("modifier", "Modifier", get_args(ModifierName)),
    Field("view", "View", ("actor", "speaker", "both")),
    Field("polarity", "Polarity", ("positive", "negative", "neutral")),
)
_MORE_FIELDS = (
    Field("direction", "Direction", ("positive", "negative", "both")),
    Field("disputed", "Disputed", ("yes", "no")),
    *_range("strength", -1),
    *_range("desirability", -1),
    Field("attribute", "Evidence for", get_args(FilteredAttribute)),
    Field("evidence", "Evidence", tuple(Evidence)),
    *_range("confidence"),
)
_API_FIELDS = _range("probability")  # the form shows them only for a link that has them
_FIELDS = {field.name: field for field in (*_MAIN_FIELDS, *_MORE_FIELDS, *_API_FIELDS)}


def _fault(name: str, text: str) -> str:
    if not (field := _FIELDS.get(name)):
        return f"“{text[:40]}” is not a possible {name}."
    wanted = f"one of {', '.join(field.choices)}" if field.choices else f"a number from {field.least} to 1"
    return f"{field.label}: “{text[:40]}” is not {wanted}."


def _read_form() -> tuple[dict[str, Any], dict[str, str]]:
    """The good values, and what is wrong with each of the others. A number may be typed as ".9" or "0,9"."""
    values, faults = {}, {}
    for field in msgspec.structs.fields(ListParameters):
        # A field that is given twice becomes one bad value.
        if text := " and ".join(filter(None, request.args.getlist(field.name))).strip():
            value: str | float = text.lower()
            if field.name.startswith(("min_", "max_")):
                with suppress(ValueError):
                    value = float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
            with suppress(msgspec.ValidationError):
                values[field.name] = msgspec.convert(value, field.type, strict=False)
            if values.get(field.name) is None:
                faults[field.name] = _fault(field.name, text)
    return values, faults


@blueprint.get("/browse")
def page() -> tuple[str, int]:
    values, faults = _read_form()
    language = Field("lang", "Language", tuple(site().lexicon.manifest.languages))
    more = (language, *_MORE_FIELDS, *(field for field in _API_FIELDS if request.args.get(field.name)))
    form = {"main_fields": _MAIN_FIELDS, "more_fields": more, "values": values, "faults": faults}
    if faults:
        return render_template("browse.html", **form), 400
    asked = ListParameters(**values)
    before, previous = site().search.before(asked, asked.cursor, asked.limit)
    return render_template("browse.html", **form, found=listed(asked), before=before, previous=previous), 200


@blueprint.get("/browse.csv")
def file() -> flask.Response:
    values, faults = _read_form()
    if faults:
        raise RequestError(400, "parameter", f"Bad parameter. {' '.join(faults.values())}")
    selection = Selection(site().lexicon, *ListParameters(**values).sql())
    with admitted():
        table = b"".join(csv_chunks(selection))
    return flask.Response(
        table, mimetype="text/csv", headers={"Content-Disposition": "attachment; filename=entries.csv"}
    )
