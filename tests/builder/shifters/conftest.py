"""A made-up language in which the gloss says whether a word shifts."""

import csv

import pytest

from sentilemon.builder.learning import encoder
from sentilemon.builder.shifters.task import read_task

GLOSSES = {
    "yes": ("remove the {}", "reduce the {}", "destroy the {}"),
    "no": ("paint the {}", "carry the {}", "admire the {}", "describe the {}"),
}
THINGS = ("apple", "boat", "chair", "door", "egg", "fence")
DIRECTIONS = {"remove": "both", "reduce": "negative", "destroy": "positive"}


def made_up_words(pos):
    pairs = [(label, gloss.format(thing)) for label in GLOSSES for gloss in GLOSSES[label] for thing in THINGS]
    # The lemmas' numbers are scattered, so that their spelling gives nothing away.
    return [
        (f"{pos[0]}{number * 37 % 101}x", pos, label, gloss, DIRECTIONS.get(gloss.split()[0], ""))
        for number, (label, gloss) in enumerate(pairs)
    ]


@pytest.fixture
def table(tmp_path):
    def table(name, header, rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return tmp_path / name

    return table


@pytest.fixture
def seeds(table):
    return table("seeds.csv", "lemma pos shifter gloss direction", made_up_words("verb") + made_up_words("noun"))


@pytest.fixture
def candidates(table):
    rows = [("zap", "verb", "remove the rust"), ("daub", "verb", "paint the wall"), ("=odd", "adjective", "")]
    return table("candidates.csv", "lemma pos gloss", rows)


@pytest.fixture
def task(seeds, candidates):
    return read_task([seeds], candidates, "none", with_decisions=False)


@pytest.fixture
def no_encoder(monkeypatch):
    monkeypatch.setattr(encoder, "is_installed", lambda: False)
