"""The scope of a shifter, by its part of speech (Schulder et al., section 4.1) and its entry's own scopes."""

from collections.abc import Sequence

from sentilemon.text import english as en
from sentilemon.text.cues import Cue
from sentilemon.text.english import phrases
from sentilemon.text.reading import Reading
from sentilemon.text.structure import NOTHING


def scope(reading: Reading, place: int, cue: Cue) -> Sequence[int]:
    if place not in reading.matches:
        tag = reading.structure.tags[place]
        if tag == "N":
            return _noun_scope(reading, place, cue)
        if tag == "A":
            return _adjective_scope(reading, place, cue)
    return _verb_scope(reading, place, cue)


def _clause(reading: Reading, place: int, cue: Cue) -> Sequence[int]:
    """The start of a complement, up to its first polar word: "stopped working after a bad fall"."""
    tags = reading.structure.tags
    clause = reading.structure.complement(place, reading.last(place))
    is_infinitive = "T" in tags[clause.start : clause.start + 2]
    if not clause or ("infinitive" if is_infinitive else "comp") not in cue.scopes:
        return NOTHING
    end = next((other + 1 for other in clause if reading.terms[other].is_overt), clause.stop)
    return range(clause.start, end)


def _noun_scope(reading: Reading, place: int, cue: Cue) -> Sequence[int]:
    structure = reading.structure
    if "infinitive" in cue.scopes and (clause := _clause(reading, place, cue)):
        return clause
    return [*structure.compound(place), *structure.prepositional(place, place, phrases.NOUN_PREPOSITIONS)]


def _adjective_scope(reading: Reading, place: int, cue: Cue) -> Sequence[int]:
    structure, tags = reading.structure, reading.structure.tags
    scopes, has_preposition = cue.scopes, tags[place + 1] in "EF"
    if "nn" in scopes and tags[place - 1] in "NV" and reading.terms[place - 1].polarity and not has_preposition:
        return range(place - 1, place)  # pain-free
    prepositions = phrases.ADJECTIVE_PREPOSITIONS
    return (
        (structure.modified(place) if "amod" in scopes else NOTHING)
        or _clause(reading, place, cue)
        or (structure.prepositional(place, place, prepositions) if tags[place + 1] in "EFT" else NOTHING)
        or (structure.subject(place) if "subj" in scopes and tags[place - 1] not in "DSZEF" else NOTHING)
    )


def _verb_scope(reading: Reading, place: int, cue: Cue) -> Sequence[int]:
    structure, last, scopes = reading.structure, reading.last(place), cue.scopes
    is_passive = structure.tags[place] == "P"
    slot, following = reading.slot(place), structure.object(place, last)
    direct = (following or slot) if structure.tags[last] in "FT" else (slot or following)  # "rid myself of the pain"
    if direct and "second object" in scopes:  # "denied the hero his reward"
        direct = structure.object(direct[-1], direct[-1]) or direct
    prepositional = structure.prepositional(place, last, scopes)
    if prepositional and (reading.words[prepositional.start - 1] == "of" or "dobj" not in scopes):
        return prepositional  # "rids my lovely house of dust"
    if direct:
        # "Avoid this junk" warns of the junk, and removes nothing.
        is_advice = reading.is_imperative(place) and reading.words[direct.start] in en.NEAR_DEMONSTRATIVES
        return NOTHING if is_advice or "dobj" not in scopes else [*direct, *prepositional]
    if is_passive and ("dobj" in scopes or "subj" in scopes):
        return [*structure.subject(place), *prepositional]
    return _clause(reading, place, cue) or prepositional or (structure.subject(place) if "subj" in scopes else NOTHING)
