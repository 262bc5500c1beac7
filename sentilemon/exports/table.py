"""One record an entry: in the API's shape as JSON, or as a row of CSV or Parquet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import BinaryIO

import msgspec

from sentilemon.exports.selection import Selection, credits
from sentilemon.lexicon.model import NONE, WEIGHT_ATTRIBUTES, Assertion, Entry, Evidence, PartOfSpeech, value_text
from sentilemon.lexicon.records import SAMPLED, VERIFIED

_ATTRIBUTES = {"shifter": "bool", "direction": "string", "view": "string", "holder": "string", "polarity": "string"}
# Their columns come last, so that a program that counts columns finds the others in their places.
_LATER_ATTRIBUTES = {"modifier": "string", "factor": "double", "strength": "double", "desirability": "double"}


def _assertion_columns(attributes: Mapping[str, str]) -> dict[str, str]:
    details = {"_evidence": "string", "_source": "string", "_probability": "double"}
    return {name + end: kind for name, own in attributes.items() for end, kind in {"": own, **details}.items()}


COLUMNS = {
    **dict.fromkeys(("id", "lemma", "pos", "language"), "string"),
    **_assertion_columns(_ATTRIBUTES),
    "shift_rate": "double",
    "disputed": "bool",
    **dict.fromkeys(("scopes", "synsets", "gloss"), "string"),
    **_assertion_columns(_LATER_ATTRIBUTES),
    **dict.fromkeys(("forms", "misspellings", "derivations", "antonyms", "hypernyms", "usual_sense"), "string"),
    **dict.fromkeys(("sense_polarities", "sense_views", "sense_frequencies"), "string"),
    **dict.fromkeys(("sense_polarity_evidence", "sense_view_evidence", "scope", "scope_evidence"), "string"),
    "gloss_language": "string",
    **{attribute.value: "double" for attribute in WEIGHT_ATTRIBUTES},
}
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ROWS_A_CHUNK = 10_000
_PARTS_OF_SPEECH = {PartOfSpeech.VERB: "verb", PartOfSpeech.NOUN: "noun", PartOfSpeech.ADJECTIVE: "adj"}
_ORIGINS: dict[str | None, str] = {SAMPLED: "GOLD_STANDARD", VERIFIED: "BOOTSTRAPPED"}
_BEST_FIRST = [*_ORIGINS.values(), *(evidence.name for evidence in Evidence)]


def write_json(selection: Selection, out: BinaryIO) -> None:
    out.write(msgspec.json.encode(credits(selection.lexicon)).removesuffix(b"}") + b',"entries":[')
    for number, document in enumerate(selection.documents()):
        out.write((b",\n" if number else b"\n") + document)
    out.write(b"\n]}\n")


def write_json_lines(selection: Selection, out: BinaryIO) -> None:
    out.writelines(document + b"\n" for document in selection.documents())


def _assertion_cells(entry: Entry, attributes: Iterable[str]) -> Iterator[object]:
    for name in attributes:
        chosen: Assertion | None = getattr(entry, name)
        yield from (chosen.value, chosen.evidence.value, chosen.source, chosen.probability) if chosen else [None] * 4


def _distinct(values: Iterable[str]) -> str | None:
    return " ".join(dict.fromkeys(values)) or None


def _by_sense(assertions: Sequence[Assertion | None], field: str = "text") -> str | None:
    """One value for each of the `synsets`."""
    return " ".join(getattr(each, field) if each else NONE for each in assertions) if any(assertions) else None


def _row(entry: Entry) -> list[object]:
    senses = entry.senses
    return [
        entry.id,
        entry.lemma,
        entry.pos.value,
        entry.language,
        *_assertion_cells(entry, _ATTRIBUTES),
        entry.shift_rate,
        entry.disputed,
        _distinct(scope.text for part in entry.with_senses for scope in part.scopes),
        _distinct(sense.synset for sense in senses),
        entry.gloss,
        *_assertion_cells(entry, _LATER_ATTRIBUTES),
        "|".join(entry.forms) or None,
        "|".join(entry.misspellings) or None,
        _distinct(link.entry for sense in senses for link in sense.derivations),
        _distinct(link.entry for sense in senses for link in sense.antonyms),
        _distinct(synset for sense in senses for synset in sense.hypernyms),
        entry.usual_sense,
        _by_sense([sense.polarity for sense in senses]),
        _by_sense([sense.view for sense in senses]),
        " ".join(str(sense.frequency) for sense in senses) or None,
        _by_sense([sense.polarity for sense in senses], "evidence"),
        _by_sense([sense.view for sense in senses], "evidence"),
        _distinct(scope.text for scope in entry.scopes),
        entry.scopes[0].evidence.value if entry.scopes else None,
        entry.definition_language,
        *map({each.attribute: each.value for each in entry.weights}.get, WEIGHT_ATTRIBUTES),
    ]


def _chunks(entries: Iterable[Entry]) -> Iterator[list[list[object]]]:
    rows = map(_row, entries)
    while chunk := list(islice(rows, _ROWS_A_CHUNK)):
        yield chunk


def cell(value: object) -> object:
    """For spreadsheets: booleans become yes and no, and text that would start a formula gets a leading apostrophe."""
    if isinstance(value, bool):
        return value_text(value)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def cell_text(text: str) -> str:
    """Undo the apostrophe that `cell` adds."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return text.getvalue().encode()


def csv_chunks(selection: Selection) -> Iterator[bytes]:
    yield csv_bytes([COLUMNS])
    yield from map(csv_bytes, _chunks(selection.entries()))


def write_csv(selection: Selection, out: BinaryIO) -> None:
    out.writelines(csv_chunks(selection))


def write_parquet(selection: Selection, out: BinaryIO) -> None:
    import arro3.io
    from arro3.core import Array, DataType, Field, RecordBatch, Schema, Table

    types = {"bool": DataType.bool(), "double": DataType.float64(), "string": DataType.string()}
    metadata = {"sentilemon": msgspec.json.encode(credits(selection.lexicon)).decode()}
    schema = Schema([Field(name, types[kind]) for name, kind in COLUMNS.items()], metadata=metadata)
    batches = [
        RecordBatch.from_arrays(list(map(Array, zip(*chunk, strict=True), schema.types)), schema=schema)
        for chunk in _chunks(selection.entries())
    ]
    # Through memory, since arro3 would turn a full disk or Ctrl+C into an error of its own.
    data = io.BytesIO()
    table = Table.from_batches(batches, schema=schema)
    arro3.io.write_parquet(table, data, compression="zstd(1)", key_value_metadata=metadata)
    out.write(data.getbuffer())


def _authors_direction(entry: Entry) -> Assertion | None:
    """A row that is credited to the authors keeps the direction of their classifier, unless a person gave another."""
    chosen, shifter = entry.direction, entry.shifter
    if chosen and shifter and shifter.reason in _ORIGINS and chosen.evidence is not Evidence.HUMAN:
        theirs = (each for each in entry.other_assertions if each.source == shifter.source)
        return next((each for each in theirs if each.attribute is chosen.attribute), chosen)
    return chosen


def _authors_rows(lemma: str, entries: Iterable[Entry]) -> Iterator[tuple[str, str, str, str, str]]:
    for entry in entries:
        if entry.shifter and entry.language == "en" and entry.pos in _PARTS_OF_SPEECH:
            label = "SHIFTER" if entry.shifter.value else "NONSHIFTER"
            direction = f"AFFECTS_{given.text.upper()}" if (given := _authors_direction(entry)) else "NONE"
            origin = _ORIGINS.get(entry.shifter.reason, entry.shifter.evidence.name)
            yield _PARTS_OF_SPEECH[entry.pos], lemma.replace(" ", "_"), label, direction, origin


def write_authors_csv(selection: Selection, out: BinaryIO) -> None:
    """English shifters in the headerless layout of Schulder et al.: POS,LEMMA,SHIFTER_LABEL,DIRECTION_LABEL,SOURCE."""
    # The layout has no capitals, so of several case variants the one with the best evidence stands.
    for lemma, entries in groupby(selection.entries(), lambda entry: entry.lemma.lower()):
        worst_first = sorted(_authors_rows(lemma, entries), key=lambda row: _BEST_FIRST.index(row[-1]), reverse=True)
        out.write(csv_bytes({row[0]: row for row in worst_first}.values()))
