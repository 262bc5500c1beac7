"""What a wordnet and the user's own glosses say about a word. Nothing here depends on a label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from nltk.stem import PorterStemmer

from sentilemon.builder.wordnet import Synset, WordNet
from sentilemon.lexicon.model import PartOfSpeech, Word

_AFFIX_LENGTHS = (2, 3, 4, 5)
_porter_stem = cache(PorterStemmer().stem)


class Dictionary:
    def __init__(self, wordnet: WordNet, glosses: Mapping[Word, str] | None = None) -> None:
        self.wordnet = wordnet
        self._glosses = glosses or {}
        self._verbs_by_stem = defaultdict(list)
        for word in dict.fromkeys([*wordnet.vocabulary(), *self._glosses]):
            if word.pos is PartOfSpeech.VERB:
                self._verbs_by_stem[stem(word)].append(word)

    def meanings(self, word: Word) -> list[Synset]:
        """The word's synsets and then the user's gloss. A word with neither has itself as its one meaning."""
        synsets = [self.wordnet.synsets[sense.synset] for sense in self.wordnet.senses(word)]
        if word in self._glosses or not synsets:
            synsets.append(Synset(word.id, None, None, self._glosses.get(word, ""), (), (word.lemma,), {}))
        return synsets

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


def form_features(word: Word) -> Iterator[str]:
    """Affixes and particles, which often mark a shifter: un-, de-, -less, off."""
    tokens = word.lemma.lower().split()
    for length in _AFFIX_LENGTHS:
        yield f"the start {tokens[0][:length]}-"
        yield f"the ending -{tokens[0][-length:]}"
    yield from (f'the word "{token}"' for token in tokens)


def stem(word: Word) -> str:
    return str(_porter_stem(word.lemma.lower().replace("-", " ")))
