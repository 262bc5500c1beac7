"""What the shifter features need from a corpus: frequencies, scopes and anti-shifter modifiers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from sentilemon.builder.corpus.sentences import Sentence
from sentilemon.builder.corpus.words import ADJECTIVE, NOUN, VERB, TaggedLemma, content_words
from sentilemon.lexicon.model import Polarity, Word

# The article's anti-shifter feature: words that these modify tend not to shift. A noun takes the adjective forms.
ANTI_SHIFTER_MODIFIERS = {
    "advmod": {"exclusively", "first", "newly", "specially"},
    "amod": {"exclusive", "first", "new", "special"},
}


class Relation(StrEnum):
    """How a word governs its scope. The names are those of Stanford's dependencies, as in the article."""

    DOBJ = "dobj"  # ruined their party
    NN = "nn"  # a cancer cure
    PREP_OF = "prep_of"  # the destruction of my dreams
    AMOD = "amod"  # the exonerated convict
    NSUBJ = "nsubj"  # the hero is dead


class Scope(NamedTuple):
    word: Word  # the word that has the scope
    relation: Relation
    polarity: Polarity | None  # of the scope; None if the lexicon lacks it, or it is no noun
    has_any: bool  # whether the scope has the determiner "any"


class Counts(NamedTuple):
    """A whole corpus's counts. Lemmas are in lower case, and particle verbs have a space."""

    tokens: int
    frequency: Counter[Word]
    anti_shifter: Counter[Word]  # uses with an anti-shifter modifier
    scopes: Counter[Scope]

    def with_scope(self, *polarities: Polarity, with_any: bool = False) -> Counter[Word]:
        """How often each word has a scope: of one of `polarities` if any are given, and with "any" if asked."""
        uses: Counter[Word] = Counter()
        for scope, count in self.scopes.items():
            if (scope.has_any or not with_any) and (scope.polarity in polarities or not polarities):
                uses[scope.word] += count
        return uses


class ShardCounts(NamedTuple):
    """One shard's counts. They keep each scope's noun, so that they serve for any polarity lexicon."""

    tokens: int
    frequency: Counter[TaggedLemma]
    anti_shifter: Counter[TaggedLemma]
    scopes: Counter[tuple[TaggedLemma, Relation, str, bool]]


def count_shard(sentences: Iterable[Sentence]) -> ShardCounts:
    counts = ShardCounts(0, Counter(), Counter(), Counter())
    tokens = 0
    for sentence in sentences:
        words, parts = content_words(sentence)
        tokens += len(sentence.words)
        counts.frequency.update(words.values())
        with_any, with_modifier = _marked_positions(sentence)
        for position in with_modifier & words.keys():
            counts.anti_shifter[words[position]] += 1
        for governor, relation, scope in _scopes(sentence, words):
            if scope not in parts:
                noun = words[scope][0] if scope in words and words[scope][1] is NOUN else ""
                counts.scopes[words[governor], relation, noun, scope in with_any] += 1
    return counts._replace(tokens=tokens)


def _marked_positions(sentence: Sentence) -> tuple[set[int], set[int]]:
    """The words that have the determiner "any", and those that have an anti-shifter modifier."""
    with_any, with_modifier = set(), set()
    for lemma, dep, head in zip(sentence.lemmas, sentence.deps, sentence.heads, strict=True):
        if lemma == "any" and dep == "det":
            with_any.add(head)
        elif dep in ANTI_SHIFTER_MODIFIERS and lemma in ANTI_SHIFTER_MODIFIERS[dep]:
            with_modifier.add(head)
    return with_any, with_modifier


def _scopes(sentence: Sentence, words: Mapping[int, TaggedLemma]) -> Iterator[tuple[int, Relation, int]]:
    """Map spaCy's labels onto the five relations, as the positions of a word and of its scope."""
    heads = sentence.heads
    pos = {position: use[1] for position, use in words.items()}
    for position, dep in enumerate(sentence.deps):
        head = heads[position]
        if dep == "dobj" and pos.get(head) is VERB:
            yield head, Relation.DOBJ, position
        elif dep == "compound" and pos.get(head) is NOUN:
            yield head, Relation.NN, position
        elif dep == "pobj" and sentence.lemmas[head] == "of" and pos.get(heads[head]) is NOUN:
            yield heads[head], Relation.PREP_OF, position
        elif dep == "amod" and pos.get(position) is ADJECTIVE:
            yield position, Relation.AMOD, head
        elif dep == "acomp" and pos.get(position) is ADJECTIVE:
            # spaCy attaches the subject to the copula, and Stanford to the adjective.
            subjects = (child for child in sentence.children(head) if sentence.deps[child] == "nsubj")
            yield from ((position, Relation.NSUBJ, subject) for subject in subjects)


def sum_counts(shards: Iterable[ShardCounts], polarities: Mapping[str, Polarity]) -> Counts:
    """Sum the shards. A scope's noun is replaced by its polarity, so that the sum grows only with the vocabulary."""
    tokens = 0
    frequency: Counter[TaggedLemma] = Counter()
    anti_shifter: Counter[TaggedLemma] = Counter()
    scopes: Counter[tuple[TaggedLemma, Relation, Polarity | None, bool]] = Counter()
    for shard in shards:
        tokens += shard.tokens
        frequency.update(shard.frequency)
        anti_shifter.update(shard.anti_shifter)
        for (use, relation, noun, has_any), count in shard.scopes.items():
            scopes[use, relation, polarities.get(noun), has_any] += count
    words = {use: Word(*use) for use in frequency}
    return Counts(
        tokens,
        Counter({words[use]: count for use, count in frequency.items()}),
        Counter({words[use]: count for use, count in anti_shifter.items()}),
        Counter({Scope(words[key[0]], *key[1:]): count for key, count in scopes.items()}),
    )
