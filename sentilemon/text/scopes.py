"""The scope of a shifter, by its part of speech (Schulder et al., section 4.1) and its entry's own scopes."""

from collections.abc import Sequence

from sentilemon.text import english as en
from sentilemon.text.cues import Cue, Force
from sentilemon.text.reading import Reading
from sentilemon.text.structure import NOTHING

_NOUN_PREPOSITIONS = en.words("of from against in for to")  # loss of, relief from, drop in, cure for, end to
_PRIVATIVE_PREPOSITIONS = en.words("of from against")
_TAKE_AN_INFINITIVE = en.words("""fail refuse forget cease neglect decline omit struggle unable unwilling incapable
    impossible hard difficult reluctant unlikely failure refusal inability reluctance""")


def scope(reading: Reading, place: int, cue: Cue) -> Sequence[int]:
    tag = reading.structure.tags[place]
    if tag == "N" and place not in reading.matches:
        return _noun_scope(reading, place, cue)
    if tag == "A" and place not in reading.matches:
        return _adjective_scope(reading, place, cue)
    return _verb_scope(reading, place, cue)


def _clause(reading: Reading, place: int, cue: Cue) -> range:
    clause = reading.structure.complement(place, reading.last(place))
    if clause and "T" in reading.structure.tags[clause.start : clause.start + 2]:
        # After other words an infinitive gives a purpose: "stopped to admire it".
        return clause if cue.lemma in _TAKE_AN_INFINITIVE else NOTHING
    return clause


def _noun_scope(reading: Reading, place: int, cue: Cue) -> range:
    structure = reading.structure
    return (
        (_clause(reading, place, cue) if cue.lemma in _TAKE_AN_INFINITIVE else NOTHING)
        or structure.prepositional(place, place, _NOUN_PREPOSITIONS)
        or structure.compound(place)
    )


def _adjective_scope(reading: Reading, place: int, cue: Cue) -> range:
    structure = reading.structure
    if place and structure.tags[place - 1] == "N" and cue.lemma in ("free", "resistant", "proof"):
        return range(place - 1, place)
    return (
        structure.modified(place)
        or _clause(reading, place, cue)
        or structure.prepositional(place, place, _PRIVATIVE_PREPOSITIONS)
        or structure.subject(place)
    )


def _verb_scope(reading: Reading, place: int, cue: Cue) -> Sequence[int]:
    structure, last, scopes = reading.structure, reading.last(place), cue.scopes
    prepositional = structure.prepositional(place, last, scopes | _PRIVATIVE_PREPOSITIONS)
    direct = reading.slot(place) or structure.object(place, last)
    if prepositional and reading.words[prepositional.start - 1] in scopes and "dobj" not in scopes:
        return prepositional  # "protects my precious phone from damage"
    if direct:
        return (
            direct
            if not prepositional
            or prepositional.start <= direct.stop
            and reading.words[prepositional.start - 1] == "of"
            else [*direct, *prepositional]
        )
    if clause := _clause(reading, place, cue):
        return clause
    if prepositional and structure.tags[place] != "P":
        return prepositional
    if (
        structure.tags[place] == "P"
        or "subj" in scopes
        or (not scopes and max(cue.on_positive, cue.on_negative) is Force.STRONG)
    ):
        return [*structure.subject(place), *prepositional]
    return NOTHING
