"""Train on labelled words, and turn what the models say of the candidates into records."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sentilemon.builder.learning.classifier import Classifier, predicted
from sentilemon.builder.learning.labels import package_records
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.learning.systems import System
from sentilemon.builder.shifters.article import ArticleFeatures, ShifterSvm
from sentilemon.builder.shifters.attributes import (
    SCOPED_CLASSES,
    AttributeModel,
    ScopeModel,
    direction_labels,
    scope_labels,
)
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.shifters.labels import Labels, Task, require_both_classes
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.builder.shifters.reasons import reasons, without_labels
from sentilemon.builder.shifters.senses import SenseModel, shifting_senses
from sentilemon.builder.shifters.sentiment import SentimentLabels, with_sentiment
from sentilemon.builder.wordnet import WordNet, WordSense
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import WORDNET_CLASSES, Assertion, Attribute, Word
from sentilemon.lexicon.records import Record, SenseRecord

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

log = logging.getLogger(__name__)
_predicted = partial(predicted, shipped.SHIFTER_MODEL)
_LIKELY = 0.1  # from here on a reviewer may be asked about a word, and wants a reason and a direction


@dataclass(frozen=True)
class Details:
    """What to predict beyond each word's shifter probability."""

    sentiment: bool = False  # and scopes: all that is learnt from the package's labels
    for_shipping: bool = False  # gives reasons for shifters only, and quotes no label in them


def score(task: Task, system: System, corpus: "Corpus | None" = None, details: Details | None = None) -> list[Record]:
    """One record for each candidate, in their order; other entries may follow. The article's SVM gives no `details`."""
    dictionary, labels, words = task.dictionary, task.labels, [record.word for record in task.candidates]
    require_both_classes(labels, "The seeds")
    if not words:
        raise InputError("There are no words to score. Add --candidates FILE, or choose a wordnet.")
    log.info("Training `%s` on %s labelled words, to score %s.", system, f"{len(labels):,}", f"{len(words):,}")
    if system is System.SVM:
        features = ArticleFeatures(dictionary, [*labels, *words], Resources(dictionary.wordnet, corpus))
        for note in features.omissions():
            log.info(note)
        return task.own.as_typed(_entries(ShifterSvm(features).fit(labels, labels.values()), task.candidates))

    sentiment = SentimentLabels(dictionary) if details and details.sentiment else None
    unscored = _other_entries(dictionary.wordnet) if sentiment and not task.own.candidates else []
    others = [*sentiment.words, *(word for pos in SCOPED_CLASSES for word in scope_labels(pos))] if sentiment else []
    space = FeatureSpace(
        sentiment.dictionary if sentiment else dictionary,
        [*labels, *words, *others, *(record.word for record in unscored)],
        system is System.DEFAULT,
        corpus,
    )
    model = ShifterModel(space).fit(labels, labels.values())
    if labelled := sum(word in labels for word in words):
        log.info("%s of the words have a label. Their scores are a second opinion, from the others.", f"{labelled:,}")
    records = _entries(model, task.candidates)
    if details:
        records = list(_with_reasons_and_directions(records, model, details))
        records = list(_with_senses(records, space, labels))
    if sentiment:
        records = with_sentiment([*_with_scopes(records, space), *unscored], space, sentiment)
    return task.own.as_typed(records)


def _other_entries(wordnet: WordNet) -> list[Record]:
    """The adverbs and the labelled compound nouns. People have labelled none as shifters, so they get no such score."""
    words = {*wordnet.vocabulary(WORDNET_CLASSES), *wordnet.spellings(package_records())}
    return [
        Record(*word, senses=tuple(map(_sense_record, wordnet.senses(word))))
        for word in sorted(words.difference(wordnet.vocabulary()))
    ]


def _sense_record(sense: WordSense, *assertions: Assertion) -> SenseRecord:
    """Identifiers and a count. Scores are shipped, so they hold none of the wordnet's text or relations."""
    return SenseRecord(sense.key, sense.synset, frequency=sense.frequency, assertions=assertions)


def _entries(model: Classifier, candidates: Sequence[Record]) -> list[Record]:
    words = [record.word for record in candidates]
    probabilities = model.predict_proba(words)
    return [
        replace(record, assertions=(_predicted(Attribute.SHIFTER, shifts, yes),))
        for record, shifts, (_, yes) in zip(candidates, model.decide(words, probabilities), probabilities, strict=True)
    ]


def _with_reasons_and_directions(records: Sequence[Record], model: ShifterModel, details: Details) -> Iterator[Record]:
    shifters = {record.word: record.assertions[0] for record in records}
    likely = [word for word, shifter in shifters.items() if shifter.value or (shifter.probability or 0) >= _LIKELY]
    explained = reasons(model, [word for word in likely if shifters[word].value or not details.for_shipping])
    if details.for_shipping:
        explained = {word: without_labels(reason) for word, reason in explained.items()}
    directions = {}
    if likely and (known := direction_labels(model.labels)):
        direction = AttributeModel(model.space.rows, model.space.kernel).fit(known, known.values())
        for word, row in zip(likely, direction.predict_proba(likely), strict=True):
            directions[word] = (_predicted(Attribute.DIRECTION, direction.classes_[row.argmax()], row.max()),)
    for record in records:
        shifter = replace(shifters[record.word], reason=explained.get(record.word))
        yield replace(record, assertions=(shifter, *directions.get(record.word, ())))


def _with_scopes(records: Sequence[Record], space: FeatureSpace) -> Iterator[Record]:
    """For the words that got a direction, which are those that an edition may well call shifters."""
    scopes: dict[Word, str] = {}
    for pos in SCOPED_CLASSES:
        known = scope_labels(pos)
        words = [each.word for each in records if each.value(Attribute.DIRECTION) and each.pos is pos]
        if words := [word for word in words if word not in known]:
            model = ScopeModel(space.rows, space.kernel).fit(known, known.values())
            scopes.update(zip(words, model.predict(words), strict=True))
    for record in records:
        found = (_predicted(Attribute.SCOPE, scope, None) for scope in scopes.get(record.word, "").split())
        yield replace(record, assertions=(*record.assertions, *found))


def _with_senses(records: Sequence[Record], space: FeatureSpace, labels: Labels) -> Iterator[Record]:
    given_that_it_shifts = SenseModel(space, labels).probabilities([record.word for record in records])
    for record, row in zip(records, given_that_it_shifts, strict=True):
        shifter = record.assertions[0]
        values = shifting_senses(bool(shifter.value), row)
        assertions = (
            _predicted(Attribute.SHIFTER, shifts, probability * (shifter.probability or 0))
            for shifts, probability in zip(values, row, strict=True)
        )
        # The user's own gloss is a last meaning that has no sense key.
        senses = zip(space.dictionary.wordnet.senses(record.word), assertions, strict=False)
        yield replace(record, senses=tuple(_sense_record(sense, assertion) for sense, assertion in senses))
