"""What Flask's routes share: the request's site, and ways to answer."""

import hashlib
from collections.abc import Sequence

import flask
import msgspec

from sentilemon.server import http
from sentilemon.server.admission import Admission
from sentilemon.server.front import SITE
from sentilemon.server.problems import RequestError
from sentilemon.server.response import Response
from sentilemon.server.site import Site


def site() -> Site:
    current: Site = flask.request.environ[SITE]
    return current


def admitted() -> Admission:
    """Hold this, in a `with` statement, around costly work."""
    return site().admission.of(flask.request.remote_addr or "")


def to_flask(response: Response) -> flask.Response:
    return flask.Response(response.body, response.status, list(response.headers), content_type=response.media_type)


def json_response(value: object) -> flask.Response:
    return to_flask(Response(msgspec.json.encode(value)))


def accepted(offered: Sequence[str]) -> str | None:
    return http.negotiate(flask.request.headers.get("Accept", ""), tuple(offered))


def not_found(detail: str) -> RequestError:
    return RequestError(404, "not-found", detail)


def cacheable(response: flask.Response) -> flask.Response:
    """Give the response an ETag, and answer 304 to a client that has it."""
    response.set_etag(hashlib.sha256(response.get_data()).hexdigest()[:20])
    response.cache_control.public = True
    response.cache_control.no_cache = True  # the server may move to a new edition at any time
    response.make_conditional(flask.request)
    return response
