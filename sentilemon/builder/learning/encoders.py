"""Load pretrained models, each at a fixed revision, and encode texts with the sentence encoder."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from sentilemon.builder.learning.cache import cached_vectors
from sentilemon.builder.learning.systems import encoder_problem
from sentilemon.builder.wordnet import Synset
from sentilemon.errors import SourceError

Vectors = NDArray[np.float32]  # one in each row


class Checkpoint(NamedTuple):
    """A model on Hugging Face. Its makers can change the main branch, so a commit is named too."""

    name: str
    revision: str

    @property
    def cache_name(self) -> str:
        return f"{self.name.rpartition('/')[2]}-{self.revision[:12]}"


SENTENCE_ENCODER = Checkpoint("sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130")
_DIMENSIONS = 768


def encode(texts: Sequence[str]) -> Vectors:
    """One vector of length 1 for each text. The model is loaded only for texts that are not in the cache."""
    return cached_vectors(
        SENTENCE_ENCODER.cache_name,
        _DIMENSIONS,
        texts,
        lambda missing: _sentence_encoder().encode(missing, batch_size=64, show_progress_bar=False),
    )


def encode_pooled(texts: Sequence[Sequence[str]]) -> Vectors:
    """One vector for each list of texts, in which earlier texts weigh more."""
    vectors = encode([text for senses in texts for text in senses])
    weights = np.array([1 / rank for senses in texts for rank in range(1, len(senses) + 1)], np.float32)
    starts = np.cumsum([0, *map(len, texts[:-1])])
    return np.asarray(normalize(np.add.reduceat(vectors * weights[:, None], starts)))


def synset_text(synset: Synset) -> str:
    """What is encoded of a sense: "deny, refuse: refuse to let have"."""
    return ": ".join(filter(None, (", ".join(synset.lemmas), synset.definition)))


def load_transformer(checkpoint: Checkpoint, head: str, **options: Any) -> tuple[Any, Any]:
    """A tokenizer and its model. `head` names a class of `transformers`, such as AutoModel."""

    def load(name: str, revision: str) -> tuple[Any, Any]:
        import torch
        import transformers

        torch.manual_seed(0)  # a head that the checkpoint lacks starts from random weights
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
        return tokenizer, getattr(transformers, head).from_pretrained(name, revision=revision, **options)

    tokenizer, model = _load(checkpoint, load)
    return tokenizer, model


def fastest_floats() -> Any:
    """bfloat16 is several times faster where the processor has it, and far slower where it is emulated."""
    import torch

    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


@cache
def _sentence_encoder() -> Any:
    def load(name: str, revision: str) -> Any:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(name, revision=revision).to(fastest_floats())

    return _load(SENTENCE_ENCODER, load)


def _load(checkpoint: Checkpoint, load: Callable[[str, str], Any]) -> Any:
    if problem := encoder_problem():
        raise SourceError(f"The model {checkpoint.name} cannot run: {problem}")
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        return load(*checkpoint)
    except (OSError, RuntimeError) as error:
        raise SourceError(
            f"The model {checkpoint.name} could not be loaded ({error}). Connect to huggingface.co once, "
            f"or point HF_HOME at a Hugging Face cache that holds its revision {checkpoint.revision}."
        ) from error
