"""What `bootstrap views` scores when it is given no candidates: the words and MWEs that express an opinion.

The labelled words are nearly all subjective, so random words of the wordnet stand in for the other class. A fifth of
those are subjective too, which lowers every score. A labelled random sample corrects that.
"""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import Dictionary, content_lemmas, kind_of
from sentilemon.builder.learning.systems import System
from sentilemon.builder.sources.sampling import stable_hash
from sentilemon.builder.views.features import sense_vectors
from sentilemon.builder.views.labels import package_labels, sampled_views, two_views, values
from sentilemon.builder.views.model import Lexical, Stacking
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon.model import Attribute, PartOfSpeech, View, Word
from sentilemon.lexicon.records import Record

# Below even odds, because a missing view costs a user more than a needless one.
THRESHOLD = 0.25
_SUBJECTIVE, _OTHER = "subjective", "other"
_BACKGROUND_WORDS = 3000  # of each kind, in each half


def default_candidates(dictionary: Dictionary, expressions: Mapping[str, Sequence[str]], system: System) -> list[Word]:
    """The labelled opinion words, the verb-noun idioms, and the other words and MWEs that seem to be subjective."""
    wordnet = dictionary.wordnet
    known = {*wordnet.vocabulary(), *(record.word for record in package_labels())}
    idioms = [word for word in map(verb, expressions) if word not in known]
    subjective = _opinion_words(subjectivity_model(dictionary, system), wordnet, _unlabelled_words(wordnet) + idioms)
    return sorted({*two_views(package_labels()), *subjective, *(word for word in idioms if _has_noun(word, wordnet))})


def subjectivity_model(dictionary: Dictionary, system: System) -> Classifier:
    """RoBERTa would take a quarter of an hour over the whole wordnet, so the definitions have to do."""
    return Stacking([partial(sense_vectors, dictionary)]) if system is System.DEFAULT else Lexical(dictionary)


def _unlabelled_words(wordnet: WordNet) -> list[Word]:
    """The wordnet's words that the package has no label for, less the names."""
    labelled = {record.word for record in package_labels()}
    return [word for word in wordnet.vocabulary() if word not in labelled and word.lemma[0].islower()]


def _opinion_words(model: Classifier, wordnet: WordNet, words: Sequence[Word]) -> list[Word]:
    """Those of `words` that are likely enough to express an opinion."""
    sample = sampled_views()
    features = subjectivity_features(model, wordnet, [*sample, *words])
    calibrated = calibration().fit(features[: len(sample)], [view != View.NONE for view in sample.values()])
    probabilities = calibrated.predict_proba(features)[len(sample) :, 1]
    return [word for word, probability in zip(words, probabilities, strict=True) if probability >= THRESHOLD]


def calibration() -> LogisticRegression:
    return LogisticRegression(C=10)


def subjectivity_features(model: Classifier, wordnet: WordNet, words: Sequence[Word]) -> NDArray[np.float64]:
    """What `calibration` reads: each word's uncalibrated log-odds of being subjective, and its kind."""
    views = values(package_labels(), Attribute.VIEW)
    labels = {word: _OTHER if view == View.NONE else _SUBJECTIVE for word, view in views.items()}
    unlabelled = sorted(_unlabelled_words(wordnet), key=lambda word: stable_hash(word.id))
    kinds = sorted(set(map(kind_of, labels)))
    probabilities: dict[Word, float] = {}
    # Each half is scored against the other, so that no word is scored by a model that was told it is not subjective.
    for half in (0, 1):
        others = [word for word in unlabelled if _half(word) != half]
        background = [word for kind in kinds for word in _first(others, kind)]
        asked = [word for word in words if _half(word) == half]
        training = labels | dict.fromkeys(background, _OTHER)
        predicted = model.fit(training, training.values()).predict_proba(asked)
        probabilities.update(zip(asked, predicted[:, model.classes_.index(_SUBJECTIVE)], strict=True))
    log_odds = logit(np.clip([probabilities[word] for word in words], 1e-6, 1 - 1e-6))
    return np.column_stack([log_odds, np.array([*map(kind_of, words)])[:, None] == kinds])


def _half(word: Word) -> int:
    return stable_hash(word.id)[-1] % 2


def _first(words: Sequence[Word], kind: str) -> list[Word]:
    return [word for word in words if kind_of(word) == kind][:_BACKGROUND_WORDS]


def spellings_of_seeds(
    wordnet: WordNet, expressions: Mapping[str, Sequence[str]], seeds: Mapping[Word, Record]
) -> dict[Word, Record]:
    """The wordnet's entries that only respell a seed, as "take to task" does "take someone to task"."""
    vocabulary = set(wordnet.vocabulary())
    pairs = ((verb(other), verb(lemma)) for lemma, spellings in expressions.items() for other in spellings)
    return {other: seeds[word] for other, word in pairs if other in vocabulary and word in seeds}


def verb(lemma: str) -> Word:
    return Word(lemma, PartOfSpeech.VERB)


def _has_noun(expression: Word, wordnet: WordNet) -> bool:
    """Nearly all verb-noun idioms are subjective (section 3.2), unlike phrasal verbs."""
    rest = content_lemmas(expression.lemma.partition(" ")[2].removeprefix("back"))
    return any(wordnet.senses(Word(lemma, PartOfSpeech.NOUN)) for lemma in rest)
