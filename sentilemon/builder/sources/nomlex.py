"""NOMLEX: nouns that are made from verbs."""

import re

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch, is_available

_NOUN_AND_VERB = re.compile(r':ORTH\s+"([^"]+)"(?:(?!:ORTH).)*?:VERB\s+"([^"]+)"', re.DOTALL)


def read_nominalizations() -> dict[str, set[str]] | None:
    """Each noun with its verbs: abolition with abolish."""
    if not is_available(catalogue.NOMINALIZATIONS):
        return None
    verbs: dict[str, set[str]] = {}
    for noun, verb in _NOUN_AND_VERB.findall(fetch(catalogue.NOMINALIZATIONS).read_text(encoding="utf-8")):
        verbs.setdefault(noun, set()).add(verb)
    return verbs
