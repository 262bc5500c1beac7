"""The package's label files, and what the starter edition makes of them."""

import csv
from collections import Counter

import pytest

from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import NUMERIC_ATTRIBUTES, SCOPES, Attribute, Direction, Modifier, Polarity, View

CHOICES = {Attribute.DIRECTION: Direction, Attribute.VIEW: View, Attribute.POLARITY: Polarity, "modifier": Modifier}


@pytest.mark.parametrize("path", shipped.EDITION_LABELS, ids=lambda path: path.name)
def test_a_label_file_is_well_formed(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["evidence"] for row in rows} == {"model-labelled"}
    keys = Counter(
        (row["lemma"], row["pos"], row.get("sense"), row.get("misspellings"), row.get("forms")) for row in rows
    )
    assert max(keys.values()) == 1
    for record in shipped.read_labels(path):
        for label in record.assertions + sum((sense.assertions for sense in record.senses), ()):
            if label.attribute in CHOICES:
                assert label.value in set(CHOICES[label.attribute])
            elif label.attribute in NUMERIC_ATTRIBUTES:
                assert 0 < label.number <= 2 if label.attribute is Attribute.FACTOR else -1 <= label.number <= 1
            elif label.attribute is Attribute.SCOPE:
                assert label.value in SCOPES or label.text.startswith("pobj_")


@pytest.mark.parametrize(
    ("entry_id", "expected"),
    [
        ("en/never-adverb", {"shifter": True, "modifier": "negation"}),
        ("en/no-other", {"shifter": True, "modifier": "negation"}),
        ("en/very-adverb", {"shifter": False, "modifier": "intensifier", "factor": 1.4}),
        ("en/lack-verb", {"shifter": True}),
        ("en/red_tape-noun", {"polarity": "negative", "view": "speaker"}),
        ("en/refugee-noun", {"polarity": "neutral", "view": None}),
    ],
)
def test_the_starter_edition_has_the_labels(starter, entry_id, expected):
    labels = {each.attribute: each.value for each in starter.entry(entry_id).chosen if each.is_label}
    assert {name: labels.get(name) for name in expected} == expected


def test_every_labelled_sense_and_link_has_its_place(starter):
    senses = {sense.key: sense for entry in starter for sense in entry.senses}
    synsets = {"none", *(sense.synset for sense in senses.values())}
    for record in shipped.labels():
        assert all(senses[sense.key].polarity.is_label for sense in record.senses)
        assert (record.value(Attribute.NEAREST_SYNSET) or "none") in synsets


def test_every_informal_item_is_found_by_each_spelling(starter):
    for record in shipped.read_labels(shipped.LABEL_FOLDER / "informal.csv"):
        for spelling in (record.lemma, *record.forms):
            assert record.word in [entry.word for entry in starter.lookup(spelling)], spelling
        assert starter.lookup(record.lemma, record.pos)[0].lemma == record.lemma
