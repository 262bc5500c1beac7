"""What a predicted view comes with: a holder, a polarity with its strength, and a reason."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from sentilemon.builder.learning.classifier import Classifier, mean_value, predicted
from sentilemon.builder.learning.dictionary import Dictionary, is_expression
from sentilemon.builder.learning.labels import strength_labels, values
from sentilemon.builder.views.features import sense_vectors
from sentilemon.builder.views.labels import Labels
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Assertion, Attribute, PartOfSpeech, Polarity, View, Word
from sentilemon.lexicon.records import Record

Assertions = Iterator[tuple[Word, Assertion]]
_PREDICTED_HOLDERS = ("agent", "patient")  # too few seeds have any one preposition
_NEIGHBOURS_NAMED = 2
_WORDS_AT_ONCE = 2000
_predicted = partial(predicted, shipped.VIEW_MODEL)


def view(speaker_probability: float, reason: str | None = None) -> Assertion:
    value = View.SPEAKER if round(speaker_probability, 3) >= 0.5 else View.ACTOR
    return _predicted(Attribute.VIEW, value.value, speaker_probability, reason)


def copied(seeds: Mapping[Word, Record]) -> Assertions:
    """A candidate that is a seed, or another spelling of one, keeps the seed's labels."""
    for word, seed in seeds.items():
        yield word, view(float(seed.value(Attribute.VIEW) == View.SPEAKER), f"The seed {seed.lemma} has this view.")
        for attribute in (Attribute.HOLDER, Attribute.POLARITY, Attribute.STRENGTH):
            if value := seed.value(attribute):
                yield word, _predicted(attribute, value, None)


def holder_labels(seeds: Sequence[Record]) -> Labels:
    roles = values((seed for seed in seeds if seed.value(Attribute.VIEW) == View.ACTOR), Attribute.HOLDER).items()
    return {word: role for word, role in roles if word.pos is PartOfSpeech.VERB and role in _PREDICTED_HOLDERS}


def holders(model: Classifier, seeds: Sequence[Record], views: Labels) -> Assertions:
    """Where the holder of each actor-view verb or expression stands."""
    verbs = [word for word, value in views.items() if value == View.ACTOR and word.pos is PartOfSpeech.VERB]
    return _learned(Attribute.HOLDER, model, holder_labels(seeds), verbs)


def polarities(model: Classifier, seeds: Sequence[Record], views: Labels) -> Assertions:
    """The expressions' polarities and strengths. Those of other words come from `bootstrap shifters`."""
    found = dict(
        _learned(Attribute.POLARITY, model, values(seeds, Attribute.POLARITY), [*filter(is_expression, views)])
    )
    yield from found.items()
    polar, strengths = [word for word in found if found[word].value != Polarity.NEUTRAL], strength_labels(seeds)
    if polar and len(set(strengths.values())) > 1:
        for word, size in zip(polar, mean_value(model.fit(strengths, strengths.values()), polar), strict=True):
            yield word, _predicted(Attribute.STRENGTH, size if found[word].value == Polarity.POSITIVE else -size, None)


def _learned(attribute: Attribute, model: Classifier, labels: Labels, words: Sequence[Word]) -> Assertions:
    if words and len(set(labels.values())) > 1:
        for word, row in zip(words, model.fit(labels, labels.values()).predict_proba(words), strict=True):
            yield word, _predicted(attribute, model.classes_[row.argmax()], row.max())


def with_reasons(views: Mapping[Word, Assertion], dictionary: Dictionary, seeds: Labels) -> Assertions:
    """Each view names the seeds that share it and whose definitions are most like the word's own."""
    for value in (View.ACTOR, View.SPEAKER):
        peers = [seed for seed, label in seeds.items() if label == value]
        words = [word for word, assertion in views.items() if assertion.value == value]
        peer_vectors = sense_vectors(dictionary, peers)
        for start in range(0, len(words), _WORDS_AT_ONCE):
            batch = words[start : start + _WORDS_AT_ONCE]
            for word, cosines in zip(batch, sense_vectors(dictionary, batch) @ peer_vectors.T, strict=True):
                names = dict.fromkeys(peers[row].lemma for row in np.argsort(-cosines)[:_NEIGHBOURS_NAMED])
                yield word, replace(views[word], reason=f"Nearest seeds with this view: {', '.join(names)}.")
