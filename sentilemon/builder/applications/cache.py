"""Keep what is slow to compute and does not depend on the annotator."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

import msgspec

from sentilemon.home import cache_folder, made_once

T = TypeVar("T")


def cached(inputs: object, result_type: type[T], compute: Callable[[], T]) -> T:
    """The result of `compute`, which has to depend on `inputs` alone."""
    name = hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:32]
    path = cache_folder("applications") / f"{name}.json"
    made_once(path, lambda partial: partial.write_bytes(msgspec.json.encode(compute())))
    return msgspec.json.decode(path.read_bytes(), type=result_type)
