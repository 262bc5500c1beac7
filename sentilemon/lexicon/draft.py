"""Gather records from many sources into entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sentilemon.lexicon.components import component_words
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.model import Assertion, Component, Entry, Word
from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.lexicon.resolution import resolve_entry, resolve_sense


def _without_case(word: Word) -> Word:
    return Word(word.lemma.lower(), word.pos, word.language)


class Draft:
    """An edition before it is written.

    `inventory` gives the words and their senses. Everything asserted about them comes through `add`, called
    in order of precedence: decisions, the user's label files, published labels, model labels, predictions.
    """

    def __init__(self, inventory: Iterable[Record] = ()) -> None:
        self._inventory = {record.word: record for record in inventory}
        self._records: dict[Word, list[Record]] = {word: [] for word in self._inventory}
        self._sense_assertions: dict[tuple[Word, str], list[Assertion]] = defaultdict(list)
        self._case_variants: dict[Word, list[Word]] = defaultdict(list)
        for word in self._inventory:
            self._case_variants[_without_case(word)].append(word)

    def __len__(self) -> int:
        return len(self._records)

    def matches(self, word: Word) -> list[Word]:
        """The inventory's words that a label for `word` attaches to: itself, or else its case variants."""
        return [word] if word in self._inventory else self._case_variants.get(_without_case(word), [])

    def add(self, records: Iterable[Record]) -> list[str]:
        """Attach records, making entries for new words. Returns the keys of the senses that found no place."""
        unplaced = []
        for record in records:
            words = self.matches(record.word) or [record.word]
            for word in words:
                self._records.setdefault(word, []).append(record)
            for sense in record.senses:
                places = [(word, own.synset) for word in words if (own := self._own_sense(word, sense))]
                for place in places:
                    self._sense_assertions[place] += sense.assertions
                if not places:
                    unplaced.append(sense.key)
        return unplaced

    def _senses(self, word: Word) -> tuple[SenseRecord, ...]:
        return self._inventory[word].senses if word in self._inventory else ()

    def _own_sense(self, word: Word, sense: SenseRecord) -> SenseRecord | None:
        # Offsets change between WordNet versions; sense keys and interlingual ids do not.
        senses = self._senses(word)
        by_key = next((own for own in senses if own.key == sense.key), None)
        return by_key or next((own for own in senses if sense.ili and own.ili == sense.ili), None)

    def commonness(self, word: Word) -> tuple[bool, int, int]:
        """A sort key that puts a spelling's usual reading first."""
        senses = self._senses(word)
        return not word.lemma.islower(), -sum(sense.frequency for sense in senses), -len(senses)

    def entries(self) -> Iterator[tuple[Entry, set[str]]]:
        """Each entry with its inflected forms, English first and then alphabetically."""
        inflector = Inflector(self._records)
        forms = {word: inflector.forms(word) for word in self._records}
        for word, records in self._records.items():
            forms[word].update(self._inventory[word].forms if word in self._inventory else ())
            for variant in {form for record in records for form in record.forms} - forms[word]:
                # Another spelling of an expression inflects as the expression does.
                spelling = word._replace(lemma=variant)
                forms[word].update({variant}, inflector.forms(spelling) if " " in variant else ())
        components = self._components(forms)
        words = self._records.keys() | {part for parts in components.values() for part in parts}
        for word in sorted(words, key=lambda word: (word.language != "en", word.language, word.lemma.lower(), word)):
            senses = tuple(
                resolve_sense(sense, self._sense_assertions.get((word, sense.synset), ()))
                for sense in self._senses(word)
            )
            parts = zip(word.lemma.split(" "), components.get(word, ()), strict=False)
            tied = tuple(Component(text, part.id) for text, part in parts)
            yield resolve_entry(word, self._records.get(word, ()), senses, tied), forms.get(word, set())

    def _components(self, forms: dict[Word, set[str]]) -> dict[Word, list[Word]]:
        expressions = [word for word in forms if " " in word.lemma]
        needed = {text.strip(",") for word in expressions for text in word.lemma.split(" ")}
        readings: dict[tuple[str, str], list[Word]] = defaultdict(list)
        for word, inflected in forms.items():
            for form in needed.intersection((word.lemma, *inflected)):
                readings[form, word.language].append(word)
        for words in readings.values():
            words.sort(key=lambda word: (self.commonness(word), word))
        return {word: component_words(word, readings) for word in expressions}
