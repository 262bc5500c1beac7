"""Put the WSGI application together."""

import flask
from flask import request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from sentilemon.server import api, downloads, linked_data, pages, reconciliation
from sentilemon.server.context import accepted, to_flask
from sentilemon.server.front import ROUTE, Front
from sentilemon.server.metrics import Metrics
from sentilemon.server.problems import PROBLEM_TYPE, RequestError, problem_response
from sentilemon.server.site import Sites

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def create_app(sites: Sites) -> Front:
    app = flask.Flask(__package__)
    app.url_map.merge_slashes = False  # a lemma may hold two
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["metrics"] = metrics = Metrics()
    for module in (api, linked_data, downloads, reconciliation, pages):
        app.register_blueprint(module.blueprint)
    app.register_error_handler(Exception, _explain)
    app.after_request(_finish)
    return Front(app, sites, metrics)


def _explain(error: Exception) -> flask.Response:
    if isinstance(error, HTTPException):
        headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
        detail = f"Use {headers['Allow']} here." if isinstance(error, MethodNotAllowed) else str(error.description)
        error = RequestError(error.code or 500, error.name.lower().replace(" ", "-"), detail, headers)
    problem = RequestError.of(error)
    response = to_flask(problem_response(problem))
    if not request.path.startswith("/api/") and accepted([PROBLEM_TYPE, "text/html"]) == "text/html":
        response.mimetype = "text/html"
        response.set_data(flask.render_template("error.html", problem=problem.details))
    return response


def _finish(response: flask.Response) -> flask.Response:
    if request.url_rule:
        request.environ[ROUTE] = request.url_rule.rule
    response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    if request.method == "OPTIONS":
        response.headers["Access-Control-Allow-Methods"] = "GET, POST, OPTIONS"
        response.headers["Access-Control-Allow-Headers"] = "*"
        response.headers["Access-Control-Max-Age"] = "86400"
    return response
