"""This project's two view systems. Both learn any label of a word: its view, its holder or its polarity."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import normalize

from sentilemon.builder.learning.classifier import Classifier
from sentilemon.builder.learning.dictionary import EXPRESSION, Dictionary, is_expression, kind_of
from sentilemon.builder.learning.encoders import Vectors
from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.learning.systems import System
from sentilemon.builder.views.features import Representation, prompt_states, sense_vectors
from sentilemon.builder.views.labels import Labels
from sentilemon.builder.wordnet import Synset
from sentilemon.lexicon.model import PartOfSpeech, Word

Seeds = tuple[tuple[Word, str], ...]

_NEXT_BEST_KIND = {EXPRESSION: PartOfSpeech.VERB, PartOfSpeech.VERB: EXPRESSION}
_ENOUGH_SEEDS = 40
_VARIANCE_PRIOR = 10  # in seeds
_SENSES = 3
_RELATIONS = ("hypernym", "similar", "also", "attribute")
_HYPERNYM_STEPS = 4
_AFFIX_LENGTHS = (2, 3, 4, 5, 6)


def view_model(system: System, dictionary: Dictionary, resources: Resources | None = None) -> Classifier:
    """The default system, with a corpus's word vectors if `resources` has one. Any other gives the lexical one."""
    if system is not System.DEFAULT:
        return Lexical(dictionary)
    representations: list[Representation] = [partial(prompt_states, dictionary), partial(sense_vectors, dictionary)]
    return Stacking([*representations, resources.vectors] if resources and resources.word2vec else representations)


class Stacking(Classifier):
    """The default system: ridge regressions, weighed by a logistic regression (Wolpert, 1992).

    There is a ridge regression for each kind of word (verb, noun, adjective, expression) and each representation. All
    of them score every word, which is how what is known about "criticize" and "anger" reaches "read the riot act". The
    logistic regression learns from leave-one-out scores, so its probabilities are calibrated.

    A fit costs O(seeds * dimensions^2). Vectors and regressions are kept, so a fit with new seeds of one kind is quick.
    """

    def __init__(self, representations: Sequence[Representation]) -> None:
        self._representations = {representation: dict[Word, Vectors]() for representation in representations}
        self._ridge = cache(self._fit_ridge)

    def _fit(self, labels: dict[Word, str]) -> None:
        self.classes_ = sorted(set(labels.values()))
        self._kinds = _pooled_kinds(labels)
        self._seeds = {
            kind: tuple((word, label) for word, label in labels.items() if self._kinds[kind_of(word)] == kind)
            for kind in sorted(set(self._kinds.values()))
        }

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        probabilities = np.zeros((len(words), len(self.classes_)))
        for kind, seeds in self._seeds.items():
            if rows := [row for row, word in enumerate(words) if self._kinds[kind_of(word)] == kind]:
                seed_scores, word_scores = self._scores(seeds, [words[row] for row in rows])
                combiner = LogisticRegression(C=3, max_iter=1000).fit(seed_scores, [label for _, label in seeds])
                columns = [self.classes_.index(each) for each in combiner.classes_]
                probabilities[np.ix_(rows, columns)] = combiner.predict_proba(word_scores)
        return probabilities

    def _scores(self, own_seeds: Seeds, words: Sequence[Word]) -> tuple[Floats, Floats]:
        """What every ridge regression says of the seeds of one kind, and of words of that kind."""
        seed_scores, word_scores = [], []
        for representation in self._representations:
            own = self._ridge(representation, own_seeds)
            features = own.standardized(self._vectors(representation, words))
            for ridge in (self._ridge(representation, seeds) for seeds in self._seeds.values()):
                seed_scores.append(own.seed_scores if ridge is own else own.features @ ridge.weights)
                word_scores.append(features @ ridge.weights)
        return np.hstack(seed_scores), np.hstack(word_scores)

    def _fit_ridge(self, representation: Representation, seeds: Seeds) -> "_Ridge":
        words, labels = zip(*seeds, strict=True)
        return _Ridge(self._vectors(representation, words), labels)

    def _vectors(self, representation: Representation, words: Sequence[Word]) -> Vectors:
        known = self._representations[representation]
        if missing := [word for word in words if word not in known]:
            known.update(zip(missing, representation(missing), strict=True))
        return np.array([known[word] for word in words])


class _Ridge:
    """Ridge regression of the classes on the seeds' standardized vectors."""

    def __init__(self, vectors: Vectors, labels: Sequence[str]) -> None:
        known = vectors[vectors.any(axis=1)] if vectors.any() else vectors
        variances = known.var(axis=0)
        # A few seeds say little about each dimension's variance, so it is drawn toward the typical one.
        self._mean = known.mean(axis=0)
        self._scale = np.sqrt(variances + np.median(variances) * _VARIANCE_PRIOR / len(known) + 1e-12)
        self.features = self.standardized(vectors)
        targets = (np.array(labels)[:, None] == np.unique(labels)).astype(float)
        # With a `scoring`, the stored results are the leave-one-out predictions themselves.
        ridge = RidgeCV([1.0], fit_intercept=False, scoring="neg_mean_squared_error", store_cv_results=True)
        ridge.fit(self.features.astype(float), targets - targets.mean(axis=0))
        self.weights = ridge.coef_.T
        # With few seeds, leaving one out tips the rest against its class, which would reverse the scores' meaning.
        self.seed_scores = ridge.cv_results_[..., 0] if len(labels) >= _ENOUGH_SEEDS else self.features @ self.weights

    def standardized(self, vectors: Vectors) -> Vectors:
        return np.asarray(normalize((vectors - self._mean) / self._scale) * vectors.any(axis=1, keepdims=True))


def _pooled_kinds(labels: Labels) -> dict[str, str]:
    """The kind whose model scores each kind. One with too few seeds, or with one label only, joins another."""
    sizes = Counter(map(kind_of, labels))
    classes = Counter(kind for kind, _ in {(kind_of(word), label) for word, label in labels.items()})
    able = [kind for kind, size in sizes.most_common() if size >= _ENOUGH_SEEDS and classes[kind] > 1]
    return {
        kind: next((choice for choice in (kind, _NEXT_BEST_KIND.get(kind), *able) if choice in able), EXPRESSION)
        for kind in (*PartOfSpeech, EXPRESSION)
    }


class Lexical(Classifier):
    """Logistic regression on a word's spelling, its definitions and its relatives. It needs no pretrained model."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._analyzers = [cache(analyzer) for analyzer in (_spelling, self._defining_words, self._relatives)]

    def _fit(self, labels: dict[Word, str]) -> None:
        features = make_union(*(TfidfVectorizer(analyzer=each, sublinear_tf=True) for each in self._analyzers))
        self._pipeline = make_pipeline(features, LogisticRegression(C=4, max_iter=1000))
        self.classes_ = self._pipeline.fit(list(labels), list(labels.values())).classes_.tolist()

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return np.asarray(self._pipeline.predict_proba(words))

    def _defining_words(self, word: Word) -> list[str]:
        synonyms = [lemma for synset in self._dictionary.synsets(word)[:_SENSES] for lemma in synset.lemmas]
        text = " ".join([word.lemma, *synonyms, *self._dictionary.definitions(word)[:_SENSES]])
        return [word.pos, *re.findall(r"\w+", text.lower())]

    def _relatives(self, word: Word) -> list[str]:
        """Its place in the wordnet, and that of the words that it is derived from."""
        wordnet = self._dictionary.wordnet
        derived = [other for sense in wordnet.senses(word)[:1] for other in sense.relations.get("derivation", ())]
        synsets = self._dictionary.synsets(word)[:_SENSES]
        synsets += [synset for other in derived for synset in self._dictionary.synsets(other)[:1]]
        return [word.pos, *(each for synset in synsets for each in self._neighbourhood(synset))]

    def _neighbourhood(self, synset: Synset) -> Iterator[str]:
        yield synset.id
        yield str(synset.lexfile)
        yield from (target for name in _RELATIONS for target in synset.relations.get(name, ()))
        for _ in range(_HYPERNYM_STEPS):
            for parent in synset.relations.get("hypernym", ())[:1]:
                synset = self._dictionary.wordnet.synsets.get(parent, synset)
                yield parent


def _spelling(word: Word) -> list[str]:
    lemma = word.lemma.lower()
    if is_expression(word):
        return [f"{lemma.count(' ') + 1} words", *lemma.split()]
    return [word.pos, *(affix for size in _AFFIX_LENGTHS for affix in (f"{lemma[:size]}-", f"-{lemma[-size:]}"))]
