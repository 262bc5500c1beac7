"""Negation words, and the one phrase that each of them negates."""

from sentilemon.text import english as en
from sentilemon.text.cues import OVERT
from sentilemon.text.reading import Reading

PHRASES = frozenset({"far from", "anything but", "no longer", "by no means", "rather than", "instead of"})
WORDS = (
    en.words("""not n't no never none nothing nobody nowhere neither nor without hardly barely scarcely rarely seldom
    cannot less least little few fewer zero non noone dont doesnt didnt isnt arent wasnt werent aint cant couldnt wont
    wouldnt shouldnt havent hasnt hadnt""")
    | {word for word in en.AUXILIARIES if word.endswith("n't")}
    | PHRASES
)

# "A little hope" and "a nice little camera" deny nothing.
_ONLY_BARE = en.words("little few zero")
_BEFORE_BARE = en.AUXILIARIES | en.words("very too so with of but and offers offer provides gives shows makes , . ; :")
_ONLY_THE_NEXT_WORD = en.words("less least non")
# "Not only good", "nothing but trouble", "never had so much fun" and "can't praise it enough" affirm.
_AFFIRMING = en.words("only just merely but except such")
_AFTER_NEVER = en.words("so this more")
_INABILITY = en.words("can't cannot cant couldn't couldnt")
_COMPARATIVES = en.words("more better happier easier simpler nicer prouder worse enough")
_FARTHEST = 4
_LINKS = en.words("or nor")
_SKIPPED = en.FUNCTION_WORDS - {"like", "well"} | en.words("really able seem seems going get")


def negated(reading: Reading, place: int, operators: frozenset[str]) -> list[int]:
    """The positions that the negation word at `place` governs: the first polar phrase or shifter after it."""
    words, keys = reading.words, reading.keys
    word, before = keys[place], words[place - 1] if place else "."
    if word in _ONLY_BARE and before not in _BEFORE_BARE:
        return []
    scope = reading.structure.negated(reading.last(place))
    if word in _ONLY_THE_NEXT_WORD or word in _ONLY_BARE:
        scope = scope[: 3 if words[place + 1 : place + 2] == ["than"] else 1]
    if (word in _INABILITY or word == "never" or before in ("could", "can", "ca")) and not _COMPARATIVES.isdisjoint(
        words[scope.start : scope.stop]
    ):
        reading.scored[place] = ""
        return []
    polarities = reading.vocabulary.polarities
    targets: list[int] = []
    plain = None
    for other in scope:
        head = reading.matches[other].verb if other in reading.matches else other
        key = keys[head]
        if abs(polarities.get(key, 0)) == OVERT and reading.scored[head]:
            targets.append(head)
        elif targets:
            if key not in _LINKS and key not in en.ADVERBS:
                break
        elif other - scope.start > _FARTHEST:
            break
        elif key in operators:
            targets.append(head)
            break
        elif (key in _AFFIRMING and (other == place + 1 or key == "such")) or (word == "never" and key in _AFTER_NEVER):
            reading.scored[place] = ""
            return []
        elif plain is None and key not in _SKIPPED:
            plain = head
    if plain is not None and not targets:
        reading.scored[plain] = negated_key(reading, place, plain)
    return targets


def negated_key(reading: Reading, negation: int, place: int) -> str:
    """Negated words have weights of their own: "does not fit" complains, and "don't waste your time" warns."""
    verb = negation - 1 if negation and reading.words[negation - 1] == "do" else negation
    is_warning = reading.words[verb] in ("do", "don't", "dont") and reading.is_imperative(verb)
    return ("don't " if is_warning else "not ") + reading.keys[place]
