"""Learn from labelled reviews how much each word adds to `Annotator.score`.

The annotator says how often each key counts in a piece of a review, after shifts and emphasis. A logistic
regression with no intercept then predicts the review's verdict. Polar words share a weight for their polarity,
so a rare word moves away from it only as far as the reviews give cause.
"""

import csv
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.reviews import LABELLED_FILES, read_reviews
from sentilemon.builder.sources.sampling import Part
from sentilemon.home import replacing
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import english as en
from sentilemon.text import negation
from sentilemon.text.annotator import Annotator
from sentilemon.text.cues import OVERT
from sentilemon.text.derivation import derive
from sentilemon.text.emphasis import EXCESS
from sentilemon.text.shifting import RESULTS
from sentilemon.text.vocabulary import Vocabulary

_TWO_SENTENCES = re.compile(r"(?:[^.!?]+[.!?]*){1,2}")
_REGULARIZATION = 0.08
_FEWEST_USES = 10
# A rarer polar word keeps a least weight, since a topic can hide its polarity, as films do that of "sad".
_MANY_USES = 4_000
_LEAST_POLAR_WEIGHT, _LEAST_RESULT_WEIGHT = 0.3, 0.4
_LEAST_LEANING, _LEAST_NOUN_LEANING = 0.15, 0.35
_LEANING_SHARE = 0.6  # what reviews say of a word that is not polar holds less well elsewhere
_IDENTITIES = en.words("gay straight black white male female foreign native religious old young liberal conservative")


class TrainingReview(NamedTuple):
    text: str
    is_positive: bool
    is_film: bool


class _Counts(NamedTuple):
    """One row for each piece of a review, and one column for each key."""

    matrix: sparse.csr_matrix
    keys: list[str]
    review: NDArray[np.int64]


def training_reviews() -> Iterator[TrainingReview]:
    """The development half of the labelled reviews. The other half measures the result."""
    for file in LABELLED_FILES:
        for review in read_reviews(file, Part.DEVELOPMENT).values():
            yield TrainingReview(review.text, review.is_positive, file is catalogue.FILM_REVIEWS)


def learn_weights(lexicon: Lexicon, reviews: Sequence[TrainingReview]) -> dict[str, float]:
    vocabulary = derive(lexicon, {})
    matrix, keys, review = _count(Annotator(vocabulary=vocabulary), reviews)
    is_positive, is_film = np.array([(each.is_positive, each.is_film) for each in reviews])[review].T
    uses = matrix.getnnz(axis=0)
    signs = np.array([_sign(key, vocabulary) for key in keys])
    is_noun = np.array([" " not in key and vocabulary.term(key).tag in "Np" for key in keys])
    may_lean = _may_lean(keys, vocabulary, reviews) & _is_general(matrix, is_positive, is_film, is_noun)
    is_operator = np.array([key in negation.WORDS or key == EXCESS or _is_correction(key, vocabulary) for key in keys])
    is_free = (uses >= _FEWEST_USES) & ((signs != 0) | may_lean | is_operator)
    shared = np.column_stack([signs > 0, signs < 0]).astype(float)
    model = LogisticRegression(C=_REGULARIZATION, fit_intercept=False, solver="liblinear", tol=0.01, random_state=0)
    features = sparse.hstack([matrix @ shared, matrix[:, is_free]], format="csr")
    fitted = model.fit(features, is_positive, _balance(review, is_positive, is_film)).coef_[0]
    weights = shared @ fitted[:2]
    weights[is_free] += fitted[2:]
    is_result = np.array([key.endswith(tuple(RESULTS.values())) for key in keys])
    raised = signs * np.maximum(signs * weights, np.where(is_result, _LEAST_RESULT_WEIGHT, _LEAST_POLAR_WEIGHT))
    least = np.where(is_noun & ~is_operator, _LEAST_NOUN_LEANING, _LEAST_LEANING)
    leaning = np.where(abs(weights) >= least, weights * np.where(is_operator, 1, _LEANING_SHARE), 0)
    weights = np.where(signs == 0, leaning, np.where(uses < _MANY_USES, raised, weights)).round(2)
    learned = {key: float(weight) for key, weight, free in zip(keys, weights, is_free, strict=True) if weight and free}
    return {key: weight for key, weight in sorted(learned.items()) if not _undoes_negation(key, weight, vocabulary)}


def _sign(key: str, vocabulary: Vocabulary) -> int:
    """That of a polar word, or of a shifter's result."""
    result = next((sign for sign, ending in RESULTS.items() if key.endswith(ending)), 0)
    return result or int(vocabulary.term(key).polarity / OVERT)


def _count(annotator: Annotator, reviews: Iterable[TrainingReview]) -> _Counts:
    columns: dict[str, int] = {}
    indices, factors, ends, owners = array("i"), array("f"), array("q", [0]), array("q")
    for number, review in enumerate(reviews):
        for piece in _TWO_SENTENCES.findall(review.text):
            reading = annotator.read(piece)
            keys = map(reading.counted.get, count(), reading.words)
            indices.extend([columns.setdefault(key, len(columns)) for key in keys])
            factors.extend(reading.factors)
            ends.append(len(indices))
            owners.append(number)
    matrix = sparse.csr_matrix((factors, indices, ends))
    matrix.sum_duplicates()
    return _Counts(matrix, list(columns), np.array(owners))


def _may_lean(keys: Iterable[str], vocabulary: Vocabulary, reviews: Iterable[TrainingReview]) -> NDArray[np.bool_]:
    """A word that is not polar may have a weight, unless it is a function word, a name or a kind of person."""
    spellings = Counter(word for review in reviews for word in review.text.split())
    barred = en.FUNCTION_WORDS | vocabulary.people | _IDENTITIES
    return np.array(
        [
            " " in key or (key.isalpha() and key not in barred and spellings[key] > spellings[key.title()])
            for key in keys
        ]
    )


def _is_general(
    matrix: sparse.csr_matrix, is_positive: NDArray[np.bool_], is_film: NDArray[np.bool_], is_noun: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Whether films and products agree about a key. A noun may be a mere topic, so it needs more evidence."""

    def z_scores(rows: NDArray[np.bool_]) -> NDArray[np.float64]:
        praise, blame = (matrix[rows & (is_positive == label)].getnnz(axis=0) + 1.0 for label in (True, False))
        scores = np.log(praise / praise.sum() * blame.sum() / blame)
        return np.asarray(scores / np.sqrt(1 / praise + 1 / blame))

    films, products = z_scores(is_film), z_scores(~is_film)
    in_both = (films * products > 0) & (np.minimum(abs(films), abs(products)) > 1)
    is_opposed = (films * products < 0) & (np.minimum(abs(films), abs(products)) > 1.5)
    return np.asarray(abs(films + products) > np.where(is_noun & ~in_both, 9, 3.5)) & ~is_opposed


def _balance(review: NDArray[np.int64], *classes: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Sample weights under which long reviews count less, and each combination of classes the same."""
    weights = 1 / np.sqrt(np.bincount(review)[review])
    group = np.unique(np.column_stack(classes), axis=0, return_inverse=True)[1].ravel()
    weights /= np.bincount(group, weights)[group]
    return np.asarray(weights / weights.mean())


def _is_correction(key: str, vocabulary: Vocabulary) -> bool:
    """Whether a key adds to what negation makes of a polar word, as "don't waste" does."""
    negator, _, word = key.partition(" ")
    return negator in ("not", "don't") and abs(vocabulary.term(word).polarity) == OVERT


def _undoes_negation(key: str, weight: float, vocabulary: Vocabulary) -> bool:
    """ "Not bad" is praise, although it is commoner in negative reviews, so its learned weight is dropped."""
    return key.startswith("not ") and weight * vocabulary.term(key.removeprefix("not ")).polarity >= abs(weight) * OVERT


def write_weights(path: Path, weights: dict[str, float]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("word", "weight"), *weights.items()])
