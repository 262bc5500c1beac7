"""Requests and responses without Flask, and how all routes read parameters, bodies and Accept headers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar, get_args, get_type_hints
from urllib.parse import unquote_to_bytes

import msgspec
from granian.rsgi import Headers
from msgspec import Struct
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from sentilemon.server.problems import PROBLEM_TYPE, RequestError

Shape = TypeVar("Shape")
Fields = TypeVar("Fields", bound=msgspec.Struct)
_MEDIA_PARAMETER = re.compile(r";\s*(?!q\s*=)[\w-]+\s*=\s*(\"[^\"]*\"|[^,;]*)")
_MOST_PARAMETERS = 1000
LARGE_BYTES = 65_536  # work on a body of this size would hold up the event loop


class Request(Struct):
    method: str
    path: str  # decoded, and without the base IRI's prefix
    query_string: str
    headers: Headers
    client: str
    body: bytes | bytearray = b""


class Response(Struct):
    body: bytes
    media_type: str = "application/json"
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()
    route: str | None = None  # its label in the metrics, if that is not the path
    is_cacheable: bool = True
    file: str | None = None  # to send in place of the body


def problem_response(error: Exception) -> Response:
    problem = RequestError.of(error)
    return Response(
        msgspec.json.encode(problem.details), PROBLEM_TYPE, problem.details.status, (*problem.headers.items(),)
    )


def text_of(data: bytes | bytearray) -> str:
    try:
        return data.decode("utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise RequestError(400, "encoding", "The request is not valid UTF-8.") from None


def form_fields(encoded: bytes | bytearray) -> dict[str, list[str]]:
    """The fields of a query string or a form. It takes a third of the time of `parse_qs`."""
    fields: dict[str, list[str]] = {}
    for pair in bytes(encoded).replace(b"+", b" ").split(b"&", _MOST_PARAMETERS):
        name, _, value = pair.partition(b"=")
        if value:
            if b"%" in pair:
                name, value = unquote_to_bytes(name), unquote_to_bytes(value)
            fields.setdefault(text_of(name), []).append(text_of(value))
    return fields


def query_fields(request: Request) -> dict[str, list[str]]:
    return form_fields(request.query_string.encode())


def parameters(request: Request, shape: type[Fields]) -> Fields:
    """The query string as a struct. An empty value counts as none, as forms send it."""
    values = {}
    for name, (value, *again) in query_fields(request).items():
        if again:
            raise RequestError(400, "parameter", f"Bad parameter: {name} is given more than once.")
        if name in shape.__struct_fields__:
            values[name] = value
        # A misspelt filter would list everything. Links to pages gather parameters, and scripts add `_`.
        elif request.path.startswith("/api/") and not name.startswith("_"):
            known = ", ".join(shape.__struct_fields__)
            raise RequestError(400, "parameter", f"Bad parameter: {name[:100]} is not one of this route's ({known}).")
    try:
        converted = msgspec.convert(values, shape, strict=False)
    except msgspec.ValidationError as error:
        raise RequestError(400, "parameter", f"Bad parameter: {error}.{_choices(shape, str(error))}") from None
    for name in values:
        if getattr(converted, name, ...) is None:  # msgspec reads "null" as no value
            raise RequestError(400, "parameter", f"Bad parameter: {name} cannot be null. Leave it out.")
    return converted


def _choices(shape: type[msgspec.Struct], message: str) -> str:
    """The values that the parameter which msgspec's message names can take, if it has a list of them."""
    for name, hint in get_type_hints(shape).items():
        if message.startswith("Invalid enum value") and message.endswith(f"`$.{name}`"):
            kind = get_args(hint)[0]
            return f" It can be {', '.join(get_args(kind) or kind)}."
    return ""


def decode_json(data: bytes | bytearray | str, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(data if isinstance(data, str) else text_of(data), type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RequestError(400, "body", f"Bad JSON: {error}.") from None


@lru_cache(maxsize=256)
def negotiate(accept: str, offered: Sequence[str]) -> str | None:
    """The offered media type that the client likes best. Of equally good ones, the first."""
    # A charset or a profile would keep a type from matching.
    wanted = parse_accept_header(_MEDIA_PARAMETER.sub("", accept) or "*/*", MIMEAccept)
    return wanted.best_match(offered)
