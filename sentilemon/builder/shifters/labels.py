"""The labels that the shifter models learn from, and how each word came to be labelled."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple, TypeVar

from sentilemon.builder import published
from sentilemon.builder.learning.dictionary import Dictionary
from sentilemon.builder.learning.seeds import Inputs, OwnData, read_own_data
from sentilemon.builder.sources import catalogue
from sentilemon.builder.wordnet import WordNet
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Direction, Evidence, Word, lower_case
from sentilemon.lexicon.records import VERIFIED, Record

log = logging.getLogger(__name__)
T = TypeVar("T")
FEWEST_OF_A_CLASS = 4


class Origin(IntEnum):
    SAMPLED = 0  # drawn at random, so it shows how common shifters are
    PROPOSED = 1  # picked by a classifier and then checked, so most are shifters
    SENSE_LEXICON = 2


@dataclass(frozen=True)
class Label:
    shifts: bool
    origin: Origin = Origin.SAMPLED
    direction: Direction | None = None
    senses: Mapping[str, bool] = field(default_factory=dict)  # by synset


Labels = Mapping[Word, Label]


class Task(NamedTuple):
    dictionary: Dictionary
    labels: Labels
    candidates: list[Record]
    own: OwnData


def read_task(inputs: Inputs) -> Task:
    """Without seeds the labels are the published ones, and without candidates the words are the wordnet's."""
    own = read_own_data(inputs, Attribute.SHIFTER)
    wordnet, seeds = own.wordnet, list(own.seeds.values())
    if inputs.seeds:
        labels = _record_labels(seeds, Origin.SAMPLED)
    elif any(headword.word.language == "en" for headword in wordnet.headwords):
        seeds = [record for record in seeds if record.language == "en"]
        labels = _revised(published_labels(wordnet), _record_labels(seeds, Origin.PROPOSED))
    else:
        raise InputError("The published labels need an English wordnet. Without one you need a label file of your own.")
    records = seeds + own.candidates
    defined = {record.word for record in records if record.definition or wordnet.senses(record.word)}
    if undefined := {record.word for record in records} - defined:
        log.info(
            "Only the spelling counts for %s word(s) without a definition, such as %r. Add a column `gloss`; "
            "words of another language also need a column `language`.",
            f"{len(undefined):,}",
            min(undefined).lemma,
        )
    candidates = own.candidates or [Record(*word) for word in wordnet.vocabulary()]
    return Task(Dictionary(wordnet).with_glosses(records), labels, candidates, own)


def published_labels(wordnet: WordNet) -> dict[Word, Label]:
    """The lemma lexicon, and the sense lexicon for senses and for the verbs that the other lacks."""
    has_its_synsets = f"wn:{wordnet.id}" == catalogue.WORDNET_31.address
    spelled = {lower_case(word): word for word in wordnet.vocabulary()} | {word: word for word in wordnet.vocabulary()}
    labels = {}
    for verb, shifting in published.sense_labels().items():
        senses = {sense.synset: sense.synset in shifting for sense in wordnet.senses(verb) if has_its_synsets}
        labels[spelled.get(verb, verb)] = Label(bool(shifting), Origin.SENSE_LEXICON, senses=senses)
    for lemma in published.lemma_labels():
        word = spelled.get(lemma.word, lemma.word)
        senses = dict(labels[word].senses) if word in labels else {}
        # A classifier gave the directions outside the gold standard.
        origin, direction = (Origin.SAMPLED, lemma.direction) if lemma.is_gold else (Origin.PROPOSED, None)
        labels[word] = Label(lemma.is_shifter, origin, direction, senses)
    return labels


def _record_labels(records: Iterable[Record], origin: Origin) -> dict[Word, Label]:
    """The shifter labels of label files or decisions."""
    labels = {}
    for record in records:
        first = {assertion.attribute: assertion for assertion in reversed(record.assertions)}
        if shifter := first.get(Attribute.SHIFTER):
            direction = first.get(Attribute.DIRECTION)
            labels[record.word] = Label(
                bool(shifter.value),
                Origin.PROPOSED if shifter.reason == VERIFIED else origin,
                Direction(direction.text) if direction and direction.evidence is not Evidence.PREDICTED else None,
            )
    return labels


def _revised(published: Labels, decided: Labels) -> dict[Word, Label]:
    """A decision replaces a published label. One that confirms it can only add a direction."""
    labels = {**published, **decided}
    for word in published.keys() & decided.keys():
        if published[word].shifts == decided[word].shifts:
            labels[word] = replace(published[word], direction=decided[word].direction or published[word].direction)
    return labels


def sampled(labels: Labels) -> dict[Word, Label]:
    return {word: label for word, label in labels.items() if label.origin is Origin.SAMPLED}


def without(labels: Mapping[Word, T], words: Iterable[Word]) -> dict[Word, T]:
    """The labels that say nothing about `words`, or about their case variants."""
    hidden = set(map(lower_case, words))
    return {word: label for word, label in labels.items() if lower_case(word) not in hidden}


def has_both_classes(labels: Labels, fewest: int = FEWEST_OF_A_CLASS) -> bool:
    shifters = sum(label.shifts for label in labels.values())
    return min(shifters, len(labels) - shifters) >= fewest


def first_with_both_classes(*choices: Labels) -> Labels:
    """The first of `choices` that is enough to learn from, or else the last."""
    return next(filter(has_both_classes, choices), choices[-1])


def require_both_classes(labels: Labels, subject: str, fewest: int = FEWEST_OF_A_CLASS) -> None:
    if not has_both_classes(labels, fewest):
        counts = Counter(label.shifts for label in labels.values())
        cause = "hold only one class" if len(counts) == 1 else "are too few"
        raise InputError(
            f"{subject} {cause}: {counts[True]} with shifter yes and {counts[False]} with no. "
            f"Label at least {fewest} words of each class; a few hundred words give useful scores."
        )
