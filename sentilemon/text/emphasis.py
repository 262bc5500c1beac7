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
BLEACHED = en.words("""clearly simply merely largely mostly nearly shortly lately hardly barely surely certainly
    apparently obviously honestly frankly roughly richly purely exactly precisely ideally hopefully readily""")
# Their words mean nothing polar or negative here.
SET_PHRASES = frozenset(
    "as well,kind of,sort of,pretty much,not only,no matter,at least,or not,a great deal,not to mention,no wonder,"
    "why not,a little,a few,at best,oh well,well over,more or less,nothing short of,nothing less than,if not,"
    "can't wait,can't help,no doubt,so far,used to,supposed to,better off,no longer than,of course,not least,"
    "one star,1 star,two stars,2 stars,four stars,4 stars,five stars,5 stars,never again,no idea".split(",")
)
POLAR_SYMBOLS = {
    **dict.fromkeys(":) :-) ;) ;-) \u2764 \u263a 👍 👏 😀 😁 😃 😄 😊 😍 🙂 🥰 🎉 💕 💯".split(), OVERT),
    **dict.fromkeys(":( :-( \u2639 👎 💔 💩 😒 😞 😠 😡 😢 😤 😩 🙁 🙄 🤢 🤬 🤮".split(), -OVERT),
}
_CONTRASTS = en.words("but however")
_CONCESSIONS = en.words("although though despite")
_UNREAL = en.words("if unless should expected expecting hoped hoping")
_UNREAL_WITH_HAVE = en.words("would could might should")
_ONLY_AS_VERBS = en.words("like please")
_BEFORE_A_VERB = en.SUBJECT_PRONOUNS | en.DO | en.MODALS | en.words("you to not n't really also who people never")
TRIGGERS = (
    frozenset(DEGREES)
    | _CONTRASTS
    | _CONCESSIONS
    | _UNREAL
    | _UNREAL_WITH_HAVE
    | _ONLY_AS_VERBS
    | {"too", "well", "wish"}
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
        if following not in en.PUNCTUATION:
            factors[place + 1] *= DEGREES[word]
            _mute(reading, place)
    elif word in _ONLY_AS_VERBS:
        if not place or keys[place - 1] not in _BEFORE_A_VERB:
            _mute(reading, place)
    elif word == "well":
        if following == "," and (not place or keys[place - 1] in en.PUNCTUATION):
            _mute(reading, place)
    elif word == "too":
        if following not in en.FUNCTION_WORDS and keys[place - 1] not in ("not", "isn't", "never", "wasn't"):
            reading.count_as(place, EXCESS)
            factors[place + 1] = 0.0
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


def _mute(reading: Reading, place: int) -> None:
    """The word is not polar here: "pretty bad", "looks like rain"."""
    reading.keys[place] = reading.counted[place] = ""
    reading.values[place] = 0.0


def _scale(reading: Reading, places: range, factor: float, ends: frozenset[str]) -> None:
    keys, factors = reading.keys, reading.factors
    for place in places[:_LONGEST_CLAUSE]:
        if keys[place] in ends:
            break
        factors[place] *= factor
