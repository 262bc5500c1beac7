"""What an entry does in running text: how polar it is, what it shifts, and whose view it gives."""

from enum import IntEnum

from msgspec import Struct

from sentilemon.lexicon.model import Assertion, Attribute, Direction, Entry, Evidence, PartOfSpeech, Polarity, View
from sentilemon.text import english as en

OVERT, LATENT = 2, 1  # "hope" is overtly positive; "job" only shows it in "lost her job"
_SIGNS = {Polarity.POSITIVE: 1, Polarity.NEGATIVE: -1, Polarity.NEUTRAL: 0}
_PUBLISHED_SOURCES = ("schulder-lemmas", "schulder-senses", "hu-liu", "sentilemon-labels")
_COMMON = 30  # uses in WordNet's sense-tagged corpus
# After other shifters an infinitive gives a purpose: "stopped to admire it".
_TAKE_AN_INFINITIVE = en.words("""fail refuse forget cease neglect decline omit struggle unable unwilling impossible
    hard difficult reluctant unlikely failure refusal inability reluctance""")
# These shift what follows "from", whatever else they mean: "keeps me from enjoying it".
_SEPARATE = en.words("keep save rescue deliver shield guard defend hold")
_OVERT_SCORE, _LATENT_SCORE = 0.6, 0.25


class Force(IntEnum):
    """How readily a word shifts one polarity."""

    NONE = 0
    WEAK = 1  # only a noun that is overtly polar
    STRONG = 2  # also a noun's modifiers, a clause, and a noun whose polarity is latent


class Cue(Struct, frozen=True, array_like=True, gc=False):
    lemma: str
    view: View | None
    holder: str  # agent, patient or pobj_<preposition>
    on_positive: Force
    on_negative: Force
    scopes: frozenset[str]  # subj, dobj, comp, infinitive and prepositions

    def shifts(self, polarity: int, tag: str) -> bool:
        """Whether it shifts a word of this polarity and part of speech that is in its scope."""
        force = self.on_positive if polarity > 0 else self.on_negative
        if tag == "N":
            return force >= (Force.WEAK if abs(polarity) == OVERT else Force.STRONG)
        return force is Force.STRONG and abs(polarity) == OVERT and tag != "R"


def is_users(assertion: Assertion | None) -> bool:
    """Whether the user's own label or decision gave it. No heuristic overrides those."""
    return _is_label(assertion) and assertion is not None and assertion.source not in _PUBLISHED_SOURCES


def _is_label(assertion: Assertion | None) -> bool:
    return assertion is not None and assertion.evidence is not Evidence.PREDICTED


def frequency(entry: Entry) -> int:
    return sum(sense.frequency for sense in entry.senses)


def labelled_signs(entry: Entry) -> list[int]:
    """The sign of each polarity label, the chosen one first."""
    labels = (each for each in entry.assertions if each.attribute is Attribute.POLARITY and _is_label(each))
    return [_SIGNS[Polarity(str(label.value))] for label in labels]


def polarity(entry: Entry) -> int:
    """From -OVERT to OVERT."""
    signs = labelled_signs(entry)
    if signs and (signs[0] or is_users(entry.polarity)):
        return signs[0] * OVERT
    score = entry.polarity_score or 0
    degree = OVERT if abs(score) >= _OVERT_SCORE and not signs else LATENT if abs(score) >= _LATENT_SCORE else 0
    return degree if score > 0 else -degree


def _model_probability(entry: Entry) -> float:
    return max((each.probability or 0 for each in entry.assertions if each.attribute is Attribute.SHIFTER), default=0)


def _force(entry: Entry, target: int) -> Force:
    """How readily the entry shifts words of the sign `target`."""
    shifter, direction = entry.shifter, entry.direction
    is_excluded = direction is not None and direction.value == (
        Direction.NEGATIVE if target > 0 else Direction.POSITIVE
    )
    if shifter is None or (is_excluded and is_users(direction)):
        return Force.NONE
    if is_users(shifter):
        return Force.STRONG if shifter.value and not (is_excluded and _is_label(direction)) else Force.NONE
    own = polarity(entry)
    clashes, agrees = own * target <= -OVERT, own * target >= OVERT
    rate = entry.shift_rate or 0
    if entry.pos is not PartOfSpeech.VERB:
        if not shifter.value or is_excluded or rate < 0.5 or (agrees and own > 0):
            return Force.NONE
        return Force.WEAK
    if not shifter.value:
        return Force.WEAK if clashes and _model_probability(entry) >= 0.3 else Force.NONE
    if is_excluded and agrees:
        return Force.NONE
    if rate >= 0.5:
        return Force.WEAK if is_excluded else Force.STRONG
    return Force.WEAK if clashes or rate >= 0.15 or frequency(entry) < _COMMON else Force.NONE


def _given_scopes(entry: Entry) -> set[str]:
    given = [scope for sense in entry.senses for scope in sense.scopes]
    given += [each for each in entry.other_assertions if each.attribute is Attribute.SCOPE]
    return {str(scope.value).removeprefix("pobj_").rpartition("_")[2] for scope in given}


def _scopes(entry: Entry, force: Force) -> frozenset[str]:
    """The senses' scopes. The sense lexicon misses some uses of rare verbs, and most entries are not in it."""
    scopes = _given_scopes(entry)
    if not scopes:
        scopes = {"dobj", "from", "of", "against", *(("subj", "comp") if force is Force.STRONG else ())}
    elif frequency(entry) < _COMMON and scopes.isdisjoint(("from", "of", "against")):
        scopes |= {"dobj", "from"}
    if "dobj" in scopes and force is Force.STRONG:
        scopes.add("comp")
    return frozenset(scopes | {"infinitive"} if entry.lemma in _TAKE_AN_INFINITIVE else scopes)


def cue(entry: Entry) -> Cue | None:
    """None for an entry that neither shifts nor gives a view."""
    view = entry.view
    # The view model is also asked about words that are not subjective at all.
    if view and not (_is_label(view) or " " in entry.lemma or abs(polarity(entry)) == OVERT):
        view = None
    on_positive, on_negative = _force(entry, 1), _force(entry, -1)
    scopes = _scopes(entry, max(on_positive, on_negative)) if on_positive or on_negative else frozenset()
    if entry.lemma in _SEPARATE and entry.pos is PartOfSpeech.VERB and not is_users(entry.shifter):
        on_positive, on_negative, scopes = Force.STRONG, Force.STRONG, frozenset(["from"])
    if not (view or scopes):
        return None
    return Cue(
        lemma=entry.lemma,
        view=View(str(view.value)) if view else None,
        holder=str(entry.holder.value) if entry.holder else "agent",
        on_positive=on_positive,
        on_negative=on_negative,
        scopes=scopes,
    )
