"""Errors as RFC 9457 problem details."""

import logging
import traceback
from http import HTTPStatus

import msgspec
from msgspec import Struct

from sentilemon.errors import InputError, SentilemonError
from sentilemon.server.limits import Limits, variable
from sentilemon.server.response import Response

PROBLEM_TYPE = "application/problem+json"

log = logging.getLogger(__name__)


class ProblemDetails(Struct):
    type: str
    title: str
    status: int
    code: str
    detail: str


class RequestError(SentilemonError):
    """A request that cannot be answered. `code` is stable, and `detail` names the cause."""

    def __init__(self, status: int, code: str, detail: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(detail)
        self.details = ProblemDetails("about:blank", HTTPStatus(status).phrase, status, code, detail)
        self.headers = headers or {}

    @classmethod
    def of(cls, error: Exception) -> "RequestError":
        """What the client is told about any error."""
        if isinstance(error, RequestError):
            return error
        if isinstance(error, InputError):
            return cls(400, "input", str(error))
        if isinstance(error, SentilemonError):
            log.error("%s", error)  # it names the server's folders, which are not the client's business
            return cls(503, "unavailable", "The server cannot read or write its edition. Its log has the cause.")
        # The error's own message is left out, since it may quote the request.
        log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        return cls(500, "internal", "The server failed. Its log has the cause.")


def problem_response(error: RequestError) -> Response:
    details = error.details
    return Response(msgspec.json.encode(details), PROBLEM_TYPE, details.status, tuple(error.headers.items()))


def past_limit(status: int, what: str, limits: Limits, name: str, retry_after: int | None = None) -> RequestError:
    """The error for a request that goes past the limit `name`."""
    detail = f"{what}: the limit {name} is {getattr(limits, name):,.10g}. The setting {variable(name)} changes it."
    headers = {"Retry-After": str(retry_after)} if retry_after else None
    return RequestError(status, f"limit-{name.replace('_', '-')}", detail, headers)
