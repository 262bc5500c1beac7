"""Turn a user's text file into lines."""

import io
from collections.abc import Iterator
from typing import IO

import chardet

from sentilemon.errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows and the Macintosh save each language in. The languages that are not listed are Western.
_WESTERN = ("cp1252", "mac-roman")
_LANGUAGES = {
    # English is also the language of a file that states none. Other scripts are easy to tell from it.
    (*_WESTERN, "cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "cp950"): "en",
    ("cp1250", "mac-latin2"): "bs cs hr hu pl sk sl sq",
    ("cp1250",): "ro",
    ("cp1257",): "et lt lv",
    ("cp1254", "mac-turkish"): "az tr",
    ("cp1258",): "vi",
    ("cp1251", "mac-cyrillic"): "be bg kk ky mk mn ru tt uk",
    ("cp1250", "cp1251"): "sr",
    ("cp1253", "mac-greek"): "el",
    ("cp1255",): "he yi",
    ("cp1256",): "ar fa ur",
    ("cp874",): "th",
    ("cp932",): "ja",
    ("gb18030", "cp950"): "cmn yue zh",
    ("cp949",): "ko",
}
_CODE_PAGES = {language: pages for pages, languages in _LANGUAGES.items() for language in languages.split()}
_SAMPLE_BYTES = 2_000_000


def read_lines(file: IO[bytes], name: object, language: str, encoding: str | None) -> Iterator[str]:
    """Each line as soon as an unbuffered `file` has it, with its ending. Only a line feed ends a line."""
    buffer = io.BufferedReader(file, _SAMPLE_BYTES)  # type: ignore[type-var]
    if not encoding:
        candidates = _UNICODE + _CODE_PAGES.get(language.lower().replace("_", "-").partition("-")[0], _WESTERN)
        sample = buffer.peek()
        found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=candidates, no_match_encoding=None)
        is_ascii = sample.isascii() and b"\0" not in sample  # which says nothing of the text that follows
        encoding = "utf-8" if is_ascii else found["encoding"] or "utf-8"
    number = 1
    try:
        for line in io.TextIOWrapper(buffer, encoding, newline="\n"):
            yield line.removeprefix("\ufeff")
            number += 1
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding (utf-8, cp1252, mac-roman, ...).") from None
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # the wrapper decodes ahead of the line that it gives
            number += error.object[: error.start].count(b"\n")
        raise InputError(
            f"{name} line {number} is not {encoding} text. Save it as UTF-8, or name its encoding with --encoding."
        ) from error
