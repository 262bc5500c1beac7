"""The default system: which words can shift."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sentilemon.builder.shifters.calibration import Calibration, best_threshold
from sentilemon.builder.shifters.kernels import Floats
from sentilemon.builder.shifters.labels import Labels, Origin, first_with_both_classes, sampled, without
from sentilemon.builder.shifters.regression import MOST_EXAMPLES, Regression
from sentilemon.builder.shifters.space import Space
from sentilemon.lexicon.model import PartOfSpeech, Word

_FEWEST_FOR_A_THRESHOLD = 100


class ShifterModel:
    """A regression scores each word by the labelled words that it resembles, and a calibration follows.

    No word's probability depends on its own label, except as one of the many that set the calibration.

        space = Space(Dictionary(wordnet), words)
        ShifterModel(space, {word: Label(shifts=True), ...}).probabilities(words)
    """

    def __init__(self, space: Space, labels: Labels) -> None:
        self.space = space
        self.labels = labels
        self._regressions: dict[tuple[Word, ...], Regression] = {}
        self._stages: dict[bool, _Stage] = {}
        self._parent: Self | None = None

    def without(self, words: Iterable[Word]) -> Self:
        """The model that the other words' labels give. For a small share of them, it is far quicker than a new one."""
        other = type(self)(self.space, without(self.labels, words))
        other._parent = self
        return other

    def probabilities(self, words: Sequence[Word]) -> Floats:
        probabilities = np.zeros(len(words))
        is_verb = np.array([word.pos is PartOfSpeech.VERB for word in words])
        for for_verbs in set(is_verb.tolist()):
            places = np.flatnonzero(is_verb == for_verbs).tolist()
            probabilities[places] = self._stage(for_verbs).probabilities([words[place] for place in places])
        return probabilities

    def decide(self, words: Sequence[Word], probabilities: Floats) -> NDArray[np.bool_]:
        """Yes or no, by the threshold of each word's part of speech."""
        thresholds = {pos: self._stage(pos is PartOfSpeech.VERB).threshold(pos) for pos in {each.pos for each in words}}
        return probabilities >= np.array([thresholds[word.pos] for word in words])

    def regression(self, for_verbs: bool) -> Regression:
        if self._parent:
            return self._parent.regression(for_verbs).restricted(self.space.rows(self.labels))
        examples = self._examples(for_verbs)
        if examples not in self._regressions:  # the two stages often have the same
            targets = [self.labels[word].shifts for word in examples]
            self._regressions[examples] = Regression(self.space.kernel, self.space.rows(examples), targets)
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

    def __init__(self, space: Space, labels: Labels, regression: Regression, for_verbs: bool) -> None:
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
