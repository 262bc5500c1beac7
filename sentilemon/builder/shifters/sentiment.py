"""What the shifter features also predict: polarity, strength, desirability, and each sense's polarity and view."""

import csv
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Self

import numpy as np
from msgspec.structs import replace

from sentilemon.builder import published
from sentilemon.builder.learning.calibration import Calibration
from sentilemon.builder.learning.classifier import mean_value, predicted
from sentilemon.builder.learning.dictionary import Dictionary, is_expression, stem
from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.learning.labels import package_records, strength_labels, values
from sentilemon.builder.shifters.attributes import AttributeModel
from sentilemon.builder.shifters.features import FeatureSpace
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import WORDNET_CLASSES, Assertion, Attribute, PartOfSpeech, Polarity, View, Word
from sentilemon.lexicon.records import Record

_predicted = partial(predicted, shipped.SHIFTER_MODEL)
_SURE_DESIRABILITY = 0.8
_SURE_OPINION = 0.75  # of a sense
_POLAR = (Polarity.POSITIVE, Polarity.NEGATIVE)
_COMMON = 3  # uses in WordNet's sense-tagged corpus
_NEUTRALS_OF_A_KIND = 2_500
_FACTUAL_SUPERSENSES = {
    "adj.pert",
    *(f"noun.{name}" for name in ("animal", "artifact", "body", "food", "group", "location", "object", "plant")),
    *(f"noun.{name}" for name in ("quantity", "shape", "substance", "time")),
}


class SentimentLabels:
    """What these models learn from. `dictionary` also has the glosses of the labelled words that the wordnet lacks."""

    def __init__(self, dictionary: Dictionary) -> None:
        wordnet = dictionary.wordnet
        records = [
            record
            for word, record in package_records().items()
            if word.pos in WORDNET_CLASSES and (wordnet.senses(word) or not is_expression(word))
        ]
        self.dictionary = dictionary.with_glosses(record for record in records if not wordnet.senses(record.word))
        sure, _ = published.polarity_records(wordnet.vocabulary(WORDNET_CLASSES))
        self.published = values((record for record in sure if wordnet.senses(record.word)), Attribute.POLARITY)
        listed = self.published | values(records, Attribute.POLARITY)
        self.polarities = listed | _presumed_neutrals(wordnet, listed)
        self.views = values(records, Attribute.VIEW)
        self.strengths = strength_labels(records)
        self.groups = shipped.neutral_groups()
        nouns = sorted(word for word in self.groups if word.pos is PartOfSpeech.NOUN)
        self.desirabilities = dict.fromkeys(nouns, "0.0") | values(records, Attribute.DESIRABILITY)
        self.senses = dict(self._senses(records))
        self.words = [*self.polarities, *self.strengths, *self.desirabilities]

    def _senses(self, records: Iterable[Record]) -> Iterator[tuple[Word, str]]:
        """The view and polarity of synsets: those of words with one sense, and then the labelled senses'."""
        for word, polarity in self.polarities.items():
            first, *others = self.dictionary.meanings(word)
            if not others and (word in self.views or polarity == Polarity.NEUTRAL):
                yield as_word(first.id), f"{self.views.get(word, View.NONE)} {polarity}"
        for record in records:
            synsets = {sense.key: sense.synset for sense in self.dictionary.wordnet.senses(record.word)}
            for sense in (sense for sense in record.senses if sense.key in synsets):
                given = {label.attribute: label.text for label in sense.assertions}
                yield as_word(synsets[sense.key]), f"{given[Attribute.VIEW]} {given[Attribute.POLARITY]}"


def as_word(synset: str) -> Word:
    """A synset as the sample of a classifier."""
    return Word(synset, PartOfSpeech.OTHER)


def _presumed_neutrals(wordnet: WordNet, listed: Mapping[Word, str]) -> dict[Word, str]:
    """Common words that no list calls polar, and words for things, of which the lists hold hardly any."""
    stems = {stem(word) for word, value in listed.items() if value != Polarity.NEUTRAL}
    unlisted = {word: wordnet.senses(word) for word in wordnet.vocabulary() if word not in listed}
    uses = {word: sum(sense.frequency for sense in senses) for word, senses in unlisted.items()}
    common = sorted((word for word in unlisted if uses[word] >= _COMMON), key=lambda word: -uses[word])
    factual = [
        word
        for word, senses in unlisted.items()
        if {wordnet.synsets[sense.synset].lexfile for sense in senses} <= _FACTUAL_SUPERSENSES
    ]
    factual.sort(key=lambda word: zlib.crc32(word.lemma.encode()))

    def first(words: Iterable[Word]) -> list[Word]:
        return list(islice((word for word in words if stem(word) not in stems), _NEUTRALS_OF_A_KIND))

    return dict.fromkeys(first(common) + first(factual), Polarity.NEUTRAL.value)


def sampled_nouns() -> set[Word]:
    """The nouns that were drawn at random to have their desirability labelled."""
    with (shipped.LABEL_FOLDER / "desirability.csv").open(encoding="utf-8", newline="") as file:
        return {Word(row["lemma"], PartOfSpeech.NOUN) for row in csv.DictReader(file) if row["sample"] == "random"}


class WordModel(AttributeModel):
    """Compares words as they are mostly used."""

    def __init__(self, space: FeatureSpace, warm_start: Self | None = None) -> None:
        super().__init__(space.rows, space.usage_kernel, warm_start)
        self._dictionary = space.dictionary


class DesirabilityModel(WordModel):
    """Decides on 0 unless the sign is sure. Most labelled nouns were chosen for having one, so a sample calibrates."""

    def _fit(self, labels: dict[Word, str]) -> None:
        super()._fit(labels)
        sample = sorted(sampled_nouns() & labels.keys())
        shares, means = self._likelier_side(self.predict_proba(sample))
        truth = [mean * float(labels[word]) > 0 for word, mean in zip(sample, means, strict=True)]
        self._calibration = Calibration(shares[:, None], truth)

    def decide(self, words: Sequence[Word], probabilities: Floats) -> list[float]:
        shares, means = self._likelier_side(probabilities)
        is_sure = self._calibration.probabilities(shares[:, None]) >= _SURE_DESIRABILITY
        is_thing = [self._dictionary.meanings(word)[0].lexfile != "noun.person" for word in words]
        return [round(mean, 1) for mean in np.where(is_sure & is_thing, means, 0).tolist()]

    def _likelier_side(self, probabilities: Floats) -> tuple[Floats, Floats]:
        """The probability of each word's likelier sign, and the value to expect if it has that sign."""
        numbers = np.array(self.classes_, float)
        side = probabilities * (np.where(probabilities @ np.sign(numbers) > 0, 1, -1)[:, None] == np.sign(numbers))
        return side.sum(axis=1), side @ numbers / side.sum(axis=1)


class SynsetModel(AttributeModel):
    """A class is a view and a polarity. The view is `none` unless the synset surely expresses an opinion."""

    def __init__(self, space: FeatureSpace, warm_start: Self | None = None) -> None:
        super().__init__(lambda words: space.sense_rows(each.lemma for each in words), space.sense_kernel, warm_start)

    def decide(self, words: Sequence[Word], probabilities: Floats) -> list[str]:
        return [f"{view.text} {polarity.text}" for view, polarity in self.assertions(probabilities)]

    def assertions(self, probabilities: Floats) -> Iterator[tuple[Assertion, Assertion]]:
        for row in self.marginals(probabilities):
            opinion = row[View.ACTOR] + row[View.SPEAKER]
            speaker = round(row[View.SPEAKER] / opinion, 3) if opinion >= _SURE_OPINION else None
            view = View.NONE if speaker is None else View.SPEAKER if speaker >= 0.5 else View.ACTOR
            polarity = max(Polarity, key=row.__getitem__)
            yield (
                predicted(shipped.VIEW_MODEL, Attribute.VIEW, view.value, speaker),
                _predicted(Attribute.POLARITY, polarity.value, row[polarity]),
            )


def with_sentiment(records: Sequence[Record], space: FeatureSpace, labels: SentimentLabels) -> list[Record]:
    """A word that is labelled as the plain name of a group of people gets none of these predictions."""
    scored = [record for record in records if record.word not in labels.groups]
    for step in (_with_polarities, _with_strengths, _with_desirabilities, _with_sense_opinions):
        scored = list(step(scored, space, labels))
    changed = {record.word: record for record in scored}
    return [changed.get(record.word, record) for record in records]


def _with_polarities(records: Sequence[Record], space: FeatureSpace, labels: SentimentLabels) -> Iterator[Record]:
    model = WordModel(space).fit(labels.polarities, labels.polarities.values())
    positive, negative = map(model.classes_.index, _POLAR)
    for record, row in zip(records, model.predict_proba([record.word for record in records]), strict=True):
        polarity = _predicted(Attribute.POLARITY, model.classes_[row.argmax()], row.max())
        balance = round(float(row[positive] - row[negative]), 2) + 0.0  # the sum turns -0.0 into 0.0
        yield replace(record, assertions=(*record.assertions, polarity), polarity_score=balance)


def _with_strengths(records: Sequence[Record], space: FeatureSpace, labels: SentimentLabels) -> Iterator[Record]:
    """For each word that an edition may call polar. The edition gives it the sign of the polarity that wins."""

    def lacks_one(record: Record) -> bool:
        word, label = record.word, labels.polarities.get(record.word)
        is_polar = label in _POLAR or record.value(Attribute.POLARITY) in _POLAR
        return (is_polar and word not in labels.strengths) or labels.published.get(word, label) != label

    words = [record.word for record in records if lacks_one(record)]
    sizes = {}
    if words:
        model = WordModel(space).fit(labels.strengths, labels.strengths.values())
        sizes = dict(zip(words, mean_value(model, words), strict=True))
    for record in records:
        sign = -1 if (record.polarity_score or 0) < 0 else 1
        yield _with_number(record, Attribute.STRENGTH, sign * sizes.get(record.word, 0))


def _with_desirabilities(records: Sequence[Record], space: FeatureSpace, labels: SentimentLabels) -> Iterator[Record]:
    nouns = [
        word
        for word in (record.word for record in records if record.pos is PartOfSpeech.NOUN)
        if word not in labels.desirabilities and labels.views.get(word, View.NONE) == View.NONE
    ]
    found = {}
    if nouns:
        model = DesirabilityModel(space).fit(labels.desirabilities, labels.desirabilities.values())
        found = dict(zip(nouns, model.predict(nouns), strict=True))
    return (_with_number(record, Attribute.DESIRABILITY, found.get(record.word, 0)) for record in records)


def _with_number(record: Record, attribute: Attribute, number: float) -> Record:
    return replace(record, assertions=(*record.assertions, _predicted(attribute, number, None))) if number else record


def _with_sense_opinions(records: Sequence[Record], space: FeatureSpace, labels: SentimentLabels) -> Iterator[Record]:
    """An only sense has its entry's values, so it needs none of its own."""
    labelled = {word for word, record in package_records().items() if record.senses}
    polysemous = {record.word: record for record in records if len(record.senses) > 1 and record.word not in labelled}
    synsets = sorted({sense.synset for record in polysemous.values() for sense in record.senses})
    found = {}
    if synsets:
        model = SynsetModel(space).fit(labels.senses, labels.senses.values())
        found = dict(zip(synsets, model.assertions(model.predict_proba([*map(as_word, synsets)])), strict=True))
    for word, record in polysemous.items():
        # Every assertion slows the first start, so `neutral` is given only where it tells senses apart.
        is_polar = any(found[sense.synset][1].value in _POLAR for sense in record.senses)
        unsaid = {View.NONE} if is_polar else {View.NONE, Polarity.NEUTRAL}
        senses = (
            replace(sense, assertions=(*sense.assertions, *(a for a in found[sense.synset] if a.value not in unsaid)))
            for sense in record.senses
        )
        polysemous[word] = replace(record, senses=tuple(senses))
    return (polysemous.get(record.word, record) for record in records)
