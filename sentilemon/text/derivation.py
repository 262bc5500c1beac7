"""Derive the annotator's vocabulary from an edition's entries."""

import csv
import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sentilemon.lexicon.keys import fold
from sentilemon.lexicon.model import OPEN_CLASSES, Entry, PartOfSpeech
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text import cues, emphasis, negation
from sentilemon.text import english as en
from sentilemon.text.cues import LATENT, OVERT, Cue
from sentilemon.text.matcher import word_forms
from sentilemon.text.patterns import steps
from sentilemon.text.shifting import SHIFTED_WEIGHTS
from sentilemon.text.tagging import CLOSED_TAGS, possible_tags
from sentilemon.text.tokens import tokenize
from sentilemon.text.vocabulary import Vocabulary

log = logging.getLogger(__name__)

VERB, NOUN, ADJECTIVE = OPEN_CLASSES
USUAL_WEIGHT = 0.5  # of a polar word about which the reviews say nothing
_LEAST_WEIGHT = 0.1  # reviews may weaken a label, but not overturn it
_PEOPLE_FILES = ("%1:18:", "%1:14:", "%1:05:")  # WordNet's persons, groups and animals
_NEVER_CUES = (en.FUNCTION_WORDS | negation.WORDS) - {"like", "well", "pretty"}
_ADVERB_ENDINGS = (("ic", "ically"), ("ble", "bly"), ("ll", "lly"), ("y", "ily"), ("", "ly"))


class _Reading(NamedTuple):
    """What is kept of an entry, for each of its forms."""

    lemma: str
    pos: PartOfSpeech
    uses: float
    polarity: int
    labels: list[int]
    is_users: bool
    cue: int
    is_person: bool


def read_weights(path: Path) -> dict[str, float]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row["word"]: float(row["weight"]) for row in csv.DictReader(file)}


def derive(lexicon: Lexicon, learned: Mapping[str, float]) -> Vocabulary:
    """`learned` gives words the weights that `builder.weights` learned from reviews."""
    log.info("Preparing this edition for annotation. This takes a few seconds, once.")
    found: list[Cue | None] = [None]
    readings = _readings(lexicon, found)
    words = {form: each for form, each in readings.items() if " " not in form and _may_be_cue(form)}
    tags = {form: _possible_tags(form, each) for form, each in words.items()}
    adverbs = dict(_adverbs(words))
    phrases = _phrases(readings, found)
    keys = words | adverbs | phrases
    polarities = {key: value for key, each in keys.items() if (value := _polarity(each, learned.get(key, 0)))}
    polarities |= emphasis.POLAR_SYMBOLS
    own = {key for key, each in keys.items() if any(reading.is_users for reading in each)}
    weights = {key: weight for key, weight in learned.items() if key not in own} | {
        key: _weight(value, None if key in own else learned.get(key))
        for key, value in polarities.items()
        if abs(value) == OVERT
    }
    weights |= SHIFTED_WEIGHTS
    expressions = [key for key, each in phrases.items() if any(reading.pos is VERB for reading in each)]
    forms = word_forms(expressions)
    vocabulary = Vocabulary(
        possible_tags={form: tag for form, tag in tags.items() if tag != "N" and "-" not in form}
        | {form: "A" for form in words if "-" in form and form in polarities}
        | dict.fromkeys(adverbs, "R")
        | CLOSED_TAGS,
        polarities=polarities,
        overt=frozenset(key for key, value in polarities.items() if abs(value) == OVERT),
        weights=weights,
        cues=found,
        readings={key: places for key, each in keys.items() if any(places := _cue_places(key, each))},
        lemmas={key: lemma for key in polarities if key in keys and (lemma := keys[key][0].lemma) != key},
        people=frozenset(form for form, each in words.items() if _is_person(each)),
        literal={},
        expressions=expressions,
        expression_forms=forms,
        commonness={name: _uses(name, forms, readings) for name in forms},
        fixed_phrases=sorted(phrases.keys() - set(expressions) | emphasis.SET_PHRASES | negation.PHRASES),
    )
    vocabulary.literal.update(
        (key, shifter) for key in expressions if key not in own and (shifter := _shifter_within(key, vocabulary))
    )
    return vocabulary


def _readings(lexicon: Lexicon, found: list[Cue | None]) -> dict[str, list[_Reading]]:
    """Each form's readings, the commonest first. The entries' cues are appended to `found`."""
    inflected: dict[str, list[str]] = defaultdict(list)
    for form, entry_id in lexicon.inflected_forms():
        inflected[entry_id].append(form)
    readings: dict[str, list[_Reading]] = defaultdict(list)
    for entry in lexicon.entries("language = 'en' OR language LIKE 'en-%'"):
        is_users = any(map(cues.is_users, entry.chosen))
        is_expression = entry.pos is VERB and " " in entry.lemma
        if not (entry.lemma.islower() or is_users or is_expression):
            continue  # a name, which lower-case text would confuse with a word
        if cue := cues.cue(entry):
            found.append(cue)
        reading = _reading(entry, len(found) - 1 if cue else 0)
        lemma = fold(entry.lemma)
        readings[lemma].append(reading)
        for form in map(fold, inflected[entry.id]):
            # The matcher inflects an expression itself, and needs only its other spellings.
            if not is_expression or form.split()[0] == lemma.split()[0]:
                readings[form].append(reading._replace(uses=reading.uses / 3))
    return {form: sorted(each, key=lambda reading: -reading.uses) for form, each in readings.items()}


def _reading(entry: Entry, cue: int) -> _Reading:
    return _Reading(
        lemma=entry.lemma,
        pos=entry.pos,
        uses=cues.frequency(entry) + 0.5 + len(entry.senses) / 4,
        polarity=cues.polarity(entry),
        labels=cues.labelled_signs(entry),
        is_users=cues.is_users(entry.polarity),
        cue=cue,
        is_person=any(file in sense.key for sense in entry.senses[:1] for file in _PEOPLE_FILES),
    )


def _may_be_cue(form: str) -> bool:
    return form not in _NEVER_CUES and not form.endswith("-free")  # which is split, so that "free" can shift


def _possible_tags(form: str, readings: Sequence[_Reading]) -> str:
    uses: dict[PartOfSpeech, float] = defaultdict(float)
    for reading in readings:
        uses[reading.pos] += reading.uses
    verb = next((reading.lemma for reading in readings if reading.pos is VERB), form)
    return possible_tags(form, uses, is_past=verb != form and not form.endswith(("s", "ing")))


def _adverbs(words: Mapping[str, Sequence[_Reading]]) -> Iterator[tuple[str, list[_Reading]]]:
    """The lexicon has no adverbs, so they take after their adjectives."""
    for form, readings in words.items():
        for reading in readings:
            if (
                reading.pos is ADJECTIVE
                and reading.lemma == form
                and (abs(reading.polarity) == OVERT or reading.uses > 3)
            ):
                ending, suffix = next(pair for pair in _ADVERB_ENDINGS if form.endswith(pair[0]))
                adverb = form.removesuffix(ending) + suffix
                if adverb not in words and adverb not in _NEVER_CUES:
                    polarity = 0 if adverb in emphasis.DEGREES or adverb in emphasis.BLEACHED else reading.polarity
                    yield adverb, [reading._replace(lemma=adverb, pos=PartOfSpeech.OTHER, polarity=polarity, cue=0)]


def _phrases(readings: Mapping[str, list[_Reading]], found: Sequence[Cue | None]) -> dict[str, list[_Reading]]:
    """The MWEs that matter: cues, polar ones, and those that keep a shifter from shifting, as "end up" does."""

    def matters(form: str, reading: _Reading) -> bool:
        verb, *rest = form.split()
        if verb in en.AUXILIARIES and len(rest) == 1 and rest[0] in en.FUNCTION_WORDS:
            return reading.is_users  # "be off" and "do in" are nearly always two separate words
        if reading.pos is VERB and rest[0] in en.PARTICLES and any(each.cue for each in readings.get(verb, ())):
            return True
        return bool(reading.cue or reading.labels or abs(reading.polarity) == OVERT)

    return {
        form if each[0].pos is VERB else " ".join(tokenize(form)): each
        for form, each in readings.items()
        if " " in form.strip() and any(matters(form, reading) for reading in each)
    }


def _uses(name: str, forms: Mapping[str, list[str]], readings: Mapping[str, list[_Reading]]) -> int:
    return round(sum(each.uses for form in (name.strip(), *forms[name]) for each in readings.get(form, ())))


def _shifter_within(expression: str, vocabulary: Vocabulary) -> str | None:
    """The shifter in an MWE such as "lose hope", whose polarity is just that of its noun, shifted."""
    *verb, noun = (step.word for step in steps(expression))
    shifter, polarity = " ".join(verb), vocabulary.polarities.get(noun, 0)
    cue = vocabulary.cues[vocabulary.readings.get(shifter, (0,))[0]]
    is_opposite = polarity * vocabulary.polarities.get(expression, -polarity) < 0
    return shifter if cue and is_opposite and cue.shifts(polarity, "N") else None


def _polarity(readings: Sequence[_Reading], learned: float) -> int:
    """One polarity for a form: the user's, or that of a labelled reading that is not rare, or the commonest one's."""
    total = sum(reading.uses for reading in readings)
    if own := next((reading for reading in readings if reading.is_users), None):
        return own.polarity
    labelled = [reading for reading in readings if any(reading.labels) and reading.uses >= total / 5]
    signs = {sign for reading in labelled for sign in reading.labels}
    polarity = (labelled or readings)[0].polarity
    if polarity * learned < 0 and {1, -1} <= signs:  # the labels disagree ("funny"), so the reviews decide
        return -polarity
    if polarity * learned < 0 and not labelled:
        return LATENT if polarity > 0 else -LATENT
    return polarity or next((each.polarity // OVERT for each in readings if each.pos is NOUN and any(each.labels)), 0)


def _weight(polarity: int, learned: float | None) -> float:
    sign = polarity // OVERT
    return sign * (USUAL_WEIGHT if learned is None else max(sign * learned, _LEAST_WEIGHT))


def _cue_places(form: str, readings: Sequence[_Reading]) -> tuple[int, int, int]:
    """A part of speech that the form lacks is the tagger's mistake, and gets the commonest reading."""
    verb, noun, adjective = (next((each for each in readings if each.pos is pos), readings[0]) for pos in OPEN_CLASSES)
    return verb.cue, noun.cue, adjective.cue


def _is_person(readings: Sequence[_Reading]) -> bool:
    return next((reading.is_person for reading in readings if reading.pos is NOUN), False)
