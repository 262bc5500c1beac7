"""Gather an edition's entries under the word forms that running text has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sentilemon.lexicon.model import Entry, Evidence, PartOfSpeech, fold
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import emphasis, negation, reliability
from sentilemon.text import english as en
from sentilemon.text.cues import OVERT, Cue
from sentilemon.text.tokens import tokenize

_PEOPLE_FILES = ("%1:18:", "%1:14:", "%1:05:")  # WordNet's persons, groups and animals
_NEVER_CUES = (en.FUNCTION_WORDS | negation.WORDS) - {"like", "well", "pretty"}
_LOOSE_ENDS = en.FUNCTION_WORDS - en.PARTICLES
_ADVERB_ENDINGS = (("ic", "ically"), ("ble", "bly"), ("ll", "lly"), ("y", "ily"), ("", "ly"))
# These adverbs have lost their adjectives' polarity.
_BLEACHED = emphasis.DEGREES.keys() | en.words("""clearly simply merely largely mostly nearly shortly lately surely
    certainly apparently obviously honestly frankly roughly purely exactly precisely ideally hopefully readily""")


class Candidate(NamedTuple):
    """An entry that a form may stand for."""

    lemma: str
    pos: PartOfSpeech
    uses: float
    polarity: int
    labels: list[int]  # the signs of its polarity labels
    cue: Cue | None
    is_labelled: bool
    is_users: bool
    has_users_polarity: bool
    is_person: bool
    is_idiom: bool


def candidates(lexicon: Lexicon) -> dict[str, list[Candidate]]:
    """The entries for each word form, and for each MWE that matters. The commonest come first."""
    found = _by_form(lexicon)
    # "Pain-free" is left to be split, so that "free" can shift.
    words = {
        form: each for form, each in found.items() if not (" " in form or form in _NEVER_CUES or form.endswith("-free"))
    }
    phrases = {
        form if each[0].pos is PartOfSpeech.VERB else " ".join(tokenize(form)): each
        for form, each in found.items()
        if " " in form.strip() and any(_matters(form.split(), candidate, found) for candidate in each)
    }
    return dict(_adverbs(words)) | words | phrases


def _by_form(lexicon: Lexicon) -> dict[str, list[Candidate]]:
    inflected: dict[str, list[str]] = defaultdict(list)
    for form, entry_id in lexicon.inflected_forms():
        inflected[entry_id].append(form)
    found: dict[str, list[Candidate]] = defaultdict(list)
    for entry in lexicon.entries("language = 'en' OR language LIKE 'en-%'"):
        candidate, lemma = _candidate(entry), fold(entry.lemma)
        is_expression = entry.pos is PartOfSpeech.VERB and " " in lemma
        if not (entry.lemma.islower() or candidate.is_users or is_expression):
            continue  # a name, which would be confused with a word
        found[lemma].append(candidate)
        for form in map(fold, inflected[entry.id]):
            # The matcher inflects an expression itself, and needs only its other spellings.
            if not is_expression or form.split()[0] == lemma.split()[0]:
                found[form].append(candidate._replace(uses=candidate.uses / 3))
    return {form: sorted(each, key=lambda candidate: -candidate.uses) for form, each in found.items()}


def _candidate(entry: Entry) -> Candidate:
    return Candidate(
        lemma=entry.lemma,
        pos=entry.pos,
        uses=reliability.frequency(entry) + 0.5 + len(entry.senses) / 4,
        polarity=reliability.polarity(entry),
        labels=reliability.labelled_signs(entry),
        cue=reliability.cue(entry),
        is_labelled=any(each.evidence is not Evidence.PREDICTED for each in entry.chosen),
        is_users=any(map(reliability.is_users, entry.chosen)),
        has_users_polarity=reliability.is_users(entry.polarity),
        is_person=any(file in sense.key for sense in entry.senses[:1] for file in _PEOPLE_FILES),
        is_idiom=entry.kind == "idiom",
    )


def _matters(words: Sequence[str], candidate: Candidate, found: Mapping[str, Sequence[Candidate]]) -> bool:
    """Whether an MWE is a cue, is polar, or keeps one of its words from being either, as "end up" does."""
    if candidate.is_users or (candidate.cue and candidate.labels and len(words) > 2):
        return True
    if en.FUNCTION_WORDS.issuperset(words):  # "be off" and "even up" are nearly always separate words
        return False
    # "Not bad" follows from its words, and "buy it", "be full" and "feel like" are seldom idioms.
    is_loose = words[0] in negation.WORDS or words[0] in en.AUXILIARIES or "it" in words or words[-1] in _LOOSE_ENDS
    if is_loose and not candidate.is_labelled:
        return False
    if candidate.cue or abs(candidate.polarity) == OVERT:
        return True
    if candidate.labels and any(abs(each.polarity) == OVERT for word in words for each in found.get(word, ())[:1]):
        return True
    hides_shifter = any(each.cue and each.cue.scopes for each in found.get(words[0], ())[:2])
    return hides_shifter and candidate.pos is PartOfSpeech.VERB and (words[1] in en.PARTICLES or bool(candidate.labels))


def _adverbs(words: Mapping[str, Sequence[Candidate]]) -> Iterator[tuple[str, list[Candidate]]]:
    """The lexicon has no adverbs, so they take after their adjectives."""
    for form, found in words.items():
        for each in found:
            if each.pos is PartOfSpeech.ADJECTIVE and each.lemma == form and (any(each.labels) or each.uses > 3):
                ending, suffix = next(pair for pair in _ADVERB_ENDINGS if form.endswith(pair[0]))
                adverb = form.removesuffix(ending) + suffix
                derived = each._replace(lemma=adverb, pos=PartOfSpeech.OTHER, cue=None)
                if adverb not in _NEVER_CUES:
                    yield adverb, [derived._replace(polarity=0, labels=[]) if adverb in _BLEACHED else derived]
