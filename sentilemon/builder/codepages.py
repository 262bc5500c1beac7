"""The text of a table file, unless its bytes could as well spell other words."""

import re
from pathlib import Path

import chardet

from sentilemon.errors import InputError

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "gb18030", "cp949", "cp950", "mac-roman", "cp850", "iso8859-2"),
)
# Only words with such a byte go to chardet. The English labels on every row would drown them, and Windows' quotation
# marks, dashes and no-break space are letters elsewhere.
_TELLING = re.compile(rb"[^\x01-\x7f\x85\x91-\x94\x96\x97\xa0]")
# In chardet's confidence, which is about 0.1 for a word list.
_HEAD_START = 0.025  # of the usual code page, without which a lone "naïve" is Czech
_CLEAR_LEAD = 0.015
_FIX = 'Save the file as "CSV UTF-8" or as .xlsx.'


def decoded(path: Path, data: bytes) -> str:
    usual = "mac-roman" if re.search(rb"\r(?!\n)", data) else "cp1252"  # a lone CR ends the lines of a Macintosh CSV
    words = b"".join(word + b" " for word in re.split(rb'[\s,;|"]+', data) if _TELLING.search(word))
    guesses = chardet.detect_all(words, ignore_threshold=True, include_encodings=_ENCODINGS, empty_input_encoding=usual)
    readings = {data.decode(each["encoding"] or "utf-8", "replace"): each["confidence"] for each in reversed(guesses)}
    as_usual = data.decode(usual, "replace")
    readings[as_usual] = readings.get(as_usual, 0) + _HEAD_START
    text, *others = sorted(readings, key=readings.__getitem__, reverse=True)
    if "\ufffd" in text and "\ufffd".encode() not in data:
        at = text.index("\ufffd")
        raise InputError(f"{path} line {_line(text, at)}: {_word(text, at)!r} is not readable text. {_FIX}")
    if others and readings[text] - readings[others[0]] <= _CLEAR_LEAD:
        at = next((at for at, (one, other) in enumerate(zip(text, others[0], strict=False)) if one != other), 0)
        either = f"{_word(text, at)!r} or {_word(others[0], at)!r}"
        raise InputError(f"{path} line {_line(text, at)}: cannot tell whether it says {either}. {_FIX}")
    return text


def _line(text: str, position: int) -> int:
    return len(text[: position + 1].splitlines())


def _word(text: str, position: int) -> str:
    return next((word[0][:40] for word in re.finditer(r'[^ \t\r\n,;|"]+', text) if word.end() > position), "")
