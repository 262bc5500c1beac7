"""The corpus and the lexical resources that the articles' features draw on."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np

from sentilemon.builder import published
from sentilemon.builder.learning.encoders import Vectors
from sentilemon.builder.sources import lexicons
from sentilemon.builder.wordnet import WordNet
from sentilemon.errors import missing_module_hint
from sentilemon.lexicon.model import OPEN_CLASSES, PartOfSpeech, Polarity, Word

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus, Counts, Expressions

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Resources:
    """Each part is read when it is first asked for, and is empty if the user has not supplied it.

    Without `with_lexicons`, nothing is read that is licensed for experiments only. The corpus is searched for the
    known MWEs, and for those among `verbs`.
    """

    wordnet: WordNet
    corpus: "Corpus | None" = None
    with_lexicons: bool = True
    verbs: Sequence[str] = ()

    @property
    def _reads_lexicons(self) -> bool:
        return self.with_lexicons and bool(self.wordnet.headwords)

    @cached_property
    def framenet(self) -> lexicons.FrameNet:
        return lexicons.read_framenet() if self._reads_lexicons else lexicons.FrameNet(())

    @cached_property
    def nominalizations(self) -> Mapping[str, set[str]]:
        return lexicons.read_nominalizations() if self._reads_lexicons else {}

    @cached_property
    def effects(self) -> Mapping[str, lexicons.Effect]:
        return lexicons.read_effects(self.wordnet) if self._reads_lexicons else {}

    @cached_property
    def subjectivity_lexicon(self) -> Mapping[Word, Polarity]:
        return lexicons.read_subjectivity_lexicon() if self.with_lexicons else {}

    @cached_property
    def polarities(self) -> Mapping[Word, Polarity]:
        """The Subjectivity Lexicon, or else Hu and Liu's words in every part of speech."""
        return self.subjectivity_lexicon or {
            Word(lemma, pos): polarity for lemma, polarity in published.polarities().items() for pos in OPEN_CLASSES
        }

    @cached_property
    def counts(self) -> "Counts | None":
        if not self.corpus:
            return None
        nouns = {word.lemma: polarity for word, polarity in self.polarities.items() if word.pos is PartOfSpeech.NOUN}
        return self.corpus.counts(nouns)

    @cached_property
    def expressions(self) -> "Expressions":
        from sentilemon.builder.corpus import known_expressions

        return known_expressions(self.wordnet, self.verbs)

    @cached_property
    def word2vec(self) -> Any:
        """gensim's `KeyedVectors`. It is empty without a corpus, and on a Python that gensim has no build for."""
        if self.corpus and not find_spec("gensim"):
            log.warning("The features that need word vectors are left out. %s", missing_module_hint("gensim"))
            return ()
        return self.corpus.vectors(self.expressions) if self.corpus else ()

    def has_vector(self, word: Word) -> bool:
        return word.lemma.lower() in self.word2vec

    def vectors(self, words: Sequence[Word]) -> Vectors:
        """Each word's vector at length 1, or zeros for a word that is too rare."""
        rows = np.zeros((len(words), self.word2vec.vector_size), np.float32)
        for row, word in enumerate(words):
            if self.has_vector(word):
                rows[row] = self.word2vec.get_vector(word.lemma.lower(), norm=True)
        return rows
