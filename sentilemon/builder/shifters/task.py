"""Read what a run learns from and what it scores."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.labels.decisions import decision_records
from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.learning.spellings import respelled
from sentilemon.builder.shifters.dictionary import Dictionary
from sentilemon.builder.shifters.labels import Label, Labels, Origin, published_labels, record_labels
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record

log = logging.getLogger(__name__)


class Task(NamedTuple):
    dictionary: Dictionary
    labels: Labels
    candidates: list[Record]  # spelled as the wordnet or the labels spell them
    typed: list[Record]  # the same, as the user spelled them
    is_published: bool  # whether the labels are the published ones, and not the user's


def read_task(seeds: Sequence[Path], candidates: Path | None, wordnet_spec: str | None, with_decisions: bool) -> Task:
    """Without `seeds` the labels are the published ones, and without `candidates` the words are the wordnet's."""
    own = [record for path in reversed(seeds) for record in read_labels(path, Attribute.SHIFTER)]
    listed = read_labels(candidates) if candidates else []
    wordnet = load_wordnet(wordnet_spec)
    vocabulary = wordnet.vocabulary()
    if seeds:
        own = respelled(own, vocabulary)
        labels = record_labels(own)
    elif any(headword.word.language == "en" for headword in wordnet.headwords):
        own = [record for record in decision_records() if record.language == "en"] if with_decisions else []
        labels = _revised(published_labels(wordnet), record_labels(own, Origin.PROPOSED))
    else:
        raise InputError("The published labels need an English wordnet. Without one you need a label file of your own.")
    matched = respelled(listed, [*vocabulary, *labels])
    glosses = {record.word: record.definition for record in own + matched if record.definition}
    if undefined := {each.word for each in own + matched if each.word not in glosses and not wordnet.senses(each.word)}:
        log.info(
            "Only the spelling counts for %s word(s) without a definition, such as %r. Add a column `gloss`; "
            "words of another language also need a column `language`.",
            f"{len(undefined):,}",
            min(undefined).lemma,
        )
    words = matched or [Record(*word) for word in vocabulary]
    return Task(Dictionary(wordnet, glosses), labels, words, listed or words, is_published=not seeds)


def _revised(published: Labels, decided: Labels) -> dict[Word, Label]:
    """A decision replaces a published label. One that confirms it can only add a direction."""
    labels = {**published, **decided}
    for word in published.keys() & decided.keys():
        if published[word].shifts == decided[word].shifts:
            labels[word] = replace(published[word], direction=decided[word].direction or published[word].direction)
    return labels
