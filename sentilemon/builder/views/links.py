"""Link an expression that WordNet lacks to the verb synset that is nearest in meaning.

The sentence encoder proposes synsets, and a logistic regression picks one. It learns from the expressions that WordNet
does have, each with its own lemma struck out of its synsets, as if WordNet lacked it.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from sentilemon.builder.learning.dictionary import Dictionary, content_lemmas, is_expression
from sentilemon.builder.learning.encoders import Vectors, encode, encode_pooled, synset_text
from sentilemon.builder.wordnet import Synset
from sentilemon.lexicon.model import PartOfSpeech, Word

GOOD_MATCH = 0.15  # WordNet's senses are so fine that several are nearly right, and they share the probability
_PROPOSALS = 30
_GLOSSES = 3
_LEMMA_WEIGHT = 0.3


class Link(NamedTuple):
    synset: Synset
    probability: float  # that WordNet's makers would have put the expression in this very synset


class Proposal(NamedTuple):
    word: Word
    synsets: list[Synset]
    features: NDArray[np.float64]  # a row for each synset


class Linker:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        wordnet = dictionary.wordnet
        verbs = [word for word in wordnet.vocabulary() if word.pos is PartOfSpeech.VERB]
        self._synsets = list({synset.id: synset for verb in verbs for synset in dictionary.synsets(verb)}.values())
        self._rows = {synset.id: row for row, synset in enumerate(self._synsets)}
        self._vectors = encode([synset_text(synset) for synset in self._synsets])
        # A synset that holds only the expression would not exist without it, so it cannot be found.
        self.examples = [
            verb
            for verb in verbs
            if is_expression(verb) and dictionary.glosses(verb) and any(map(_has_lemmas, self._struck_out(verb)))
        ]

    def propose(self, words: Sequence[Word]) -> list[Proposal]:
        """Each word needs a gloss."""
        glosses = [self._dictionary.glosses(word)[:_GLOSSES] for word in words]
        first_glosses = encode([each[0] for each in glosses])
        queries = np.stack([first_glosses, encode_pooled(glosses), encode([word.lemma for word in words])], 2)
        struck_out = [self._struck_out(word) for word in words]
        texts = [synset_text(synset) for synsets in struck_out for synset in synsets if _has_lemmas(synset)]
        vectors = dict(zip(texts, encode(texts), strict=True))
        return [self._proposal(*each, vectors) for each in zip(words, queries, struck_out, strict=True)]

    def links(self, examples: Sequence[Proposal], proposals: Iterable[Proposal]) -> list[Link]:
        """Learn from the proposals for WordNet's own expressions, and pick the best synset of each other proposal."""
        is_right = [synset.id in self.own_synsets(each.word) for each in examples for synset in each.synsets]
        model = make_pipeline(StandardScaler(), LogisticRegression())
        model.fit(np.vstack([each.features for each in examples]), is_right)
        scored = ((each.synsets, model.predict_proba(each.features)[:, 1]) for each in proposals)
        return [Link(synsets[row.argmax()], float(row.max())) for synsets, row in scored]

    def own_synsets(self, word: Word) -> set[str]:
        return {sense.synset for sense in self._dictionary.wordnet.senses(word)}

    def _struck_out(self, word: Word) -> list[Synset]:
        own = (self._synsets[self._rows[synset]] for synset in sorted(self.own_synsets(word)))
        return [replace(synset, lemmas=tuple(filter(word.lemma.__ne__, synset.lemmas))) for synset in own]

    def _proposal(self, word: Word, query: Vectors, struck_out: list[Synset], vectors: dict[str, Vectors]) -> Proposal:
        cosines, synsets = self._vectors @ query, self._synsets.copy()
        for synset in struck_out:
            row = self._rows[synset.id]
            synsets[row], cosines[row] = synset, vectors[synset_text(synset)] @ query if _has_lemmas(synset) else -1
        closeness = cosines @ (0, 1, _LEMMA_WEIGHT)
        rows = np.argsort(-closeness)[:_PROPOSALS]
        glosses = self._dictionary.glosses(word)[:_GLOSSES]
        features = [
            [*cosines[row], closeness[row] - closeness[rows[0]], np.log(rank), *_overlap(word, glosses, synsets[row])]
            for rank, row in enumerate(rows, 1)
        ]
        return Proposal(word, [synsets[row] for row in rows], np.array(features))


def _has_lemmas(synset: Synset) -> bool:
    return bool(synset.lemmas)


def _overlap(word: Word, glosses: list[str], synset: Synset) -> list[float]:
    """What the synset's wording shares with the expression and its glosses, and how readily it takes in expressions."""
    texts = (" ".join(glosses), word.lemma, " ".join(synset.lemmas), synset.definition)
    gloss_words, own_words, lemma_words, defining_words = (set(content_lemmas(text)) for text in texts)
    clauses = [clause.strip().removeprefix("to ") + " " for clause in re.split("[;,.]| or ", ";".join(glosses).lower())]
    return [
        any(f"{lemma} " in clauses for lemma in synset.lemmas),
        any(clause.startswith(f"{lemma} ") for lemma in synset.lemmas for clause in clauses),
        min(len(gloss_words & lemma_words), 2),
        len(gloss_words & defining_words) / (len(gloss_words | defining_words) or 1),
        bool(own_words & lemma_words),
        np.log(len(synset.lemmas)),
        any(" " in lemma for lemma in synset.lemmas),
    ]
