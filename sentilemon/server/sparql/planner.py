"""Make a query start from its rarest pattern.

The engine keeps no statistics. It starts from the first pattern that has a constant object, or else from the first
pattern, so `?e lexinfo:partOfSpeech lexinfo:noun ; rdfs:label "denial"@en` would visit every noun.

Only the patterns that open the outermost group are touched, and only as far as they are plain. Their order does not
change the answer.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_GAP = r"(?:\s++|#[^\r\n]*+)*+"
_VARIABLE = r"[?$]\w++"
_FULL_IRI = r"""<[^<>"{}\s]*+>"""
_IRI = rf"(?:{_FULL_IRI}|[^\W\d_][\w-]*+:(?:[\w:%-]|\.(?=[\w:%-]))*+|:[\w%-]*+)"
_STRING = r"""(?:"(?:[^"\\\r\n]|\\.)*+"(?!")|'(?:[^'\\\r\n]|\\.)*+'(?!'))"""
_TERM = rf"(?>{_VARIABLE}|{_IRI}|{_STRING}(?:@[\w-]++|\^\^{_IRI})?|(?:a|true|false|\d++(?:\.\d++)?+)\b)"
_PATH = rf"{_TERM}(?:\s*+/\s*+{_IRI})*+"
_PART = rf"(?:{_PATH}|\[\s*+{_PATH}\s*+{_TERM}\s*+\])"
_PREDICATE_AND_OBJECTS = rf"{_PATH}{_GAP}{_PART}{_GAP}(?:,{_GAP}{_PART}{_GAP})*+"
_STATEMENT = (
    rf"(?>{_VARIABLE}|{_IRI}){_GAP}{_PREDICATE_AND_OBJECTS}(?:;{_GAP}(?:{_PREDICATE_AND_OBJECTS})?+)*+"
    rf"(?:\.(?=[\s?$<}}]){_GAP}|(?=\}}|(?i:FILTER|OPTIONAL|MINUS|BIND|VALUES)[\s({{]))"
)
_OPENING = re.compile(
    rf"(?P<prologue>{_GAP}(?:(?i:PREFIX|BASE)[^<#]*+{_FULL_IRI}{_GAP})*+)"
    rf"""(?i:CONSTRUCT\s*+\{{[^}}"'#]*+\}})?+(?:[^{{"'#<]++|{_STRING}|#[^\r\n]*+|{_FULL_IRI})*+\{{{_GAP}"""
    rf"(?!{_IRI}|{_VARIABLE}\s*+{_PATH}\s*+{_STRING})"  # from one entry or one word, it starts well as it is
    rf"(?P<patterns>(?:{_STATEMENT})++)"
)
_TOKENS = re.compile(rf"#[^\r\n]*+|({_PART}|[.;,])")
_TERMS = re.compile(_TERM)
_PARTS_KEPT_AFTER = {".": 0, ";": 1, ",": 2}
# Patterns are counted only as far as it takes to find a clearly rarest one.
_COUNT_LIMITS = (100, 2_000, 30_000)
_CLEARLY = 4


class _Pattern(NamedTuple):
    subject: str
    predicate: str
    object: str

    @property
    def is_open(self) -> bool:
        return self.object[0] in "?$"

    def count_query(self, prologue: str, limit: int) -> str:
        """Counts the triples that the engine would start this pattern from."""
        first, *rest = terms = _TERMS.findall(f"{self.predicate} {self.object}")
        start = f"{first} []" if rest[-1][0] in "?$" else " ".join(terms[-2:])
        return f"{prologue}\nSELECT (COUNT(*) AS ?count) {{ SELECT ?start {{ ?start {start} }} LIMIT {limit} }}"


def planned(query: str, count: Callable[[str], int]) -> str:
    """A query with the same answers. `count` runs a query that gives one number."""
    opening = _OPENING.match(query)
    patterns = list(_patterns(opening["patterns"])) if opening else []
    if not opening or len(patterns) < 2:
        return query
    for limit in _COUNT_LIMITS:
        sizes = {pattern: count(pattern.count_query(opening["prologue"], limit)) for pattern in patterns}
        if (common := _CLEARLY * min(sizes.values())) < limit:
            break
    patterns.sort(key=sizes.__getitem__)
    # The engine prefers any constant object to a rare predicate, unless it meets that pattern as a filter.
    bound = {part for pattern in patterns if pattern.is_open for part in (pattern.subject, pattern.object)}
    clauses, filters = [], []
    for pattern in patterns:
        if patterns[0].is_open and sizes[pattern] > common and pattern.subject in bound and _is_test(pattern):
            filters.append(f"FILTER EXISTS {{ {' '.join(pattern)} }} ")
        else:
            clauses.append(f"{' '.join(pattern)} . ")
    return "".join([query[: opening.start("patterns")], *clauses, *filters, query[opening.end() :]])


def _patterns(text: str) -> Iterator[_Pattern]:
    parts: list[str] = []
    for token in filter(None, _TOKENS.findall(text)):
        if token in _PARTS_KEPT_AFTER:
            del parts[_PARTS_KEPT_AFTER[token] :]
        else:
            parts.append(token)
            if len(parts) == 3:
                yield _Pattern(*parts)


def _is_test(pattern: _Pattern) -> bool:
    """Whether one triple matches it, or none, once its subject is known."""
    return all(part[0] not in "?$" and _TERMS.fullmatch(part) for part in pattern[1:])
