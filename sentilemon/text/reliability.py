"""How reliable an entry is in running text. A label says that a word can shift, not that it usually does."""

from sentilemon.lexicon.model import Assertion, Attribute, Direction, Entry, Evidence, PartOfSpeech, Polarity, View
from sentilemon.text import english as en
from sentilemon.text.cues import LATENT, OVERT, Cue, Force

_SIGNS = {Polarity.POSITIVE: 1, Polarity.NEGATIVE: -1, Polarity.NEUTRAL: 0}
_PUBLISHED_SOURCES = ("schulder-lemmas", "schulder-senses", "hu-liu", "sentilemon-labels")
_SURE_SCORE, _OVERT_SCORE, _LATENT_SCORE = 0.95, 0.8, 0.25
_RARE, _COMMON, _VERY_COMMON = 5, 30, 100  # uses in WordNet's sense-tagged corpus

# Nouns that give no opinion, though it is plain whether to lose them is good.
_LATENT_NOUNS = {
    **dict.fromkeys(
        en.words("""job money income revenue sale savings life sleep appetite flavor flavour taste depth substance
        personality character energy power strength speed star party holiday wedding career reputation marriage
        evidence experience detail connection signal access vision hearing"""),
        LATENT,
    ),
    **dict.fromkeys(
        en.words("""cost expense tax emission germ bacteria mold mould odor odour wrinkle acne swelling cough fever flu
        tumor tumour disease glare clutter dirt grease weed pest spam flood"""),
        -LATENT,
    ),
}
_FUNCTIONING = en.words("work working")  # praise, which the model cannot tell from the first sense
# These shift either polarity in nearly every use that has a scope.
_PRIVATIVE_VERBS = en.words("lack defeat")
_PRIVATIVES = en.words("lack absence shortage loss free devoid lacking low dead gone unable")
_PREFIXES = {1: "mis", -1: "out"}  # misplace trust, outlast a crisis
# These shift what follows "from", whatever else they mean: "keeps me from enjoying it".
_SEPARATE = en.words("keep save rescue deliver shield guard defend hold insure immunize vaccinate pluck dig climb")
# After other shifters an infinitive gives a purpose: "stopped to admire it".
_TAKE_AN_INFINITIVE = en.words("""fail refuse forget cease neglect decline omit struggle unable unwilling impossible
    hard difficult reluctant unlikely failure refusal inability reluctance""")
_TAKE_TWO_OBJECTS = en.words("deny refuse spare cost forgive")
_TAKE_A_CLAUSE = en.words("stop quit cease avoid prevent deny resist doubt forbid prohibit") | {"give up"}


def _is_label(assertion: Assertion | None) -> bool:
    return assertion is not None and assertion.evidence is not Evidence.PREDICTED


def is_users(assertion: Assertion | None) -> bool:
    """Whether the user's own label or decision gave it. No heuristic overrides those."""
    return assertion is not None and _is_label(assertion) and assertion.source not in _PUBLISHED_SOURCES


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
    if entry.lemma in _FUNCTIONING:
        return OVERT
    if entry.pos is PartOfSpeech.NOUN and entry.lemma in _LATENT_NOUNS:
        return _LATENT_NOUNS[entry.lemma]
    score = entry.polarity_score or 0
    if abs(score) >= _OVERT_SCORE and not signs and (frequency(entry) < _COMMON or abs(score) >= _SURE_SCORE):
        return OVERT if score > 0 else -OVERT
    is_latent = abs(score) >= _LATENT_SCORE and entry.pos is PartOfSpeech.NOUN
    return (LATENT if score > 0 else -LATENT) if is_latent else 0


def model_probability(entry: Entry) -> float:
    """The model's opinion, which it also gives on labelled words. A label that it has none on is believed."""
    given = [each.probability for each in entry.assertions if each.attribute is Attribute.SHIFTER]
    return max((each for each in given if each is not None), default=float(bool(entry.shifter and entry.shifter.value)))


def _excludes(direction: Assertion | None, target: int) -> bool:
    return direction is not None and direction.value == (Direction.NEGATIVE if target > 0 else Direction.POSITIVE)


def _force(entry: Entry, target: int) -> Force:
    """How readily the entry shifts words of the sign `target`."""
    shifter, direction = entry.shifter, entry.direction
    is_excluded = _excludes(direction, target)
    if shifter is None or (is_excluded and is_users(direction)):
        return Force.NONE
    if is_users(shifter):
        return Force.STRONG if shifter.value else Force.NONE
    if entry.lemma in (_PRIVATIVE_VERBS if entry.pos is PartOfSpeech.VERB else _PRIVATIVES):
        return Force.STRONG
    signs = labelled_signs(entry) or [polarity(entry) // OVERT if abs(polarity(entry)) == OVERT else 0]
    clashes = -target in signs  # "solve" and "problem", "ruin" and "fun"
    agrees = target in signs and not clashes
    if agrees and (target > 0 or entry.pos is PartOfSpeech.ADJECTIVE):  # "improves the quality", "dull misery"
        return Force.NONE
    # A direction is often predicted, and wrong. It is obeyed where the word's own polarity supports it.
    if is_excluded and agrees and (entry.pos is not PartOfSpeech.VERB or _is_label(direction)):
        return Force.NONE
    if entry.pos is PartOfSpeech.VERB:
        force = max(_verb_force(entry, clashes), _implied_force(entry, target, clashes))
    else:
        force = _nominal_force(entry, clashes)
    return min(force, Force.WEAK) if is_excluded and not clashes else force


def _implied_force(entry: Entry, target: int, clashes: bool) -> Force:
    """A good deed done to a bad thing lessens it, whatever the verb's label: "fixed the mistakes"."""
    uses, (_, _, rest) = frequency(entry), entry.lemma.partition(" ")
    is_feeling = entry.view is not None and entry.view.value == View.ACTOR and _is_label(entry.view)
    is_known = rest in en.PARTICLES if rest else _is_label(entry.polarity)
    is_deed = clashes and not is_feeling and (model_probability(entry) >= 0.3 or (is_known and target < 0))
    has_prefix = entry.lemma.startswith(_PREFIXES[target]) and uses < _RARE and not rest
    return Force.WEAK if (is_deed and uses < _VERY_COMMON) or has_prefix else Force.NONE


def _shift_rate(entry: Entry) -> float:
    """A shifter without senses has no rate, and is taken to shift whenever it is a shifter at all."""
    if entry.shift_rate is not None or entry.shifter is None:
        return entry.shift_rate or 0
    return float(entry.shifter.value) if entry.shifter.probability is None else entry.shifter.probability


def _verb_force(entry: Entry, clashes: bool) -> Force:
    if not (entry.shifter and entry.shifter.value):
        return Force.NONE
    probability, uses = model_probability(entry), frequency(entry)
    # A predicted rate is already discounted by the model's doubt that the word shifts at all.
    rate = _shift_rate(entry) / (1 if _is_label(entry.shifter) else max(probability, 0.5))
    is_confirmed = probability >= 0.5 or clashes
    if uses < _COMMON:
        return Force.STRONG if is_confirmed and rate >= 0.25 else Force(is_confirmed or rate >= 0.15)
    if rate >= 0.75 and is_confirmed:
        return Force.STRONG
    is_likely = (rate >= 0.15 and (clashes or probability >= 0.95)) or (probability >= 0.75 and uses < 2 * _COMMON)
    return Force.WEAK if is_likely else Force.NONE


def _nominal_force(entry: Entry, clashes: bool) -> Force:
    """Labelled nouns and adjectives include many that seldom shift (price, small, problem), so the model must agree."""
    probability, rate = model_probability(entry), _shift_rate(entry)
    if not (entry.shifter and entry.shifter.value) or frequency(entry) >= _VERY_COMMON or rate < 0.3:
        return Force.NONE
    if probability >= 0.75 and clashes:
        return Force.STRONG
    return Force.WEAK if probability >= 0.65 or (clashes and probability >= 0.4) else Force.NONE


def _scopes(entry: Entry, force: Force) -> frozenset[str]:
    """The senses' scopes. The sense lexicon misses some uses of rare verbs, and most entries are not in it."""
    given = [scope for sense in entry.senses for scope in sense.scopes]
    given += [each for each in entry.other_assertions if each.attribute is Attribute.SCOPE]
    scopes = {str(scope.value).removeprefix("pobj_").rpartition("_")[2] for scope in given}
    if not scopes:
        scopes = {"dobj", "from", "of", "against", *["subj"] * (force is Force.STRONG)}
    elif frequency(entry) < _COMMON and scopes.isdisjoint(("from", "of", "against")):
        scopes |= {"dobj", "from"}
    if "dobj" in scopes:
        scopes.add("out of")
    if entry.lemma in _TAKE_TWO_OBJECTS:
        scopes.add("second object")
    if entry.lemma in _TAKE_A_CLAUSE:
        scopes.add("comp")
    if entry.lemma in _TAKE_AN_INFINITIVE or any(is_users(scope) and scope.value == "comp" for scope in given):
        scopes.add("infinitive")
    return frozenset(scopes)


def cue(entry: Entry) -> Cue | None:
    """None for an entry that neither shifts nor gives a view."""
    view = entry.view
    # The view model is also asked about words that are not subjective at all.
    if view and not (_is_label(view) or " " in entry.lemma or abs(polarity(entry)) == OVERT):
        view = None
    on_positive, on_negative = _force(entry, 1), _force(entry, -1)
    scopes = _scopes(entry, max(on_positive, on_negative)) if on_positive or on_negative else frozenset()
    if entry.lemma in _SEPARATE and entry.pos is PartOfSpeech.VERB and not is_users(entry.shifter):
        direction = entry.direction if is_users(entry.direction) else None
        on_positive, on_negative = (Force.NONE if _excludes(direction, sign) else Force.STRONG for sign in (1, -1))
        scopes = frozenset(["from", "against", "out of"])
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
