"""What dictionaries say about a word or an expression, whichever way it is spelled. None of it depends on a label."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cache
from pathlib import Path
from typing import Self

import simplemma
import snowballstemmer

from sentilemon.builder.sources.variants import family_key, spelling_key
from sentilemon.builder.sources.wiktionary import DictionaryEntry, read_idioms, read_kaikki
from sentilemon.builder.wordnet import Synset, WordNet
from sentilemon.errors import InputError
from sentilemon.lexicon.components import FUNCTION_WORDS
from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.lexicon.records import Record

EXPRESSION = "expression"
_porter_stem = cache(snowballstemmer.stemmer("porter").stemWord)


def is_expression(word: Word) -> bool:
    return word.pos is PartOfSpeech.VERB and " " in word.lemma


def kind_of(word: Word) -> str:
    """Its part of speech, or `EXPRESSION`."""
    return EXPRESSION if is_expression(word) else word.pos.value


def content_lemmas(text: str) -> list[str]:
    forms = re.findall(r"[\w'-]+", text.lower())
    return [simplemma.lemmatize(form, "en").lower() for form in forms if form not in FUNCTION_WORDS]


def stem(word: Word) -> str:
    return str(_porter_stem(word.lemma.lower().replace("-", " ")))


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
        self._verbs_by_stem = _verbs_by_stem(wordnet.vocabulary())

    def with_glosses(self, records: Iterable[Record]) -> Self:
        """A copy in which the records' own definitions come first."""
        extended = copy(self)
        extended._given = self._given | {record.word: record.definition for record in records if record.definition}
        extended._verbs_by_stem = _verbs_by_stem([*self.wordnet.vocabulary(), *extended._given])
        return extended

    def meanings(self, word: Word) -> list[Synset]:
        """The synsets of this very spelling, and then the given gloss. A word with neither is its own one meaning."""
        synsets = [self.wordnet.synsets[sense.synset] for sense in self.wordnet.senses(word)]
        if word in self._given or not synsets:
            synsets.append(Synset(word.id, None, None, self._given.get(word, ""), (), (word.lemma,), {}))
        return synsets

    def synsets(self, word: Word) -> list[Synset]:
        """The word's synsets. An expression that the wordnet spells otherwise has those of that spelling."""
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

    def hypernyms(self, synset: Synset) -> list[Synset]:
        """An adjective has none, so the head of its cluster stands in."""
        relation = "similar" if synset.id.endswith("-s") else "hypernym"
        known = self.wordnet.synsets
        return [known[target] for target in synset.relations.get(relation, ()) if target in known]

    def derived_verbs(self, word: Word) -> list[Word]:
        targets = (target for sense in self.wordnet.senses(word) for target in sense.relations.get("derivation", ()))
        return sorted({target for target in targets if target.pos is PartOfSpeech.VERB})

    def verbs_with_stem(self, word: Word) -> list[Word]:
        return self._verbs_by_stem.get(stem(word), [])

    def related_verbs(self, word: Word) -> list[Word]:
        """The verbs behind a noun or an adjective: destroy for destruction, damage for damaged."""
        return [] if word.pos is PartOfSpeech.VERB else self.derived_verbs(word) or self.verbs_with_stem(word)

    def wordnet_features(self, synset: Synset) -> Iterator[str]:
        """The article's WordNet features: gloss words, the supersense and hypernyms, and the synset itself."""
        yield from (f'the gloss word "{token}"' for token in re.findall(r"\w+", synset.definition.lower()))
        if synset.lexfile:
            yield f"the supersense {synset.lexfile}"
        yield from (f"the synset {'/'.join(each.lemmas[:2])} ({each.id})" for each in (synset, *self.hypernyms(synset)))


def _verbs_by_stem(words: Iterable[Word]) -> dict[str, list[Word]]:
    verbs = defaultdict(list)
    for word in dict.fromkeys(words):
        if word.pos is PartOfSpeech.VERB:
            verbs[stem(word)].append(word)
    return verbs


def load_dictionary(wordnet: WordNet, dumps: Iterable[Path] = ()) -> Dictionary:
    """`dumps` come from kaikki.org, and only their verbs are kept. With an empty wordnet no source is read."""
    entries = list(read_idioms()) if wordnet.headwords else []
    for path in dumps:
        expressions = [entry for entry in read_kaikki(path) if entry.is_verb and " " in entry.lemma]
        if not expressions:
            raise InputError(f"{path} has no English verbal expressions. --wiktionary takes a dump from kaikki.org.")
        entries += expressions
    return Dictionary(wordnet, entries)
