"""Errors as RFC 9457 problem details."""

import logging
import traceback
from http import HTTPStatus

from msgspec import Struct

from sentilemon.errors import InputError, SentilemonError

PROBLEM_TYPE = "application/problem+json"

log = logging.getLogger(__name__)


class ProblemDetails(Struct, omit_defaults=True):
    type: str
    title: str
    status: int
    code: str
    detail: str
    # Of a mistake in a query, counted from 1.
    line: int | None = None
    column: int | None = None


class RequestError(SentilemonError):
    """A request that cannot be answered. `code` is stable, and `detail` names the cause."""

    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        headers: dict[str, str] | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.details = ProblemDetails("about:blank", HTTPStatus(status).phrase, status, code, detail, line, column)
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
