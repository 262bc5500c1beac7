"""Words and their senses as points to compare. A space holds no label, so one serves any number of fits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from sentilemon.builder.learning.dictionary import Dictionary
from sentilemon.builder.learning.encoders import encode, synset_text
from sentilemon.builder.learning.kernels import Floats, Grouped, Kernel, Linear, Radial, Rows, Sum, tf_idf
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.shifters.rankings import rank_features, rankings_by_pos
from sentilemon.builder.wordnet import Synset
from sentilemon.lexicon.model import PartOfSpeech, Word

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus

# What each of these counts for, where a word's own senses count for 1.
_RELATIVES = 0.3
_LEMMA = 0.6
_FORM = 0.45
_CORPUS = 0.3
_AFFIX_LENGTHS = (2, 3, 4, 5)
_DIMENSIONS = 256  # a third of the encoder's, and no less accurate


class FeatureSpace:
    """With `use_encoder` a sense is the vector of its synonyms and definition, and otherwise its WordNet features.

    `parts` are what two words are compared by, under the names that a reason gives them. `kernel` is their sum, and
    less between two parts of speech.
    """

    def __init__(
        self, dictionary: Dictionary, words: Iterable[Word], use_encoder: bool = True, corpus: "Corpus | None" = None
    ) -> None:
        self.dictionary = dictionary
        self.words = list(dict.fromkeys(words))
        self._word_rows = {word: row for row, word in enumerate(self.words)}
        own = [dictionary.meanings(word) for word in self.words]
        related = [self._relatives(word) for word in self.words]
        synsets = list({synset.id: synset for meanings in own + related for synset in meanings}.values())
        self._sense_rows = {synset.id: row for row, synset in enumerate(synsets)}

        self._word_parts: dict[str, Kernel] = {"its form": _linear(_FORM, map(_form_features, self.words))}
        if use_encoder:
            self._senses = _reduced(encode([synset_text(synset) for synset in synsets]))
            lemmas = _reduced(encode([word.lemma for word in self.words]))
            self._word_parts["the word as a whole"] = Radial(_LEMMA * _identity(len(self.words)), lemmas)
        else:
            self._senses, self._sense_feature_names = tf_idf(map(dictionary.wordnet_features, synsets))
        if corpus:
            resources = Resources(dictionary.wordnet, corpus, with_lexicons=False)
            ranks = rank_features(rankings_by_pos(self.words, resources).values())
            self._word_parts["its ranks"] = _linear(_CORPUS, (ranks.get(word, ["no use"]) for word in self.words))

        definitions = self._sense_sets(self._members(own) + _RELATIVES * self._members(related))
        self.parts = {"its definitions": definitions, **self._word_parts}
        self._parts_of_speech = np.array([list(PartOfSpeech).index(word.pos) for word in self.words])
        self.kernel = Grouped(Sum(list(self.parts.values())), self._parts_of_speech)
        self.sense_kernel = Sum([self._sense_sets(_identity(len(synsets)))])

    @cached_property
    def usage_kernel(self) -> Kernel:
        """Compares words as they are mostly used, where `kernel` lets a rare sense count in full."""
        members = normalize(self._weighted([self._sense_weights(word) for word in self.words]), norm="l1")
        return Sum([self._sense_sets(members), *self._word_parts.values()])

    def rows(self, words: Iterable[Word]) -> Rows:
        return np.array([self._word_rows[word] for word in words], np.intp)

    def sense_rows(self, synsets: Iterable[str]) -> Rows:
        return np.array([self._sense_rows[synset] for synset in synsets], np.intp)

    def _sense_sets(self, members: sparse.csr_array) -> Kernel:
        if sparse.issparse(self._senses):
            return Linear(members @ self._senses, self._sense_feature_names)
        return Radial(members, self._senses)

    def _sense_weights(self, word: Word) -> dict[str, float]:
        counts = {sense.synset: sense.frequency for sense in self.dictionary.wordnet.senses(word)}
        ranked = enumerate(self.dictionary.meanings(word), 1)
        return {synset.id: (counts.get(synset.id, 0) + 1 / rank) ** 0.5 for rank, synset in ranked}

    def _relatives(self, word: Word) -> list[Synset]:
        """A verb's hypernyms, or the senses of the verbs behind another word."""
        dictionary = self.dictionary
        if word.pos is PartOfSpeech.VERB:
            return [hypernym for synset in dictionary.meanings(word) for hypernym in dictionary.hypernyms(synset)]
        return [synset for verb in dictionary.related_verbs(word) for synset in dictionary.meanings(verb)]

    def _members(self, meanings: Iterable[Sequence[Synset]]) -> sparse.csr_array:
        # One shifting sense makes a shifter, so more senses weigh more, though less than in proportion.
        return normalize(self._weighted([{synset.id: 1.0 for synset in synsets} for synsets in meanings]))

    def _weighted(self, rows: Sequence[Mapping[str, float]]) -> sparse.csr_array:
        weights = np.array([weight for row in rows for weight in row.values()], np.float32)
        columns = self.sense_rows(synset for row in rows for synset in row)
        starts = np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((weights, columns, starts), shape=(len(rows), len(self._sense_rows)))


def _form_features(word: Word) -> Iterator[str]:
    """Affixes and particles, which often mark a shifter: un-, de-, -less, off."""
    tokens = word.lemma.lower().split()
    for length in _AFFIX_LENGTHS:
        yield f"the start {tokens[0][:length]}-"
        yield f"the ending -{tokens[0][-length:]}"
    yield from (f'the word "{token}"' for token in tokens)


def _reduced(vectors: Floats) -> Floats:
    """Unit vectors along the principal components."""
    vectors -= vectors.mean(axis=0)
    _, components = np.linalg.eigh(vectors.T @ vectors)
    return np.asarray(normalize(vectors @ components[:, -_DIMENSIONS:]))


def _linear(weight: float, items: Iterable[Iterable[str]]) -> Linear:
    features, names = tf_idf(items)
    return Linear(weight * features, names)


def _identity(size: int) -> sparse.csr_array:
    return sparse.eye_array(size, dtype=np.float32, format="csr")
