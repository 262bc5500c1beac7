"""Parse one shard with spaCy."""

from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import DocBin

MODEL = "en_core_web_sm"
_ATTRIBUTES = ["ORTH", "LEMMA", "TAG", "POS", "HEAD", "DEP"]


@cache
def _pipeline() -> Language:
    return spacy.load(MODEL, exclude=["ner"])


def parse_shard(texts: list[str]) -> bytes:
    """The shard's parses as a serialized `DocBin`."""
    nlp = _pipeline()
    parses = DocBin(attrs=_ATTRIBUTES)
    # The zone frees the shard's strings, so that a worker's memory stays flat.
    with nlp.memory_zone():
        for doc in nlp.pipe(texts, batch_size=32):
            parses.add(doc)
        return parses.to_bytes()
