"""What dictionaries say about a word or an expression, whichever way it is spelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sentilemon.builder.views.variants import family_key, spelling_key
from sentilemon.builder.views.wiktionary import DictionaryEntry
from sentilemon.builder.wordnet import WordNet, WordSense
from sentilemon.lexicon.components import FUNCTION_WORDS
from sentilemon.lexicon.model import PartOfSpeech, Word


def is_expression(word: Word) -> bool:
    return word.pos is PartOfSpeech.VERB and " " in word.lemma


class Dictionary:
    """A wordnet, and Wiktionary's entries of more than one word."""

    def __init__(self, wordnet: WordNet, entries: Iterable[DictionaryEntry] = ()) -> None:
        self.wordnet = wordnet
        self._entries: dict[str, list[DictionaryEntry]] = defaultdict(list)
        self._families: dict[str, list[DictionaryEntry]] = defaultdict(list)
        for entry in entries:
            if " " in entry.lemma:
                self._entries[spelling_key(entry.lemma)].append(entry)
                self._families[family_key(entry.lemma)].append(entry)
        self._wordnet_verbs = {spelling_key(word.lemma): word for word in wordnet.vocabulary() if is_expression(word)}

    def senses(self, word: Word) -> tuple[WordSense, ...]:
        senses = self.wordnet.senses(word)
        if not senses and is_expression(word):
            return self.wordnet.senses(self._wordnet_verbs.get(spelling_key(word.lemma), word))
        return senses

    def entries(self, word: Word) -> list[DictionaryEntry]:
        """The expression's own entries, else those of its family."""
        if " " not in word.lemma or word.language != "en":
            return []
        found = self._entries.get(spelling_key(word.lemma)) or self._families.get(family_key(word.lemma), [])
        return [entry for entry in found if entry.is_verb == is_expression(word)] or found

    def glosses(self, word: Word) -> list[str]:
        """Wiktionary's definitions. An entry that only refers to another has that one's."""
        entries = self.entries(word)
        if not any(entry.glosses for entry in entries):
            targets = [link for entry in entries for link in filter(None, (entry.variant_of, *entry.links))]
            entries = [entry for target in targets for entry in self._entries.get(spelling_key(target), ())]
        return list(dict.fromkeys(gloss for entry in entries for gloss in entry.glosses))

    def glosses_of_part(self, word: Word) -> list[str]:
        """The definitions of the longest idiom inside an expression: "cold feet" in "get cold feet"."""
        for part in _parts(word.lemma):
            if glosses := [gloss for entry in self._entries.get(spelling_key(part), ()) for gloss in entry.glosses]:
                return glosses
        return []

    def linked(self, word: Word) -> set[str]:
        """The spelling keys of its synonyms in the wordnet, and of its synonyms and see-also links in Wiktionary."""
        lemmas = [link for entry in self.entries(word) for link in entry.links]
        lemmas += [lemma for sense in self.senses(word) for lemma in self.wordnet.synsets[sense.synset].lemmas]
        return set(map(spelling_key, lemmas)) - {spelling_key(word.lemma)}


def _parts(lemma: str) -> Iterator[str]:
    words = lemma.split()
    for length in range(len(words) - 1, 1, -1):
        for start in range(len(words) - length, -1, -1):
            part = words[start : start + length]
            # "Take the" or "go to" would match an entry that has nothing to do with the whole.
            if not FUNCTION_WORDS.issuperset(part[0 if start else 1 :]):
                yield " ".join(part)
