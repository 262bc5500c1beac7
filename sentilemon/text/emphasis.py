"""Words that change how much their neighbours count toward the score, without shifting them."""

from sentilemon.text import english as en
from sentilemon.text.cues import OVERT
from sentilemon.text.reading import Reading

DEGREES = {
    **dict.fromkeys(
        en.words("""very so really extremely highly truly totally absolutely completely utterly incredibly super most
        especially exceptionally terribly awfully deeply thoroughly seriously remarkably insanely"""),
        1.4,
    ),
    **dict.fromkeys(en.words("pretty quite rather"), 1.0),
    **dict.fromkeys(en.words("slightly somewhat fairly mildly kinda bit minor slight occasional"), 0.6),
}
# These do not mean what their polar or negation words do. They have only the weight that reviews give them.
_SET_PHRASES = """as well, kind of, sort of, pretty much, no matter, at least, great deal, not to mention, no wonder,
    at best, nothing short of, nothing less than, can't wait, can't help, no doubt, no idea, so far, supposed to,
    never again, one star, 1 star, two stars, 2 stars, four stars, 4 stars, five stars, 5 stars"""
SET_PHRASES = frozenset(phrase.strip() for phrase in _SET_PHRASES.split(","))
POLAR_SYMBOLS = {
    **dict.fromkeys(en.words(":) :-) ;) ;-) \u2764 \u263a 👍 👏 😀 😁 😃 😄 😊 😍 🙂 🥰 🎉 💕 💯"), OVERT),
    **dict.fromkeys(en.words(":( :-( \u2639 👎 💔 💩 😒 😞 😠 😡 😢 😤 😩 🙁 🙄 🤢 🤬 🤮"), -OVERT),
}
_CONTRASTS = en.words("but however")
_CONCESSIONS = en.words("although though despite")
_UNREAL = en.words("if unless should expected expecting hoped hoping")
_UNREAL_WITH_HAVE = en.words("would could might should")
_WORK = en.words("works worked")  # praise for a thing, but not for a person
_ONLY_AS_VERBS = en.words("like please")
_BEFORE_A_VERB = en.SUBJECT_PRONOUNS | en.DO | en.MODALS | en.words("you to not n't really also who people never")
TRIGGERS = frozenset(DEGREES).union(
    _CONTRASTS, _CONCESSIONS, _UNREAL, _UNREAL_WITH_HAVE, _ONLY_AS_VERBS, _WORK, ("too", "well", "wish")
)
EXCESS = "<too much>"
_CLAUSE_ENDS = en.PUNCTUATION | _CONTRASTS
_LONGEST_CLAUSE = 25


def emphasize(reading: Reading, place: int) -> None:
    """Apply the trigger word at `place`."""
    keys, factors = reading.keys, reading.factors
    word = keys[place]
    following = keys[place + 1] if place + 1 < len(keys) else "."
    if word in DEGREES:
        if following not in en.PUNCTUATION and (word != "pretty" or reading.terms[place + 1].tag not in "NnpCE"):
            factors[place + 1] *= DEGREES[word]
            reading.mute(place)
    elif word in _ONLY_AS_VERBS:
        if not place or keys[place - 1] not in _BEFORE_A_VERB:
            reading.mute(place)
    elif word in _WORK:
        if keys[place - 1] in ("i", "he", "she", "we", "who"):
            reading.mute(place)
    elif word == "well":
        if following == "," and (not place or keys[place - 1] in en.PUNCTUATION):
            reading.mute(place)
    elif word == "too":
        if following not in en.FUNCTION_WORDS and keys[place - 1] not in ("not", "isn't", "never", "wasn't"):
            reading.count_as(place, EXCESS)
            factors[place + 1] = 0.0
            if keys[place + 2 : place + 3] == ["to"]:  # "too slow to enjoy"
                _scale(reading, range(place + 3, len(keys)), -0.3, _CLAUSE_ENDS)
    elif word in _CONTRASTS:  # what comes after "but" is what the writer means
        _scale(reading, range(place - 1, max(place - _LONGEST_CLAUSE, -1), -1), 0.5, en.SENTENCE_ENDS)
        _scale(reading, range(place + 1, len(keys)), 1.25, en.SENTENCE_ENDS)
    elif word in _CONCESSIONS:
        _scale(reading, range(place + 1, len(keys)), 0.5, _CLAUSE_ENDS)
    elif word == "wish" or (word in _UNREAL_WITH_HAVE and following in ("have", "'ve")):
        # "Would have been great" and "I wish it worked" say that it was not and does not.
        if following not in ("you", "to"):
            _scale(reading, range(place, len(keys)), -0.3, _CLAUSE_ENDS)
    elif word in _UNREAL:
        _scale(reading, range(place + 1, len(keys)), 0.3, _CLAUSE_ENDS)


def _scale(reading: Reading, places: range, factor: float, ends: frozenset[str]) -> None:
    keys, factors = reading.keys, reading.factors
    for place in places[:_LONGEST_CLAUSE]:
        if keys[place] in ends:
            break
        factors[place] *= factor
