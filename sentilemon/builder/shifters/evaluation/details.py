"""The experiments on what the published data lacks: sense probabilities, directions and prior polarities."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sklearn.model_selection import GroupKFold

from sentilemon.builder import published
from sentilemon.builder.measures import calibration_error, mean_scores
from sentilemon.builder.results import Result
from sentilemon.builder.shifters.attributes import (
    AttributeModel,
    direction_labels,
    listed_polarities,
    presumed_neutrals,
)
from sentilemon.builder.shifters.choices import System
from sentilemon.builder.shifters.dictionary import stem
from sentilemon.builder.shifters.evaluation.bench import FOLDS, Bench, stratified_folds
from sentilemon.builder.shifters.senses import SenseModel, shifting_senses
from sentilemon.builder.shifters.space import Space
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Word


def senses(bench: Bench) -> Iterator[Result]:
    """The gold verbs' senses. A fold hides the labels of its verbs and of all their senses."""
    truth, by_lemma, by_sense, probabilities = [], [], [], []
    for test in bench.folds():
        if verbs := [word for word in test if bench.gold[word].senses]:
            model = bench.model.without(test)
            chances = model.probabilities(verbs)
            given = SenseModel(bench.space, model.labels).probabilities(verbs)
            for verb, shifts, chance, own in zip(verbs, model.decide(verbs, chances), chances, given, strict=True):
                truth += [bench.gold[verb].senses[synset.id] for synset in bench.task.dictionary.meanings(verb)]
                by_lemma += [bool(shifts)] * len(own)
                by_sense += shifting_senses(bool(shifts), own)
                probabilities += (chance * own).tolist()
    if truth:
        answers = {"majority": [False] * len(truth), "every sense as its lemma": by_lemma, bench.system: by_sense}
        for name, predicted in answers.items():
            error = {"calibration_error": calibration_error(truth, probabilities)} if name == bench.system else {}
            yield Result(
                "Senses, grouped by lemma", name, "verb senses", len(truth), mean_scores(truth, [predicted]) | error
            )


def direction(bench: Bench) -> Iterator[Result]:
    known = direction_labels(bench.gold)
    if not known or min(Counter(known.values()).values()) < FOLDS:
        return
    words, truth = list(known), list(known.values())
    model = AttributeModel(bench.space, bench.space.kernel, known)
    runs = [_held_out(model, words, stratified_folds(words, truth, shuffle)) for shuffle in range(bench.shuffles)]
    majority = [[max(model.classes, key=truth.count)] * len(truth)]
    for name, predicted in (("majority", majority), (bench.system, runs)):
        yield Result("Shifting direction", name, "directions", len(truth), mean_scores(truth, predicted))


def polarity(bench: Bench) -> Iterator[Result]:
    """Words with one stem share a fold. The presumed neutrals are learnt from, but not tested on."""
    if not bench.task.is_published:
        return
    wordnet = bench.task.dictionary.wordnet
    known = listed_polarities(wordnet)
    known |= presumed_neutrals(wordnet, known)
    words = list(known)
    space = Space(bench.task.dictionary, words, bench.system is System.DEFAULT)
    splits = GroupKFold(FOLDS).split(words, groups=list(map(stem, words)))
    folds = ([words[place] for place in test] for _, test in splits)
    answers = dict(zip(words, _held_out(AttributeModel(space, space.usage_kernel, known), words, folds), strict=True))
    spelled = published.polarities()
    subsets: dict[str, dict[Word, object]] = {
        "Hu and Liu's words": {word: spelled[word.lemma].value for word in words if word.lemma in spelled},
        "model-labelled words": {record.word: record.value(Attribute.POLARITY) for record in shipped.word_labels()},
    }
    for subset, truth in subsets.items():
        scores = mean_scores(list(truth.values()), [[answers[word] for word in truth]])
        # Hu and Liu list no neutral word, so an average over three classes would say nothing.
        measures = scores if len(set(truth.values())) > 2 else {"accuracy": scores["accuracy"]}
        yield Result("Prior polarity", bench.system, subset, len(truth), measures)


def _held_out(model: AttributeModel, words: Sequence[Word], folds: Iterable[Sequence[Word]]) -> list[str]:
    answers: dict[Word, str] = {}
    for test in folds:
        best = model.probabilities(test, hidden=set(test)).argmax(axis=1)
        answers.update(zip(test, (model.classes[column] for column in best), strict=True))
    return [answers[word] for word in words]
