"""What a triple store holds, property by property, counted when the store is made so that queries can be planned."""

import mmap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from pyoxigraph import Literal, NamedNode, QuerySolutions, Store

from sentilemon.ontology.terms import PREFIXES

_FOLDER = "statistics"
_PROPERTIES = "properties.msgpack"
_NUMBER_TYPES = {NamedNode(PREFIXES["xsd"] + name) for name in ("integer", "decimal")}
_STRING_TYPES = {NamedNode(PREFIXES["xsd"] + "string"), NamedNode(PREFIXES["rdf"] + "langString")}
_MOST_COMMON = 100
_COMMON_FROM = 50
_MOST_NUMBERS = 20_000


class Property(Struct, eq=False):
    triples: int
    subjects: int
    objects: int
    common: dict[str, int]  # the triples of the commonest objects, by their N-Triples spelling
    has_iris: bool = False  # every object is an IRI
    languages: list[str] = []  # if every object is a string: their tags, and "" for none
    strings_file: str = ""  # lists those strings
    numbers: list[tuple[float, str, int]] = []  # if every object is a number: each one's value, spelling and triples


def folded(text: str) -> str:
    """The same for a text, its upper case and its lower case. A part of a text folds to a part of the folded text."""
    return text.upper().casefold().replace("\n", " ").replace("\t", " ")


def write_store_statistics(store: Store, store_folder: Path) -> None:
    (folder := store_folder / _FOLDER).mkdir()
    iris = [row[0] for row in _rows(store, "SELECT DISTINCT ?p { ?s ?p ?o }")]
    properties = {str(iri): _described(store, iri, folder / f"{number}.txt") for number, iri in enumerate(iris)}
    (folder / _PROPERTIES).write_bytes(msgspec.msgpack.encode(properties))


def _rows(store: Store, query: str) -> list[Any]:
    solutions = store.query(query)
    assert isinstance(solutions, QuerySolutions)
    return list(solutions)


def _described(store: Store, iri: NamedNode, strings_file: Path) -> Property:
    def commonest(limit: int) -> list[tuple[Any, int]]:
        query = f"SELECT ?o (COUNT(*) AS ?n) {{ ?s {iri} ?o }} GROUP BY ?o ORDER BY DESC(?n) LIMIT {limit}"
        return [(term, int(count.value)) for term, count in _rows(store, query)]

    counts = f"SELECT (COUNT(*) AS ?n) (COUNT(DISTINCT ?s) AS ?ns) (COUNT(DISTINCT ?o) AS ?no) {{ ?s {iri} ?o }}"
    triples, subjects, objects = (int(count.value) for count in _rows(store, counts)[0])
    least = _COMMON_FROM if objects > _MOST_COMMON else 1
    common = {str(term): n for term, n in commonest(_MOST_COMMON) if n >= least} if objects < triples else {}
    described = Property(triples, subjects, objects, common)
    # In the order of the index, which is the quickest to read their text in.
    distinct = f"SELECT DISTINCT ?o {{ ?s {iri} ?o }}"
    if not store.query(f"ASK {{ {{ {distinct} LIMIT {objects} }} FILTER(!isIRI(?o)) }}"):
        described.has_iris = True
        return described
    terms = [row[0] for row in _rows(store, distinct)]
    datatypes = {term.datatype if isinstance(term, Literal) else None for term in terms}
    if datatypes <= _STRING_TYPES:
        described.languages = sorted({term.language or "" for term in terms})
        described.strings_file = strings_file.name
        lines = [f"\n{folded(term.value)}\t{term}" for term in terms]
        strings_file.write_bytes("".join([*lines, "\n"]).encode())
    elif datatypes <= _NUMBER_TYPES and objects <= _MOST_NUMBERS:
        described.numbers = sorted((float(term.value), str(term), count) for term, count in commonest(objects))
    return described


class Statistics:
    def __init__(self, store_folder: Path) -> None:
        self._folder = store_folder / _FOLDER
        self.properties = msgspec.msgpack.decode((self._folder / _PROPERTIES).read_bytes(), type=dict[str, Property])

    def strings(self, described: Property, part: str, at_start: bool = False, at_end: bool = False) -> Iterator[str]:
        """The spelling of each of the property's strings that has this part in any case, and of a few others."""
        wanted = ("\n" * at_start + folded(part) + "\t" * at_end).encode()
        with (
            (self._folder / described.strings_file).open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as lines,
        ):
            end = 0
            while 0 <= (found := lines.find(wanted, end)) < len(lines) - 1:
                start, end = lines.rfind(b"\n", 0, found + 1), lines.find(b"\n", found + 1)
                yield lines[start:end].partition(b"\t")[2].decode()
