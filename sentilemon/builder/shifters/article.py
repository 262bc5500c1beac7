"""The classifiers of Schulder, Wiegand and Ruppenhofer, "Automatic generation of lexica for polarity shifters"."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.svm import LinearSVC

from sentilemon.builder.learning.adsorption import UNLABELLED, Adsorption, similarity_graph
from sentilemon.builder.shifters.calibration import Calibration
from sentilemon.builder.shifters.dictionary import Dictionary
from sentilemon.builder.shifters.kernels import Floats, tf_idf
from sentilemon.builder.shifters.labels import FEWEST_OF_A_CLASS, Labels, first_with_both_classes, sampled
from sentilemon.builder.shifters.rankings import ANTI_SHIFTER, BEST_ANY, rank_features, rankings_by_pos
from sentilemon.builder.shifters.resources import Resources
from sentilemon.lexicon.model import PartOfSpeech, Word

_ANTI_SHIFTER_SEEDS = 500
_TASK_WEIGHT = 0.5  # at full weight, a few ranks would drown the many generic features


class ArticleFeatures:
    """The task-specific (T) and generic (G) features of `words`. They hold no label."""

    def __init__(self, dictionary: Dictionary, words: Iterable[Word], resources: Resources) -> None:
        self._dictionary = dictionary
        self._resources = resources
        self.rows = {word: row for row, word in enumerate(dict.fromkeys(words))}
        self.rankings = rankings_by_pos(self.rows, dictionary.wordnet, resources)
        ranks = rank_features(self.rankings.values())
        self._groups = {
            "T": _TASK_WEIGHT * tf_idf([word.pos, *ranks.get(word, ())] for word in self.rows)[0],
            "G": tf_idf(map(self._generic, self.rows))[0],
        }

    def matrix(self, words: Sequence[Word], groups: str, verb_lexicon: Collection[Word]) -> sparse.csr_array:
        """`groups` is such as "T+G+V". `verb_lexicon` holds the verbs that shift."""
        rows = [self.rows[word] for word in words]
        blocks = [
            sparse.csr_array(self.verblex(words, verb_lexicon)[:, None]) if group == "V" else self._groups[group][rows]
            for group in groups.split("+")
        ]
        return sparse.hstack(blocks, format="csr")

    def verblex(self, words: Sequence[Word], verb_lexicon: Collection[Word]) -> NDArray[np.bool_]:
        """A noun or an adjective shifts if a related verb does."""
        return np.array([any(verb in verb_lexicon for verb in self._related_verbs(word)) for word in words], bool)

    def propagate(self, words: Sequence[Word]) -> NDArray[np.bool_] | None:
        """Adsorption among `words`, which share a part of speech. Features give its seeds, so it needs a corpus."""
        ranked, places = self.rankings[words[0].pos], {word: place for place, word in enumerate(words)}
        shifters, others = (
            [places[word] for word in ranked.get(feature, ()) if word in places] for feature in (BEST_ANY, ANTI_SHIFTER)
        )
        # A small corpus finds few anti-shifters, and the shifters keep their share of the seeds.
        others = others[:_ANTI_SHIFTER_SEEDS]
        shifters = shifters[: math.ceil(len(others) / 2)]
        seeds = np.full(len(words), UNLABELLED)
        seeds[others], seeds[shifters] = 0, 1
        if not shifters:
            return None
        adsorption = Adsorption().fit(similarity_graph(self._resources.unit_vectors(words)), seeds)
        return np.asarray((adsorption.transduction_ == 1) & adsorption.reached_)

    def _generic(self, word: Word) -> Iterator[str]:
        for synset in self._dictionary.meanings(word):
            yield from self._dictionary.wordnet_features(synset)
        if self._resources.framenet:
            yield from (f"the frame {frame}" for frame in self._resources.framenet.frames(word))

    def _related_verbs(self, word: Word) -> list[Word]:
        if word.pos is PartOfSpeech.NOUN:
            nominalized = (self._resources.nominalizations or {}).get(word.lemma, ())
            return self._dictionary.derived_verbs(word) or [Word(verb, PartOfSpeech.VERB) for verb in nominalized]
        return self._dictionary.verbs_with_stem(word) if word.pos is PartOfSpeech.ADJECTIVE else []


class Svm:
    """A linear SVM for each part of speech. Verbs come first: without a `verb_lexicon`, their SVM completes one."""

    def __init__(
        self,
        features: ArticleFeatures,
        labels: Labels,
        groups: str = "T+G+V",
        verb_lexicon: Collection[Word] | None = None,
    ) -> None:
        self._features = features
        self._labels = labels
        self._groups = groups
        self._given_lexicon = verb_lexicon

    def margins(self, words: Sequence[Word]) -> Floats:
        """Above zero for a shifter, and the more so the surer the SVM is."""
        margins = np.zeros(len(words))
        for pos, places in _places_by_pos(words):
            examples = self._examples(pos)
            svm = _new_svm().fit(self._matrix(list(examples), pos), [each.shifts for each in examples.values()])
            margins[places] = svm.decision_function(self._matrix([words[place] for place in places], pos))
        return margins

    def probabilities(self, words: Sequence[Word]) -> Floats:
        probabilities = self.margins(words)
        for pos, places in _places_by_pos(words):
            probabilities[places] = self._calibration(pos).probabilities(_as_score(probabilities[places]))
        return probabilities

    def decide(self, words: Sequence[Word], probabilities: Floats) -> NDArray[np.bool_]:
        return self.margins(words) > 0

    def _calibration(self, pos: PartOfSpeech) -> Calibration:
        examples = self._examples(pos)
        truth = np.array([label.shifts for label in examples.values()])
        folds = StratifiedKFold(FEWEST_OF_A_CLASS, shuffle=True, random_state=0)
        matrix = self._matrix(list(examples), pos)
        margins = cross_val_predict(_new_svm(), matrix, truth, cv=folds, method="decision_function")
        sample = first_with_both_classes(sampled(examples), examples)
        chosen = [word in sample for word in examples]
        return Calibration(_as_score(margins[chosen]), truth[chosen])

    def _examples(self, pos: PartOfSpeech) -> Labels:
        own = {word: label for word, label in self._labels.items() if word.pos is pos}
        return first_with_both_classes(own, self._labels)

    def _matrix(self, words: Sequence[Word], pos: PartOfSpeech) -> sparse.csr_array:
        needs_verbs = "V" in self._groups and pos is not PartOfSpeech.VERB
        return self._features.matrix(words, self._groups, self._verb_lexicon if needs_verbs else ())

    @cached_property
    def _verb_lexicon(self) -> Collection[Word]:
        if self._given_lexicon is not None:
            return self._given_lexicon
        unlabelled = [w for w in self._features.rows if w.pos is PartOfSpeech.VERB and w not in self._labels]
        predicted = {verb for verb, margin in zip(unlabelled, self.margins(unlabelled), strict=True) if margin > 0}
        return predicted | {word for word, label in self._labels.items() if label.shifts}


def _new_svm() -> LinearSVC:
    return LinearSVC(C=0.3, class_weight="balanced", max_iter=10_000, random_state=0)


def _as_score(margins: Floats) -> Floats:
    return (margins[:, None] + 1) / 2


def _places_by_pos(words: Sequence[Word]) -> Iterator[tuple[PartOfSpeech, list[int]]]:
    for pos in {word.pos for word in words}:
        yield pos, [place for place, word in enumerate(words) if word.pos is pos]
