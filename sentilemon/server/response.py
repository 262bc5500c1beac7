"""A whole HTTP response, without Flask."""

from msgspec import Struct


class Response(Struct):
    body: bytes
    media_type: str = "application/json"
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()
    was_cached: bool = False
