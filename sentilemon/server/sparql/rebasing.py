"""Answer from one store at any address, so that a new port or host name needs no new store.

The query's IRIs are moved to the store's base, and those of the answer back to the address. Functions that turn an IRI
into text, or text into an IRI, are wrapped so that they too see the address.
"""

import re

from sentilemon.ontology.terms import PREFIXES, literal
from sentilemon.server.sparql.guards import TEXT

_CONVERSION = rf"(?<![\w?$:.-])(?:(?P<to_iri>[IU]RI)|STR|xsd:string|<{re.escape(PREFIXES['xsd'])}string>)\s*\("
_HAS_CONVERSION = re.compile(r"(?:ri|str|string>?)\s*\(", re.IGNORECASE).search
_TOKEN = re.compile(rf"(?P<conversion>{_CONVERSION}) | {TEXT} | [()]", re.VERBOSE | re.DOTALL | re.IGNORECASE)


def _replacement(old: str, new: str) -> str:
    """The last arguments of a call of REPLACE that changes the start of a text."""
    return f", {literal('^' + re.escape(old))}, {literal(new)})"


def rebased_query(text: str, address: str, base_iri: str) -> str:
    """What to ask a store with `base_iri`, for a query that was sent to `address`. Both end in a slash."""
    origin = "<" + address.removesuffix("/")
    if origin not in text and not _HAS_CONVERSION(text):
        return text
    closings: list[str] = []

    def rewrite(match: re.Match[str]) -> str:
        token = match[0]
        if match["to_iri"]:
            closings.append("))" + _replacement(address, base_iri) + ")")
            return "IRI(REPLACE(STR(" + token
        if match["conversion"]:
            closings.append(")" + _replacement(base_iri, address))
            return "REPLACE(" + token
        if token == "(":
            closings.append(")")
        elif token == ")" and closings:
            return closings.pop()
        elif token.startswith((origin + "/", origin + ">")):
            return "<" + base_iri.removesuffix("/") + token.removeprefix(origin)
        return token

    return _TOKEN.sub(rewrite, text)


def rebased_result(body: bytes, address: str, base_iri: str) -> bytes:
    """No result format escapes a character of an address."""
    return body.replace(base_iri.encode(), address.encode())
