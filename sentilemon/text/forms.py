"""Gather an edition's entries under the word forms that running text has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from sentilemon.lexicon.model import Attribute, Entry, Modifier, PartOfSpeech, Word, fold, without_emoji_variants
from sentilemon.lexicon.resolution import is_users
from sentilemon.text import english as en
from sentilemon.text import reliability
from sentilemon.text.cues import OVERT, Cue
from sentilemon.text.tokens import can_be_symbol, tokenize

_PEOPLE_FILES = ("%1:18:", "%1:14:", "%1:05:")  # WordNet's persons, groups and animals
_GRAMMATICAL = en.FUNCTION_WORDS - en.ALSO_CONTENT_WORDS
_LOOSE_ENDS = en.FUNCTION_WORDS - en.PARTICLES
_POSSESSIVE_PRONOUNS = sorted(word for word in en.POSSESSIVES - en.words("whose") if word.isalpha())
_USUAL_FACTORS: dict[object, float] = {Modifier.INTENSIFIER: 1.4, Modifier.DIMINISHER: 0.6}
_INFORMAL = ("slang", "emoticon", "emoji")
_MARKS = re.compile(r"[^A-Za-z0-9'-]")
_LEAST_SHARE = 0.2  # of a form's uses, for a polar entry to speak for it


class Candidate(NamedTuple):
    """An entry that a form may stand for."""

    lemma: str
    pos: PartOfSpeech
    uses: float
    polarity: int
    strength: float  # its weight if reviews gave it none
    weights: Mapping[Attribute, float]
    cue: Cue | None
    is_negation: bool
    factor: float | None  # of an intensifier or a diminisher
    is_labelled: bool
    has_labelled_polarity: bool
    users_labels: frozenset[Attribute]
    is_person: bool
    is_idiom: bool
    is_aside: bool  # an interjection, an emoticon or an emoji

    @property
    def word(self) -> Word:
        return Word(self.lemma, self.pos)

    @property
    def is_overt(self) -> bool:
        return abs(self.polarity) == OVERT

    @property
    def is_modifier(self) -> bool:
        return self.is_negation or self.factor is not None


def candidates(entries: Iterable[tuple[Entry, Sequence[str]]]) -> dict[str, list[Candidate]]:
    """The entries for each word form, and for each MWE that matters. The commonest come first."""
    found = _by_form(entries)
    words = {form: kept for form, each in found.items() if " " not in form and (kept := _of_word(form, each, found))}
    phrases = {
        key: each
        for form, each in found.items()
        if " " in form.strip() and any(_matters(form.split(), candidate, words) for candidate in each)
        for key in ([form] if each[0].pos is PartOfSpeech.VERB else _word_for_word(form))
    }
    return words | phrases


def total_uses(found: Sequence[Candidate]) -> float:
    return sum([each.uses for each in found])


def modifier(found: Sequence[Candidate]) -> Candidate | None:
    """The entry that makes a form a negation word or a word of degree. The user's label of any entry decides."""
    if len(found) > 1:
        found = [each for each in found if Attribute.MODIFIER in each.users_labels] or found
    modifiers = [each for each in found if each.is_modifier]
    return max(modifiers, key=lambda each: each.is_negation) if modifiers else None


def usual(found: Sequence[Candidate]) -> Candidate:
    """The entry that gives a form its polarity and weights, wherever it stands."""
    if len(found) == 1:
        return found[0]
    least = total_uses(found) * _LEAST_SHARE
    choices = [each for each in found if Attribute.POLARITY in each.users_labels]
    choices += [each for each in [modifier(found)] if each and each.is_negation]
    commonest = found[0]
    may_be_people = commonest.is_person or commonest.pos is PartOfSpeech.ADJECTIVE
    if not (may_be_people and commonest.has_labelled_polarity):  # an orphan is not to be read as "to orphan"
        choices += [each for each in found if each.has_labelled_polarity and each.is_overt and each.uses >= least]
    return (choices or found)[0]


def _by_form(entries: Iterable[tuple[Entry, Sequence[str]]]) -> dict[str, list[Candidate]]:
    found: dict[str, list[Candidate]] = defaultdict(list)
    for entry, forms in entries:
        if _is_emoticon(entry):  # ":D" is not ":d"
            for form in filter(can_be_symbol, (entry.lemma, *forms)):
                found[form].append(_candidate(entry))
            continue
        is_phrase = " " in entry.lemma or "-" in entry.lemma
        is_expression = " " in entry.lemma and entry.pos is PartOfSpeech.VERB
        if entry.lemma != entry.lemma.lower() and not (is_phrase or any(map(is_users, entry.assertions))):
            continue  # a name, which would be confused with a word
        candidate, lemma = _candidate(entry), without_emoji_variants(fold(entry.lemma))
        if is_phrase and not (entry.lemma.islower() or is_expression or candidate.is_labelled):
            continue
        found[lemma].append(candidate)
        inflected = candidate._replace(uses=candidate.uses / 3) if forms else candidate
        for form in {*map(fold, forms)} - {lemma}:
            # The matcher inflects an expression itself, and needs only its other spellings.
            if not is_expression or form.split()[0] == lemma.split()[0]:
                found[form].append(inflected)
    return {form: sorted(each, key=attrgetter("uses"), reverse=True) for form, each in found.items()}


def _is_emoticon(entry: Entry) -> bool:
    """A user's word list does not say so, but its emoticons have marks and no part of speech."""
    is_plain = entry.pos is PartOfSpeech.OTHER and entry.lemma.isascii() and not entry.kind and not entry.modifier
    return entry.kind == "emoticon" or (is_plain and _MARKS.search(entry.lemma) is not None and " " not in entry.lemma)


def _candidate(entry: Entry) -> Candidate:
    labels = [each for each in entry.assertions if each.is_label]
    kind = entry.modifier and entry.modifier.value
    is_person = bool(entry.senses) and any(file in entry.senses[0].key for file in _PEOPLE_FILES)
    polarity = reliability.polarity(entry, is_person)
    return Candidate(
        lemma=entry.lemma,
        pos=entry.pos,
        uses=reliability.frequency(entry) + 0.5 + len(entry.senses) / 4,
        polarity=polarity,
        strength=reliability.strength(entry, polarity),
        weights={each.attribute: each.number for each in entry.weights},
        cue=reliability.cue(entry, polarity),
        is_negation=kind == Modifier.NEGATION,
        factor=entry.factor.number if entry.factor and kind in _USUAL_FACTORS else _USUAL_FACTORS.get(kind),
        is_labelled=bool(labels),
        has_labelled_polarity=entry.polarity is not None and entry.polarity.is_label,
        users_labels=frozenset([each.attribute for each in labels if is_users(each)]),
        is_person=is_person,
        is_idiom=entry.kind == "idiom",
        is_aside=entry.pos is PartOfSpeech.OTHER and (entry.kind in _INFORMAL or not entry.lemma[:1].isalnum()),
    )


def _of_word(form: str, own: list[Candidate], found: Mapping[str, Sequence[Candidate]]) -> list[Candidate]:
    if form in _GRAMMATICAL:  # "can" is no tin, and "just" is seldom fair
        kept = (each for each in own if each.is_modifier or each.users_labels)
        return [each if each.users_labels else each._replace(polarity=0, strength=0.0, cue=None) for each in kept]
    # "Pain-free" is left to be split, so that "free" can shift.
    if "-" in form and not any(each.users_labels for each in own):
        endings = (each.cue for each in found.get(form.rpartition("-")[2], ()) if each.pos is PartOfSpeech.ADJECTIVE)
        if any(cue and "nn" in cue.scopes for cue in endings):
            return []
    return own


def _word_for_word(phrase: str) -> Iterator[str]:
    for filled in {phrase.replace("one's", each) for each in _POSSESSIVE_PRONOUNS} if " one's " in phrase else [phrase]:
        yield " ".join(tokenize(filled))


def _matters(words: Sequence[str], candidate: Candidate, found: Mapping[str, Sequence[Candidate]]) -> bool:
    """Whether an MWE is a cue, a modifier or polar, or keeps one of its words from being so, as "end up" does."""
    is_verb, is_judged = candidate.pos is PartOfSpeech.VERB, candidate.has_labelled_polarity
    if candidate.users_labels or candidate.is_modifier or (candidate.cue and is_judged and len(words) > 2):
        return True
    # "Be off", "even up" and "has been" are nearly always separate words.
    if en.FUNCTION_WORDS.issuperset(words) and (is_verb or words[0] in en.AUXILIARIES):
        return False
    if not candidate.is_labelled and (candidate.cue or candidate.is_overt or is_verb):
        # "Not good" follows from its words, and "buy it", "be full" and "feel like" are seldom idioms.
        is_negated = any(each.is_negation for each in found.get(words[0], ()))
        is_loose = is_negated or words[0] in en.AUXILIARIES or "it" in words or words[-1] in _LOOSE_ENDS
        if is_loose or en.FUNCTION_WORDS.issuperset(words):
            return False
    if candidate.cue or candidate.is_overt or (is_judged and candidate.pos is PartOfSpeech.NOUN):
        return True
    if is_judged and any(each.is_overt or each.is_negation for each in (usual(found[w]) for w in words if w in found)):
        return True
    if not is_verb:
        return candidate.is_labelled and bool(candidate.polarity)
    hides_shifter = any(each.cue and each.cue.scopes for each in found.get(words[0], ())[:2])
    return hides_shifter and (words[1] in en.PARTICLES or is_judged)
