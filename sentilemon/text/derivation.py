"""Derive the annotator's vocabulary from an edition's entries."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from sentilemon.lexicon.model import OPEN_CLASSES, Attribute, PartOfSpeech
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import emphasis
from sentilemon.text import english as en
from sentilemon.text.cues import LATENT, OVERT, Cue
from sentilemon.text.english import clauses
from sentilemon.text.english.tags import CLOSED_TAGS
from sentilemon.text.entries import english_entries
from sentilemon.text.forms import Candidate, candidates, modifier, total_uses, usual
from sentilemon.text.matcher import Prefilter, word_forms
from sentilemon.text.patterns import steps
from sentilemon.text.tagging import possible_tags
from sentilemon.text.tokens import can_be_symbol, tokenize
from sentilemon.text.vocabulary import UNKNOWN, Degree, Expressions, Reach, Term, Vocabulary

log = logging.getLogger(__name__)

VERB, NOUN, ADJECTIVE = OPEN_CLASSES
_NEGATION_WEIGHT = -0.15  # what does not happen is more often missed than feared
_RARE_SHARE = 0.12  # of a form's uses
_PHRASE_TAGS = {VERB: "e", NOUN: "N", ADJECTIVE: "A", PartOfSpeech.ADVERB: "R"}  # a verb may be passive


def derive(lexicon: Lexicon, *, with_weights: bool = True) -> Vocabulary:
    """Without the weights that were learned from reviews, a polar word weighs its strength, and others nothing."""
    log.info("Preparing this edition for annotation. This takes a few seconds, once.")
    return tables(candidates(english_entries(lexicon)), with_weights=with_weights)


def tables(found: Mapping[str, Sequence[Candidate]], *, with_weights: bool) -> Vocabulary:
    expressions = _expressions(found)
    matcher = expressions.matcher()
    prefilters = {word: matcher.prefilter(word) for word in matcher.key_words}
    keys = {*found, *prefilters, *CLOSED_TAGS, *emphasis.RULES}
    cues = {key: _cues(each) for key, each in found.items()}
    places: dict[Cue | None, int] = {None: 0}
    terms = {}
    # With the common words first, they lie close together in memory.
    for key in sorted(keys, key=lambda key: (key not in CLOSED_TAGS, -total_uses(found.get(key, ())), key)):
        own = cues.get(key, (None, None, None))
        term = _term(key, found.get(key, ()), own, prefilters.get(key), with_weights)
        if _stays_whole(key, term, found) if "-" in key else term != UNKNOWN:
            terms[key] = replace(term, cues=tuple([places.setdefault(cue, len(places)) for cue in own]))
    symbols = frozenset(key for key, term in terms.items() if term.is_notable and _is_symbol(key, found, terms))
    return Vocabulary(
        terms=terms,
        cues=list(places),
        lemmas={
            key: lemma
            for key, term in terms.items()
            if (term.polarity or term.is_negation) and (lemma := _lemma(found[key])) != key
        },
        people=frozenset(
            key for key, each in found.items() if (noun := _as(NOUN, each)).pos is NOUN and noun.is_person
        ),
        expressions=expressions,
        symbols=symbols,
        symbol_parts=frozenset(min(tokenize(each, terms), key=_commonness) for each in symbols),
        idioms=frozenset(key for key in expressions.verbal if found[key][0].is_idiom),
        literal={
            key: shifter
            for key in expressions.verbal
            if not found[key][0].users_labels and (shifter := _shifter_within(key, terms, cues))
        },
    )


def _stays_whole(key: str, term: Term, found: Mapping[str, Sequence[Candidate]]) -> bool:
    """Any other hyphenated word is read as its parts. One labelled neutral must hide them: "pro-life"."""
    is_judged = key in found and usual(found[key]).has_labelled_polarity
    return bool(term.polarity or term.is_trigger or " " in key or key in CLOSED_TAGS or is_judged)


def _is_symbol(key: str, found: Mapping[str, Sequence[Candidate]], terms: Mapping[str, Term]) -> bool:
    if " " in key or (key.isalpha() and key.islower()) or key not in found or not usual(found[key]).is_labelled:
        return False
    return "'s" not in key and can_be_symbol(key) and tokenize(key, terms) not in ([key], [])


def _commonness(token: str) -> tuple[bool, bool]:
    return token in ".,'" or token in en.COMMONEST, token in CLOSED_TAGS


def _as(pos: PartOfSpeech, found: Sequence[Candidate]) -> Candidate:
    """A part of speech that a form lacks is the tagger's mistake, and gets the commonest entry."""
    return found[0] if len(found) == 1 else next((each for each in found if each.pos is pos), found[0])


def _lemma(found: Sequence[Candidate]) -> str:
    return next((each for each in (usual(found), *found) if each.polarity or each.is_negation), found[0]).lemma


def _expressions(found: Mapping[str, Sequence[Candidate]]) -> Expressions:
    phrases = {key for key in found if " " in key}
    verbal = sorted(key for key in phrases if _as(VERB, found[key]).pos is VERB)
    fixed = sorted(phrases.difference(verbal))
    forms = word_forms(verbal)
    names = {*forms, *(word for phrase in fixed for word in phrase.split())}
    uses = {
        name: sum(total_uses(found.get(form, ())) for form in (name.strip(), *forms.get(name, ()))) for name in names
    }
    return Expressions(verbal, fixed, forms, {name: round(count) for name, count in uses.items()})


def _cues(found: Sequence[Candidate]) -> tuple[Cue | None, ...]:
    """As a verb, a noun and an adjective. The tagger cannot find a reading as rare as "to better" or "to table"."""
    if len(found) == 1:
        return (found[0].cue,) * 3
    verb, noun, adjective = (_as(pos, found) for pos in OPEN_CLASSES)
    is_rare = verb.uses < _RARE_SHARE * total_uses(found) and not verb.users_labels
    return None if is_rare else verb.cue, noun.cue, adjective.cue


def _term(
    key: str, found: Sequence[Candidate], cues: Sequence[Cue | None], prefilter: Prefilter | None, with_weights: bool
) -> Term:
    has_rule = key in emphasis.RULES
    if not found:
        tag = CLOSED_TAGS.get(key, "N")
        return Term(tag=tag, is_trigger=has_rule, prefilter=prefilter, is_notable=has_rule or bool(prefilter))
    entry, modifying = usual(found), modifier(found)
    is_negation = modifying is not None and modifying.is_negation
    polarity = 0 if is_negation else _polarity(entry, found)
    weights = entry.weights if with_weights else {}
    weight = weights.get(Attribute.WEIGHT, entry.strength or (_NEGATION_WEIGHT if is_negation else 0.0))
    tag = CLOSED_TAGS.get(key) or ("." if entry.is_aside else _possible_tags(key, found))
    reach = None if is_negation else _reach(cues, tag)
    degree = None
    if modifying and modifying.factor is not None:
        is_adverb = modifying.pos is PartOfSpeech.ADVERB
        degree = Degree(modifying.factor, is_adverb, is_adverb and entry.is_overt and entry is not modifying)
    is_trigger = bool(reach or degree) or is_negation or has_rule
    return Term(
        weight=weight,
        negated_weight=weights.get(Attribute.NEGATED_WEIGHT, 0.0),
        warning_weight=weights.get(Attribute.WARNING_WEIGHT, 0.0),
        polarity=polarity,
        is_overt=abs(polarity) == OVERT and not entry.is_aside,
        is_negation=is_negation,
        degree=degree,
        tag=tag,
        gives_view=any(cue.view for cue in cues if cue),
        reach=reach,
        is_trigger=is_trigger,
        prefilter=prefilter,
        is_notable=bool(weight) or is_trigger or bool(prefilter),
        is_evaluative=abs(polarity) == OVERT or is_negation or key in clauses.EXCESS,
    )


def _polarity(entry: Candidate, found: Sequence[Candidate]) -> int:
    """That of a form's usual entry. Where that has none, the form may still be a polar noun in a shifter's scope."""
    if entry.polarity or Attribute.POLARITY in entry.users_labels:
        return entry.polarity
    return max(-LATENT, min(_as(NOUN, found).polarity, LATENT))


def _possible_tags(key: str, found: Sequence[Candidate]) -> str:
    if " " in key:
        return _PHRASE_TAGS.get(_as(VERB, found).pos, "D")
    uses: dict[PartOfSpeech, float] = defaultdict(float)
    for each in found:
        uses[each.pos] += each.uses
    verb = _as(VERB, found)
    return possible_tags(key, uses, is_past=verb.lemma != key and not key.endswith(("s", "ing")))


def _reach(cues: Sequence[Cue | None], tag: str) -> Reach | None:
    if not any(cues) or not any(shifters := [cue if cue and cue.scopes else None for cue in cues]):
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
