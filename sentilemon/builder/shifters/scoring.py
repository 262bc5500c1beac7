"""Train on labelled words, and turn what the models say of the candidates into records."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sentilemon.builder.learning import encoder
from sentilemon.builder.learning.spellings import as_typed
from sentilemon.builder.shifters.article import ArticleFeatures, Svm
from sentilemon.builder.shifters.attributes import (
    AttributeModel,
    direction_labels,
    listed_polarities,
    presumed_neutrals,
)
from sentilemon.builder.shifters.choices import System
from sentilemon.builder.shifters.labels import Labels, require_both_classes
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.builder.shifters.reasons import reasons, without_labels
from sentilemon.builder.shifters.resources import article_resources, corpus_resources
from sentilemon.builder.shifters.senses import SenseModel, shifting_senses
from sentilemon.builder.shifters.space import Space
from sentilemon.builder.shifters.task import Task
from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, Polarity, Word
from sentilemon.lexicon.records import Record, SenseRecord

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

log = logging.getLogger(__name__)
_LIKELY = 0.1  # from here on a reviewer may be asked about a word, and wants a reason and a direction


@dataclass(frozen=True)
class Details:
    """What to predict beyond each word's shifter probability."""

    polarity: bool = False
    for_shipping: bool = False  # gives reasons for shifters only, and quotes no label in them


def best_system() -> System:
    if encoder.is_installed():
        return System.DEFAULT
    log.info("Using the system `lexical`. The more accurate `default` needs the extra: %s", encoder.INSTALL_HINT)
    return System.LEXICAL


def score(task: Task, system: System, corpus: "Corpus | None" = None, details: Details | None = None) -> list[Record]:
    """One record for each candidate, in their order. The article's SVM gives no `details`."""
    dictionary, labels, words = task.dictionary, task.labels, [record.word for record in task.candidates]
    require_both_classes(labels, "The seeds")
    if not words:
        raise InputError("There are no words to score. Add --candidates FILE, or choose a wordnet.")
    log.info("Training `%s` on %s labelled words, to score %s.", system, f"{len(labels):,}", f"{len(words):,}")
    wordnet = dictionary.wordnet
    if system is System.SVM:
        resources = article_resources(wordnet, corpus)
        for note in resources.notes:
            log.info(note)
        svm = Svm(ArticleFeatures(dictionary, [*labels, *words], resources), labels)
        return as_typed(_entries(svm, task.candidates), task.typed)

    polarities = listed_polarities(wordnet) if details and details.polarity else {}
    polarities |= presumed_neutrals(wordnet, polarities) if polarities else {}
    features = corpus_resources(wordnet, corpus) if corpus else None
    space = Space(dictionary, [*labels, *words, *polarities], system is System.DEFAULT, features)
    model = ShifterModel(space, labels)
    if labelled := sum(word in labels for word in words):
        log.info("%s of the words have a label. Their scores are a second opinion, from the others.", f"{labelled:,}")
    records = _entries(model, task.candidates)
    if details:
        records = list(_with_reasons_and_directions(records, model, details))
        records = list(_with_senses(records, space, labels))
    return as_typed(_with_polarities(records, space, polarities) if polarities else records, task.typed)


def _predicted(attribute: Attribute, value: bool | str, probability: float) -> Assertion:
    return Assertion(attribute, value, Evidence.PREDICTED, shipped.SHIFTER_MODEL.id, round(float(probability), 3))


def _entries(model: ShifterModel | Svm, candidates: Sequence[Record]) -> list[Record]:
    words = [record.word for record in candidates]
    probabilities = model.probabilities(words)
    return [
        replace(record, assertions=(_predicted(Attribute.SHIFTER, bool(shifts), chance),))
        for record, shifts, chance in zip(candidates, model.decide(words, probabilities), probabilities, strict=True)
    ]


def _with_reasons_and_directions(records: Sequence[Record], model: ShifterModel, details: Details) -> Iterator[Record]:
    shifters = {record.word: record.assertions[0] for record in records}
    likely = [word for word, shifter in shifters.items() if shifter.value or (shifter.probability or 0) >= _LIKELY]
    explained = reasons(model, [word for word in likely if shifters[word].value or not details.for_shipping])
    if details.for_shipping:
        explained = {word: without_labels(reason) for word, reason in explained.items()}
    directions = {}
    if likely and (known := direction_labels(model.labels)):
        direction = AttributeModel(model.space, model.space.kernel, known)
        for word, chances in zip(likely, direction.probabilities(likely), strict=True):
            directions[word] = (_predicted(Attribute.DIRECTION, direction.classes[chances.argmax()], chances.max()),)
    for record in records:
        shifter = replace(shifters[record.word], reason=explained.get(record.word))
        yield replace(record, assertions=(shifter, *directions.get(record.word, ())))


def _with_senses(records: Sequence[Record], space: Space, labels: Labels) -> Iterator[Record]:
    given_that_it_shifts = SenseModel(space, labels).probabilities([record.word for record in records])
    for record, chances in zip(records, given_that_it_shifts, strict=True):
        shifter = record.assertions[0]
        values = shifting_senses(bool(shifter.value), chances)
        assertions = (
            _predicted(Attribute.SHIFTER, shifts, chance * (shifter.probability or 0))
            for shifts, chance in zip(values, chances, strict=True)
        )
        # The user's own gloss is a last meaning that has no sense key.
        senses = zip(space.dictionary.wordnet.senses(record.word), assertions, strict=False)
        yield replace(
            record,
            senses=tuple(
                SenseRecord(sense.key, sense.synset, frequency=sense.frequency, assertions=(assertion,))
                for sense, assertion in senses
            ),
        )


def _with_polarities(records: Sequence[Record], space: Space, polarities: Mapping[Word, str]) -> Iterator[Record]:
    model = AttributeModel(space, space.usage_kernel, polarities)
    positive, negative = map(model.classes.index, (Polarity.POSITIVE, Polarity.NEGATIVE))
    for record, chances in zip(records, model.probabilities([record.word for record in records]), strict=True):
        polarity = _predicted(Attribute.POLARITY, model.classes[chances.argmax()], chances.max())
        balance = round(float(chances[positive] - chances[negative]), 2) + 0.0  # the sum turns -0.0 into 0.0
        yield replace(record, assertions=(*record.assertions, polarity), polarity_score=balance)
