"""What Flask's routes share: the request and its site, and ways to answer."""

import asyncio
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

import flask
import msgspec

from sentilemon.lexicon.model import Entry
from sentilemon.server import http
from sentilemon.server.limits import Admission
from sentilemon.server.problems import RequestError
from sentilemon.server.runtime.gateway import LOOP, REQUEST, SITE
from sentilemon.server.runtime.site import Site

Result = TypeVar("Result")


def site() -> Site:
    current: Site = flask.request.environ[SITE]
    return current


def current_request() -> http.Request:
    request: http.Request = flask.request.environ[REQUEST]
    return request


def parameters(shape: type[http.Fields]) -> http.Fields:
    return http.parameters(current_request(), shape)


def admitted() -> Admission:
    """Hold this, in a `with` statement, around costly work."""
    return site().edition.admission.of(current_request().client)


def on_event_loop(work: Coroutine[Any, Any, Result]) -> Result:
    return asyncio.run_coroutine_threadsafe(work, flask.request.environ[LOOP]).result()


def json_response(value: object) -> flask.Response:
    return flask.Response(msgspec.json.encode(value), content_type="application/json")


def accepted(offered: Sequence[str]) -> str | None:
    return http.negotiate(flask.request.headers.get("Accept", ""), tuple(offered))


def not_found(detail: str) -> RequestError:
    return RequestError(404, "not-found", detail)


def find_entry(path: str) -> Entry:
    """The entry whose id is in a URL that has been decoded."""
    language, _, name = path.partition("/")
    entry_id = f"{language}/{quote(name, safe='')}"
    # An underscore may be the lemma's own. OpenRefine encodes an id once more, so decoding gives the id itself.
    for candidate in (entry_id, entry_id.replace("_", "%5F"), path):
        if entry := site().lexicon.entry(candidate):
            return entry
    raise not_found(f"There is no entry {path}.")
