"""Tell a use of an MWE from a literal one, and from its words meeting by chance."""

from sentilemon.text import english as en
from sentilemon.text.cues import OVERT
from sentilemon.text.matcher import Match
from sentilemon.text.vocabulary import Vocabulary

# Possible tags, as `tagging` describes them.
_VERBS, _NOUNS, _ADJECTIVES = "xyze", "Nnp", "Aadj"


def is_mention(match: Match, words: list[str], vocabulary: Vocabulary) -> bool:
    """For a verbal MWE."""
    first, last = match.positions[0], match.positions[-1]
    if match.verb != first:
        return True
    if match.expression in vocabulary.idioms and _is_literal(match.expression.split(), words[first : last + 1]):
        return False
    return len(match.positions) > 2 or not _is_chance(match.expression, first, last, words, vocabulary)


def _is_literal(idiom: list[str], used: list[str]) -> bool:
    """An idiom keeps its article: "had the ball" and "turns a corner" mean what they say."""
    wanted, found = en.PLAIN_ARTICLES.intersection(idiom), en.PLAIN_ARTICLES.intersection(used)
    return bool(wanted and found) and ("the" in wanted) != ("the" in found)


def _is_chance(expression: str, first: int, last: int, words: list[str], vocabulary: Vocabulary) -> bool:
    """For two words. More hardly ever meet by chance."""
    term = vocabulary.term
    verb, between = words[first], words[first + 1 : last]
    if verb in en.HAVE and term(words[first + 1]).tag in _VERBS + "a" * (not between):  # "would have fit"
        return True
    if not between:
        return False
    if verb in en.ADVERBS or (verb in en.DO and between[0] in ("not", "n't")):  # "even pick up"
        return True
    if words[last] in en.FUNCTION_WORDS:
        return term(between[-1]).tag in _VERBS  # "gets washed off"
    following = words[last + 1] if last + 1 < len(words) else "."
    if term(following).tag in _NOUNS and following.isalpha():  # "have a heart attack"
        return True
    # "Hearing great things" is not "hearing things".
    own = term(expression).polarity
    return any(own * term(word).polarity == -OVERT * OVERT and term(word).tag in _ADJECTIVES for word in between)
