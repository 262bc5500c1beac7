"""The entries that the annotator reads: an edition's own, and those that an older or a bare edition borrows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, Entry, Modifier, Word
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.records import Record
from sentilemon.lexicon.resolution import resolve_entry


def english_entries(lexicon: Lexicon) -> Iterator[tuple[Entry, Sequence[str]]]:
    """Each English entry, with its other forms."""
    forms: dict[str, list[str]] = defaultdict(list)
    for form, entry_id in lexicon.inflected_forms():
        forms[entry_id].append(form)
    borrowed: dict[Word, list[Record]] = defaultdict(list)
    for record in _borrowed(lexicon):
        borrowed[record.word].append(record)
        forms[record.word.id] += record.forms
    for entry in lexicon.entries("language = 'en' OR language LIKE 'en-%'"):
        records = borrowed.pop(entry.word, None) if borrowed else None
        yield _completed(entry, records) if records else entry, forms[entry.id]
    for word, records in borrowed.items():
        yield resolve_entry(word, records, ()), forms[word.id]


def _borrowed(lexicon: Lexicon) -> Iterable[Record]:
    """No text can be read without negation words, and format 1 had no place for them, nor for weights."""
    if all(source.id != shipped.LABELS.id for source in lexicon.manifest.sources):
        modifiers = shipped.read_labels(shipped.MODIFIER_LABELS)
        return (record for record in modifiers if record.value(Attribute.MODIFIER) != Modifier.INCREASE)
    if lexicon.manifest.format_version == 1:
        return (record for record in (*shipped.labels(), *shipped.weights()) if not record.senses)
    return ()


def _completed(entry: Entry, records: Sequence[Record]) -> Entry:
    """The entry as if `records` had come after its own labels."""
    own = Record(*entry.word, assertions=entry.assertions, kind=entry.kind, polarity_score=entry.polarity_score)
    return replace(resolve_entry(entry.word, [own, *records], ()), senses=entry.senses, shift_rate=entry.shift_rate)
