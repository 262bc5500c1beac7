"""What changed between two editions."""

from collections.abc import Container

import msgspec
from msgspec import Struct

from sentilemon.lexicon.model import ENTRY_ATTRIBUTES, Evidence, PartOfSpeech, value_text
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
class _Choice(Struct, gc=False):
    value: bool | str
    evidence: Evidence


class _Sense(Struct, gc=False):
    key: str
    shifter: _Choice | None
    scopes: tuple[_Choice, ...]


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
    labels: _Labels = {}
    for name in ENTRY_ATTRIBUTES:
        if choice := getattr(entry, name):
            labels[name, None] = Label(value_text(choice.value), choice.evidence)
    for sense in entry.senses:
        if sense.shifter and sense.key in sense_keys:
            labels["shifter", sense.key] = Label(value_text(sense.shifter.value), sense.shifter.evidence)
        if sense.scopes and sense.key in sense_keys:
            scopes = " ".join(sorted({value_text(scope.value) for scope in sense.scopes}))
            labels["scope", sense.key] = Label(scopes, sense.scopes[0].evidence)
    return labels


def _entry_changes(entry: _Entry, before: _Labels, after: _Labels) -> EntryChanges:
    changes = [
        Change(*key, before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)
    ]
    return EntryChanges(entry.id, entry.lemma, entry.pos, entry.language, changes)
