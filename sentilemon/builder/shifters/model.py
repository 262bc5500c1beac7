"""The default system: which words can shift."""

import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np

from sentilemon.builder.learning.calibration import Calibration, best_threshold
from sentilemon.builder.learning.classifier import Classifier, two_columns
from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.learning.ridge import MOST_EXAMPLES, KernelRidge
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Label, Labels, Origin, first_with_both_classes, sampled
from sentilemon.lexicon.model import PartOfSpeech, Word

_FEWEST_FOR_A_THRESHOLD = 100


class ShifterModel(Classifier):
    """A ridge regression scores each word by the labelled words that it resembles, and a calibration follows.

    No word's probability depends on its own label, except as one of the many that set the calibration.

        space = FeatureSpace(Dictionary(wordnet), [*seeds, *words])
        ShifterModel(space).fit(seeds, [Label(shifts=True), ...]).predict_proba(words)

    `warm_start` is a model that was fitted to more labels. A fit to most of them is then far quicker, and the others
    play no part in it.
    """

    classes_ = (False, True)

    def __init__(self, space: FeatureSpace, warm_start: Self | None = None) -> None:
        self.space = space
        self._warm_start = warm_start

    def _fit(self, labels: dict[Word, Label]) -> None:
        self.labels = labels
        self._regressions: dict[tuple[Word, ...], KernelRidge] = {}
        self._stages: dict[bool, _Stage] = {}

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        probabilities = np.zeros(len(words))
        is_verb = np.array([word.pos is PartOfSpeech.VERB for word in words])
        for for_verbs in set(is_verb.tolist()):
            indices = np.flatnonzero(is_verb == for_verbs).tolist()
            probabilities[indices] = self._stage(for_verbs).probabilities([words[index] for index in indices])
        return two_columns(probabilities)

    def decide(self, words: Sequence[Word], probabilities: Floats) -> list[bool]:
        """Yes or no, by the threshold of each word's part of speech."""
        thresholds = {pos: self._stage(pos is PartOfSpeech.VERB).threshold(pos) for pos in {each.pos for each in words}}
        return [bool(yes >= thresholds[word.pos]) for word, yes in zip(words, probabilities[:, 1], strict=True)]

    def regression(self, for_verbs: bool) -> KernelRidge:
        if self._warm_start:
            return self._warm_start.regression(for_verbs).restricted(self.space.rows(self.labels))
        examples = self._examples(for_verbs)
        if examples not in self._regressions:  # the two stages often have the same
            targets = [self.labels[word].shifts for word in examples]
            self._regressions[examples] = KernelRidge(self.space.kernel, self.space.rows(examples), targets)
        return self._regressions[examples]

    def _stage(self, for_verbs: bool) -> "_Stage":
        if for_verbs not in self._stages:
            self._stages[for_verbs] = _Stage(self.space, self.labels, self.regression(for_verbs), for_verbs)
        return self._stages[for_verbs]

    def _examples(self, for_verbs: bool) -> tuple[Word, ...]:
        """The stage's own words, and as many of the other parts of speech as there is room for."""

        def precedence(word: Word) -> tuple[bool, Origin, int]:
            is_borrowed = (word.pos is PartOfSpeech.VERB) != for_verbs
            return is_borrowed, self.labels[word].origin, zlib.crc32(word.lemma.encode())

        # Nouns and adjectives were proposed because their verb is a shifter, so they would give its label away.
        verbs = {word: label for word, label in self.labels.items() if word.pos is PartOfSpeech.VERB}
        usable = first_with_both_classes(verbs | sampled(self.labels), self.labels) if for_verbs else self.labels
        return tuple(sorted(sorted(usable, key=precedence)[:MOST_EXAMPLES]))


class _Stage:
    """The calibrated model of the verbs, or that of the other words."""

    def __init__(self, space: FeatureSpace, labels: Labels, regression: KernelRidge, for_verbs: bool) -> None:
        self._space = space
        self._labels = labels
        self._regression = regression
        # Only a random sample shows how common shifters are.
        own = {word: label for word, label in labels.items() if (word.pos is PartOfSpeech.VERB) == for_verbs}
        self._sample = list(first_with_both_classes(sampled(own), own, sampled(labels), labels))
        features = self._features(self._sample)
        self._calibration = Calibration(features, [labels[word].shifts for word in self._sample])
        self._sample_probabilities = self._calibration.probabilities(features)

    def probabilities(self, words: Sequence[Word]) -> Floats:
        return self._calibration.probabilities(self._features(words))

    def threshold(self, pos: PartOfSpeech) -> float:
        own = self._sample_probabilities[[word.pos is pos for word in self._sample]]
        return best_threshold(own if len(own) >= _FEWEST_FOR_A_THRESHOLD else self._sample_probabilities)

    def _features(self, words: Sequence[Word]) -> Floats:
        """The score and VerbLex, for all words and again for adjectives, which follow their verbs less closely."""
        shared = np.column_stack([self._regression.scores(self._space.rows(words)), list(map(self._verb_votes, words))])
        is_adjective = np.array([[word.pos is PartOfSpeech.ADJECTIVE] for word in words])
        return np.hstack([shared, is_adjective, is_adjective * shared])

    def _verb_votes(self, word: Word) -> tuple[float, float]:
        """The shares of the word's labelled verbs that shift and that do not."""
        verbs = self._space.dictionary.related_verbs(word)
        votes = [self._labels[verb].shifts for verb in verbs if verb in self._labels]
        return (votes.count(True) / len(votes), votes.count(False) / len(votes)) if votes else (0.0, 0.0)
