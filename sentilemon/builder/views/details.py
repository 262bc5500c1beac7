"""What a predicted view comes with: a holder, a polarity, a reason and a link to WordNet."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from sentilemon.builder.learning.classifier import Classifier, predicted
from sentilemon.builder.learning.dictionary import Dictionary, is_expression
from sentilemon.builder.views.features import sense_vectors
from sentilemon.builder.views.labels import Labels, values
from sentilemon.builder.views.links import GOOD_MATCH, Linker
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Assertion, Attribute, PartOfSpeech, View, Word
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
        for attribute in (Attribute.HOLDER, Attribute.POLARITY):
            if value := seed.value(attribute):
                yield word, _predicted(attribute, str(value), None)


def holder_labels(seeds: Sequence[Record]) -> Labels:
    roles = values(seeds, Attribute.HOLDER).items()
    return {word: role for word, role in roles if word.pos is PartOfSpeech.VERB and role in _PREDICTED_HOLDERS}


def holders(model: Classifier, seeds: Sequence[Record], views: Labels) -> Assertions:
    """Where the holder of each actor-view verb or expression stands."""
    verbs = [word for word, value in views.items() if value == View.ACTOR and word.pos is PartOfSpeech.VERB]
    return _learned(Attribute.HOLDER, model, holder_labels(seeds), verbs)


def polarities(model: Classifier, seeds: Sequence[Record], views: Labels) -> Assertions:
    """The expressions' polarities. Those of single words come from `bootstrap shifters`."""
    return _learned(Attribute.POLARITY, model, values(seeds, Attribute.POLARITY), [*filter(is_expression, views)])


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


def links(dictionary: Dictionary, words: Sequence[Word]) -> Assertions:
    """The nearest synset of each expression that WordNet lacks, where the match is good."""
    lacking = [word for word in words if is_expression(word) and not dictionary.wordnet.senses(word)]
    respelled = [word for word in lacking if dictionary.synsets(word)]
    for word in respelled:
        reason = "WordNet has it in another spelling."
        yield word, _predicted(Attribute.NEAREST_SYNSET, dictionary.synsets(word)[0].id, None, reason)
    defined = [word for word in lacking if word.language == "en" and dictionary.glosses(word) and word not in respelled]
    if defined:
        linker = Linker(dictionary)
        best = linker.links(linker.propose(linker.examples), linker.propose(defined))
        for word, link in zip(defined, best, strict=True):
            if link.probability >= GOOD_MATCH:
                yield word, _predicted(Attribute.NEAREST_SYNSET, link.synset.id, link.probability)
