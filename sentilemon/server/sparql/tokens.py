"""Split a query into the tokens of SPARQL's grammar."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

_NAME_ESCAPE = r"%[0-9A-Fa-f]{2}|\\[-_~.!$&'()*+,;=/?#@%]"
# Spaces and comments, and then a token. The end of the text is an empty token.
_TOKEN = re.compile(
    r"(?:[ \t\r\n]++|#[^\r\n]*+)*+("
    + "|".join(
        [
            r"[?$]\w++",
            r"[{}()\[\];,]",
            r"""<[^<>"{}|^`\x00-\x20]*+>""",
            rf"(?:[^\W\d](?:[\w-]++|\.++(?=[\w-]))*+)?+:(?:(?![.-])(?:[\w:-]++|{_NAME_ESCAPE}|\.++(?=[\w:%\\-]))*+)?+",
            r"[^\W\d]\w*+",
            *(rf"{quote}{{3}}(?:[^\\{quote}]++|\\.|{quote}(?!{quote}{{2}}))*+{quote}{{3}}" for quote in "\"'"),
            *(rf"{quote}(?:[^\\{quote}\r\n]++|\\.)*+{quote}" for quote in "\"'"),
            r"@[a-zA-Z]++(?:-++[a-zA-Z0-9]++)*+",
            r"(?:\d++\.\d*+(?=[eE][+-]?\d)|\d*+\.\d++|\d++)(?:[eE][+-]?\d++)?+",
            r"\^\^|\|\||&&|[<>!]=|.|\Z",
        ]
    )
    + ")",
    re.DOTALL,
)


class Kind(Enum):
    VARIABLE = auto()
    IRI = auto()  # in angle brackets, or a prefixed name
    STRING = auto()
    LANGUAGE = auto()
    NUMBER = auto()
    WORD = auto()
    MARK = auto()


class Token(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split(query: str) -> list[str]:
    tokens = _TOKEN.findall(query)
    while tokens and not tokens[-1]:
        tokens.pop()
    return tokens


def placed(query: str) -> Iterator[Token]:
    return (Token(match[1], match.start(1)) for match in _TOKEN.finditer(query) if match[1])


def kind(token: str) -> Kind:
    first, is_long = token[:1], len(token) > 1
    if first in "?$" and is_long:
        return Kind.VARIABLE
    if first in "\"'" and is_long:
        return Kind.STRING
    if ":" in token or (first == "<" and token[-1] == ">"):
        return Kind.IRI
    if first == "@" and is_long:
        return Kind.LANGUAGE
    if first.isdigit() or (first == "." and is_long):
        return Kind.NUMBER
    return Kind.WORD if first.isalpha() or first == "_" else Kind.MARK
