"""A system that needs no pretrained model: logistic regression on a word's spelling and its definitions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

from sentilemon.builder.views.dictionary import Dictionary, is_expression
from sentilemon.builder.views.learner import Chances, Labels, chances_of
from sentilemon.builder.wordnet import Synset
from sentilemon.lexicon.model import Word

_SENSES = 3
_RELATIONS = ("hypernym", "similar", "also", "attribute")
_HYPERNYM_STEPS = 4
_AFFIX_LENGTHS = (2, 3, 4, 5, 6)


class Lexical:
    """A `Learner`."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._clues = [cache(clues) for clues in (_spelling, self._defining_words, self._relatives)]

    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        features = make_union(*(TfidfVectorizer(analyzer=clues, sublinear_tf=True) for clues in self._clues))
        model = make_pipeline(features, LogisticRegression(C=4, max_iter=1000))
        return chances_of(model.fit(list(labels), list(labels.values())), words)

    def _defining_words(self, word: Word) -> list[str]:
        synonyms = [lemma for synset in self._dictionary.synsets(word)[:_SENSES] for lemma in synset.lemmas]
        text = " ".join([word.lemma, *synonyms, *self._dictionary.definitions(word)[:_SENSES]])
        return [word.pos, *re.findall(r"\w+", text.lower())]

    def _relatives(self, word: Word) -> list[str]:
        """Its place in the wordnet, and that of the words that it is derived from."""
        wordnet = self._dictionary.wordnet
        derived = [other for sense in wordnet.senses(word)[:1] for other in sense.relations.get("derivation", ())]
        synsets = self._dictionary.synsets(word)[:_SENSES]
        synsets += [synset for other in derived for synset in self._dictionary.synsets(other)[:1]]
        return [word.pos, *(clue for synset in synsets for clue in self._neighbourhood(synset))]

    def _neighbourhood(self, synset: Synset) -> Iterator[str]:
        yield synset.id
        yield str(synset.lexfile)
        yield from (target for name in _RELATIONS for target in synset.relations.get(name, ()))
        for _ in range(_HYPERNYM_STEPS):
            for parent in synset.relations.get("hypernym", ())[:1]:
                synset = self._dictionary.wordnet.synsets.get(parent, synset)
                yield parent


def _spelling(word: Word) -> list[str]:
    lemma = word.lemma.lower()
    if is_expression(word):
        return [f"{lemma.count(' ') + 1} words", *lemma.split()]
    return [word.pos, *(affix for size in _AFFIX_LENGTHS for affix in (f"{lemma[:size]}-", f"-{lemma[-size:]}"))]
