"""The experiments on what the published data lacks: sense probabilities, directions and prior polarities."""

from collections import Counter
from collections.abc import Iterator

from sklearn.model_selection import GroupKFold

from sentilemon.builder import published
from sentilemon.builder.learning.dictionary import stem
from sentilemon.builder.learning.kernels import Kernel
from sentilemon.builder.learning.systems import System
from sentilemon.builder.shifters.attributes import AttributeModel, direction_labels, polarity_labels
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.senses import SenseModel, shifting_senses
from sentilemon.evaluation.metrics import calibration_error, classification_scores, mean_scores
from sentilemon.evaluation.reports import Result
from sentilemon.evaluation.shifters.gold import FOLDS, GoldStandard, stratified_folds
from sentilemon.evaluation.splits import Majority, cross_validate, split_labels
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Word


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
    for name, model in (("majority", Majority()), (gold.system, _warm_started(gold.space, gold.space.kernel, known))):
        runs = [cross_validate(model, stratified_folds(known, shuffle)).scores for shuffle in range(gold.shuffles)]
        yield Result("Shifting direction", name, "directions", len(known), mean_scores(runs))


def polarity(gold: GoldStandard) -> Iterator[Result]:
    """Words with one stem share a fold. The presumed neutrals are learnt from, but not tested on."""
    if gold.task.own.seeds:
        return
    known = polarity_labels(gold.task.dictionary.wordnet)
    space = FeatureSpace(gold.task.dictionary, known, gold.system is System.DEFAULT)
    folds = split_labels(known, GroupKFold(FOLDS), group=stem)
    trial = cross_validate(_warm_started(space, space.usage_kernel, known), folds)
    answers = {each.word: each.guess for each in trial.predictions}
    spelled = published.polarities()
    subsets: dict[str, dict[Word, object]] = {
        "Hu and Liu's words": {word: spelled[word.lemma].value for word in known if word.lemma in spelled},
        "model-labelled words": {record.word: record.value(Attribute.POLARITY) for record in shipped.word_labels()},
    }
    for subset, truth in subsets.items():
        scores = classification_scores(list(truth.values()), [answers[word] for word in truth])
        # Hu and Liu list no neutral word, so an average over three classes would say nothing.
        measures = scores if len(set(truth.values())) > 2 else {"accuracy": scores["accuracy"]}
        yield Result("Prior polarity", gold.system, subset, len(truth), measures)


def _warm_started(space: FeatureSpace, kernel: Kernel, labels: dict[Word, str]) -> AttributeModel:
    return AttributeModel(space, kernel, warm_start=AttributeModel(space, kernel).fit(labels, labels.values()))
