"""Read requests straight from WSGI. Flask's routes and the hot routes in front of Flask share these."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar, get_args, get_type_hints
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

import msgspec
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from sentilemon.server.limits import Limits
from sentilemon.server.problems import RequestError, past_limit

Shape = TypeVar("Shape")
Fields = TypeVar("Fields", bound=msgspec.Struct)
_MEDIA_PARAMETER = re.compile(r";\s*(?!q\s*=)[\w-]+\s*=\s*(\"[^\"]*\"|[^,;]*)")
_MOST_PARAMETERS = 1000


def text_of(data: bytes) -> str:
    try:
        return data.decode("utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise RequestError(400, "encoding", "The request is not valid UTF-8.") from None


def form_fields(encoded: bytes) -> dict[str, list[str]]:
    """The fields of a query string or a form. It takes a third of the time of `parse_qs`."""
    fields: dict[str, list[str]] = {}
    for pair in encoded.replace(b"+", b" ").split(b"&", _MOST_PARAMETERS):
        name, _, value = pair.partition(b"=")
        if value:
            if b"%" in pair:
                name, value = unquote_to_bytes(name), unquote_to_bytes(value)
            fields.setdefault(text_of(name), []).append(text_of(value))
    return fields


def query_fields(environ: WSGIEnvironment) -> dict[str, list[str]]:
    return form_fields(environ.get("QUERY_STRING", "").encode("latin-1", "replace"))


def parameters(environ: WSGIEnvironment, shape: type[Fields]) -> Fields:
    """The query string as a struct. An empty value counts as none, as forms send it."""
    values = {}
    for name, (value, *again) in query_fields(environ).items():
        if again:
            raise RequestError(400, "parameter", f"Bad parameter: {name} is given more than once.")
        if name in shape.__struct_fields__:
            values[name] = value
        # A misspelt filter would list everything. Links to pages gather parameters, and scripts add `_`.
        elif environ["PATH_INFO"].startswith("/api/") and not name.startswith("_"):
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


def _choices(shape: type[msgspec.Struct], complaint: str) -> str:
    """The values that the parameter which msgspec complains of can take, if it has a list of them."""
    for name, hint in get_type_hints(shape).items():
        if complaint.startswith("Invalid enum value") and complaint.endswith(f"`$.{name}`"):
            kind = get_args(hint)[0]
            return f" It can be {', '.join(get_args(kind) or kind)}."
    return ""


def body(environ: WSGIEnvironment, limits: Limits) -> bytes:
    declared = environ.get("CONTENT_LENGTH")
    size = int(declared) if declared else limits.request_bytes + 1
    if not declared or size <= limits.request_bytes:
        data: bytes = environ["wsgi.input"].read(size)
        if len(data) <= limits.request_bytes:
            return data
    raise past_limit(413, "The request is too large", limits, "request_bytes")


def decode_json(data: bytes | str, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(text_of(data) if isinstance(data, bytes) else data, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RequestError(400, "body", f"Bad JSON: {error}.") from None


@lru_cache(maxsize=256)
def negotiate(accept: str, offered: Sequence[str]) -> str | None:
    """The offered media type that the client likes best. Of equally good ones, the first."""
    # A charset or a profile would keep a type from matching.
    wanted = parse_accept_header(_MEDIA_PARAMETER.sub("", accept) or "*/*", MIMEAccept)
    return wanted.best_match(offered)
