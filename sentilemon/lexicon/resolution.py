"""The one rule that picks a value from competing assertions, and what follows from the picked values."""

from collections.abc import Sequence

from sentilemon.lexicon.model import Assertion, Attribute, Component, Entry, Evidence, Sense, View, Word
from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.lexicon.shipped import OWN_MODELS


def _ranked(assertions: Sequence[Assertion]) -> list[Assertion]:
    """Labels before predictions, and otherwise in the order given, which is that of their sources."""
    replaced = {(OWN_MODELS[each.source], each.attribute) for each in assertions if each.source in OWN_MODELS}
    current = (each for each in dict.fromkeys(assertions) if (each.source, each.attribute) not in replaced)
    return sorted(current, key=lambda each: each.evidence is Evidence.PREDICTED)


def resolve_sense(record: SenseRecord, assertions: Sequence[Assertion]) -> Sense:
    ranked = _ranked(assertions)
    shifter = next((each for each in ranked if each.attribute is Attribute.SHIFTER), None)
    scopes = tuple(each for each in ranked if each.attribute is Attribute.SCOPE)
    return Sense(
        key=record.key,
        synset=record.synset,
        ili=record.ili,
        oewn=record.oewn,
        definition=record.definition,
        examples=record.examples,
        frequency=record.frequency,
        shifter=shifter,
        scopes=scopes,
        other_assertions=tuple(each for each in ranked if each is not shifter and each not in scopes),
    )


def resolve_entry(
    word: Word, records: Sequence[Record], senses: tuple[Sense, ...], components: tuple[Component, ...]
) -> Entry:
    """Merge what the sources say about `word`. `records` come in order of precedence."""
    ranked = _ranked([assertion for record in records for assertion in record.assertions])
    chosen = {each.attribute: each for each in reversed(ranked)}
    shifter, view = chosen.get(Attribute.SHIFTER), chosen.get(Attribute.VIEW)
    if shifter and not shifter.value:
        chosen.pop(Attribute.DIRECTION, None)
    if view and view.value in (View.SPEAKER, View.NONE):
        chosen.pop(Attribute.HOLDER, None)
    if view and view.value == View.NONE:
        del chosen[Attribute.VIEW]
    human = {(each.attribute, each.value) for each in ranked if each.evidence is Evidence.HUMAN}
    entry_id = word.id
    return Entry(
        iri=f"entry/{entry_id}",
        id=entry_id,
        lemma=word.lemma,
        pos=word.pos,
        language=word.language,
        shifter=shifter,
        direction=chosen.get(Attribute.DIRECTION),
        view=chosen.get(Attribute.VIEW),
        holder=chosen.get(Attribute.HOLDER),
        polarity=chosen.get(Attribute.POLARITY),
        nearest_synset=chosen.get(Attribute.NEAREST_SYNSET),
        shift_rate=_shift_rate(shifter, senses) if shifter else None,
        polarity_score=next((each.polarity_score for each in records if each.polarity_score is not None), None),
        disputed=len(human) > len({attribute for attribute, _ in human}),
        kind=next((each.kind for each in records if each.kind), None),
        definition=next((each.definition for each in records if each.definition), None),
        example=next((each.example for each in records if each.example), None),
        components=components,
        senses=senses,
        other_assertions=tuple(each for each in ranked if chosen.get(each.attribute) is not each),
    )


def _probability(assertion: Assertion) -> float:
    return float(assertion.value) if assertion.probability is None else assertion.probability


def _shift_rate(shifter: Assertion, senses: Sequence[Sense]) -> float | None:
    """The senses' probabilities of shifting, weighted by how often each is used. None if no sense says."""
    is_labelled = shifter.evidence is not Evidence.PREDICTED
    probabilities = [_probability(sense.shifter) if sense.shifter else 0.0 for sense in senses]
    if is_labelled and shifter.value and not any(probabilities):
        # The lemma is a shifter but no sense is labelled as one, so the model says which is likeliest.
        probabilities = [max((each.probability or 0 for each in sense.assertions), default=0) for sense in senses]
    if shifter.value and not any(probabilities):
        return None
    if not any(probabilities) or (is_labelled and not shifter.value):
        return _probability(shifter)
    # WordNet lists common senses first, which ranks those that its corpus never saw.
    weights = [sense.frequency + 1 / rank for rank, sense in enumerate(senses, 1)]
    rate = sum(weight * each for weight, each in zip(weights, probabilities, strict=True)) / sum(weights)
    return round(rate / max(probabilities) if is_labelled else rate, 3)
