"""The ways in which the default system turns words into vectors. None of them looks at a label."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from sentilemon.builder.learning import encoder
from sentilemon.builder.views import prompts
from sentilemon.builder.views.dictionary import Dictionary, is_expression
from sentilemon.lexicon.model import Word

Matrix = NDArray[np.float32]
Representation = Callable[[Sequence[Word]], Matrix]  # a row for each word; zeros where it knows nothing

_PARAPHRASE_SHARE = 0.4
_SENSES = 3  # the view is that of the commonest sense, so later ones mostly mislead


def prompt_states(dictionary: Dictionary, words: Sequence[Word]) -> Matrix:
    """RoBERTa's reading of each word. For an expression it also reads the first definition in its place."""
    paraphrases = [
        prompts.paraphrase(definitions[0])
        if is_expression(word) and (definitions := dictionary.definitions(word))
        else word.lemma
        for word in words
    ]
    own = prompts.states([prompts.prompt(word.lemma, word.pos) for word in words])
    paraphrased = prompts.states(
        [prompts.prompt(text, word.pos) for text, word in zip(paraphrases, words, strict=True)]
    )
    return (1 - _PARAPHRASE_SHARE) * own + _PARAPHRASE_SHARE * paraphrased


def sense_vectors(dictionary: Dictionary, words: Sequence[Word]) -> Matrix:
    """The sentence vectors of each word's first definitions, or of its lemma if it has none."""
    senses = (
        [*dictionary.glosses(word), *map(encoder.synset_text, dictionary.synsets(word))][:_SENSES] for word in words
    )
    return pooled_vectors([texts or [word.lemma] for word, texts in zip(words, senses, strict=True)])


def pooled_vectors(texts: Sequence[Sequence[str]]) -> Matrix:
    """One vector for each list of texts, in which earlier texts weigh more."""
    vectors = encoder.encode([text for senses in texts for text in senses])
    weights = np.array([1 / rank for senses in texts for rank in range(1, len(senses) + 1)], np.float32)
    starts = np.cumsum([0, *map(len, texts[:-1])])
    return np.asarray(normalize(np.add.reduceat(vectors * weights[:, None], starts)))
