"""Choose among competing assertions, so that an entry and its senses agree. docs/data-model.md gives the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sentilemon.lexicon.model import (
    LEAST_SHIFT_RATE,
    NONE,
    NUMERIC_ATTRIBUTES,
    WEIGHT_ATTRIBUTES,
    Assertion,
    Attribute,
    Entry,
    Evidence,
    Modifier,
    Polarity,
    Sense,
    Value,
    View,
    Word,
)
from sentilemon.lexicon.records import Record
from sentilemon.lexicon.shipped import LABELS, OWN_MODELS

SHIFTER, SCOPE, POLARITY, VIEW = Attribute.SHIFTER, Attribute.SCOPE, Attribute.POLARITY, Attribute.VIEW
PREDICTED = Evidence.PREDICTED

# The attributes that only make sense beside certain values of another, each after the one that it depends on.
DEPENDS_ON = {
    Attribute.MODIFIER: SHIFTER,
    Attribute.FACTOR: Attribute.MODIFIER,
    Attribute.DIRECTION: SHIFTER,
    SCOPE: SHIFTER,
    Attribute.HOLDER: VIEW,
    Attribute.STRENGTH: POLARITY,
    Attribute.DESIRABILITY: POLARITY,
    **dict.fromkeys(WEIGHT_ATTRIBUTES, POLARITY),
}
_DEPENDENT_ORDER = {attribute: place for place, attribute in enumerate(DEPENDS_ON)}
_NEVER_DISPUTED = {SCOPE, *NUMERIC_ATTRIBUTES}
_PUBLISHED_SOURCES = ("schulder-lemmas", "schulder-senses", "hu-liu", LABELS.id)  # of English labels
_FOLLOWS_ENTRY = "Follows from the entry's value."
_LIKELIEST_SENSE = "The entry is a shifter, and this is its likeliest sense."

Winners = Mapping[Attribute, Assertion]


class _Choice(NamedTuple):
    winners: dict[Attribute, Assertion]
    scopes: tuple[Assertion, ...]
    ranked: list[Assertion]  # all that is published, the winners too

    def stated(self) -> dict[Attribute, Assertion]:
        """The winners that fill a field, which `none` does not."""
        return {attribute: each for attribute, each in self.winners.items() if each.value != NONE}

    def others(self, stated: Winners) -> tuple[Assertion, ...]:
        return tuple(
            [each for each in self.ranked if stated.get(each.attribute) is not each and each not in self.scopes]
        )


def resolve_entry(word: Word, records: Sequence[Record], senses: Sequence[Sense]) -> Entry:
    """Merge what the sources say about `word`. `records` come in order of precedence, and name `senses` by synset."""
    marked = next((sense.synset for record in records for sense in record.senses if sense.usual), None)
    usual = senses[0].synset if len(senses) == 1 else marked
    of_entry, of_senses = _gather(records, senses, usual)
    choice = _choose(_ranked(of_entry))
    ranked_senses = {synset: _ranked(each) for synset, each in of_senses.items()}
    _align_shifters(list(ranked_senses.values()), choice.winners.get(SHIFTER))
    usual = _align_usual_sense(ranked_senses, usual, choice.winners)
    resolved = tuple([_resolved_sense(sense, ranked_senses[sense.synset]) for sense in senses])
    stated, entry_id = choice.stated(), word.id
    human = {(each.attribute, each.value) for each in choice.ranked if each.evidence is Evidence.HUMAN}
    judged = [attribute for attribute, _ in human if attribute not in _NEVER_DISPUTED]
    return Entry(
        iri=f"entry/{entry_id}",
        id=entry_id,
        lemma=word.lemma,
        pos=word.pos,
        language=word.language,
        shifter=stated.get(SHIFTER),
        direction=stated.get(Attribute.DIRECTION),
        view=stated.get(VIEW),
        holder=stated.get(Attribute.HOLDER),
        polarity=stated.get(POLARITY),
        nearest_synset=stated.get(Attribute.NEAREST_SYNSET),
        modifier=stated.get(Attribute.MODIFIER),
        factor=stated.get(Attribute.FACTOR),
        strength=stated.get(Attribute.STRENGTH),
        desirability=stated.get(Attribute.DESIRABILITY),
        weights=tuple([stated[each] for each in WEIGHT_ATTRIBUTES if each in stated]),
        scopes=choice.scopes,
        shift_rate=shift_rate(stated.get(SHIFTER), resolved),
        polarity_score=next((each.polarity_score for each in records if each.polarity_score is not None), None),
        disputed=len(judged) > len(set(judged)),
        kind=next((each.kind for each in records if each.kind), None),
        definition=next((each.definition for each in records if each.definition), None),
        definition_language=next((each.definition_language for each in records if each.definition), None),
        example=next((each.example for each in records if each.example), None),
        usual_sense=next((sense.key for sense in senses if sense.synset == usual), None),
        senses=resolved,
        other_assertions=choice.others(stated),
    )


def _resolved_sense(sense: Sense, ranked: list[Assertion]) -> Sense:
    if len(ranked) == 1 and ranked[0].attribute is SHIFTER:  # the usual case, which needs no choice
        return replace(sense, shifter=ranked[0])
    choice = _choose(ranked)
    stated = choice.stated()
    return replace(
        sense,
        shifter=stated.get(SHIFTER),
        scopes=choice.scopes,
        polarity=stated.get(POLARITY),
        view=stated.get(VIEW),
        other_assertions=choice.others(stated),
    )


def _gather(
    records: Iterable[Record], senses: Sequence[Sense], usual: str | None
) -> tuple[list[Assertion], dict[str, list[Assertion]]]:
    """The assertions about the entry, with those that its senses' labels imply, and about each sense."""
    of_entry: list[Assertion] = []
    of_senses: dict[str, list[Assertion]] = {sense.synset: [] for sense in senses}
    not_shifting: set[str] = set()
    for record in records:
        of_entry += record.assertions
        of_entry += implied(record)
        for sense in record.senses:
            of_senses[sense.synset] += sense.assertions
            for label in sense.assertions:
                if label.evidence is PREDICTED:
                    continue
                if label.attribute is SHIFTER and not label.value:
                    not_shifting.add(sense.synset)
                    of_entry += [label] * (len(not_shifting) == len(senses))
                elif label.attribute in (SHIFTER, SCOPE) or sense.synset == usual:
                    of_entry.append(label)
    return of_entry, of_senses


def implied(record: Record) -> Iterator[Assertion]:
    """A labelled strength gives a polarity, and a negation word is a shifter, where the source does not say."""
    for label in record.assertions:
        if label.evidence is PREDICTED:
            continue
        if label.attribute is Attribute.STRENGTH and record.value(POLARITY) is None:
            yield replace(label, attribute=POLARITY, value=Polarity.of(label.number).value)
        elif label.value == Modifier.NEGATION and record.value(SHIFTER) is None:
            yield replace(label, attribute=SHIFTER, value=True)


def _ranked(assertions: list[Assertion]) -> list[Assertion]:
    """Labels before predictions, and otherwise in the order given, which is that of their sources."""
    if len(assertions) < 2:
        return assertions
    replaced = {(OWN_MODELS[each.source], each.attribute) for each in assertions if each.source in OWN_MODELS}
    labels: list[Assertion] = []
    predictions: list[Assertion] = []
    for each in dict.fromkeys(assertions):
        if (each.source, each.attribute) not in replaced:
            (predictions if each.evidence is PREDICTED else labels).append(each)
            if each.source == LABELS.id and each.attribute is not SCOPE:
                replaced.add((each.source, each.attribute))  # the package's files are one source, with one opinion
    return labels + predictions


def _choose(ranked: list[Assertion]) -> _Choice:
    winners = {each.attribute: each for each in reversed(ranked) if each.attribute not in DEPENDS_ON}
    dependents = [each for each in ranked if each.attribute in DEPENDS_ON]
    scopes: list[Assertion] = []
    for given in sorted(dependents, key=lambda each: _DEPENDENT_ORDER[each.attribute]):
        each = ranked[ranked.index(given)] = _with_sign(given, winners.get(POLARITY))
        if contradicts(each, winners):
            # Another source's label stays on record. A prediction, or a label that its own source overrules, is noise.
            governor = winners.get(DEPENDS_ON[each.attribute])
            if not each.is_label or (governor and governor.source == each.source == LABELS.id):
                ranked.remove(each)
        elif each.attribute is not SCOPE:
            winners.setdefault(each.attribute, each)
        elif not scopes or each.source == scopes[0].source:
            scopes.append(each)
    if (link := winners.get(Attribute.NEAREST_SYNSET)) and link.is_label:
        ranked = [each for each in ranked if each.is_label or each.attribute is not link.attribute]
    return _Choice(winners, tuple(scopes), ranked)


def _with_sign(assertion: Assertion, polarity: Assertion | None) -> Assertion:
    """A predicted strength says how polar a word is. Which way is for the chosen polarity to say."""
    if assertion.attribute is Attribute.STRENGTH and not assertion.is_label and _opposes(assertion, polarity):
        return replace(assertion, value=-assertion.number)
    return assertion


def _opposes(assertion: Assertion, polarity: Assertion | None) -> bool:
    return polarity is not None and polarity.value == Polarity.of(-assertion.number) != Polarity.NEUTRAL


def is_users(assertion: Assertion | None) -> bool:
    """Whether the user's own label or decision gave it."""
    return assertion is not None and assertion.is_label and assertion.source not in _PUBLISHED_SOURCES


def contradicts(assertion: Assertion, winners: Winners) -> bool:
    """Whether an assertion of an attribute in `DEPENDS_ON` cannot stand beside the chosen values."""
    governor = winners.get(DEPENDS_ON[assertion.attribute])
    if assertion.attribute in WEIGHT_ATTRIBUTES:  # what was learned of a word is void once the user has redefined it
        is_void = not assertion.is_label and (is_users(governor) or is_users(winners.get(Attribute.MODIFIER)))
        return is_void or (assertion.attribute is Attribute.WEIGHT and _opposes(assertion, governor))
    if governor is None:
        return assertion.attribute is Attribute.FACTOR
    match assertion.attribute:
        case Attribute.MODIFIER:
            return assertion.value == Modifier.NEGATION and not governor.value
        case Attribute.FACTOR:
            if governor.value == Modifier.DIMINISHER:
                return assertion.number > 1
            return governor.value in (Modifier.NEGATION, NONE) or assertion.number < 1
        case Attribute.SCOPE:
            modifier = winners.get(Attribute.MODIFIER)
            return not governor.value and (modifier is None or modifier.value == NONE)
        case Attribute.HOLDER:
            return governor.value in (View.SPEAKER, View.NONE)
        case Attribute.STRENGTH:
            return governor.value != Polarity.of(assertion.number)
        case Attribute.DESIRABILITY:
            yields = not assertion.is_label or (governor.is_label and assertion.evidence is not Evidence.HUMAN)
            return yields and _opposes(assertion, governor)
    return not governor.value


def _first(ranked: Iterable[Assertion], attribute: Attribute) -> Assertion | None:
    for each in ranked:
        if each.attribute is attribute:
            return each
    return None


def _correct(ranked: list[Assertion], prediction: Assertion, value: Value, reason: str) -> None:
    """Give a sense's prediction the value that its entry calls for. The probability stays the model's own."""
    probability = None if prediction.attribute is POLARITY else prediction.probability  # that was of the old value
    ranked[ranked.index(prediction)] = replace(prediction, value=value, probability=probability, reason=reason)


def _align_shifters(senses: Sequence[list[Assertion]], shifter: Assertion | None) -> None:
    """Make a shifter shift in some sense, and any other word in none. Only predictions give way."""
    winners = [(first, ranked) for ranked in senses if (first := _first(ranked, SHIFTER))]
    if shifter is None or any(first.value for first, _ in winners) == shifter.value:
        return
    predicted = [(first, ranked) for first, ranked in winners if not first.is_label]
    if not shifter.value:
        for first, ranked in predicted:
            if first.value:
                _correct(ranked, first, False, _FOLLOWS_ENTRY)
    elif predicted:
        first, ranked = max(predicted, key=lambda pair: pair[0].probability or 0)
        _correct(ranked, first, True, _LIKELIEST_SENSE)


def _align_usual_sense(senses: dict[str, list[Assertion]], usual: str | None, winners: Winners) -> str | None:
    """The synset of the sense that has the entry's polarity and view. Where none has, a prediction gives way."""
    if len(senses) == 1:
        (ranked,) = senses.values()
        for attribute in (POLARITY, VIEW):
            own, entrys = _first(ranked, attribute), winners.get(attribute)
            if entrys and not (own.evidence is Evidence.HUMAN if own else entrys.value == NONE):
                ranked[:] = [entrys, *(each for each in ranked if each.attribute is not attribute or each.is_label)]
                ranked[:] = dict.fromkeys(ranked)
    wanted = {VIEW: NONE} | {name: winners[name].value for name in (POLARITY, VIEW) if name in winners}
    differing = {}
    for synset in sorted(senses, key=lambda synset: synset != usual):
        owns = filter(None, (_first(senses[synset], attribute) for attribute in wanted))
        differing[synset] = [own for own in owns if own.value != wanted[own.attribute]]
        if not differing[synset]:
            return synset
    for synset, assertions in differing.items():
        if not any(each.is_label for each in assertions):
            for each in assertions:
                _correct(senses[synset], each, wanted[each.attribute], _FOLLOWS_ENTRY)
            return synset
    return None


def _probability(assertion: Assertion) -> float:
    return float(assertion.value) if assertion.probability is None else assertion.probability


def shift_rate(shifter: Assertion | None, senses: Sequence[Sense]) -> float | None:
    """The senses' probabilities of shifting, weighted by how often each is used. None if no sense says."""
    if shifter is None:
        return None
    probabilities = [_probability(sense.shifter) if sense.shifter else 0.0 for sense in senses]
    if shifter.value and not any(probabilities):
        probabilities = [float(sense.shifter.value) if sense.shifter else 0.0 for sense in senses]
    if shifter.is_label and shifter.value and not any(probabilities):
        # People disagree: the lemma is a shifter, but each sense is labelled as none. So the model estimates.
        shifts = ([each.probability or 0 for each in sense.assertions if each.attribute is SHIFTER] for sense in senses)
        probabilities = [max(each, default=0) for each in shifts]
    if shifter.value and not any(probabilities):
        return None
    if not any(probabilities) or (shifter.is_label and not shifter.value):
        return _probability(shifter)
    # WordNet lists common senses first, which ranks those that its corpus never saw.
    weights = [sense.frequency + 1 / rank for rank, sense in enumerate(senses, 1)]
    rate = sum(weight * each for weight, each in zip(weights, probabilities, strict=True)) / sum(weights)
    rate = round(rate / max(probabilities) if shifter.is_label else rate, 3)
    return max(rate, LEAST_SHIFT_RATE) if shifter.value else rate
