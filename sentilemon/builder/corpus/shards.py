"""Stream corpus files as shards of a fixed size."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import smart_open

SHARD_CHARACTERS = 1_000_000
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>")


def read_texts(path: Path) -> Iterator[str]:
    """Yield each line of a text file, or the `text` of each line of a JSON Lines file."""
    is_json = ".jsonl" in path.suffixes
    with smart_open.open(path, encoding="utf-8-sig") as lines:
        for line in lines:
            if line.strip():
                text = json.loads(line)["text"] if is_json else line
                yield " ".join(_LINE_BREAK_TAG.sub(" ", text).split())


def shard(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def shard_key(texts: list[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]
