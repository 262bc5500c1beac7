"""Stream the texts of a user's corpus files."""

import json
import lzma
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import smart_open

from sentilemon.errors import InputError

LONGEST_TEXT = 50_000  # characters; the parser's memory grows with the length of a text
_LONGEST_LINE = 16_000_000
_COMPRESSIONS = (".gz", ".bz2", ".xz")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_SUFFIXES_IN_FOLDERS = (".txt", *_JSON_SUFFIXES)
_ARCHIVES = (".zip", ".tar", ".tgz", ".7z", ".zst", ".lz4")
_OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".parquet", ".xml", ".html", ".pdf", ".docx", *_ARCHIVES)
_FORMATS = "A corpus is UTF-8 text (.txt) or JSON Lines with a `text` field (.jsonl), plain or as .gz, .bz2 or .xz."
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>")
_NOT_UTF_8_TEXT = re.compile("[\0\udc80-\udcff]")
# A piece ends with the text if it can, else with a sentence, else with a word.
_PIECE = re.compile("|".join(rf".{{1,{LONGEST_TEXT}}}{end}" for end in ("$", "(?<=[.!?]) ", " ", "")))


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """The files that `paths` name, each once. A folder stands for its text and JSON files, at any depth."""
    # The format comes from a link's own name, since its target in a download cache is named by a hash.
    files = (file.parent.resolve() / file.name for path in paths for file in _files(path))
    return list({file.resolve(): file for file in files}.values())


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        files = [
            file
            for file in sorted(path.rglob("*"))
            if _suffix(file) in _SUFFIXES_IN_FOLDERS
            and file.is_file()
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if not files:
            raise InputError(f"The folder {path} holds no corpus file. {_FORMATS}")
        return files
    if not path.exists():
        raise InputError(f"The corpus {path} does not exist.")
    if not path.is_file():
        raise InputError(f"The corpus {path} is not a regular file. It is read more than once, so save it first.")
    if _suffix(path) in _OTHER_FORMATS:
        raise InputError(f"{path} is a {_suffix(path)} file. Unpack or convert it first. {_FORMATS}")
    return [path]


def _suffix(file: Path) -> str:
    return (file.with_suffix("") if file.suffix.lower() in _COMPRESSIONS else file).suffix.lower()


def is_json(file: Path) -> bool:
    return _suffix(file) in _JSON_SUFFIXES


def corpus_texts(paths: Iterable[Path]) -> Iterator[str]:
    """The texts of files and folders, in order."""
    return chain.from_iterable(map(read_texts, corpus_files(paths)))


def read_texts(file: Path) -> Iterator[str]:
    """Each line of a text file, or each `text` of a JSON file, with its spacing tidied. Long ones come in pieces."""
    for text in _json_texts(file) if is_json(file) else (line for _, line in _lines(file)):
        tidy = " ".join(_LINE_BREAK_TAG.sub(" ", text).split())
        if len(tidy) > LONGEST_TEXT:
            yield from filter(None, (piece[0].strip() for piece in _PIECE.finditer(tidy)))
        elif tidy:
            yield tidy


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    """Numbered lines. One that is too long to hold comes in parts."""
    number = 1
    try:
        with smart_open.open(file, encoding="utf-8-sig", errors="surrogateescape") as stream:
            for line in iter(partial(stream.readline, _LONGEST_LINE), ""):
                if _NOT_UTF_8_TEXT.search(line):
                    raise InputError(f"{file} line {number} is not UTF-8 text, or holds a NUL. Save it as UTF-8.")
                yield number, line
                number += line.endswith("\n")
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{file} cannot be read at line {number} ({error}). Replace it or leave it out.") from error


def _json_texts(file: Path) -> Iterator[str]:
    lines = _lines(file)
    for number, line in lines:
        if line.lstrip().startswith("[") and _suffix(file) == ".json":
            records = _decode(line + "".join(rest for _, rest in lines), file, number)
            assert isinstance(records, list)
            yield from (_text_of(record, f"{file} item {item}") for item, record in enumerate(records, 1))
        elif line.strip():
            yield _text_of(_decode(line.rstrip(), file, number), f"{file} line {number}")


def _decode(document: str, file: Path, first_line: int) -> object:
    try:
        return json.loads(document, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file} line {first_line + error.lineno - 1} is not JSON ({error.msg}, column {error.colno}). "
            'Write one object a line, such as {"text": "It broke."}.'
        ) from error


def _text_of(record: object, location: str) -> str:
    if isinstance(record, dict):
        if "text" not in record:
            raise InputError(
                f"{location} has no `text` field, only {list(record)}. Rename the field that has the text."
            )
        record = "" if record["text"] is None else record["text"]
    if not isinstance(record, str):
        raise InputError(f"{location}: the text should be a string, not {json.dumps(record):.40}.")
    return record.encode(errors="replace").decode()  # JSON can escape half an emoji, which UTF-8 cannot hold
