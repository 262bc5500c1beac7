"""Put the application together: Flask's routes, and the gateway in front of them."""

import flask
from flask import request
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.routing import PathConverter

from sentilemon.server.http import problem_response
from sentilemon.server.problems import PROBLEM_TYPE, RequestError
from sentilemon.server.routes import api, browse, downloads, linked_data, pages, reconciliation, sparql
from sentilemon.server.routes.context import accepted
from sentilemon.server.runtime.gateway import ROUTE, AsyncRoute, Gateway
from sentilemon.server.runtime.metrics import Metrics
from sentilemon.server.runtime.site import Editions

# These take most of the traffic, and a thread and Flask would cost several times as much as their answers.
_ASYNC_ROUTES: dict[tuple[str, str], AsyncRoute] = {
    ("GET", "/api/lookup"): api.lookup,
    ("GET", "/sparql"): sparql.endpoint,
    ("POST", "/sparql"): sparql.endpoint,
}
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'"
)


class _AnyPath(PathConverter):
    """Unlike werkzeug's own, it may start with a slash, as the lemma "/:" does."""

    regex = ".+?"
    part_isolating = False


def create_app(editions: Editions) -> Gateway:
    app = flask.Flask(__package__)
    app.config["USE_X_SENDFILE"] = True  # the gateway has granian send the file
    app.url_map.merge_slashes = False  # a lemma may hold two
    app.url_map.converters["path"] = _AnyPath
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["metrics"] = metrics = Metrics(editions.options.access_log)
    for module in (api, linked_data, downloads, reconciliation, sparql, pages, browse):
        app.register_blueprint(module.blueprint)
    app.register_error_handler(Exception, _explain)
    app.after_request(_add_headers)
    return Gateway(editions, _ASYNC_ROUTES, app, metrics)


def _explain(error: Exception) -> flask.Response:
    if isinstance(error, HTTPException):
        headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
        detail = f"Use {headers['Allow']} here." if isinstance(error, MethodNotAllowed) else str(error.description)
        error = RequestError(error.code or 500, error.name.lower().replace(" ", "-"), detail, headers)
    problem = RequestError.of(error)
    response = flask.Response(
        problem_response(problem).body, problem.details.status, problem.headers, content_type=PROBLEM_TYPE
    )
    if not request.path.startswith("/api/") and accepted([PROBLEM_TYPE, "text/html"]) == "text/html":
        response.mimetype = "text/html"
        response.set_data(flask.render_template("error.html", problem=problem.details))
    return response


def _add_headers(response: flask.Response) -> flask.Response:
    if request.url_rule:
        request.environ[ROUTE] = request.url_rule.rule
    framing = "" if request.endpoint == "reconciliation.preview" else "; frame-ancestors 'none'"
    response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY + framing
    response.headers["Referrer-Policy"] = "no-referrer"
    if request.method == "OPTIONS":
        response.headers["Access-Control-Allow-Methods"] = "GET, POST, OPTIONS"
        response.headers["Access-Control-Allow-Headers"] = "*"
        response.headers["Access-Control-Max-Age"] = "86400"
    return response
