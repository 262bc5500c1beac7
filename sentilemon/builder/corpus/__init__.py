"""Turn a text corpus into cached parses, counts and word vectors, shard by shard."""

from sentilemon.builder.corpus.corpus import Corpus
from sentilemon.builder.corpus.counts import Counts
from sentilemon.builder.corpus.expressions import Expressions, MentionFinder, known_expressions
from sentilemon.builder.corpus.sentences import Sentence

__all__ = ["Corpus", "Counts", "Expressions", "MentionFinder", "Sentence", "known_expressions"]
