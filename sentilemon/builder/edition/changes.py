"""What changed between two editions."""

from collections.abc import Container, Iterable, Iterator

import msgspec
from msgspec import Struct

from sentilemon.lexicon.model import (
    ENTRY_ATTRIBUTES,
    SENSE_ATTRIBUTES,
    Attribute,
    Evidence,
    PartOfSpeech,
    Value,
    value_text,
)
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


# These decode only what is compared, so that `==` alone tells that an entry has not changed.
class _Choice(Struct, frozen=True, gc=False):
    value: Value
    evidence: Evidence


class _Sense(Struct, gc=False):
    key: str
    shifter: _Choice | None
    scopes: tuple[_Choice, ...]
    polarity: _Choice | None
    view: _Choice | None


class _Entry(Struct, gc=False):
    id: str
    lemma: str
    pos: PartOfSpeech
    language: str
    senses: tuple[_Sense, ...]
    shifter: _Choice | None
    direction: _Choice | None
    view: _Choice | None
    holder: _Choice | None
    polarity: _Choice | None
    nearest_synset: _Choice | None
    modifier: _Choice | None
    factor: _Choice | None
    strength: _Choice | None
    desirability: _Choice | None
    scopes: tuple[_Choice, ...]


def compare(old: Lexicon, new: Lexicon) -> Difference:
    """An entry is relabelled if a chosen value or its kind of evidence differs. A probability alone is no change."""
    decode = msgspec.json.Decoder(_Entry).decode
    difference = Difference([], [], [])
    remaining = {entry.id: entry for entry in map(decode, old.documents())}
    for after in map(decode, new.documents()):
        before = remaining.pop(after.id, None)
        if before is None:
            difference.added.append(_entry_changes(after, {}, _labels(after)))
        elif before != after:
            # A sense that only one of the editions has was not relabelled: their wordnets differ.
            shared = {sense.key for sense in before.senses} & {sense.key for sense in after.senses}
            if (found := _entry_changes(after, _labels(before, shared), _labels(after, shared))).changes:
                difference.relabelled.append(found)
    difference.removed.extend(_entry_changes(before, _labels(before), {}) for before in remaining.values())
    return difference


_Labels = dict[tuple[str, str | None], Label]  # by attribute and sense key


def _labels(entry: _Entry, sense_keys: Container[str] = ()) -> _Labels:
    labels: _Labels = {(name, None): label for name, label in _own_labels(entry, ENTRY_ATTRIBUTES)}
    # An only sense has its entry's polarity and view, and an entry its senses' scopes. Each change is told once.
    attributes = SENSE_ATTRIBUTES if len(entry.senses) > 1 else [Attribute.SHIFTER]
    if entry.scopes and set(entry.scopes) == {scope for sense in entry.senses for scope in sense.scopes}:
        del labels[Attribute.SCOPE, None]
    for sense in entry.senses:
        if sense.key in sense_keys:
            labels |= {(name, sense.key): label for name, label in _own_labels(sense, attributes)}
    return labels


def _own_labels(part: _Entry | _Sense, attributes: Iterable[Attribute]) -> Iterator[tuple[str, Label]]:
    for name in attributes:
        if choice := getattr(part, name):
            yield name, Label(value_text(choice.value), choice.evidence)
    if part.scopes:
        scopes = " ".join(sorted({value_text(scope.value) for scope in part.scopes}))
        yield Attribute.SCOPE, Label(scopes, part.scopes[0].evidence)


def _entry_changes(entry: _Entry, before: _Labels, after: _Labels) -> EntryChanges:
    changes = [
        Change(*key, before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)
    ]
    return EntryChanges(entry.id, entry.lemma, entry.pos, entry.language, changes)
