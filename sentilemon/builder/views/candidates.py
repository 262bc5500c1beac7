"""What `bootstrap views` scores when it is given no candidates: the words and MWEs that express an opinion.

The labelled words were chosen for being common or subjective, so a labelled random sample calibrates the choice.
"""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import Dictionary, content_lemmas, kind_of
from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.learning.labels import package_records, values
from sentilemon.builder.learning.systems import System
from sentilemon.builder.views.features import sense_vectors
from sentilemon.builder.views.labels import package_labels, sampled_views, two_views
from sentilemon.builder.views.model import Lexical, Stacking
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import WORDNET_CLASSES, Attribute, PartOfSpeech, View, Word
from sentilemon.lexicon.records import Record

THRESHOLD = 0.8  # nine in ten of the sampled words above it express an opinion


def default_candidates(dictionary: Dictionary, expressions: Mapping[str, Sequence[str]], system: System) -> list[Word]:
    """The labelled opinion words, the verb-noun idioms, and the other words and MWEs that are likely subjective."""
    wordnet, labelled = dictionary.wordnet, values(package_records().values(), Attribute.VIEW)
    vocabulary = set(wordnet.vocabulary(WORDNET_CLASSES))
    idioms = [word for word in map(verb, expressions) if word not in vocabulary and word not in labelled]
    without_names = sorted(word for word in vocabulary - labelled.keys() if word.lemma[0].islower())
    subjective = _opinion_words(dictionary, system, without_names + idioms)
    return sorted({*two_views(package_labels()), *subjective, *(word for word in idioms if _has_noun(word, wordnet))})


def _opinion_words(dictionary: Dictionary, system: System, words: Sequence[Word]) -> list[Word]:
    """Those of `words` that are likely enough to express an opinion."""
    sample = sampled_views()
    features = subjectivity_features(dictionary, system, [*sample, *words])
    calibrated = calibration().fit(features[: len(sample)], [view != View.NONE for view in sample.values()])
    probabilities = calibrated.predict_proba(features)[len(sample) :, 1]
    return [word for word, probability in zip(words, probabilities, strict=True) if probability >= THRESHOLD]


def calibration() -> LogisticRegression:
    return LogisticRegression(C=10, max_iter=500)


def subjectivity_features(dictionary: Dictionary, system: System, words: Sequence[Word]) -> Floats:
    """What `calibration` reads: each model's log-odds that a word is subjective, how polar it is, and its kind.

    RoBERTa would take an hour over the whole wordnet, so the definitions have to do.
    """
    models: list[Classifier] = [Lexical(dictionary)]
    if system is System.DEFAULT:
        models.append(Stacking([partial(sense_vectors, dictionary)]))
    labels = _subjectivity_labels(dictionary)
    subjective = [model.fit(labels, labels.values()).predict_proba(words)[:, 1] for model in models]
    scores = {record.word: record.polarity_score or 0 for record in shipped.shifter_scores()}
    polar = np.clip([abs(scores.get(word, 0.5)) for word in words], 0.02, 0.98)
    kinds = np.array([*map(kind_of, words)])[:, None] == sorted(set(map(kind_of, sampled_views())))
    return np.column_stack([*logit(np.clip(subjective, 1e-6, 1 - 1e-6)), logit(polar), kinds])


def _subjectivity_labels(dictionary: Dictionary) -> dict[Word, bool]:
    """Whether each labelled word that has a definition is subjective. A noun that is neither good nor bad is not."""
    records, sample = package_records().values(), sampled_views()
    plain = {record.word: False for record in records if record.value(Attribute.DESIRABILITY) == 0}
    labels = plain | {word: view != View.NONE for word, view in values(records, Attribute.VIEW).items()}
    return {word: label for word, label in labels.items() if word not in sample and dictionary.definitions(word)}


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
