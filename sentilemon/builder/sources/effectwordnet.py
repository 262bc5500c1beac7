"""+/-EffectWordNet: whether a verb sense benefits or harms its object."""

from enum import StrEnum

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.cili import synsets_from_wordnet_30
from sentilemon.builder.sources.downloads import fetch, is_available
from sentilemon.builder.sources.wordnet.model import WordNet


class Effect(StrEnum):
    BENEFICIAL = "+Effect"
    HARMFUL = "-Effect"
    NONE = "Null"


def read_effects(wordnet: WordNet) -> dict[str, Effect] | None:
    """The effect of each of `wordnet`'s synsets that the resource covers. Its human labels win over its predictions."""
    files = [file for file in (catalogue.EFFECTS, catalogue.GOLD_EFFECTS) if is_available(file)]
    synsets = synsets_from_wordnet_30(wordnet) if files else None
    if synsets is None:
        return None
    rows = (line.split("\t") for file in files for line in fetch(file).read_text(encoding="utf-8").splitlines())
    return {synsets[f"{offset}-v"]: Effect(effect) for offset, effect, *_ in rows if f"{offset}-v" in synsets}
