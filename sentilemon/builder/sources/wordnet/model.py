"""A wordnet in memory: the words, senses and synsets that the builder needs."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import Struct

from sentilemon.lexicon.model import OPEN_CLASSES, PartOfSpeech, Word, lower_case
from sentilemon.lexicon.records import Record, SenseRecord


class Synset(Struct, array_like=True, gc=False):
    id: str  # such as 00818217-v
    ili: str | None
    lexfile: str | None  # the supersense, such as verb.communication
    definition: str
    examples: tuple[str, ...]
    lemmas: tuple[str, ...]
    relations: dict[str, list[str]]  # hypernym, similar, ... to synset ids


class WordSense(Struct, array_like=True, gc=False):
    key: str
    synset: str
    frequency: int
    frames: tuple[str, ...]  # such as "Somebody ----s something"
    relations: dict[str, list[Word]]  # derivation, antonym, pertainym, ...
    related_senses: dict[str, list[str]]  # the same, as sense keys


class Headword(Struct, array_like=True, gc=False):
    word: Word
    irregular_forms: tuple[str, ...]
    senses: tuple[WordSense, ...]


class WordNet(Struct, dict=True):
    id: str  # as `wn` writes it: omw-en31:2.0
    label: str
    licence: str
    url: str | None
    headwords: list[Headword]
    synsets: dict[str, Synset]
    credit: str | None = None  # the citation or copyright notice that it carries

    @cached_property
    def _by_word(self) -> dict[Word, Headword]:
        return {headword.word: headword for headword in self.headwords}

    @cached_property
    def _by_lower_case(self) -> dict[Word, list[Headword]]:
        variants = defaultdict(list)
        for headword in self.headwords:
            variants[lower_case(headword.word)].append(headword)
        return variants

    def senses(self, word: Word) -> tuple[WordSense, ...]:
        """The senses of the exact lemma, or else of its case variants."""
        return tuple(sense for headword in self._matches(word) for sense in headword.senses)

    def spellings(self, words: Iterable[Word]) -> set[Word]:
        """The wordnet's own words that labels for `words` attach to."""
        return {each.word for word in words if word.pos is not PartOfSpeech.OTHER for each in self._matches(word)}

    def _matches(self, word: Word) -> list[Headword]:
        if word in self._by_word:
            return [self._by_word[word]]
        return self._by_lower_case.get(lower_case(word), [])

    def vocabulary(self, classes: Container[PartOfSpeech] = OPEN_CLASSES) -> list[Word]:
        """The words of these classes that get an entry without a label: all but the nouns of several words."""
        return [
            word
            for word in self._by_word
            if word.pos in classes and not (word.pos is PartOfSpeech.NOUN and " " in word.lemma)
        ]

    def records(self, words: Collection[Word], oewn_ids: Mapping[str, str]) -> Iterator[Record]:
        """The words' senses and relations. `oewn_ids` maps synsets to those of Open English WordNet."""
        present = {sense.synset for word in words for sense in self._by_word[word].senses}
        for word in words:
            headword = self._by_word[word]
            senses = tuple(
                SenseRecord(
                    key=sense.key,
                    synset=sense.synset,
                    ili=(synset := self.synsets[sense.synset]).ili,
                    oewn=oewn_ids.get(sense.synset),
                    definition=synset.definition or None,
                    examples=synset.examples,
                    frequency=sense.frequency,
                    derivations=_related(sense, "derivation", *["pertainym"] * (word.pos is PartOfSpeech.ADVERB)),
                    antonyms=_related(sense, "antonym"),
                    hypernyms=self._hypernyms(synset, present),
                )
                for sense in headword.senses
            )
            yield Record(*word, senses=senses, forms=headword.irregular_forms)

    def _hypernyms(self, synset: Synset, present: Container[str]) -> tuple[str, ...]:
        """The nearest of `present` on each way up, so that no chain breaks at a synset without an entry."""
        found, pending = [], [synset.id]
        for current in pending:
            for parent in self.synsets[current].relations.get("hypernym", ()):
                if parent in present:
                    found.append(parent)
                elif parent in self.synsets and parent not in pending:
                    pending.append(parent)
        return tuple(dict.fromkeys(found))


def _related(sense: WordSense, *relations: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for name in relations for key in sense.related_senses.get(name, ())))


def tagged_word(lemma: str, tag: str, language: str = "en") -> Word:
    """A word with one of WordNet's one-letter parts of speech."""
    pos = PartOfSpeech.parse(tag) if tag in ("v", "n", "a", "s", "r") else PartOfSpeech.OTHER
    return Word(" ".join(lemma.replace("_", " ").split()), pos, language.lower())
