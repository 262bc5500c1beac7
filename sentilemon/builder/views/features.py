"""The ways in which the default system turns words into vectors. None of them looks at a label.

A sentence encoder takes "throw in the towel" to be about towels, so it is given the definitions. RoBERTa-large knows
the idiom, and the states of its upper middle layers show whether a sentence reports a feeling or passes a judgment.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sentilemon.builder.learning.cache import cached_vectors
from sentilemon.builder.learning.dictionary import Dictionary, is_expression
from sentilemon.builder.learning.encoders import (
    Checkpoint,
    Vectors,
    encode_pooled,
    fastest_floats,
    load_transformer,
    synset_text,
)
from sentilemon.lexicon.model import PartOfSpeech, Word

Representation = Callable[[Sequence[Word]], Vectors]  # zeros for a word of which it knows nothing


class MaskedModel(NamedTuple):
    checkpoint: Checkpoint
    dimensions: int
    layers: tuple[int, ...]  # whose states are averaged


MODEL = MaskedModel(
    Checkpoint("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59"), 1024, (14, 17, 20)
)
_PARAPHRASE_SHARE = 0.4
_SENSES = 3  # the view is that of the commonest sense, so later ones mostly mislead
_BATCH_SIZE = 64
_MAX_TOKENS = 64
_GLOSS_WORDS = 14

# The mask makes the model ask what the sentence says about its subject.
_PROMPTS = {
    PartOfSpeech.VERB: "They {}. They are <mask>.",
    PartOfSpeech.NOUN: "It is their {}. They are <mask>.",
    PartOfSpeech.ADJECTIVE: "They are {}. They are <mask>.",
    PartOfSpeech.ADVERB: "They act {}. They are <mask>.",
    PartOfSpeech.OTHER: "They act {}. They are <mask>.",
}
_SLOT_FILLERS = {
    "one's": "their",
    "oneself": "themselves",
    "one": "they",
    "someone": "him",
    "someone's": "his",
    "something": "it",
}


def prompt_states(dictionary: Dictionary, words: Sequence[Word]) -> Vectors:
    """RoBERTa's reading of each word. For an expression it also reads the first definition in its place."""
    paraphrases = [
        _paraphrase(definitions[0])
        if is_expression(word) and (definitions := dictionary.definitions(word))
        else word.lemma
        for word in words
    ]
    own = _states([_prompt(word.lemma, word.pos) for word in words])
    paraphrased = _states([_prompt(text, word.pos) for text, word in zip(paraphrases, words, strict=True)])
    return (1 - _PARAPHRASE_SHARE) * own + _PARAPHRASE_SHARE * paraphrased


def sense_vectors(dictionary: Dictionary, words: Sequence[Word]) -> Vectors:
    """The sentence vectors of each word's first definitions, or of its lemma if it has none."""
    senses = ([*dictionary.glosses(word), *map(synset_text, dictionary.synsets(word))][:_SENSES] for word in words)
    return encode_pooled([texts or [word.lemma] for word, texts in zip(words, senses, strict=True)])


def _prompt(phrase: str, pos: PartOfSpeech) -> str:
    return _PROMPTS[pos].format(" ".join(_SLOT_FILLERS.get(word, word) for word in phrase.split()))


def _paraphrase(gloss: str) -> str:
    """The start of a definition, in a form that can stand in for the expression that it defines."""
    first_part = re.sub(r"^[Tt]o |\(.*?\)", "", gloss).split(";")[0]
    return " ".join(first_part.strip(" .").split()[:_GLOSS_WORDS])


def _states(prompts: Sequence[str]) -> Vectors:
    """The mean hidden state of each prompt."""
    return cached_vectors(MODEL.checkpoint.cache_name, MODEL.dimensions, prompts, _compute_states)


def _compute_states(prompts: list[str]) -> Vectors:
    tokenizer, model = _loaded(MODEL)
    import torch

    means = np.empty((len(prompts), MODEL.dimensions), np.float32)
    by_length = np.argsort([len(tokens) for tokens in tokenizer(prompts).input_ids], kind="stable")
    for rows in np.split(by_length, range(_BATCH_SIZE, len(prompts), _BATCH_SIZE)):
        texts = [prompts[row] for row in rows]
        batch = tokenizer(texts, return_tensors="pt", padding=True, truncation=True, max_length=_MAX_TOKENS)
        with torch.inference_mode():
            layers = model(**batch, output_hidden_states=True).hidden_states
        # The start token is left out: its state is huge, and alike in every sentence.
        hidden = torch.stack([layers[layer][:, 1:].float() for layer in MODEL.layers]).mean(dim=0)
        is_token = batch.attention_mask[:, 1:, None]
        means[rows] = ((hidden * is_token).sum(dim=1) / is_token.sum(dim=1)).numpy()
    return means


@cache
def _loaded(chosen: MaskedModel) -> tuple[Any, Any]:
    tokenizer, model = load_transformer(chosen.checkpoint, "AutoModel", num_hidden_layers=max(chosen.layers))
    return tokenizer, model.to(fastest_floats())
