"""The experiments on sense probabilities, directions and scopes, and on the starter edition's shifters."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from operator import and_

from sklearn.model_selection import GroupKFold

from sentilemon.builder.learning.dictionary import stem
from sentilemon.builder.learning.labels import values
from sentilemon.builder.learning.systems import System
from sentilemon.builder.shifters.attributes import (
    SCOPED_CLASSES,
    AttributeModel,
    ScopeModel,
    direction_labels,
    scope_labels,
)
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.senses import SenseModel, shifting_senses
from sentilemon.builder.sources.sampling import Part, part_of
from sentilemon.evaluation.metrics import calibration_error, classification_scores, kappa, mean_scores, retrieval_scores
from sentilemon.evaluation.reports import Measure, Result
from sentilemon.evaluation.shifters.gold import FOLDS, GoldStandard, stratified_folds
from sentilemon.evaluation.splits import Majority, cross_validate, split_labels
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute


def senses(gold: GoldStandard) -> Iterator[Result]:
    """The gold verbs' senses. A fold hides the labels of its verbs and of all their senses."""
    if not any(label.senses for label in gold.labels.values()):
        return
    folds = gold.folds(gold.task.labels)
    truth, by_lemma, by_sense, probabilities = [], [], [], []
    for fold, predictions in zip(folds, cross_validate(gold.model, folds).splits, strict=True):
        verbs = [each for each in predictions if gold.labels[each.word].senses]
        given_that_it_shifts = SenseModel(gold.space, fold.training).probabilities([each.word for each in verbs])
        for verb, own in zip(verbs, given_that_it_shifts, strict=True):
            truth += [gold.labels[verb.word].senses[synset.id] for synset in gold.task.dictionary.meanings(verb.word)]
            by_lemma += [verb.guess] * len(own)
            by_sense += shifting_senses(verb.guess, own)
            probabilities += (verb.probabilities[True] * own).tolist()
    answers = {"majority": [False] * len(truth), "every sense as its lemma": by_lemma, gold.system: by_sense}
    for name, predicted in answers.items():
        error = {"calibration_error": calibration_error(truth, probabilities)} if name == gold.system else {}
        measures = classification_scores(truth, predicted) | error
        yield Result("Senses, grouped by lemma", name, "verb senses", len(truth), measures)


def direction(gold: GoldStandard) -> Iterator[Result]:
    known = direction_labels(gold.labels)
    if not known or min(Counter(known.values()).values()) < FOLDS:
        return
    fitted = AttributeModel(gold.space.rows, gold.space.kernel).fit(known, known.values())
    warm = AttributeModel(gold.space.rows, gold.space.kernel, warm_start=fitted)
    for name, model in (("majority", Majority()), (gold.system, warm)):
        runs = [cross_validate(model, stratified_folds(known, shuffle)).scores for shuffle in range(gold.shuffles)]
        yield Result("Shifting direction", name, "directions", len(known), mean_scores(runs))


def scopes(gold: GoldStandard) -> Iterator[Result]:
    """Each scope counts by itself. Words with one stem share a fold."""
    for pos in () if gold.task.own.seeds else SCOPED_CLASSES:
        known = scope_labels(pos)
        space = FeatureSpace(gold.task.dictionary, known, gold.system is System.DEFAULT)
        for name, model in (("majority", Majority()), (gold.system, ScopeModel(space.rows, space.kernel))):
            trial = cross_validate(model, split_labels(known, GroupKFold(FOLDS), group=stem))
            pairs = [(set(each.guess.split()), set(each.truth.split())) for each in trial.predictions]
            counts = map(sum, zip(*((len(a & b), len(a), len(b)) for a, b in pairs), strict=True))
            yield Result("Scopes", name, f"{pos} shifters", len(known), retrieval_scores(*counts))


def starter(gold: GoldStandard) -> Iterator[Result]:
    """The package's labels of the common words, its shipped scores and the two together, against people's labels."""
    if gold.task.own.seeds:
        return
    scores = shipped.shifter_scores()
    systems = {
        "model labels": shipped.read_labels(shipped.SHIFTER_LABELS),
        "shipped scores": scores,
        "starter edition": [*shipped.labels(scores), *scores],
    }
    # The first record with a value decides, as in an edition.
    answers = {name: values(reversed(records), Attribute.SHIFTER) for name, records in systems.items()}
    words = [word for word in answers["model labels"] if word in gold.task.labels]
    subsets = {
        "all": words,
        **{pos.value: [word for word in words if word.pos is pos] for pos in gold.words},
        "gold standard": [word for word in words if word in gold.labels],
        **{f"{part} half": [word for word in words if part_of(word.id) is part] for part in Part},
    }
    for (name, answer), (subset, tested) in product(answers.items(), subsets.items()):
        truth, guesses = gold.truth(tested), [answer[word] == str(True) for word in tested]
        measures: dict[str, Measure] = {
            "macro_f1": classification_scores(truth, guesses)["macro_f1"],
            "kappa": kappa(truth, guesses),
            **retrieval_scores(sum(map(and_, truth, guesses)), sum(guesses), sum(truth)),
        }
        yield Result("Common words, against people's labels", name, subset, len(tested), measures)
