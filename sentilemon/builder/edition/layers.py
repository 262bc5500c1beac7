"""What goes into an edition: each source's records, in the groups that set their precedence."""

import logging
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sentilemon.builder import published
from sentilemon.builder.edition.inventory import Inventory
from sentilemon.builder.edition.spellings import Placement, Readings
from sentilemon.builder.labels.columns import ATTRIBUTES, word_key
from sentilemon.builder.labels.decisions import DECISIONS, decision_records
from sentilemon.builder.labels.files import LabelFile, read_label_file, source_id
from sentilemon.builder.labels.rows import verdicts
from sentilemon.builder.labels.scores import own_scores
from sentilemon.builder.sources import catalogue
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Assertion, Attribute, PartOfSpeech, Word
from sentilemon.lexicon.records import Record, Source

log = logging.getLogger(__name__)


class Layer(NamedTuple):
    source: Source  # without a licence if it is the publisher's own work, which takes the edition's
    records: Sequence[Record]
    file: LabelFile | None = None  # that it was read from, whose spellings have no entries yet


class FileReport(Struct):
    title: str
    notes: list[str]  # on how it was read
    placement: Placement


def decision_layer(publisher: str) -> Layer:
    return Layer(replace(DECISIONS, credit=publisher, licence=""), decision_records())


def file_layers(paths: Sequence[Path], language: str, encoding: str | None, publisher: str) -> Iterator[Layer]:
    taken: set[str] = set()
    for path in paths:
        name = source_id(path)
        while name in taken:
            name += f"-{len(taken) + 1}"
        taken.add(name)
        file = read_label_file(path, language=language, encoding=encoding, source=name)
        records = [*file.records, *(each.record for each in file.spellings)]
        of_senses = (label for record in records for sense in record.senses for label in sense.assertions)
        evidence = Counter(label.evidence for label in chain(*(record.assertions for record in records), of_senses))
        if evidence:
            log.info("%s: %s labels.", path, ", ".join(f"{count:,} {kind}" for kind, count in evidence.items()))
        elif not any(record.forms or record.misspellings for record in records):
            raise InputError(f"{path} has no labels. It needs one of the columns {', '.join(ATTRIBUTES)}.")
        title = f"Label file {path.name.encode(errors='replace').decode()}"
        yield Layer(Source(name, title, file.credit or publisher, file.licence), file.records, file)


def with_spellings(stack: Sequence[Layer], inventory: Inventory) -> tuple[list[Layer], list[FileReport]]:
    """The layers, with a record for each entry that a file's spellings reach, and a report on each file."""
    spellings = [each for layer in stack if layer.file for each in layer.file.spellings]
    headwords = (Record(*each.word, forms=each.irregular_forms) for each in inventory.wordnet.headwords)
    known = chain(*(layer.records for layer in stack), headwords) if spellings else ()
    readings = Readings(known, inventory.uses, spellings)
    layers, reports = [], []
    for source, records, file in stack:
        placed: list[Record] = []
        if file:
            placed, placement = readings.place(file)
            reports.append(FileReport(source.title, file.notes, placement))
        layers.append(Layer(source, [*records, *placed], file))
    return layers, reports


def without_english(layer: Layer) -> Layer:
    """Keep English words, left from other work or from rows without a language, out of a non-English lexicon."""
    kept = [record for record in layer.records if record.language != "en"]
    if left_out := len(layer.records) - len(kept):
        log.warning(
            "%s: left out %d English words, since the label files have none. If they are not English, give the "
            "files of `bootstrap` and `review import` a language column, and run those again.",
            layer.source.title,
            left_out,
        )
    return layer._replace(records=kept)


def contradictions(layers: Iterable[Layer]) -> Iterator[str]:
    """Where a layer gives another value than one before it."""
    first: dict[tuple[Word, Attribute], tuple[Source, Assertion]] = {}
    for source, records, _ in layers:
        for record in records:
            for label in verdicts(record):
                earlier_source, earlier = first.setdefault((word_key(record.word), label.attribute), (source, label))
                if earlier_source is not source and earlier.value != label.value and earlier.evidence is label.evidence:
                    yield (
                        f"{record.lemma} ({record.pos}) has {label.attribute} {earlier.text} in {earlier_source.id} "
                        f"and {label.text} in {source.id}"
                    )


def published_layers(records_31: Iterable[Record]) -> list[Layer]:
    """The published human labels of shifters and views."""
    return [
        Layer(catalogue.SCHULDER_LEMMAS, list(published.lemma_records())),
        Layer(catalogue.SCHULDER_SENSES, list(published.sense_records(records_31))),
        Layer(catalogue.SCHULDER_GERMAN, list(published.german_shifter_records())),
        Layer(catalogue.GERMAN_ROLES, list(published.german_view_records())),
    ]


def polarity_layers(known: Iterable[Word]) -> tuple[Layer, Layer]:
    """Hu and Liu's labels, and their guesses, which give way to all others. `known` are the words that they go to."""
    labels, doubtful = published.polarity_records(known)
    return Layer(catalogue.HU_LIU, labels), Layer(catalogue.HU_LIU, doubtful)


def with_adverbs(layer: Layer, known: Container[Word]) -> Layer:
    """A label for `other` goes to the adverb, if that is the only one of the two: adverbs used to be `other`."""

    def moved(record: Record) -> Record:
        if record.pos is PartOfSpeech.OTHER and record.word not in known:
            adverb = replace(record, pos=PartOfSpeech.ADVERB)
            return adverb if adverb.word in known else record
        return record

    return layer._replace(records=list(map(moved, layer.records)))


def own_score_layers(publisher: str) -> Iterator[Layer]:
    """The output of the user's `bootstrap`. The package's models are not credited for it."""
    for attribute in (Attribute.VIEW, Attribute.SHIFTER):
        title = f"Predictions of `sentilemon bootstrap {attribute}s`"
        source = Source(f"own-{attribute}-model", title, publisher, "")
        yield Layer(source, [_credited(record, source) for record in own_scores(attribute)])


def _credited(record: Record, source: Source) -> Record:
    def renamed(assertions: Iterable[Assertion]) -> tuple[Assertion, ...]:
        return tuple(replace(assertion, source=source.id) for assertion in assertions)

    senses = tuple(replace(sense, assertions=renamed(sense.assertions)) for sense in record.senses)
    return replace(record, assertions=renamed(record.assertions), senses=senses)
