"""The package's own data: model-labelled seeds, and the scores of its models."""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import msgspec

from sentilemon.home import PACKAGE_DATA
from sentilemon.lexicon.model import NUMERIC_ATTRIBUTES, Assertion, Attribute, Evidence, Polarity, Value, Word
from sentilemon.lexicon.records import Record, SenseRecord, Source, read_records

LABEL_FOLDER = PACKAGE_DATA / "labels"
MWE_LABELS = LABEL_FOLDER / "expressions.csv"
WORD_LABELS = LABEL_FOLDER / "opinion-words.csv"
GROUP_LABELS = LABEL_FOLDER / "groups.csv"
MODIFIER_LABELS = LABEL_FOLDER / "modifiers.csv"
SHIFTER_LABELS = LABEL_FOLDER / "shifters.csv"
MISSPELLINGS = LABEL_FOLDER / "misspellings.csv"
EXAMPLE_SHIFTER_SEEDS = LABEL_FOLDER / "example-shifters.csv"
# The files that go into an edition. Where two label the same thing, the first decides.
_EDITION_LABELS = """groups modifiers senses shifters rarer-shifters expressions phrases opinion-words adverbs informal
    strengths desirability links misspellings"""
EDITION_LABELS = tuple(LABEL_FOLDER / f"{name}.csv" for name in _EDITION_LABELS.split())
SHIFTER_SCORES = PACKAGE_DATA / "scores" / "shifters.jsonl.xz"  # also the senses of the starter edition
VIEW_SCORES = PACKAGE_DATA / "scores" / "views.jsonl.xz"
WEIGHTS = PACKAGE_DATA / "scores" / "weights.csv"

LABELS = Source(
    "sentilemon-labels",
    "Sentilemon's model-labelled words, expressions and senses",
    "The Sentilemon project. Labelled by a language model, not checked by people.",
    "CC BY 4.0",
)
SHIFTER_MODEL = Source(
    "sentilemon-shifter-model",
    "Sentilemon's shifter and polarity models",
    "The Sentilemon project. Trained on the labels of Schulder, Wiegand, Ruppenhofer and colleagues, on those of Hu "
    "and Liu, and on its model-labelled words and senses.",
    "CC BY 4.0",
)
VIEW_MODEL = Source(
    "sentilemon-view-model",
    "Sentilemon's sentiment view models",
    "The Sentilemon project. Trained on its model-labelled expressions and opinion words.",
    "CC BY 4.0",
)
REVIEW_MODEL = Source(
    "sentilemon-review-model",
    "Sentilemon's word weights",
    "The Sentilemon project. Learned from product and film reviews and their writers' verdicts.",
    "CC BY 4.0",
)
# The sources of the user's own `bootstrap` runs, whose predictions replace those of the package's models.
OWN_MODELS = {"own-shifter-model": SHIFTER_MODEL.id, "own-view-model": VIEW_MODEL.id}
WORDNET = Source(
    "wordnet",
    "WordNet 3.1",
    "WordNet 3.1 Copyright 2011 by Princeton University. All rights reserved.",
    "WordNet licence",
    "https://wordnet.princeton.edu/license-and-commercial-use",
)

# How the columns of a label file are read. Any other attribute's cell is one value, as it stands.
_VALUES: dict[Attribute, Callable[[str], Sequence[Value]]] = {
    Attribute.SHIFTER: lambda cell: [{"yes": True, "no": False}[cell]],
    Attribute.SCOPE: str.split,
    **dict.fromkeys(NUMERIC_ATTRIBUTES, lambda cell: [float(cell)]),
}
_DESCRIPTIONS = {"gloss": "definition", "example": "example", "kind": "kind"}
_SPELLINGS = ("forms", "misspellings")


def read_labels(path: Path, evidence: Evidence = Evidence.MODEL_LABELLED, source: Source = LABELS) -> list[Record]:
    """One of the package's label files, as a record for each row."""
    with path.open(encoding="utf-8", newline="") as file:
        return [_record(row, evidence, source) for row in csv.DictReader(file)]


def labels(scores: Iterable[Record] = ()) -> list[Record]:
    """All that an edition takes, in order of precedence.

    The labels of the common words and the shipped `scores` miss different shifters, so a yes from either counts.
    """
    found = {record.word for record in scores if record.value(Attribute.SHIFTER)}
    return [
        record
        for path in EDITION_LABELS
        for record in read_labels(path)
        if path != SHIFTER_LABELS or record.value(Attribute.SHIFTER) or record.word not in found
    ]


def expression_labels() -> list[Record]:
    return read_labels(MWE_LABELS)


def word_labels() -> list[Record]:
    return read_labels(WORD_LABELS)


def neutral_groups() -> set[Word]:
    """The words for groups of people that neither insult nor compliment."""
    return {each.word for each in read_labels(GROUP_LABELS) if each.value(Attribute.POLARITY) == Polarity.NEUTRAL}


def shifter_scores() -> list[Record]:
    return list(read_records(SHIFTER_SCORES))


def view_scores() -> list[Record]:
    return list(read_records(VIEW_SCORES))


def weights(path: Path = WEIGHTS) -> list[Record]:
    return read_labels(path, Evidence.PREDICTED, REVIEW_MODEL)


def _record(row: Mapping[str, str], evidence: Evidence, source: Source) -> Record:
    assertions = tuple(
        Assertion(attribute, value, evidence, source.id)
        for attribute in Attribute
        if (cell := row.get(attribute))
        for value in _VALUES.get(attribute, _one_text)(cell)
    )
    fields: dict[str, object] = {field: row.get(column) or None for column, field in _DESCRIPTIONS.items()}
    if key := row.get("sense"):
        fields["senses"] = [SenseRecord(key, assertions=assertions, usual=row.get("usual") == "yes")]
    else:
        fields["assertions"] = assertions
    fields |= {column: cell.split("|") for column in _SPELLINGS if (cell := row.get(column))}
    return msgspec.convert({"lemma": row["lemma"], "pos": row["pos"], **fields}, Record)


def _one_text(cell: str) -> list[Value]:
    return [cell]
