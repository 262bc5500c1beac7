"""What the corpus shows about an expression: who its agents are (PATT), and what complements it takes (SUBC)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from sentilemon.builder.corpus import Corpus, Expressions, MentionFinder, Sentence
from sentilemon.text.matcher import Match

MENTION = "mention"
HOLDER_AS_AGENT = "holder as agent"
REPROACH = "reproach"

# Nouns for people whose role is to have opinions, with those that reviews use.
_HOLDER_NOUNS = """advocate agitator analyst audience censor consumer critic customer defender detractor enthusiast
    examiner expert fan inspector marketer observer opponent optimist pessimist proponent purist reader referee
    respondent reviewer sceptic skeptic supporter surveyor viewer"""
_TYPICAL_HOLDERS = frozenset(_HOLDER_NOUNS.split())
_REPROACHES = {
    "of": {"accuse", "guilty", "suspect"},
    "for": {"attack", "blame", "condemn", "criticise", "criticize", "fault", "forgive", "rebuke", "reproach"},
}
_COMPLEMENTS = {"ccomp": "clause", "xcomp": "infinitive", "acl": "clause", "dobj": "object", "dative": "object"}


def pattern_counts(corpus: Corpus, expressions: Expressions) -> dict[str, Counter[str]]:
    """For each expression, in lower case, how many of its mentions show each pattern."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (expression, pattern), count in corpus.count("view-patterns-1", count_patterns, expressions).items():
        counts[expression.lower()][pattern] += count
    return dict(counts)


def count_patterns(sentences: Iterable[Sentence], expressions: Expressions) -> Counter[tuple[str, str]]:
    finder = MentionFinder(expressions)
    return Counter(
        (mention.expression, pattern)
        for sentence in sentences
        for mention in finder.find(sentence)
        for pattern in {MENTION, *_opinion_patterns(sentence, mention.verb), *_complements(sentence, mention)}
    )


def _opinion_patterns(sentence: Sentence, verb: int) -> Iterator[str]:
    subjects = (child for child in sentence.children(verb) if sentence.deps[child] == "nsubj")
    if any(sentence.lemmas[subject] in _TYPICAL_HOLDERS for subject in subjects):
        yield HOLDER_AS_AGENT
    preposition = sentence.heads[verb]
    if sentence.lemmas[sentence.heads[preposition]] in _REPROACHES.get(sentence.lemmas[preposition], ()):
        yield REPROACH


def _complements(sentence: Sentence, mention: Match) -> Iterator[str]:
    """What depends on the expression's words without being one of them."""
    for position in mention.positions:
        for child in sentence.children(position):
            dep = sentence.deps[child]
            if child in mention.positions or child < mention.verb:
                continue
            if dep in _COMPLEMENTS:
                yield _COMPLEMENTS[dep]
            elif dep in ("prep", "pobj", "pcomp"):
                yield "prepositional object"
                yield f"object of {sentence.lemmas[child if dep == 'prep' else position]}"
