"""The labels that the shifter models learn from, and how each word came to be labelled."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from sentilemon.builder import published
from sentilemon.builder.learning.spellings import folded
from sentilemon.builder.sources import catalogue
from sentilemon.builder.wordnet import WordNet
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Direction, Evidence, Word
from sentilemon.lexicon.records import VERIFIED, Record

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


def published_labels(wordnet: WordNet) -> dict[Word, Label]:
    """The lemma lexicon, and the sense lexicon for senses and for the verbs that the other lacks."""
    has_its_synsets = f"wn:{wordnet.id}" == catalogue.WORDNET_31.address
    spelled = {folded(word): word for word in wordnet.vocabulary()} | {word: word for word in wordnet.vocabulary()}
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


def record_labels(records: Iterable[Record], origin: Origin = Origin.SAMPLED) -> dict[Word, Label]:
    """The shifter labels of label files or decisions. Of two records about one word, the later one counts."""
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


def sampled(labels: Labels) -> dict[Word, Label]:
    return {word: label for word, label in labels.items() if label.origin is Origin.SAMPLED}


def without(labels: Labels, words: Iterable[Word]) -> dict[Word, Label]:
    """The labels that say nothing about `words`, or about their case variants."""
    hidden = set(map(folded, words))
    return {word: label for word, label in labels.items() if folded(word) not in hidden}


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
