"""Read the labels that people have published."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.catalogue import SourceFile
from sentilemon.builder.sources.downloads import fetch
from sentilemon.lexicon import shipped
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.model import (
    Assertion,
    Attribute,
    Direction,
    Evidence,
    PartOfSpeech,
    Polarity,
    View,
    Word,
)
from sentilemon.lexicon.records import SAMPLED, VERIFIED, Record, SenseRecord

FILES = (
    catalogue.SHIFTER_LEMMAS,
    catalogue.SHIFTER_SENSES,
    catalogue.SHIFTER_SENSE_LEMMAS,
    catalogue.GERMAN_SHIFTERS,
    catalogue.GERMAN_EXPRESSIONS,
    catalogue.POSITIVE_WORDS,
    catalogue.NEGATIVE_WORDS,
)
SPELLING_ONLY = "The list has this spelling, but does not say which word it means."
_GERMAN_HOLDERS = {"subj": "agent", "obja": "patient", "objd": "patient"}


class LemmaLabel(NamedTuple):
    word: Word
    is_shifter: bool
    direction: Direction | None
    is_gold: bool  # from the random sample, not from the bootstrapped and then verified candidates


def _rows(file: SourceFile) -> Iterator[list[str]]:
    return csv.reader(fetch(file).read_text(encoding="utf-8").splitlines())


def _verb(lemma: str, language: str = "en") -> Word:
    return Word(lemma.replace("_", " "), PartOfSpeech.VERB, language)


def lemma_labels() -> list[LemmaLabel]:
    """The 9,145 English lemmas."""
    return [
        LemmaLabel(
            Word(lemma.replace("_", " "), PartOfSpeech.parse(pos)),
            label == "SHIFTER",
            None if direction == "NONE" else Direction(direction.removeprefix("AFFECTS_").lower()),
            origin == "GOLD_STANDARD",
        )
        for pos, lemma, label, direction, origin in _rows(catalogue.SHIFTER_LEMMAS)
    ]


def sense_labels() -> dict[Word, dict[str, list[str]]]:
    """Each verb that the sense lexicon covers, with its shifting WordNet 3.1 synsets and their scopes."""
    verbs: dict[Word, dict[str, list[str]]] = {_verb(row[0]): {} for row in _rows(catalogue.SHIFTER_SENSE_LEMMAS)}
    for lemma, offset, scope in _rows(catalogue.SHIFTER_SENSES):
        verbs.setdefault(_verb(lemma), {}).setdefault(f"{offset}-v", []).append(scope.replace(" ", "_"))
    return verbs


def polarities() -> dict[str, Polarity]:
    """Hu and Liu's words. The few that are on both lists are left out."""
    positive, negative = (
        {row[0] for row in _rows(file) if row and not row[0].startswith(";")}
        for file in (catalogue.POSITIVE_WORDS, catalogue.NEGATIVE_WORDS)
    )
    return {word: Polarity.POSITIVE if word in positive else Polarity.NEGATIVE for word in sorted(positive ^ negative)}


def _human(file: SourceFile, attribute: Attribute, value: bool | str, reason: str | None = None) -> Assertion:
    return Assertion(attribute, value, Evidence.HUMAN, file.source.id, reason=reason)


def lemma_records() -> Iterator[Record]:
    for label in lemma_labels():
        reason = SAMPLED if label.is_gold else VERIFIED
        assertions = [_human(catalogue.SHIFTER_LEMMAS, Attribute.SHIFTER, label.is_shifter, reason)]
        if label.direction:
            # People verified that the bootstrapped words shift, but a classifier gave their direction.
            evidence = Evidence.HUMAN if label.is_gold else Evidence.PREDICTED
            assertions.append(
                Assertion(Attribute.DIRECTION, label.direction.value, evidence, catalogue.SCHULDER_LEMMAS.id)
            )
        yield Record(*label.word, assertions=tuple(assertions))


def sense_records(senses_31: Iterable[Record]) -> Iterator[Record]:
    """The sense lexicon. `senses_31` gives the keys of WordNet 3.1's senses, which the lexicon names by offset."""
    verbs: dict[str, list[Record]] = defaultdict(list)
    for record in senses_31:
        if record.pos is PartOfSpeech.VERB:
            verbs[record.lemma.lower()].append(record)
    for word, shifting in sense_labels().items():
        variants = verbs.get(word.lemma.lower(), [])
        # The lexicon writes every lemma in lower case, so one row can cover several case variants.
        for variant in variants or [Record(*word)]:
            senses = tuple(_labelled_sense(sense, shifting.get(sense.synset, ())) for sense in variant.senses)
            shifts = any(sense.synset in shifting for sense in senses) if senses else bool(shifting)
            shifter = _human(catalogue.SHIFTER_SENSES, Attribute.SHIFTER, shifts)
            yield Record(*variant.word, assertions=(shifter,), senses=senses)


def _labelled_sense(sense: SenseRecord, scopes: Sequence[str]) -> SenseRecord:
    assertions = [_human(catalogue.SHIFTER_SENSES, Attribute.SHIFTER, bool(scopes))]
    assertions += [_human(catalogue.SHIFTER_SENSES, Attribute.SCOPE, scope) for scope in scopes]
    return SenseRecord(sense.key, sense.synset, sense.ili, assertions=tuple(assertions))


def polarity_records(words: Iterable[Word]) -> tuple[list[Record], list[Record]]:
    """Hu and Liu's polarities, those that come before the package's labels and those that come last.

    They judged spellings. Where a spelling has one reading, that entry gets their label. Where it has several
    ("fine"), or is also a form of another word ("won"), nobody knows which they meant, and each gets a guess.
    A word for a group of people keeps its label, but the review of such words comes first.
    `words` are the other words of the edition.
    """
    corrections = shipped.read_labels(shipped.MISSPELLINGS)
    english = sorted({word for word in (*words, *(each.word for each in corrections)) if word.language == "en"})
    inflector = Inflector(english)
    inflected = {form for word in english for form in inflector.forms(word)}
    spelled: dict[str, list[Word]] = defaultdict(list)
    for word in english:
        spelled[word.lemma].append(word)
    listed = polarities()
    for correction in corrections:
        for form in listed.keys() & {*correction.misspellings, *correction.forms}:
            listed.setdefault(correction.lemma, listed.pop(form))
    groups = shipped.neutral_groups()
    first: list[Record] = []
    last: list[Record] = []
    for lemma, polarity in listed.items():
        readings = spelled.get(lemma, [] if lemma in inflected else [Word(lemma, PartOfSpeech.OTHER)])
        label = _human(catalogue.POSITIVE_WORDS, Attribute.POLARITY, polarity.value)
        if len(readings) == 1 and lemma not in inflected:
            (last if readings[0] in groups else first).append(Record(*readings[0], assertions=(label,)))
        else:
            guess = replace(label, evidence=Evidence.PREDICTED, reason=SPELLING_ONLY)
            last += [Record(*word, assertions=(guess,)) for word in readings]
    return first, last


def german_shifter_records() -> Iterator[Record]:
    for lemma, label, _ in _rows(catalogue.GERMAN_SHIFTERS):
        shifter = _human(catalogue.GERMAN_SHIFTERS, Attribute.SHIFTER, label == "SHIFTER")
        yield Record(*_verb(lemma, "de"), assertions=(shifter,))


def german_view_records() -> Iterator[Record]:
    """German MWEs. The holder gives the view: `author` is the speaker, a grammatical role the actor."""
    file = catalogue.GERMAN_EXPRESSIONS
    holders: dict[str, list[str]] = defaultdict(list)
    for lemma, holder in re.findall(r"(?m)^(.+?)\[mwe\]\[(.+?)\]", fetch(file).read_text(encoding="utf-8")):
        holders[lemma].append(holder)
    for lemma, given in holders.items():
        roles = [_GERMAN_HOLDERS.get(role, role.replace("objp-", "pobj_")) for role in given if role != "author"]
        view = View.SPEAKER if not roles else View.BOTH if "author" in given else View.ACTOR
        assertions = [_human(file, Attribute.VIEW, view.value)]
        assertions += [_human(file, Attribute.HOLDER, role) for role in roles[:1]]
        yield Record(*_verb(lemma, "de"), assertions=tuple(assertions))
