"""Refuse the queries that must never reach a store."""

import re
from itertools import accumulate

import pyoxigraph

from sentilemon.ontology.terms import PREFIXES
from sentilemon.server.limits import Limits, past_limit
from sentilemon.server.problems import RequestError
from sentilemon.server.sparql import tokens
from sentilemon.server.sparql.mistakes import first_mistake, unnamed_mistake
from sentilemon.server.sparql.tokens import Kind

_SERVICE = re.compile(r"(?<=serv)ice", re.IGNORECASE | re.ASCII)
_DISGUISE = str.maketrans("cC", "qQ")
# A comment, IRI, escape or string, as a verbose pattern.
TEXT = r"""\#[^\r\n]*+ | <[^<>\s]*+> | \\. | "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z)
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """
_TEXT_OR_BRACKET = re.compile(TEXT + r"| ([\[({})\]])", re.VERBOSE | re.DOTALL)
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH"}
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
    stopped_at = sum(len(line) + 1 for line in text.split("\n")[: int(position[1]) - 1]) + int(position[2]) - 1
    placed = list(tokens.placed(text))
    words = [token for token in placed if tokens.kind(token.text) is Kind.WORD]
    if next((word.text.upper() for word in words if word.text.upper() not in ("PREFIX", "BASE")), "") in _UPDATES:
        return read_only()
    service = next((word for word in words if word.text.upper() in ("SERVICE", "SERVICESILENT")), None)
    if service and service.start <= stopped_at:
        line = _line_and_column(text, service.start)[0]
        return RequestError(403, "service", f"SERVICE (line {line}) is refused: this endpoint contacts no other.")
    mistake = first_mistake(placed, stopped_at) or unnamed_mistake(placed, stopped_at, position[3])
    line, column = _line_and_column(text, mistake.token.start)
    detail = f"Syntax error at line {line}, column {column}. {mistake.message}"
    return RequestError(400, "syntax", detail, line=line, column=column)


def _line_and_column(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
