"""Derive the annotator's vocabulary from an edition's entries."""

import csv
import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from sentilemon.lexicon.model import OPEN_CLASSES, PartOfSpeech
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import emphasis, negation
from sentilemon.text.cues import LATENT, OVERT, Cue
from sentilemon.text.forms import Candidate, candidates
from sentilemon.text.matcher import Prefilter, word_forms
from sentilemon.text.patterns import steps
from sentilemon.text.tagging import CLOSED_TAGS, possible_tags
from sentilemon.text.vocabulary import UNKNOWN, Expressions, Reach, Term, Vocabulary

log = logging.getLogger(__name__)

VERB, NOUN, ADJECTIVE = OPEN_CLASSES
_LABELLED_WEIGHT, _PREDICTED_WEIGHT = 0.5, 0.3  # of a polar word about which the reviews say nothing
_LEAST_WEIGHT = 0.15  # reviews may weaken a label, but not overturn it
_RARE_SHARE = 0.12  # of a form's uses


def read_weights(path: Path) -> dict[str, float]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row["word"]: float(row["weight"]) for row in csv.DictReader(file)}


def derive(lexicon: Lexicon, learned: Mapping[str, float]) -> Vocabulary:
    """`learned` gives words the weights that `builder.weights` learned from reviews."""
    log.info("Preparing this edition for annotation. This takes a few seconds, once.")
    found = candidates(lexicon)
    expressions = _expressions(found)
    matcher = expressions.matcher()
    prefilters = {word: matcher.prefilter(word) for word in matcher.key_words}
    keys = {*found, *learned, *prefilters, *CLOSED_TAGS, *negation.WORDS, *emphasis.RULES, *emphasis.POLAR_SYMBOLS}
    cues = {key: _cues(each) for key, each in found.items()}
    places: dict[Cue | None, int] = {None: 0}
    terms = {}
    # With the common words first, they lie close together in memory.
    for key in sorted(keys, key=lambda key: (key not in CLOSED_TAGS, -_uses(found.get(key, ())), key)):
        own = cues.get(key, (None, None, None))
        term = _term(key, found.get(key, ()), own, learned.get(key), prefilters.get(key))
        if term != UNKNOWN and ("-" not in key or term.polarity or term.reach or " " in key or key in CLOSED_TAGS):
            terms[key] = replace(term, cues=tuple(places.setdefault(cue, len(places)) for cue in own))
    return Vocabulary(
        terms=terms,
        cues=list(places),
        lemmas={
            key: lemma for key in found if terms.get(key, UNKNOWN).polarity and (lemma := _lemma(found[key])) != key
        },
        people=frozenset(
            key for key, each in found.items() if (noun := _as(NOUN, each)).pos is NOUN and noun.is_person
        ),
        expressions=expressions,
        idioms=frozenset(key for key in expressions.verbal if found[key][0].is_idiom),
        literal={
            key: shifter
            for key in expressions.verbal
            if not found[key][0].is_users and (shifter := _shifter_within(key, terms, cues))
        },
    )


def _uses(found: Sequence[Candidate]) -> float:
    return sum(each.uses for each in found)


def _as(pos: PartOfSpeech, found: Sequence[Candidate]) -> Candidate:
    """A part of speech that a form lacks is the tagger's mistake, and gets the commonest entry."""
    return next((each for each in found if each.pos is pos), found[0])


def _lemma(found: Sequence[Candidate]) -> str:
    return next((each for each in found if each.polarity), found[0]).lemma


def _expressions(found: Mapping[str, Sequence[Candidate]]) -> Expressions:
    phrases = {key for key in found if " " in key}
    verbal = sorted(key for key in phrases if _as(VERB, found[key]).pos is VERB)
    fixed = sorted(phrases.difference(verbal) | emphasis.SET_PHRASES | negation.PHRASES)
    forms = word_forms(verbal)
    names = {*forms, *(word for phrase in fixed for word in phrase.split())}
    uses = {name: sum(_uses(found.get(form, ())) for form in (name.strip(), *forms.get(name, ()))) for name in names}
    return Expressions(verbal, fixed, forms, {name: round(count) for name, count in uses.items()})


def _cues(found: Sequence[Candidate]) -> tuple[Cue | None, ...]:
    """As a verb, a noun and an adjective. The tagger cannot find a reading as rare as "to better" or "to table"."""
    verb, noun, adjective = (_as(pos, found) for pos in OPEN_CLASSES)
    is_rare = verb.uses < _RARE_SHARE * _uses(found) and not verb.is_users
    return None if is_rare else verb.cue, noun.cue, adjective.cue


def _term(
    key: str,
    found: Sequence[Candidate],
    cues: Sequence[Cue | None],
    learned: float | None,
    prefilter: Prefilter | None,
) -> Term:
    own = next((each for each in found if each.has_users_polarity), None)
    polarity = own.polarity if own else _polarity(found, learned or 0) if found else emphasis.POLAR_SYMBOLS.get(key, 0)
    weight = 0.0 if own else learned or 0.0
    if abs(polarity) == OVERT:
        sign = polarity // OVERT
        usual = _PREDICTED_WEIGHT if found and not any(each.labels for each in found) else _LABELLED_WEIGHT
        weight = sign * (max(sign * weight, _LEAST_WEIGHT) if weight else usual)
    elif key in negation.WORDS and not weight:
        weight = -_LEAST_WEIGHT  # what does not happen is more often missed than feared
    tag = CLOSED_TAGS.get(key) or (_possible_tags(key, found) if found else "N")
    reach = _reach(cues, tag)
    is_trigger = bool(reach) or key in negation.WORDS or key in emphasis.RULES
    return Term(
        weight=weight,
        polarity=polarity,
        is_overt=abs(polarity) == OVERT,
        tag=tag,
        gives_view=any(cue and cue.view for cue in cues),
        reach=reach,
        is_trigger=is_trigger,
        prefilter=prefilter,
        is_notable=bool(weight) or is_trigger or bool(prefilter),
        is_evaluative=abs(polarity) == OVERT or key in negation.WORDS or key == "too" or key in emphasis.SET_PHRASES,
    )


def _polarity(found: Sequence[Candidate], learned: float) -> int:
    """One polarity for a form: that of a labelled entry that is not rare, or else of the commonest entry."""
    labelled = [each for each in found if any(each.labels) and each.uses >= _uses(found) / 5]
    polarity = (labelled or found)[0].polarity
    if polarity * learned < 0 and {1, -1} <= {sign for each in labelled for sign in each.labels}:
        return -polarity  # the labels disagree, as on "funny", so the reviews decide
    if not polarity or (polarity * learned < 0 and not labelled):
        return max(-LATENT, min(_as(NOUN, found).polarity, LATENT))
    return polarity


def _possible_tags(key: str, found: Sequence[Candidate]) -> str:
    if " " in key:
        return "e"  # a verb, which may be passive
    uses: dict[PartOfSpeech, float] = defaultdict(float)
    for each in found:
        uses[each.pos] += each.uses
    verb = _as(VERB, found)
    return possible_tags(key, uses, is_past=verb.lemma != key and not key.endswith(("s", "ing")))


def _reach(cues: Sequence[Cue | None], tag: str) -> Reach | None:
    shifters = [cue if cue and cue.scopes else None for cue in cues]
    if not any(shifters):
        return None
    verb, noun, adjective = shifters
    every = (-OVERT, -LATENT, LATENT, OVERT)
    polarities = frozenset(value for value in every for cue in shifters if cue and cue.shifts(value, "N"))
    if verb and tag not in "NAp":
        may_follow_scope = "subj" in verb.scopes or tag in "edz"
        return Reach(polarities, 9 if may_follow_scope else 1, 9, not (noun or adjective or tag in "edgj"))
    return Reach(polarities, 5 if adjective and tag not in "Np" else 1, 6, is_only_verb=False)


def _shifter_within(expression: str, terms: Mapping[str, Term], cues: Mapping[str, Sequence[Cue | None]]) -> str | None:
    """The shifter in an MWE such as "lose hope", whose polarity is just that of its noun, shifted."""
    *verb, noun = (step.word for step in steps(expression))
    shifter, polarity = " ".join(verb), terms.get(noun, UNKNOWN).polarity
    cue = cues.get(shifter, (None,))[0]
    is_opposite = polarity * (terms.get(expression, UNKNOWN).polarity or -polarity) < 0
    return shifter if cue and "dobj" in cue.scopes and is_opposite and cue.shifts(polarity, "N") else None
