"""The article's task-specific features. Each ranks the words of one part of speech, likeliest shifter first."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import numpy as np
from sklearn.preprocessing import normalize

from sentilemon.builder.learning.adsorption import similarity_graph
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.sources.lexicons import Effect
from sentilemon.lexicon.model import PartOfSpeech, Polarity, Word, lower_case
from sentilemon.text.english import ASPECTUAL_PARTICLES

BEST_ANY = "ANY-polar+PageRank"
ANTI_SHIFTER = "anti-shifter"
NEGATIONS = frozenset({"not", "no", "never", "none", "nothing", "nobody", "neither", "nor", "without", "hardly"})

_FEWEST_USES = 5  # a share of fewer uses is noise
_DAMPING = 0.85
_PAGERANK_STEPS = 50
_TOP_SHARES = (1, 3, 10, 30, 100)  # percent

Rankings = dict[str, list[Word]]
_Scores = Mapping[Word, float]


def rankings_by_pos(words: Collection[Word], resources: Resources) -> dict[PartOfSpeech, Rankings]:
    """The features whose resources are at hand. A list holds only the words that its feature retrieves."""
    groups = {pos: [word for word in words if word.pos is pos] for pos in {word.pos for word in words}}
    return {pos: {name: _ranked(scores) for name, scores in _scores(group, resources)} for pos, group in groups.items()}


def rank_features(ranked: Iterable[Rankings]) -> dict[Word, list[str]]:
    """The rankings as features for a classifier: the top shares of each list that a word falls in."""
    features: dict[Word, list[str]] = {}
    for name, words in (item for each in ranked for item in each.items()):
        for rank, word in enumerate(words):
            shares = (share for share in _TOP_SHARES if 100 * rank < share * len(words))
            features.setdefault(word, []).extend(f"the top {share}% by {name}" for share in shares)
    return features


def _ranked(scores: _Scores) -> list[Word]:
    return sorted(scores, key=lambda word: (-scores[word], word))


def _scores(words: Sequence[Word], resources: Resources) -> Iterator[tuple[str, _Scores]]:
    counts, effects = resources.counts, resources.effects
    frequency = {word: counts.frequency[lower_case(word)] if counts else 0 for word in words}

    def by_frequency(chosen: Iterable[Word]) -> _Scores:
        return {word: frequency[word] for word in chosen}

    def by_share(uses: Counter[Word], among: Iterable[Word] = words) -> _Scores:
        common = (word for word in among if frequency[word] >= _FEWEST_USES)
        return {word: uses[lower_case(word)] / frequency[word] for word in common if uses[lower_case(word)]}

    if counts:
        negative = [word for word in words if resources.polarities.get(lower_case(word)) is Polarity.NEGATIVE]
        any_polar = by_share(counts.with_scope(Polarity.POSITIVE, Polarity.NEGATIVE, with_any=True))
        embedded = [word for word in words if resources.has_vector(word)]
        yield "FREQ", by_frequency(word for word in words if frequency[word])
        yield "NEGATIVE", by_frequency(negative)
        yield "SIM", _similarity_to_negation(embedded, resources)
        yield "CLASH", by_share(counts.with_scope(Polarity.POSITIVE), negative)
        yield "ANY", by_share(counts.with_scope(with_any=True))
        yield "ANY-polar", any_polar
        yield BEST_ANY, _pagerank(embedded, any_polar, resources)
        yield ANTI_SHIFTER, by_share(counts.anti_shifter)
    if effects:
        found = {word: {effects.get(sense.synset) for sense in resources.wordnet.senses(word)} for word in words}
        harmful = (word for word in words if found[word] - {Effect.NONE, None} == {Effect.HARMFUL})
        yield "-EFFECT", by_frequency(harmful)
    yield "PRT", by_frequency(filter(_has_particle, words))


def _has_particle(word: Word) -> bool:
    return word.pos is PartOfSpeech.VERB and not ASPECTUAL_PARTICLES.isdisjoint(word.lemma.lower().split()[1:2])


def _similarity_to_negation(words: Sequence[Word], resources: Resources) -> _Scores:
    negations = [each for lemma in sorted(NEGATIONS) if resources.has_vector(each := Word(lemma, PartOfSpeech.OTHER))]
    if not negations:
        return {}
    centroid = resources.vectors(negations).mean(axis=0)
    return dict(zip(words, resources.vectors(words) @ centroid, strict=True))


def _pagerank(words: Sequence[Word], prior: _Scores, resources: Resources) -> _Scores:
    """Personalised PageRank on the word-similarity graph: a walk that restarts at words in proportion to `prior`."""
    restart = np.array([prior.get(word, 0.0) for word in words])
    if not restart.any():
        return {}
    steps = normalize(similarity_graph(resources.vectors(words)), norm="l1").T
    ranks = restart
    for _ in range(_PAGERANK_STEPS):
        ranks = _DAMPING * (steps @ ranks) + (1 - _DAMPING) * restart
    return dict(zip(words, ranks, strict=True))
