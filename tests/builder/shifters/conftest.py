"""A made-up language in which the gloss says whether a word shifts."""

import csv
import sys

import pytest

from sentilemon.builder.learning.seeds import Inputs
from sentilemon.builder.learning.systems import encoder_problem
from sentilemon.builder.shifters.labels import read_task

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
    return read_task(Inputs([seeds], candidates, "none"))


@pytest.fixture
def no_encoder(monkeypatch):
    """As if the extra were not installed."""
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    encoder_problem.cache_clear()
    yield
    encoder_problem.cache_clear()
