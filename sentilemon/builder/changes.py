"""What changed between two editions."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from sentilemon.lexicon.model import Entry, Evidence, PartOfSpeech, Word
from sentilemon.lexicon.reader import Lexicon


class Label(Struct, frozen=True, gc=False):
    value: str
    evidence: Evidence

    def __str__(self) -> str:
        return f"{self.value} ({self.evidence})"


class Change(Struct, frozen=True):
    attribute: str
    sense: str | None  # a sense key, or None for the entry itself
    before: Label | None
    after: Label | None


class EntryChanges(Struct, frozen=True):
    id: str
    lemma: str
    pos: PartOfSpeech
    language: str
    changes: list[Change]


class Difference(Struct, frozen=True):
    added: list[EntryChanges]
    removed: list[EntryChanges]
    relabelled: list[EntryChanges]


class _Labels(NamedTuple):
    senses: frozenset[str]
    chosen: dict[tuple[str, str | None], Label]  # by attribute and sense key


def compare(old: Lexicon, new: Lexicon) -> Difference:
    """An entry is relabelled if a chosen value or its kind of evidence differs. A probability alone is no change."""
    difference = Difference([], [], [])
    nothing = _Labels(frozenset(), {})
    remaining = {entry.word: _labels(entry) for entry in old}
    for entry in new:
        before, after = remaining.pop(entry.word, None), _labels(entry)
        if before is None:
            difference.added.append(_entry_changes(entry.word, nothing, after))
        elif before != after and (found := _entry_changes(entry.word, before, after)).changes:
            difference.relabelled.append(found)
    difference.removed.extend(_entry_changes(word, before, nothing) for word, before in remaining.items())
    return difference


def _labels(entry: Entry) -> _Labels:
    return _Labels(frozenset(sense.key for sense in entry.senses), dict(_chosen(entry)))


def _chosen(entry: Entry) -> Iterator[tuple[tuple[str, str | None], Label]]:
    for assertion in entry.chosen:
        yield (assertion.attribute, None), Label(assertion.text, assertion.evidence)
    for sense in entry.senses:
        if sense.shifter:
            yield ("shifter", sense.key), Label(sense.shifter.text, sense.shifter.evidence)
        if sense.scopes:
            scopes = " ".join(sorted({scope.text for scope in sense.scopes}))
            yield ("scope", sense.key), Label(scopes, sense.scopes[0].evidence)


def _entry_changes(word: Word, before: _Labels, after: _Labels) -> EntryChanges:
    # A sense that only one of the editions has was not relabelled: their wordnets differ.
    comparable = {None, *(before.senses & after.senses)}
    changes = [
        Change(*key, before.chosen.get(key), after.chosen.get(key))
        for key in before.chosen | after.chosen
        if key[1] in comparable and before.chosen.get(key) != after.chosen.get(key)
    ]
    return EntryChanges(word.id, *word, changes)
