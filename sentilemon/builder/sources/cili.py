"""The Collaborative Interlingual Index, which ties the synsets of different wordnets together."""

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.catalogue import SourceFile
from sentilemon.builder.sources.downloads import fetch, is_available
from sentilemon.builder.sources.wordnet.model import WordNet


def read_ili_map(file: SourceFile) -> dict[str, str]:
    """Each synset's interlingual id."""
    return {synset: ili for ili, synset in map(str.split, fetch(file).read_text(encoding="utf-8").splitlines())}


def synsets_from_wordnet_30(wordnet: WordNet) -> dict[str, str] | None:
    """Map WordNet 3.0's synsets, such as 00817003-v, to the same synsets in `wordnet`."""
    if not is_available(catalogue.ILI_MAP_30):
        return None
    by_ili = {synset.ili: synset.id for synset in wordnet.synsets.values()}
    return {offset: by_ili[ili] for offset, ili in read_ili_map(catalogue.ILI_MAP_30).items() if ili in by_ili}
