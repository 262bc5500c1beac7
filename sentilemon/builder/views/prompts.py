"""What a masked language model makes of a word in a short sentence.

A sentence encoder takes "throw in the towel" to be about towels. RoBERTa-large knows the idiom, and the states of its
upper middle layers show whether a sentence reports a feeling or passes a judgment.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentilemon.builder.learning import pretrained
from sentilemon.lexicon.model import PartOfSpeech


class MaskedModel(NamedTuple):
    name: str
    dimensions: int
    layers: tuple[int, ...]  # whose states are averaged


MODEL = MaskedModel("FacebookAI/roberta-large", 1024, (14, 17, 20))  # of 24 layers
_BATCH_SIZE = 64
_MAX_TOKENS = 64
_GLOSS_WORDS = 14

# The mask makes the model ask what the sentence says about its subject.
_PROMPTS = {
    PartOfSpeech.VERB: "They {}. They are <mask>.",
    PartOfSpeech.NOUN: "It is their {}. They are <mask>.",
    PartOfSpeech.ADJECTIVE: "They are {}. They are <mask>.",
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


def prompt(phrase: str, pos: PartOfSpeech) -> str:
    return _PROMPTS[pos].format(" ".join(_SLOT_FILLERS.get(word, word) for word in phrase.split()))


def paraphrase(gloss: str) -> str:
    """The start of a definition, in a form that can stand in for the expression that it defines."""
    first_part = re.sub(r"^[Tt]o |\(.*?\)", "", gloss).split(";")[0]
    return " ".join(first_part.strip(" .").split()[:_GLOSS_WORDS])


def states(prompts: Sequence[str]) -> NDArray[np.float32]:
    """The mean hidden state of each prompt."""
    name = f"{MODEL.name.rpartition('/')[2]}-states"
    return pretrained.cached_vectors(name, MODEL.dimensions, prompts, _compute_states)


def _compute_states(prompts: list[str]) -> NDArray[np.float32]:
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
def _loaded(chosen: MaskedModel) -> Any:
    def load() -> Any:
        from transformers import AutoModel, AutoTokenizer

        options = {"num_hidden_layers": max(chosen.layers), "dtype": pretrained.fastest_floats()}
        return AutoTokenizer.from_pretrained(chosen.name), AutoModel.from_pretrained(chosen.name, **options)

    return pretrained.load(chosen.name, load)
