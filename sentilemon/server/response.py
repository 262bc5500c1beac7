"""A whole HTTP response, without Flask."""

from typing import NamedTuple


class Response(NamedTuple):
    body: bytes
    media_type: str = "application/json"
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()
    was_cached: bool = False
