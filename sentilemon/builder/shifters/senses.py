"""Which of a word's senses shift, given that the word does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from sentilemon.builder.learning.calibration import Calibration
from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.learning.ridge import KernelRidge
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Labels
from sentilemon.lexicon.model import Word

_MOST_SYNSETS = 6_000


class SenseModel:
    """Learns from the labelled senses of shifters, and from labelled words that have only one sense.

    Only verbs have labelled senses, so for the other words, and for users' seeds, the second kind does the work.
    """

    def __init__(self, space: FeatureSpace, labels: Labels) -> None:
        self._space = space
        self._votes: dict[str, dict[Word, bool]] = defaultdict(dict)
        for word, label in labels.items():
            synsets = self._synsets(word)
            implied = dict.fromkeys(synsets, label.shifts) if len(synsets) == 1 or not label.shifts else {}
            for synset, shifts in (label.senses or implied).items():
                self._votes[synset][word] = shifts
        mixed = [word for word, label in labels.items() if len(label.senses) > 1 and any(label.senses.values())]
        # The senses of shifters come first, since those are what the model has to tell apart.
        plain = sorted(
            labels.keys() - set(mixed), key=lambda word: (not labels[word].shifts, labels[word].origin, word)
        )
        taught = (synset for word in mixed + plain for synset in self._synsets(word) if synset in self._votes)
        synsets = list(dict.fromkeys(taught))[:_MOST_SYNSETS]
        targets = [fmean(self._votes[synset].values()) for synset in synsets]
        self._regression = KernelRidge(space.sense_kernel, space.sense_rows(synsets), targets)

        examples = mixed or plain
        truth = [self._votes.get(synset, {}).get(word) for word in examples for synset in self._synsets(word)]
        known = [each is not None for each in truth]
        features = np.vstack(list(self._features(examples)))
        self._calibration = Calibration(features[known], [each for each in truth if each is not None])

    def probabilities(self, words: Sequence[Word]) -> list[Floats]:
        """For each word, a probability for each of its `Dictionary.meanings`."""
        polysemous = [word for word in words if len(self._synsets(word)) > 1]
        found = {}
        if polysemous:
            features = list(self._features(polysemous))
            probabilities = self._calibration.probabilities(np.vstack(features))
            split = np.split(probabilities, np.cumsum([len(rows) for rows in features[:-1]]))
            # At least one of them shifts.
            found = {word: own / (1 - np.prod(1 - own)) for word, own in zip(polysemous, split, strict=True)}
        return [found.get(word, np.ones(1)) for word in words]

    def _synsets(self, word: Word) -> list[str]:
        return [synset.id for synset in self._space.dictionary.meanings(word)]

    def _features(self, words: Sequence[Word]) -> Iterator[Floats]:
        """For each sense: its score, how far that is below the word's best, and its synonyms' labels."""
        synsets = [self._synsets(word) for word in words]
        scores = self._regression.scores(self._space.sense_rows(synset for own in synsets for synset in own))
        for word, own, own_scores in zip(
            words, synsets, np.split(scores, np.cumsum(list(map(len, synsets)))), strict=False
        ):
            others = [[vote for voter, vote in self._votes.get(each, {}).items() if voter != word] for each in own]
            votes = np.log1p([(each.count(True), each.count(False)) for each in others])
            yield np.column_stack(
                [own_scores, own_scores.max() - own_scores, votes, np.full(len(own), np.log(len(own)))]
            )


def shifting_senses(word_shifts: bool, probabilities: Floats) -> list[bool]:
    """A shifter has at least one shifting sense, and another word has none."""
    return [word_shifts and bool(each >= min(0.5, probabilities.max())) for each in probabilities]
