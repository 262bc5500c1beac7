"""Read what a run learns from and what it scores."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.decisions import decision_records
from sentilemon.builder.labelfiles import read_labels
from sentilemon.builder.shifters.dictionary import Dictionary
from sentilemon.builder.shifters.labels import Label, Labels, Origin, published_labels, record_labels
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record


class Task(NamedTuple):
    dictionary: Dictionary
    labels: Labels
    candidates: list[Record]
    is_published: bool  # whether the labels are the published ones, and not the user's


def read_task(seeds: Sequence[Path], candidates: Path | None, wordnet_spec: str | None, with_decisions: bool) -> Task:
    """Without `seeds` the labels are the published ones, and without `candidates` the words are the wordnet's."""
    own = [record for path in reversed(seeds) for record in read_labels(path, Attribute.SHIFTER)]
    listed = read_labels(candidates) if candidates else []
    wordnet = load_wordnet(wordnet_spec)
    if seeds:
        labels = record_labels(own)
    elif any(headword.word.language == "en" for headword in wordnet.headwords):
        own = [record for record in decision_records() if record.language == "en"] if with_decisions else []
        labels = _revised(published_labels(wordnet), record_labels(own, Origin.PROPOSED))
    else:
        raise InputError("The published labels need an English wordnet. Without one you need a label file of your own.")
    glosses = {record.word: record.definition for record in own + listed if record.definition}
    words = listed or [Record(*word) for word in wordnet.vocabulary()]
    return Task(Dictionary(wordnet, glosses), labels, words, is_published=not seeds)


def _revised(published: Labels, decided: Labels) -> dict[Word, Label]:
    """A decision replaces a published label. One that confirms it can only add a direction."""
    labels = {**published, **decided}
    for word in published.keys() & decided.keys():
        if published[word].shifts == decided[word].shifts:
            labels[word] = replace(published[word], direction=decided[word].direction or published[word].direction)
    return labels
