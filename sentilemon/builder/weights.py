"""Learn from labelled reviews how much each word adds to `Annotator.score`.

The annotator says how much each entry counts in a piece of a review, after shifts and emphasis. A logistic
regression with no intercept then predicts the review's verdict. A polar entry starts from its strength, so a rare
word moves away from that only as far as the reviews give cause.
"""

import csv
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.reviews import LABELLED_FILES, read_reviews, without_ratings
from sentilemon.builder.sources.sampling import Part
from sentilemon.home import replacing
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import WEIGHT_ATTRIBUTES, Attribute, PartOfSpeech, Polarity, Word
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import english as en
from sentilemon.text.annotator import Annotator
from sentilemon.text.derivation import tables
from sentilemon.text.entries import english_entries
from sentilemon.text.forms import Candidate, candidates, usual

WEIGHT, NEGATED_WEIGHT, _ = WEIGHT_ATTRIBUTES
Weights = dict[Word, dict[Attribute, float]]

_TWO_SENTENCES = re.compile(r"(?:[^.!?]+[.!?]*){1,2}")
_REGULARIZATION = 0.08
_FEWEST_USES = 10
# A polar word keeps a least weight, since a topic can hide its polarity, as films do that of "sad".
_MANY_USES = 4_000
_LEAST_WEIGHT, _LEAST_COMMON_WEIGHT = 0.3, 0.1
_LEAST_LEANING, _LEAST_NOUN_LEANING = 0.15, 0.35
_LEANING_SHARE = 0.6  # what reviews say of a word that is not polar holds less well elsewhere


class TrainingReview(NamedTuple):
    text: str
    is_positive: bool
    is_film: bool


class _Feature(NamedTuple):
    entry: Candidate
    attribute: Attribute


class _Counts(NamedTuple):
    """One row for each piece of a review."""

    matrix: sparse.csr_matrix  # a column for each feature
    features: list[_Feature]
    ruled: NDArray[np.float64]  # the sum of the values that rules gave
    review: NDArray[np.int64]


def training_reviews() -> Iterator[TrainingReview]:
    """The development half of the labelled reviews. The other half measures the result."""
    for file in LABELLED_FILES:
        for review in read_reviews(file, Part.DEVELOPMENT).values():
            yield TrainingReview(review.text, review.is_positive, file is catalogue.FILM_REVIEWS)


def learn_weights(lexicon: Lexicon, reviews: Sequence[TrainingReview]) -> Weights:
    """A verdict is a rating, so the ratings in the texts are struck out."""
    texts = [without_ratings(review.text) for review in reviews]
    found = candidates(english_entries(lexicon))
    matrix, features, ruled, review = _count(found, texts)
    is_positive, is_film = np.array([(each.is_positive, each.is_film) for each in reviews])[review].T
    uses = matrix.getnnz(axis=0)
    strengths = np.array([entry.strength * (attribute is WEIGHT) for entry, attribute in features])
    signs = np.sign(strengths)
    is_noun = np.array([attribute is WEIGHT and entry.pos is PartOfSpeech.NOUN for entry, attribute in features])
    may_lean = _may_lean(features, texts) & _is_general(matrix, is_positive, is_film, is_noun)
    is_of_negation = np.array([entry.is_negation if kind is WEIGHT else entry.is_overt for entry, kind in features])
    is_free = (uses >= _FEWEST_USES) & ((signs != 0) | may_lean | is_of_negation)
    shared = np.column_stack([strengths * (signs > 0), strengths * (signs < 0)])
    model = LogisticRegression(C=_REGULARIZATION, fit_intercept=False, solver="liblinear", tol=0.01, random_state=0)
    columns = sparse.hstack([matrix @ shared, ruled[:, None], matrix[:, is_free]], format="csr")
    fitted = model.fit(columns, is_positive, _balance(review, is_positive, is_film)).coef_[0]
    weights = shared @ fitted[:2]
    weights[is_free] += fitted[3:]
    least = np.minimum(abs(strengths), np.where(uses < _MANY_USES, _LEAST_WEIGHT, _LEAST_COMMON_WEIGHT))
    is_leaning = abs(weights) >= np.where(is_noun & ~is_of_negation, _LEAST_NOUN_LEANING, _LEAST_LEANING)
    leaning = weights * is_leaning * np.where(is_of_negation, 1, _LEANING_SHARE)
    weights = np.where(signs == 0, leaning, signs * np.maximum(signs * weights, least)).round(2)
    learned: Weights = defaultdict(dict)
    for feature, weight, free in zip(features, weights.tolist(), is_free, strict=True):
        if weight and free and _fits(feature, weight, lexicon):
            learned[feature.entry.word][feature.attribute] = weight
    return dict(sorted(learned.items()))


def _count(found: Mapping[str, Sequence[Candidate]], texts: Iterable[str]) -> _Counts:
    annotator = Annotator(vocabulary=tables(found, with_weights=False))
    keys: dict[tuple[str, Attribute], int] = {}
    indices, factors, ends, ruled, owners = array("i"), array("f"), array("q", [0]), array("d"), array("q")
    for number, text in enumerate(texts):
        for piece in _TWO_SENTENCES.findall(text):
            reading = annotator.read(piece)
            ruled.append(0.0)
            for place, (key, factor) in enumerate(zip(reading.keys, reading.factors, strict=True)):
                if (source := reading.counted.get(place, (key, WEIGHT))) is None:
                    ruled[-1] += reading.values[place] * factor
                elif source[0] in found:
                    indices.append(keys.setdefault(source, len(keys)))
                    factors.append(factor)
            ends.append(len(indices))
            owners.append(number)
    # The forms of one entry share a column.
    features = [_Feature(usual(found[key]), attribute) for key, attribute in keys]
    distinct = {(each.entry.word, each.attribute): each for each in features}
    places = {name: place for place, name in enumerate(distinct)}
    columns = np.array([places[each.entry.word, each.attribute] for each in features])
    matrix = sparse.csr_matrix((factors, columns[indices], ends))
    matrix.sum_duplicates()
    return _Counts(matrix, list(distinct.values()), np.array(ruled), np.array(owners))


def _may_lean(features: Iterable[_Feature], texts: Iterable[str]) -> NDArray[np.bool_]:
    """An entry that is not polar may have weights, unless it is a function word, a modifier, a name or for people."""
    spellings = Counter(word for text in texts for word in text.split())
    barred = en.FUNCTION_WORDS | {word.lemma.lower() for word in shipped.neutral_groups()}

    def may_lean(entry: Candidate) -> bool:
        is_name = spellings[entry.lemma.title()] > spellings[entry.lemma.lower()] or not entry.lemma.islower()
        is_topic = " " in entry.lemma and entry.pos is PartOfSpeech.NOUN and not entry.polarity  # supreme court
        return not (is_name or is_topic or entry.is_person or entry.is_modifier or entry.lemma in barred)

    return np.array([may_lean(entry) for entry, _ in features])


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


def _fits(feature: _Feature, weight: float, lexicon: Lexicon) -> bool:
    """No weight overturns a polarity. "Not bad" is praise, although it is commoner in negative reviews."""
    entry = lexicon.entry(feature.entry.word.id)
    if entry and entry.pos is PartOfSpeech.OTHER and not entry.definition:
        return False  # a bare spelling from a word list, which the weight would make an entry of every edition
    if feature.attribute is NEGATED_WEIGHT:
        return weight * feature.entry.polarity <= 0
    polarity = entry.polarity if entry and feature.attribute is WEIGHT else None
    return not (polarity and polarity.value == Polarity.of(-weight))


def write_weights(path: Path, weights: Weights) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["lemma", "pos", *WEIGHT_ATTRIBUTES])
        table.writerows([word.lemma, word.pos, *map(own.get, WEIGHT_ATTRIBUTES)] for word, own in weights.items())
