"""Who holds the opinion that a word or MWE expresses (Wiegand et al., sections 2.1 and 6)."""

from sentilemon.lexicon.model import View
from sentilemon.text import english as en
from sentilemon.text.cues import Cue
from sentilemon.text.reading import Reading
from sentilemon.text.structure import NOTHING

_AGENT_PREPOSITIONS = en.words("by among amongst")
_SOURCE_PREPOSITIONS = _AGENT_PREPOSITIONS | {"from"}
_SUPPORT_VERBS = en.HAVE | en.words("""feel feels felt feeling express expresses expressed expressing show shows showed
    showing voice voices voiced take takes took make makes made making lose loses lost find finds found""")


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
            return noun if reading.words[noun[-1]] in reading.vocabulary.people else structure.possessor(place)
        if tag == "A":
            return structure.subject(place)
    if tag == "P" and _is_state(reading, place) and not agent(reading, place):
        return structure.subject(place)
    return _patient(reading, place) if cue.holder == "patient" else agent(reading, place)


def _is_state(reading: Reading, participle: int) -> bool:
    """Whether a participle is an adjective for a feeling: "are worried"."""
    adjective = reading.vocabulary.cues[reading.vocabulary.readings[reading.keys[participle]][2]]
    return adjective is not None and adjective.view is View.ACTOR and adjective.lemma == reading.words[participle]


def agent(reading: Reading, verb: int) -> range:
    structure = reading.structure
    if structure.tags[verb] == "P":
        return structure.prepositional(verb, reading.last(verb), _AGENT_PREPOSITIONS)
    subject = structure.subject(verb)
    # "Keep your options open" is about "you", whatever came before it.
    if subject and "your" in reading.words[verb : reading.last(verb)] and reading.words[subject[-1]] != "you":
        return NOTHING
    return subject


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
    if found := structure.possessor(noun) or structure.prepositional(noun, noun, _SOURCE_PREPOSITIONS):
        return found
    verb = structure.governing_verb(noun)
    return structure.subject(verb) if verb is not None and reading.words[verb] in _SUPPORT_VERBS else NOTHING
