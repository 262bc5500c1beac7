"""The package's own data: model-labelled seeds, and the scores of its models."""

import csv
from collections.abc import Iterator

import msgspec

from sentilemon.home import PACKAGE_DATA
from sentilemon.lexicon.model import Assertion, Attribute, Evidence
from sentilemon.lexicon.records import Record, Source, read_records

MWE_LABELS = PACKAGE_DATA / "labels" / "expressions.csv"
WORD_LABELS = PACKAGE_DATA / "labels" / "opinion-words.csv"
EXAMPLE_SHIFTER_SEEDS = PACKAGE_DATA / "labels" / "example-shifters.csv"
SHIFTER_SCORES = PACKAGE_DATA / "scores" / "shifters.jsonl.xz"  # also the senses of the starter edition
VIEW_SCORES = PACKAGE_DATA / "scores" / "views.jsonl.xz"

LABELS = Source(
    "sentilemon-labels",
    "Sentilemon's model-labelled expressions and opinion words",
    "The Sentilemon project. Labelled by a language model, not checked by people.",
    "CC BY 4.0",
)
SHIFTER_MODEL = Source(
    "sentilemon-shifter-model",
    "Sentilemon's shifter, direction and polarity models",
    "The Sentilemon project. Trained on the labels of Schulder, Wiegand, Ruppenhofer and colleagues, and of Hu "
    "and Liu.",
    "CC BY 4.0",
)
VIEW_MODEL = Source(
    "sentilemon-view-model",
    "Sentilemon's sentiment view models",
    "The Sentilemon project. Trained on its model-labelled expressions and opinion words.",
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

_LABEL_COLUMNS = (Attribute.SHIFTER, Attribute.VIEW, Attribute.HOLDER, Attribute.POLARITY)


def expression_labels() -> list[Record]:
    return list(_read_labels(MWE_LABELS.read_text(encoding="utf-8")))


def word_labels() -> list[Record]:
    return list(_read_labels(WORD_LABELS.read_text(encoding="utf-8")))


def shifter_scores() -> list[Record]:
    return list(read_records(SHIFTER_SCORES))


def view_scores() -> list[Record]:
    return list(read_records(VIEW_SCORES))


def _read_labels(text: str) -> Iterator[Record]:
    for row in csv.DictReader(text.splitlines()):
        values = {name: row[name] for name in _LABEL_COLUMNS if row.get(name)}
        assertions = [
            Assertion(name, {"yes": True, "no": False}.get(value, value), Evidence.MODEL_LABELLED, LABELS.id)
            for name, value in values.items()
        ]
        described = {"definition": row.get("gloss"), "example": row.get("example"), "kind": row.get("kind")}
        fields = {"lemma": row["lemma"], "pos": row["pos"], "assertions": assertions, **described}
        yield msgspec.convert(fields, Record)
