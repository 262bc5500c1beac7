"""Tell a wordnet's opinion words from the many that express no opinion.

The labelled words are nearly all subjective, so random words of the wordnet stand in for the other class. A fifth of
those are subjective too, which lowers every score. A labelled random sample corrects that.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from sentilemon.builder.learning.draws import draw
from sentilemon.builder.views.dictionary import kind_of
from sentilemon.builder.views.labels import package_labels, sampled_views, values
from sentilemon.builder.views.learner import Learner
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon.model import Attribute, View, Word

# Below even odds, because a missing view costs a user more than a needless one.
THRESHOLD = 0.25
_SUBJECTIVE, _OTHER = "subjective", "other"
_BACKGROUND_WORDS = 3000  # of each kind, in each half


def unlabelled_words(wordnet: WordNet) -> list[Word]:
    """The wordnet's words that the package has no label for, less the names."""
    labelled = {record.word for record in package_labels()}
    return [word for word in wordnet.vocabulary() if word not in labelled and word.lemma[0].islower()]


def opinion_words(learner: Learner, wordnet: WordNet, words: Sequence[Word]) -> list[Word]:
    """Those of `words` that are likely enough to express an opinion."""
    sample = sampled_views()
    clues = subjectivity_clues(learner, wordnet, [*sample, *words])
    model = calibration().fit(clues[: len(sample)], [view != View.NONE for view in sample.values()])
    chances = model.predict_proba(clues)[len(sample) :, 1]
    return [word for word, chance in zip(words, chances, strict=True) if chance >= THRESHOLD]


def calibration() -> LogisticRegression:
    return LogisticRegression(C=10)


def subjectivity_clues(learner: Learner, wordnet: WordNet, words: Sequence[Word]) -> NDArray[np.float64]:
    """What `calibration` reads: each word's uncalibrated log-odds of being subjective, and its kind."""
    views = values(package_labels(), Attribute.VIEW)
    labels = {word: _OTHER if view == View.NONE else _SUBJECTIVE for word, view in views.items()}
    unlabelled = sorted(unlabelled_words(wordnet), key=lambda word: draw(word.id))
    kinds = sorted(set(map(kind_of, labels)))
    chances: dict[Word, float] = {}
    # Each half is judged against the other, so that no word is judged by a model that was told it is not subjective.
    for half in (0, 1):
        others = [word for word in unlabelled if _half(word) != half]
        background = [word for kind in kinds for word in _first(others, kind)]
        asked = [word for word in words if _half(word) == half]
        predicted = learner.predict(labels | dict.fromkeys(background, _OTHER), asked)
        chances.update(zip(asked, (each[_SUBJECTIVE] for each in predicted), strict=True))
    log_odds = logit(np.clip([chances[word] for word in words], 1e-6, 1 - 1e-6))
    return np.column_stack([log_odds, np.array([*map(kind_of, words)])[:, None] == kinds])


def _half(word: Word) -> int:
    return draw(word.id)[-1] % 2


def _first(words: Sequence[Word], kind: str) -> list[Word]:
    return [word for word in words if kind_of(word) == kind][:_BACKGROUND_WORDS]
