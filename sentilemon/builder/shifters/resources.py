"""The corpus and the lexical resources behind the article's features, and what is said when one is missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sentilemon.builder.learning import word2vec
from sentilemon.builder.shifters.kernels import Floats
from sentilemon.builder.sources.effectwordnet import Effect, read_effects
from sentilemon.builder.sources.framenet import FrameNet, read_framenet
from sentilemon.builder.sources.nomlex import read_nominalizations
from sentilemon.builder.sources.subjectivity import read_subjectivity_lexicon, stand_in_polarities
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon.model import PartOfSpeech, Polarity, Word

if TYPE_CHECKING:
    from sentilemon.builder.corpus import Corpus, Counts


@dataclass
class Resources:
    framenet: FrameNet | None = None
    nominalizations: Mapping[str, set[str]] | None = None
    effects: Mapping[str, Effect] | None = None
    polarities: Mapping[Word, Polarity] = field(default_factory=dict)
    counts: "Counts | None" = None
    vectors: Any = None  # gensim's KeyedVectors
    notes: list[str] = field(default_factory=list)

    def has_vector(self, word: Word) -> bool:
        return self.vectors is not None and word2vec.has_vector(self.vectors, word)

    def unit_vectors(self, words: Sequence[Word]) -> Floats:
        return word2vec.unit_vectors(self.vectors, words)


def article_resources(wordnet: WordNet, corpus: "Corpus | None") -> Resources:
    """Everything that the user has supplied, including what is only for experiments."""
    clues = read_subjectivity_lexicon()
    resources = corpus_resources(wordnet, corpus, clues) if corpus else Resources()
    if wordnet.headwords:
        resources.framenet = read_framenet()
        resources.nominalizations = read_nominalizations()
        resources.effects = read_effects(wordnet)
    consequences = [
        (corpus, "No --corpus: FREQ, NEGATIVE, SIM, CLASH, ANY, anti-shifters and label propagation are left out."),
        (clues or not corpus, "No Subjectivity Lexicon: Hu and Liu's words give the polarities."),
        (resources.effects, "No EffectWordNet: -EFFECT is left out."),
        (resources.framenet, "No FrameNet: frames are left out."),
        (resources.nominalizations, "No NOMLEX: VerbLex links nouns to verbs by the wordnet alone."),
    ]
    resources.notes = [note for resource, note in consequences if not resource]
    return resources


def corpus_resources(wordnet: WordNet, corpus: "Corpus", clues: Mapping[Word, Polarity] | None = None) -> Resources:
    """The corpus's counts and vectors. Without `clues`, Hu and Liu's words give the polarities."""
    from sentilemon.builder.corpus import known_expressions

    polarities = clues or stand_in_polarities()
    nouns = {word.lemma: polarity for word, polarity in polarities.items() if word.pos is PartOfSpeech.NOUN}
    return Resources(
        polarities=polarities, counts=corpus.counts(nouns), vectors=corpus.vectors(known_expressions(wordnet))
    )
