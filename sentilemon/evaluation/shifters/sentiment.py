"""The experiments on polarity, strength, desirability, and the polarity and view of senses."""

from collections.abc import Callable, Hashable, Iterator, Mapping

from sklearn.model_selection import GroupKFold

from sentilemon.builder.learning.dictionary import stem
from sentilemon.builder.learning.labels import package_records, values
from sentilemon.builder.learning.systems import System
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.sentiment import (
    DesirabilityModel,
    SentimentLabels,
    SynsetModel,
    WordModel,
    as_word,
    sampled_nouns,
)
from sentilemon.evaluation.metrics import classification_scores, percent, retrieval_scores
from sentilemon.evaluation.reports import Result
from sentilemon.evaluation.shifters.gold import FOLDS, GoldStandard
from sentilemon.evaluation.splits import Prediction, Trial, cross_validate, split_labels
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, PartOfSpeech, Polarity, View, Word


def experiments(gold: GoldStandard) -> Iterator[Result]:
    if gold.task.own.seeds:
        return
    labels = SentimentLabels(gold.task.dictionary)
    space = FeatureSpace(labels.dictionary, labels.words, gold.system is System.DEFAULT)
    for experiment in (_polarity, _strength, _desirability, _senses):
        yield from experiment(space, labels, gold.system)


def _predictions(
    model: type[WordModel | SynsetModel],
    space: FeatureSpace,
    labels: Mapping[Word, str],
    group: Callable[[Word], Hashable] = stem,
) -> dict[Word, Prediction]:
    warm = model(space, model(space).fit(labels, labels.values()))  # type: ignore[arg-type]
    trial = cross_validate(warm, split_labels(labels, GroupKFold(FOLDS), group=group))
    return {each.word: each for each in trial.predictions}


def _polarity(space: FeatureSpace, labels: SentimentLabels, system: str) -> Iterator[Result]:
    """The presumed neutrals are learnt from, but not tested on."""
    found = _predictions(WordModel, space, labels.polarities)
    labelled = values(package_records().values(), Attribute.POLARITY)
    subsets = {
        "Hu and Liu's words": labels.published,
        "opinion words": values(shipped.word_labels(), Attribute.POLARITY),
        "adverbs": {word: each for word, each in labelled.items() if word.pos is PartOfSpeech.ADVERB},
        "plain words for groups": dict.fromkeys(labels.groups, Polarity.NEUTRAL.value),
    }
    for subset, given in subsets.items():
        if truth := {word: each for word, each in given.items() if word in found}:
            scores = classification_scores(list(truth.values()), [found[word].guess for word in truth])
            # An average over three classes says nothing where one is absent.
            measures = scores if len(set(truth.values())) > 2 else {"accuracy": scores["accuracy"]}
            yield Result("Prior polarity", system, subset, len(truth), measures)


def _strength(space: FeatureSpace, labels: SentimentLabels, system: str) -> Iterator[Result]:
    trial = Trial([list(_predictions(WordModel, space, labels.strengths).values())])
    yield Result("Strength, without its sign", system, "polar words", len(labels.strengths), trial.numeric_scores)


def _desirability(space: FeatureSpace, labels: SentimentLabels, system: str) -> Iterator[Result]:
    found = _predictions(DesirabilityModel, space, labels.desirabilities)
    sample = sampled_nouns() & found.keys()
    for subset, words in (("random nouns", sample), ("chosen nouns", found.keys() - sample - labels.groups)):
        pairs = [(float(found[word].truth), found[word].guess) for word in words]
        counts = sum(a * b > 0 for a, b in pairs), sum(b != 0 for _, b in pairs), sum(a != 0 for a, _ in pairs)
        yield Result(
            "Sign of desirability", system, subset, len(pairs), {"given": counts[1], **retrieval_scores(*counts)}
        )
    groups = [found[word].guess == 0 for word in labels.groups & found.keys()]
    yield Result("Sign of desirability", system, "plain words for groups", len(groups), {"accuracy": percent(groups)})


def _senses(space: FeatureSpace, labels: SentimentLabels, system: str) -> Iterator[Result]:
    """Tested on the words whose senses were labelled one by one. A word's synsets share a fold."""
    words = [word for word, record in package_records().items() if record.senses]
    owners = {as_word(sense.synset): word for word in words for sense in labels.dictionary.wordnet.senses(word)}
    found = _predictions(SynsetModel, space, labels.senses, lambda synset: owners.get(synset, synset).id)
    tested = [each for synset, each in found.items() if synset in owners]
    for part, name in enumerate((Attribute.VIEW, Attribute.POLARITY) if tested else ()):
        truth, guesses = [each.truth.split()[part] for each in tested], [each.guess.split()[part] for each in tested]
        plain = (View.NONE, Polarity.NEUTRAL)
        hits = percent(a not in plain for a, b in zip(truth, guesses, strict=True) if b not in plain)
        measures = {**classification_scores(truth, guesses), "opinion_precision": hits}
        yield Result("Polarity and view of senses", system, name.value, len(tested), measures)
