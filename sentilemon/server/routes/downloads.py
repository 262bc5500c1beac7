"""/dumps/: the list of downloads, and the files."""

from pathlib import Path

import flask
from flask import Blueprint, render_template
from msgspec import Struct

from sentilemon.exports.derived import CHECKSUM_SUFFIX, DUMPS, Dump, checksum_path, derived_path
from sentilemon.exports.selection import credits_text
from sentilemon.server.routes.context import accepted, admitted, json_response, not_found, site
from sentilemon.server.routes.openapi import JSON, Operation

blueprint = Blueprint("downloads", __name__)


class Download(Struct):
    """Size and checksum are null until the file has been made."""

    name: str
    title: str
    url: str
    bytes: int | None
    sha256: str | None


class Downloads(Struct):
    licence: str
    dumps: list[Download]


def _checksum(dump: Path) -> str:
    return checksum_path(dump).read_text().split()[0]


def _download(name: str, dump: Dump) -> Download:
    path = derived_path(site().dump_lexicon, name)
    size, checksum = (path.stat().st_size, _checksum(path)) if path.exists() else (None, None)
    return Download(name, dump.title, flask.url_for(".file", name=name), size, checksum)


@blueprint.get("/dumps/")
@Operation({JSON: Downloads, "text/html": None})
def index() -> flask.Response:
    """List the dumps, with their sizes and checksums."""
    downloads = [_download(name, dump) for name, dump in DUMPS.items()]
    lexicon = site().dump_lexicon
    site().edition.make_in_background([download.name for download in downloads if download.sha256 is None], lexicon)
    if accepted(["text/html", JSON]) == JSON:
        response = json_response(Downloads(site().lexicon.manifest.licence, downloads))
    else:
        response = flask.make_response(
            render_template("downloads.html", downloads=downloads, dump_base_iri=lexicon.base_iri)
        )
    response.vary.add("Accept")
    return response


@blueprint.get("/dumps/CREDITS.txt")
def credits() -> flask.Response:
    return flask.Response(credits_text(site().lexicon.manifest), mimetype="text/plain")


@blueprint.get("/dumps/<name>")
def file(name: str) -> flask.Response:
    # Only declared names are served, so no path leads elsewhere.
    dump_name = name.removesuffix(CHECKSUM_SUFFIX)
    if dump_name not in DUMPS:
        raise not_found(f"There is no dump {name}. /dumps/ lists them.")
    with admitted():
        path = site().edition.file(dump_name, site().dump_lexicon)
    if name != dump_name:
        return flask.send_file(checksum_path(path), "text/plain")
    media_type = "application/gzip" if name.endswith(".gz") else DUMPS[name].format.media_type
    response = flask.send_file(path, media_type, as_attachment=True, etag=_checksum(path))
    response.headers["Link"] = f'<{site().lexicon.manifest.licence}>; rel="license", <CREDITS.txt>; rel="describedby"'
    return response
