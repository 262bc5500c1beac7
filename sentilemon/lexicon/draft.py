"""Gather records from many sources into entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from msgspec.structs import replace

from sentilemon.lexicon.components import Reading, component_words
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.model import Component, Entry, PartOfSpeech, Sense, SenseLink, Word
from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.lexicon.resolution import resolve_entry


def _without_case(word: Word) -> Word:
    return Word(word.lemma.lower(), word.pos, word.language)


class Draft:
    """An edition before it is written.

    `inventory` gives the words, their senses and the relations among those. Everything asserted about them comes
    through `add`, called in order of precedence.
    """

    def __init__(self, inventory: Iterable[Record] = ()) -> None:
        self._inventory = {record.word: record for record in inventory}
        self._records: dict[Word, list[Record]] = {word: [] for word in self._inventory}
        self._new_words: dict[Word, Word] = {}
        self._case_variants: dict[Word, list[Word]] = defaultdict(list)
        for word in self._inventory:
            self._case_variants[_without_case(word)].append(word)

    def __len__(self) -> int:
        return len(self._records)

    def matches(self, word: Word) -> list[Word]:
        """The inventory's words that a label for `word` attaches to: itself, or else its case variants."""
        return [word] if word in self._inventory else self._case_variants.get(_without_case(word), [])

    def add(self, records: Sequence[Record]) -> list[str]:
        """Attach records, making entries for new words. Returns the keys of the senses that found no place."""
        unplaced = []
        spellings = {record.word for record in records}
        for record in records:
            word = record.word
            if self._inventory.get(word) is record:
                self._records[word].append(record)
                continue
            placed: set[str] = set()
            for match in self.matches(word) or [self._new_word(word, spellings)]:
                pairs = ((sense, self._own_sense(match, sense)) for sense in record.senses)
                senses = tuple(replace(sense, synset=own.synset) for sense, own in pairs if own)
                placed.update(sense.key for sense in senses)
                self._records.setdefault(match, []).append(replace(record, senses=senses))
            unplaced += [sense.key for sense in record.senses if sense.key not in placed]
        return unplaced

    def _new_word(self, word: Word, spellings: Set[Word]) -> Word:
        """Outside the inventory, the first spelling names the entry. Case counts in symbols, and within a source."""
        if word in self._records or (word.pos is PartOfSpeech.OTHER and not word.lemma.isalpha()):
            return word
        first = self._new_words.setdefault(_without_case(word), word)
        return word if first in spellings else first

    def _senses(self, word: Word) -> tuple[SenseRecord, ...]:
        return self._inventory[word].senses if word in self._inventory else ()

    def _own_sense(self, word: Word, sense: SenseRecord) -> SenseRecord | None:
        # Offsets change between WordNet versions; sense keys and interlingual ids do not.
        senses = self._senses(word)
        by_key = next((own for own in senses if sense.key in (own.key, own.synset, own.ili)), None)
        return by_key or next((own for own in senses if sense.ili and own.ili == sense.ili), None)

    def commonness(self, word: Word) -> tuple[bool, int, int]:
        """A sort key that puts a spelling's usual reading first."""
        senses = self._senses(word)
        return not word.lemma.islower(), -sum([sense.frequency for sense in senses]), -len(senses)

    def entries(self) -> Iterator[tuple[Entry, set[str]]]:
        """Each entry with all the forms that find it, English first and then alphabetically."""
        verbs = (record for record in self._inventory.values() if record.pos is PartOfSpeech.VERB)
        inflector = Inflector(self._records, {verb.lemma: verb.forms for verb in verbs})
        forms, findable = {}, {}
        for word in self._records:
            forms[word], findable[word] = self._forms(word, inflector)
        components = self._components(findable)
        words = self._records.keys() | {part for parts in components.values() for part in parts}
        links = {}
        for word, record in self._inventory.items():
            entry_id = word.id
            links.update({sense.key: SenseLink(entry_id, sense.synset) for sense in record.senses})
        synsets = {link.synset for link in links.values()}
        for word in sorted(words, key=lambda word: (word.language != "en", word.language, word.lemma.lower(), word)):
            records = self._records.get(word, ())
            senses = [_sense(sense, rank, links, synsets) for rank, sense in enumerate(self._senses(word), 1)]
            parts = zip(word.lemma.split(" "), components.get(word, ()), strict=False)
            misspellings = {form for record in records for form in record.misspellings}
            entry = replace(
                resolve_entry(word, records, senses),
                forms=tuple(sorted(forms.get(word, ()))),
                misspellings=tuple(sorted(misspellings)),
                components=tuple([Component(text, part.id) for text, part in parts]),
            )
            yield entry, misspellings.union(findable.get(word, ()))

    def _forms(self, word: Word, inflector: Inflector) -> tuple[set[str], set[str]]:
        """The forms to publish, and all that find the word."""
        known, guessed = inflector.known_and_guessed(word)
        known.update(self._inventory[word].forms if word in self._inventory else ())
        for variant in {form for record in self._records[word] for form in record.forms} - known:
            known.add(variant)
            if " " in variant:  # another spelling of an expression inflects as the expression does
                guessed |= inflector.forms(word._replace(lemma=variant))
        return known - {word.lemma}, known | guessed

    def _components(self, forms: Mapping[Word, set[str]]) -> dict[Word, list[Word]]:
        expressions = [word for word in forms if " " in word.lemma]
        needed = {text.strip(",") for word in expressions for text in word.lemma.split(" ")}
        readings: dict[tuple[str, str], list[Reading]] = defaultdict(list)
        for word, inflected in forms.items():
            for form in needed.intersection((word.lemma, *inflected)):
                senses = self._senses(word)
                uses = sum(sense.frequency for sense in senses) + len(senses) / 2 + 0.5
                readings[form, word.language].append(Reading(word, uses))
        return {word: component_words(word, readings) for word in expressions}


def _sense(record: SenseRecord, rank: int, links: Mapping[str, SenseLink], synsets: set[str]) -> Sense:
    """The sense without its assertions. A relation to something that the edition lacks is left out."""
    return Sense(
        key=record.key,
        synset=record.synset,
        ili=record.ili,
        oewn=record.oewn,
        definition=record.definition,
        examples=record.examples,
        frequency=record.frequency,
        rank=rank,
        derivations=tuple([links[key] for key in record.derivations if key in links]),
        antonyms=tuple([links[key] for key in record.antonyms if key in links]),
        hypernyms=tuple([synset for synset in record.hypernyms if synset in synsets]),
    )
