"""What dictionaries say about a word or an expression, whichever way it is spelled."""

import re
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Self

import simplemma

from sentilemon.builder.sources.variants import family_key, spelling_key
from sentilemon.builder.sources.wiktionary import DictionaryEntry, read_idioms, read_kaikki
from sentilemon.builder.wordnet import Synset, WordNet
from sentilemon.errors import InputError
from sentilemon.lexicon.components import FUNCTION_WORDS
from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.lexicon.records import Record

EXPRESSION = "expression"


def is_expression(word: Word) -> bool:
    return word.pos is PartOfSpeech.VERB and " " in word.lemma


def kind_of(word: Word) -> str:
    """Its part of speech, or `EXPRESSION`."""
    return EXPRESSION if is_expression(word) else word.pos.value


def content_lemmas(text: str) -> list[str]:
    forms = re.findall(r"[\w'-]+", text.lower())
    return [simplemma.lemmatize(form, "en").lower() for form in forms if form not in FUNCTION_WORDS]


class Dictionary:
    """A wordnet, Wiktionary's entries for expressions, and the glosses that label files give."""

    def __init__(self, wordnet: WordNet, entries: Iterable[DictionaryEntry] = ()) -> None:
        self.wordnet = wordnet
        self._given: dict[Word, str] = {}
        self._entries: dict[str, list[DictionaryEntry]] = defaultdict(list)
        self._families: dict[str, list[DictionaryEntry]] = defaultdict(list)
        for entry in entries:
            if " " in entry.lemma:
                self._entries[spelling_key(entry.lemma)].append(entry)
                self._families[family_key(entry.lemma)].append(entry)
        self._wordnet_verbs = {spelling_key(word.lemma): word for word in wordnet.vocabulary() if is_expression(word)}

    def with_glosses(self, records: Iterable[Record]) -> Self:
        """A copy in which the records' own definitions come first."""
        extended = copy(self)
        extended._given = self._given | {record.word: record.definition for record in records if record.definition}
        return extended

    def synsets(self, word: Word) -> list[Synset]:
        senses = self.wordnet.senses(word)
        if not senses and is_expression(word) and word.language == "en":
            senses = self.wordnet.senses(self._wordnet_verbs.get(spelling_key(word.lemma), word))
        return [self.wordnet.synsets[sense.synset] for sense in senses]

    def entries(self, word: Word) -> list[DictionaryEntry]:
        """An expression's own entries in Wiktionary, or else those of its family."""
        if not is_expression(word) or word.language != "en":
            return []
        found = self._entries.get(spelling_key(word.lemma)) or self._families.get(family_key(word.lemma), [])
        return [entry for entry in found if entry.is_verb] or found

    def glosses(self, word: Word) -> list[str]:
        """The given definition, then Wiktionary's. An entry that only refers to another has that one's."""
        entries = self.entries(word)
        if not any(entry.glosses for entry in entries):
            targets = [link for entry in entries for link in filter(None, (entry.variant_of, *entry.links))]
            entries = [entry for target in targets for entry in self._entries.get(spelling_key(target), ())]
        glosses = [self._given.get(word), *(gloss for entry in entries for gloss in entry.glosses)]
        return list(dict.fromkeys(filter(None, glosses)))

    def definitions(self, word: Word) -> list[str]:
        """The glosses, then the wordnet's definitions."""
        return self.glosses(word) + [synset.definition for synset in self.synsets(word) if synset.definition]

    def linked(self, word: Word) -> set[str]:
        """The spelling keys of its synonyms in the wordnet, and of its synonyms and see-also links in Wiktionary."""
        lemmas = [link for entry in self.entries(word) for link in entry.links]
        lemmas += [lemma for synset in self.synsets(word) for lemma in synset.lemmas]
        return set(map(spelling_key, lemmas)) - {spelling_key(word.lemma)}


def load_dictionary(wordnet: WordNet, dumps: Iterable[Path] = ()) -> Dictionary:
    """`dumps` come from kaikki.org, and only their verbs are kept. With an empty wordnet no source is read."""
    entries = list(read_idioms()) if wordnet.headwords else []
    for path in dumps:
        expressions = [entry for entry in read_kaikki(path) if entry.is_verb and " " in entry.lemma]
        if not expressions:
            raise InputError(f"{path} has no English verbal expressions. --wiktionary takes a dump from kaikki.org.")
        entries += expressions
    return Dictionary(wordnet, entries)
