"""The Collaborative Interlingual Index, which ties the synsets of different wordnets together."""

from sentilemon.builder import sources
from sentilemon.builder.crossing import read_ili_map
from sentilemon.builder.downloads import is_available
from sentilemon.builder.wordnet import WordNet


def synsets_from_wordnet_30(wordnet: WordNet) -> dict[str, str] | None:
    """Map WordNet 3.0's synsets, such as 00817003-v, to the same synsets in `wordnet`."""
    if not is_available(sources.ILI_MAP_30):
        return None
    by_ili = {synset.ili: synset.id for synset in wordnet.synsets.values()}
    return {offset: by_ili[ili] for offset, ili in read_ili_map(sources.ILI_MAP_30).items() if ili in by_ili}
