"""Who holds the opinion that a word or MWE expresses (Wiegand et al., sections 2.1 and 6)."""

from sentilemon.lexicon.model import View
from sentilemon.text import english as en
from sentilemon.text.cues import Cue
from sentilemon.text.english import phrases, verbs
from sentilemon.text.reading import Reading
from sentilemon.text.structure import NOTHING

_CLOSING_QUOTES = ('"', "'", "\u201d", "\u2019")


def actor(reading: Reading, place: int, cue: Cue) -> range:
    """The phrase that names the holder of an actor view, if the sentence has one."""
    structure = reading.structure
    if cue.holder.startswith("pobj_"):
        return structure.prepositional(place, reading.last(place), (cue.holder.rpartition("_")[2],))
    tag = structure.tags[place]
    if place not in reading.matches:
        if tag == "N":
            return _noun_actor(reading, place)
        if tag == "A" and (noun := structure.modified(place)):
            # "An angry customer" is angry, but "an angry letter" has a writer who is.
            return noun if reading.is_person(noun) else structure.possessor(place)
        if tag == "A":
            return _if_sentient(reading, structure.subject(place))
    if tag == "P" and _is_state(reading, place) and not agent(reading, place):
        return structure.subject(place)
    return _if_sentient(reading, _patient(reading, place)) if cue.holder == "patient" else agent(reading, place)


def _is_state(reading: Reading, participle: int) -> bool:
    """Whether a participle is an adjective for a feeling: "are worried"."""
    adjective = reading.vocabulary.cues[reading.terms[participle].cues[2]]
    return adjective is not None and adjective.view is View.ACTOR and adjective.lemma == reading.words[participle]


def agent(reading: Reading, verb: int) -> range:
    structure, words, last = reading.structure, reading.words, reading.last(verb)
    if structure.tags[verb] == "P":
        return structure.prepositional(verb, last, phrases.AGENT_PREPOSITIONS) or _named_place(reading, verb)
    if speaker := _speaker_after_quotation(reading, verb):
        return speaker
    subject = structure.subject(verb)
    if not subject:
        return NOTHING
    # "Keep your options open" is about "you", whatever came before it.
    if "your" in words[verb:last] and words[subject[-1]] != "you" and subject.stop != verb:
        return NOTHING
    # In "the aim is to bury the hatchet", the aim buries nothing.
    return _if_sentient(reading, subject) if structure.tags[verb - 1] in "TEF" else subject


def _if_sentient(reading: Reading, phrase: range) -> range:
    """Only a being that can feel holds an opinion: in "sad news", the news is not the holder."""
    return (
        phrase
        if phrase and (reading.words[phrase[-1]] in phrases.MAY_BE_SENTIENT or reading.is_person(phrase))
        else NOTHING
    )


def _named_place(reading: Reading, verb: int) -> range:
    """A place stands for its people: "he is admired in Italy"."""
    phrase = reading.structure.prepositional(verb, reading.last(verb), ("in",))
    return phrase if phrase and reading.is_name(phrase[-1]) and reading.words[phrase[-1]] not in en.MONTHS else NOTHING


def _speaker_after_quotation(reading: Reading, verb: int) -> range:
    """As in: "Never," insisted Ann."""
    start = reading.offsets[0][verb]
    before = reading.text[max(start - 4, 0) : start].rstrip()
    if before.endswith(_CLOSING_QUOTES) and before[:-1].rstrip().endswith((",", "!", "?")):
        return reading.structure.object(verb, verb) or reading.structure.subject(verb)
    return NOTHING


def _patient(reading: Reading, verb: int) -> range:
    structure, last = reading.structure, reading.last(verb)
    if structure.tags[verb] == "P" and (subject := structure.subject(verb)):
        return structure.possessor(subject[-1]) or subject if verb in reading.matches else subject
    return (
        reading.slot(verb)
        or structure.object(verb, last)
        or (structure.prepositional(verb, last, ("of", "to")) if verb in reading.matches else NOTHING)
    )


def _noun_actor(reading: Reading, noun: int) -> range:
    structure = reading.structure
    if found := structure.possessor(noun) or structure.prepositional(noun, noun, phrases.SOURCE_PREPOSITIONS):
        return found
    verb = structure.governing_verb(noun)
    return structure.subject(verb) if verb is not None and reading.words[verb] in verbs.SUPPORT else NOTHING
