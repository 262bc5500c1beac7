"""Tell a use of a two-word MWE from its words meeting by chance. Longer ones hardly ever do."""

from sentilemon.text import english as en
from sentilemon.text.cues import OVERT
from sentilemon.text.matcher import Match
from sentilemon.text.vocabulary import Vocabulary

_VERBS = "xyz"  # the possible tags of words that are nearly always verbs


def is_mention(match: Match, words: list[str], vocabulary: Vocabulary) -> bool:
    first, last = match.positions
    possible = vocabulary.possible_tags.get
    if last == first + 1:
        return words[first] not in en.HAVE or possible(words[last], "N") not in _VERBS + "av"  # "it would have fit"
    if match.verb != first:
        return True
    between = words[first + 1 : last]
    if words[first] in en.ADVERBS or (words[first] in en.DO and between[0] in ("not", "n't")):  # "even pick up"
        return False
    if words[last] in en.FUNCTION_WORDS:
        return not any(possible(word, "N") in _VERBS + "e" for word in between[-1:])  # "gets washed off"
    if words[first] in en.HAVE and possible(between[0], "N") in _VERBS + "e":
        return False
    if last + 1 < len(words) and possible(words[last + 1], "N") in "Nnp" and words[last + 1].isalpha():
        return False  # "have a heart attack"
    # "Hearing great things" is not "hearing things".
    own = vocabulary.polarities.get(match.expression, 0)
    return not any(
        own * vocabulary.polarities.get(word, 0) == -OVERT * OVERT and possible(word, "N") in "Aadj" for word in between
    )
