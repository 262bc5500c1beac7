"""A reimplementation of Schulder, Wiegand and Ruppenhofer, "Automatic generation of lexica for polarity shifters"."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.model_selection import StratifiedKFold

from sentilemon.builder.learning.adsorption import UNLABELLED, Adsorption, similarity_graph
from sentilemon.builder.learning.calibration import Calibration
from sentilemon.builder.learning.classifier import Classifier, Svm, two_columns
from sentilemon.builder.learning.dictionary import Dictionary
from sentilemon.builder.learning.kernels import Floats, tf_idf
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.shifters.labels import FEWEST_OF_A_CLASS, Label, Labels, first_with_both_classes, sampled
from sentilemon.builder.shifters.rankings import ANTI_SHIFTER, BEST_ANY, rank_features, rankings_by_pos
from sentilemon.lexicon.model import PartOfSpeech, Word

_ANTI_SHIFTER_SEEDS = 500
_TASK_WEIGHT = 0.5  # at full weight, a few ranks would drown the many generic features


class ArticleFeatures:
    """The task-specific (T) and generic (G) features of `words`. They hold no label."""

    def __init__(self, dictionary: Dictionary, words: Iterable[Word], resources: Resources) -> None:
        self._dictionary = dictionary
        self._resources = resources
        self.rows = {word: row for row, word in enumerate(dict.fromkeys(words))}
        self.rankings = rankings_by_pos(self.rows, resources)
        ranks = rank_features(self.rankings.values())
        self._groups = {
            "T": _TASK_WEIGHT * tf_idf([word.pos, *ranks.get(word, ())] for word in self.rows)[0],
            "G": tf_idf(map(self._generic, self.rows))[0],
        }

    def omissions(self) -> list[str]:
        """What is left out for want of a resource."""
        resources, corpus = self._resources, self._resources.corpus
        consequences = [
            (corpus, "No --corpus: FREQ, NEGATIVE, SIM, CLASH, ANY, anti-shifters and label propagation are left out."),
            (not corpus or resources.subjectivity_lexicon, "No Subjectivity Lexicon: Hu and Liu give the polarities."),
            (resources.effects, "No EffectWordNet: -EFFECT is left out."),
            (resources.framenet, "No FrameNet: frames are left out."),
            (resources.nominalizations, "No NOMLEX: VerbLex links nouns to verbs by the wordnet alone."),
        ]
        return [note for resource, note in consequences if not resource]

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
        ranked, indices = self.rankings[words[0].pos], {word: index for index, word in enumerate(words)}
        shifters, others = (
            [indices[word] for word in ranked.get(feature, ()) if word in indices]
            for feature in (BEST_ANY, ANTI_SHIFTER)
        )
        # A small corpus finds few anti-shifters, and the shifters keep their share of the seeds.
        others = others[:_ANTI_SHIFTER_SEEDS]
        shifters = shifters[: math.ceil(len(others) / 2)]
        seeds = np.full(len(words), UNLABELLED)
        seeds[others], seeds[shifters] = 0, 1
        if not shifters:
            return None
        adsorption = Adsorption().fit(similarity_graph(self._resources.vectors(words)), seeds)
        return np.asarray((adsorption.transduction_ == 1) & adsorption.reached_)

    def _generic(self, word: Word) -> Iterator[str]:
        for synset in self._dictionary.meanings(word):
            yield from self._dictionary.wordnet_features(synset)
        yield from (f"the frame {frame}" for frame in self._resources.framenet.frames(word))

    def _related_verbs(self, word: Word) -> list[Word]:
        if word.pos is PartOfSpeech.NOUN:
            nominalized = self._resources.nominalizations.get(word.lemma, ())
            return self._dictionary.derived_verbs(word) or [Word(verb, PartOfSpeech.VERB) for verb in nominalized]
        return self._dictionary.verbs_with_stem(word) if word.pos is PartOfSpeech.ADJECTIVE else []


class ShifterSvm(Classifier):
    """A linear SVM for each part of speech. Verbs come first: without a `verb_lexicon`, their SVM completes one."""

    classes_ = (False, True)

    def __init__(
        self, features: ArticleFeatures, groups: str = "T+G+V", verb_lexicon: Collection[Word] | None = None
    ) -> None:
        self._features, self._groups, self._given_lexicon = features, groups, verb_lexicon

    def _fit(self, labels: dict[Word, Label]) -> None:
        self._labels = labels
        self._verb_lexicon = self._given_lexicon

    def decision_function(self, words: Sequence[Word]) -> Floats:
        """Above zero for a shifter, and the more so the surer the SVM is."""
        margins = np.zeros(len(words))
        for pos, indices in _indices_by_pos(words):
            svm = self._svm(pos, self._examples(pos))
            margins[indices] = svm.decision_function([words[index] for index in indices])
        return margins

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        probabilities = self.decision_function(words)
        for pos, indices in _indices_by_pos(words):
            probabilities[indices] = self._calibration(pos).probabilities(_as_score(probabilities[indices]))
        return two_columns(probabilities)

    def predict(self, words: Sequence[Word]) -> list[bool]:
        return [bool(margin > 0) for margin in self.decision_function(words)]

    def decide(self, words: Sequence[Word], probabilities: Floats) -> list[bool]:
        """The margin decides, as in the article."""
        return self.predict(words)

    def _svm(self, pos: PartOfSpeech, examples: Labels) -> Svm:
        verbs = self._shifting_verbs() if "V" in self._groups and pos is not PartOfSpeech.VERB else ()
        features = partial(self._features.matrix, groups=self._groups, verb_lexicon=verbs)
        svm = Svm(features, self.classes_, cost=0.3, class_weight="balanced")
        return svm.fit(examples, (label.shifts for label in examples.values()))

    def _calibration(self, pos: PartOfSpeech) -> Calibration:
        examples = self._examples(pos)
        words, truth = list(examples), np.array([label.shifts for label in examples.values()])
        margins = np.zeros(len(words))
        for training, test in StratifiedKFold(FEWEST_OF_A_CLASS, shuffle=True, random_state=0).split(truth, truth):
            svm = self._svm(pos, {words[index]: examples[words[index]] for index in training})
            margins[test] = svm.decision_function([words[index] for index in test])
        sample = first_with_both_classes(sampled(examples), examples)
        chosen = [word in sample for word in words]
        return Calibration(_as_score(margins[chosen]), truth[chosen])

    def _examples(self, pos: PartOfSpeech) -> Labels:
        own = {word: label for word, label in self._labels.items() if word.pos is pos}
        return first_with_both_classes(own, self._labels)

    def _shifting_verbs(self) -> Collection[Word]:
        if self._verb_lexicon is None:
            unlabelled = [w for w in self._features.rows if w.pos is PartOfSpeech.VERB and w not in self._labels]
            predicted = {verb for verb, shifts in zip(unlabelled, self.predict(unlabelled), strict=True) if shifts}
            self._verb_lexicon = predicted | {word for word, label in self._labels.items() if label.shifts}
        return self._verb_lexicon


def _as_score(margins: Floats) -> Floats:
    return (margins[:, None] + 1) / 2


def _indices_by_pos(words: Sequence[Word]) -> Iterator[tuple[PartOfSpeech, list[int]]]:
    for pos in {word.pos for word in words}:
        yield pos, [index for index, word in enumerate(words) if word.pos is pos]
