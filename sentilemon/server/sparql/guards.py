"""Refuse the queries that must never reach a store."""

import re
from itertools import accumulate

import pyoxigraph

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.limits import Limits, past_limit
from sentilemon.server.problems import RequestError

_SERVICE = re.compile(r"(?<=serv)ice", re.IGNORECASE | re.ASCII)
_DISGUISE = str.maketrans("cC", "qQ")
# A comment, IRI, escape or string, as a verbose pattern.
TEXT = r"""\#[^\r\n]*+ | <[^<>\s]*+> | \\. | "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z)
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """
_TEXT_OR_BRACKET = re.compile(TEXT + r"| ([\[({})\]])", re.VERBOSE | re.DOTALL)
_UPDATE = re.compile(r"\b(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b", re.IGNORECASE)
_QUERY_FORM = re.compile(r"\b(SELECT|ASK|CONSTRUCT|DESCRIBE)\b", re.IGNORECASE)
_POSITION = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_EMPTY = pyoxigraph.Store()


def read_only() -> RequestError:
    return RequestError(403, "read-only", "This endpoint is read-only: it answers queries, and no updates.")


def check_nesting(text: str, limits: Limits) -> None:
    if sum(map(text.count, "{([")) > limits.query_nesting:
        steps = (1 if bracket in "{([" else -1 for bracket in _TEXT_OR_BRACKET.findall(text) if bracket)
        if max(accumulate(steps), default=0) > limits.query_nesting:
            raise past_limit(413, "The query is nested too deeply", limits, "query_nesting")


def mentions_service(text: str) -> bool:
    return bool(_SERVICE.search(text))


def dry_run(text: str, base_iri: str) -> object:
    """Raise unless the text is a query without a SERVICE clause, for which pyoxigraph would send a request.

    The engine accepts spellings that no tokenizer foresees (1SERVICE, SERVICESILENT), so the engine decides. With
    one letter of every "service" changed, strings, IRIs, variables and comments still parse. The keyword does not.
    Returns the result on an empty store, which shows the query's form.
    """
    disguised = _SERVICE.sub(lambda match: match[0].translate(_DISGUISE), text)
    try:
        return _EMPTY.query(disguised, base_iri=base_iri, prefixes=PREFIXES)
    except SyntaxError as error:
        raise syntax_problem(text, error) from None


def syntax_problem(text: str, error: SyntaxError) -> RequestError:
    position = _POSITION.match(str(error))
    if not position:
        return RequestError(400, "syntax", f"Syntax error: {error}")
    line, column = int(position[1]), int(position[2])
    # The parser stops a little after the word that it cannot parse.
    lines = text.split("\n")
    before = "\n".join([*lines[: line - 1], lines[line - 1][: column - 1]])
    code = _TEXT_OR_BRACKET.sub(" ", before)
    if _UPDATE.search(_TEXT_OR_BRACKET.sub(" ", text)) and not _QUERY_FORM.search(code):
        return read_only()
    if re.search(r"(?<![?$:a-z_])service[\w:]*\s*$", code[-100:], re.IGNORECASE):
        return RequestError(403, "service", f"SERVICE (line {line}) is refused: this endpoint contacts no other.")
    if "Prefix not found" in position[3] and (prefix := re.search(r"([\w-]*:)[\w.%-]*\Z", before[-200:])):
        detail = f"The prefix {prefix[1]} (line {line}) is not declared. Add PREFIX {prefix[1]} <its IRI> at the top."
        return RequestError(400, "syntax", detail)
    near = " ".join(text[max(len(before) - 30, 0) : len(before) + 1].split())
    expected = " ".join(position[3].split())[:200]
    return RequestError(400, "syntax", f"Syntax error at line {line}, column {column}, after “{near}”: {expected}")
