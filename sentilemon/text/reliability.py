"""How reliable an entry is in running text. A label says that a word can shift, not that it usually does."""

from sentilemon.lexicon.model import Assertion, Attribute, Direction, Entry, Modifier, PartOfSpeech, Polarity, View
from sentilemon.lexicon.resolution import is_users
from sentilemon.lexicon.shipped import OWN_MODELS, SHIFTER_MODEL
from sentilemon.text import english as en
from sentilemon.text.cues import LATENT, OVERT, Cue, Force
from sentilemon.text.english import verbs

_SIGNS: dict[object, int] = {Polarity.POSITIVE: 1, Polarity.NEGATIVE: -1, Polarity.NEUTRAL: 0}
_POLARITY_MODELS = {SHIFTER_MODEL.id, *OWN_MODELS}
_SURE_SCORE, _OVERT_SCORE, _LATENT_SCORE = 0.95, 0.8, 0.25
_LABELLED_STRENGTH, _PREDICTED_STRENGTH = 0.5, 0.3  # of a polar entry that has none
_COMMON, _VERY_COMMON = 30, 100  # uses in WordNet's sense-tagged corpus
_DIRECT_SCOPES = frozenset({"subj", "dobj", "amod"})


def _is_label(assertion: Assertion | None) -> bool:
    return assertion is not None and assertion.is_label


def frequency(entry: Entry) -> int:
    return sum(sense.frequency for sense in entry.senses)


def polarity(entry: Entry, is_person: bool) -> int:
    """From -OVERT to OVERT. A model has to be sure, and none makes people good or bad to have."""
    sign, is_labelled = _SIGNS[entry.polarity.value] if entry.polarity else 0, _is_label(entry.polarity)
    if is_labelled and (sign or (is_users(entry.polarity) and not is_users(entry.desirability))):
        return sign * OVERT
    score = entry.polarity_score or 0
    if sign and entry.polarity and entry.polarity.source not in _POLARITY_MODELS:
        return sign * OVERT  # from a word list that has no parts of speech, or computed numbers
    if not is_labelled and sign * score >= (_OVERT_SCORE if frequency(entry) < _COMMON else _SURE_SCORE):
        return sign * OVERT
    if entry.desirability and (entry.desirability.is_label or not is_person):
        score = entry.desirability.number
    elif entry.pos is not PartOfSpeech.NOUN or (is_person and is_labelled):
        return 0
    is_latent = bool(score) if _is_label(entry.desirability) else abs(score) >= _LATENT_SCORE
    return (LATENT if score > 0 else -LATENT) if is_latent else 0


def strength(entry: Entry, polarity: int) -> float:
    if abs(polarity) != OVERT:
        return 0.0
    usual = _LABELLED_STRENGTH if _is_label(entry.polarity) else _PREDICTED_STRENGTH
    return entry.strength.number if entry.strength else usual * polarity / OVERT


def model_probability(entry: Entry) -> float:
    """The model's opinion, which it also gives on labelled words. A label that it has none on is believed."""
    given = [each.probability for each in entry.assertions if each.attribute is Attribute.SHIFTER]
    return max((each for each in given if each is not None), default=float(bool(entry.shifter and entry.shifter.value)))


def _excludes(direction: Assertion | None, target: int) -> bool:
    return direction is not None and direction.value == (Direction.NEGATIVE if target > 0 else Direction.POSITIVE)


def _lemma_scopes(entry: Entry) -> set[str]:
    """The scopes that were labelled for the word as a whole. Those of its senses may be of rare ones."""
    if not (entry.scopes and entry.shifter and entry.shifter.value):
        return set()
    of_senses = {scope for sense in entry.senses for scope in sense.assertions}
    labels = (each for each in entry.assertions if each.attribute is Attribute.SCOPE and each.is_label)
    return {_scope_name(each) for each in labels if each not in of_senses}


def _scope_name(scope: Assertion) -> str:
    return scope.text.removeprefix("pobj_").replace("_", " ")


def _is_oblique(entry: Entry) -> bool:
    """Whether a shifter's construction shows the sense that shifts: "keep from", "devoid of", "unable to"."""
    scopes = _lemma_scopes(entry)
    return bool(scopes) and scopes.isdisjoint(_DIRECT_SCOPES) and entry.pos is not PartOfSpeech.NOUN


def _is_sure(entry: Entry) -> bool:
    """Whether the labels, the senses and the model agree that a word shifts in most uses: lack, absence, gone."""
    if not (_is_label(entry.direction) and _lemma_scopes(entry)):
        return False
    least = 0.5 if entry.pos is PartOfSpeech.ADJECTIVE else 0.75
    rate = entry.shift_rate or 0
    return (rate >= least and model_probability(entry) >= 0.9) or (rate >= 0.95 and entry.pos is PartOfSpeech.VERB)


def _force(entry: Entry, polarity: int, target: int) -> Force:
    """How readily the entry shifts words of the sign `target`."""
    shifter, direction = entry.shifter, entry.direction
    if shifter is None or not (shifter.value or entry.pos is PartOfSpeech.VERB):
        return Force.NONE
    is_excluded = _excludes(direction, target)
    if is_excluded and is_users(direction):
        return Force.NONE
    if is_users(shifter):
        return Force.STRONG if shifter.value else Force.NONE
    if entry.modifier and entry.modifier.value == Modifier.DIMINISHER:  # a small problem is still one
        return Force.NONE
    if _is_oblique(entry) or _is_sure(entry):
        return Force.NONE if is_excluded and _is_label(direction) else Force.STRONG
    clashes = polarity == -target * OVERT  # "solve" and "problem", "ruin" and "fun"
    agrees = polarity == target * OVERT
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
    """Whatever label won, a verb shifts weakly if another says so, or if it is a good deed done to a bad thing."""
    uses, (_, _, rest) = frequency(entry), entry.lemma.partition(" ")
    is_feeling = entry.view is not None and entry.view.value == View.ACTOR and _is_label(entry.view)
    is_known = rest in en.PARTICLES if rest else _is_label(entry.polarity)
    is_deed = clashes and not is_feeling and (model_probability(entry) >= 0.3 or (is_known and target < 0))
    is_disputed = uses < _COMMON and any(each.is_label and each.value is True for each in entry.other_assertions)
    return Force.WEAK if (is_deed and uses < _VERY_COMMON) or is_disputed else Force.NONE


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
    has_scopes = bool(_lemma_scopes(entry))
    is_confirmed = probability >= 0.5 or clashes or has_scopes
    if uses < _COMMON:
        return Force.STRONG if is_confirmed and rate >= 0.25 else Force(is_confirmed or rate >= 0.15)
    if rate >= 0.75 and is_confirmed:
        return Force.STRONG
    is_likely = rate >= 0.15 and (clashes or has_scopes or probability >= 0.95)
    return Force.WEAK if is_likely or (probability >= 0.75 and uses < 2 * _COMMON) else Force.NONE


def _nominal_force(entry: Entry, clashes: bool) -> Force:
    """Labelled nouns and adjectives include many that seldom shift (price, small, problem), so the model must agree."""
    probability, rate = model_probability(entry), _shift_rate(entry)
    if not (entry.shifter and entry.shifter.value) or frequency(entry) >= _VERY_COMMON or rate < 0.3:
        return Force.NONE
    if probability >= 0.75 and clashes:
        return Force.STRONG
    return Force.WEAK if probability >= 0.65 or (clashes and probability >= 0.4) else Force.NONE


def _scopes(entry: Entry, force: Force) -> frozenset[str]:
    """The sense lexicon misses some uses of rare verbs, and most entries have no scope at all."""
    own = _lemma_scopes(entry)
    given = [scope for sense in entry.senses for scope in sense.scopes]
    given += [each for each in entry.assertions if each.attribute is Attribute.SCOPE]
    users = {_scope_name(scope) for scope in given if is_users(scope)}
    scopes = users or (own if _is_oblique(entry) and not is_users(entry.shifter) else {*map(_scope_name, given)})
    if entry.pos is PartOfSpeech.ADJECTIVE:
        scopes = scopes or {"amod", "subj", "dobj", *["nn"] * is_users(entry.shifter)}
    elif not scopes:
        scopes = {"dobj", "from", "of", "against", *["subj"] * (force is Force.STRONG)}
    elif not users and frequency(entry) < _COMMON and scopes.isdisjoint(("from", "of", "against")):
        scopes |= {"dobj", "from"}
    if scopes & {"dobj", "from"}:
        scopes.add("out of")
    if entry.lemma in verbs.TAKE_TWO_OBJECTS:
        scopes.add("second object")
    takes_no_infinitive = entry.lemma in verbs.TAKE_NO_INFINITIVE
    if "comp" in own | users or (not given and (takes_no_infinitive or is_users(entry.shifter))):
        scopes |= {"comp"} if takes_no_infinitive else {"comp", "infinitive"}
    return frozenset(scopes)


def cue(entry: Entry, polarity: int) -> Cue | None:
    """None for an entry that neither shifts nor gives a view."""
    view = entry.view
    # The view model is also asked about words that are not subjective at all.
    if view and not (view.is_label or " " in entry.lemma or abs(polarity) == OVERT):
        view = None
    on_positive, on_negative = _force(entry, polarity, 1), _force(entry, polarity, -1)
    scopes = _scopes(entry, max(on_positive, on_negative)) if on_positive or on_negative else frozenset()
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
