"""An OpenAPI 3.1 description, made from the routes and the structs that they read and write."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import flask
import msgspec

from sentilemon.server.problems import PROBLEM_TYPE, ProblemDetails
from sentilemon.version import __version__

View = TypeVar("View", bound=Callable[..., Any])
JSON = "application/json"
_SCHEMAS = "#/components/schemas/{name}"


@dataclass
class Operation:
    """Bodies and answers map a media type to the type of their content, a tuple of alternatives, or None."""

    answers: Mapping[str, Any]
    parameters: Any = None
    bodies: Mapping[str, Any] = field(default_factory=dict)
    example: Mapping[str, object] = field(default_factory=dict)  # of the parameters, or else of the body

    def __call__(self, view: View) -> View:
        """Use an operation as a decorator to describe a route. The route's docstring is the description."""
        _OPERATIONS[view] = self
        return view


_OPERATIONS: dict[Callable[..., Any], Operation] = {}


def describe(app: flask.Flask, title: str, licence: str, server: str) -> dict[str, Any]:
    schemas: dict[str, Any] = {}

    def schema(shape: Any) -> dict[str, Any]:
        if shape is None:
            return {}
        if isinstance(shape, tuple):
            return {"anyOf": [schema(option) for option in shape]}
        (made,), components = msgspec.json.schema_components([shape], ref_template=_SCHEMAS)
        schemas.update(components)
        return made

    def content(shapes: Mapping[str, Any], **extra: object) -> dict[str, Any]:
        return {media_type: {"schema": schema(shape), **extra} for media_type, shape in shapes.items()}

    def query_parameters(operation: Operation) -> Iterator[dict[str, Any]]:
        for each in msgspec.structs.fields(operation.parameters) if operation.parameters else ():
            made = schema(each.type)
            made = next((option for option in made.get("anyOf", ()) if option != {"type": "null"}), made)
            example = {"example": operation.example[each.encode_name]} if each.encode_name in operation.example else {}
            yield {"name": each.encode_name, "in": "query", "required": each.required, "schema": made, **example}

    paths: dict[str, dict[str, Any]] = {}
    problem = {"description": "Problem details", "content": content({PROBLEM_TYPE: ProblemDetails})}
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        if not (operation := _OPERATIONS.get(view)):
            continue
        summary, _, more = (inspect.getdoc(view) or "").partition("\n")
        in_path = [
            {"name": name, "in": "path", "required": True, "schema": schema(str), "example": operation.example[name]}
            for name in sorted(rule.arguments)
        ]
        described = {
            "operationId": view.__name__,
            "summary": summary,
            "description": " ".join(more.split()),
            "parameters": [*in_path, *query_parameters(operation)],
            "responses": {"200": {"description": "OK", "content": content(operation.answers)}, "default": problem},
        }
        if operation.bodies:
            example = {"example": operation.example} if operation.example else {}
            described["requestBody"] = {"required": True, "content": content(operation.bodies, **example)}
        (method,) = (rule.methods or set()) - {"HEAD", "OPTIONS"}
        paths.setdefault(re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule), {})[method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": title, "version": __version__, "license": {"name": licence, "url": licence}},
        "externalDocs": {"description": "The SPARQL endpoint describes itself", "url": f"{server.rstrip('/')}/sparql"},
        "servers": [{"url": server}],
        "paths": paths,
        "components": {"schemas": schemas},
    }
