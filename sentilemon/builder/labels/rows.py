"""What a row of a label file says about its word, and what several rows say together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from msgspec.structs import replace

from sentilemon.builder.labels import columns
from sentilemon.errors import InputError
from sentilemon.lexicon.model import (
    NONE,
    NUMERIC_ATTRIBUTES,
    SENSE_ATTRIBUTES,
    Assertion,
    Attribute,
    Evidence,
    Word,
)
from sentilemon.lexicon.records import SAMPLED, VERIFIED, Record, SenseRecord
from sentilemon.lexicon.resolution import DEPENDS_ON, contradicts, implied

_REASONS = {"GOLD_STANDARD": SAMPLED, "BOOTSTRAPPED": VERIFIED}
# The CSV dump gives these for all senses in one row, in the order of its column `synsets`.
_BY_SENSE = {Attribute.POLARITY: "sense_polarities", Attribute.VIEW: "sense_views"}


def row_record(word: Word, fields: Mapping[str, str], source: str) -> Record:
    assertions = tuple(_assertions(fields, source))
    _check_numbers(assertions)
    senses = tuple(_dumped_senses(fields, source))
    if fields.get("sense"):
        assertions, senses = (), (_sense(fields, assertions),)
    gloss = columns.text(fields.get("gloss", "")) or None
    gloss_language = columns.language(fields.get("gloss_language") or word.language)
    return Record(
        *word,
        assertions=assertions,
        senses=senses,
        definition=gloss,
        definition_language=gloss_language if gloss and gloss_language != word.language else None,
        example=columns.text(fields.get("example", "")) or None,
        kind=columns.kind(fields.get("kind", "")),
        forms=columns.forms(fields.get("forms", ""), word.lemma),
        misspellings=columns.forms(fields.get("misspellings", ""), word.lemma),
    )


def _assertions(fields: Mapping[str, str], source: str) -> Iterator[Assertion]:
    scored = Attribute.SHIFTER if Attribute.SHIFTER in fields else Attribute.VIEW  # what `probability` is about
    for attribute in columns.ATTRIBUTES:
        if not (typed := fields.get(attribute)):
            continue
        unqualified = fields.get("probability", "") if attribute is scored else ""
        probability = fields.get(f"{attribute}_probability") or unqualified
        stated = fields.get(f"{attribute}_evidence") or fields.get("evidence")
        if attribute is Attribute.SCOPE:
            stated = stated or fields.get("shifter_evidence")
        # A file with scores is a model's output, unless it says otherwise.
        unstated = Evidence.PREDICTED if probability or "probability" in fields else Evidence.HUMAN
        reason = _REASONS.get(fields.get("origin", "").upper()) if attribute is Attribute.SHIFTER else None
        for value in columns.values(attribute, typed):
            evidence = columns.evidence(stated or unstated)
            score = columns.probability(probability) if evidence is Evidence.PREDICTED else None
            yield Assertion(attribute, value, evidence, source, score, reason)


def _check_numbers(assertions: Sequence[Assertion]) -> None:
    """A build would pass over a number that does not fit the label beside it."""
    given = {each.attribute: each for each in assertions}
    for number in filter(None, map(given.get, (Attribute.STRENGTH, Attribute.FACTOR))):
        if contradicts(number, given):
            needed = DEPENDS_ON[number.attribute]
            fault = f"does not fit the {needed} {given[needed].text}" if needed in given else f"needs a {needed}"
            raise InputError(f"the {number.attribute} {number.text} {fault}")


def _sense(fields: Mapping[str, str], assertions: tuple[Assertion, ...]) -> SenseRecord:
    if not fields["pos"]:
        raise InputError("a row with a sense needs a part of speech")
    if others := [each.attribute for each in assertions if each.attribute not in (*SENSE_ATTRIBUTES, Attribute.SCOPE)]:
        raise InputError(f"a sense has no {others[0]}. Give it in a row without a sense")
    return SenseRecord(columns.sense(fields["sense"]), assertions=assertions, usual=columns.is_yes(fields.get("usual")))


def _dumped_senses(fields: Mapping[str, str], source: str) -> Iterator[SenseRecord]:
    synsets = fields.get("synsets", "").split()
    for attribute, column in _BY_SENSE.items():
        values, evidence = (fields.get(name, "").split() for name in (column, f"sense_{attribute}_evidence"))
        if values and not len(synsets) == len(values) == len(evidence):
            raise InputError(f"{column} and sense_{attribute}_evidence need one value for each of the synsets")
        for synset, typed, stated in zip(synsets, values, evidence, strict=False):
            if stated != NONE and (value := columns.value(attribute, typed)) is not None:
                yield SenseRecord(synset, assertions=(Assertion(attribute, value, columns.evidence(stated), source),))
    if fields.get("usual_sense"):
        yield SenseRecord(columns.sense(fields["usual_sense"]), usual=True)


def merged(first: Record, second: Record) -> Record:
    """Two rows of one word. An entry has one gloss, so that of another language is not added to the first."""
    glossed = first if first.definition else second
    gloss = second.definition if second.definition_language == glossed.definition_language else None
    return replace(
        first,
        assertions=tuple(dict.fromkeys(first.assertions + second.assertions)),
        senses=tuple(dict.fromkeys(first.senses + second.senses)),
        definition=_joined(first.definition, gloss, "; "),
        definition_language=glossed.definition_language,
        example=_joined(first.example, second.example, " / "),
        kind=first.kind or second.kind,
        forms=tuple(dict.fromkeys(first.forms + second.forms)),
        misspellings=tuple(dict.fromkeys(first.misspellings + second.misspellings)),
    )


def _joined(first: str | None, second: str | None, separator: str) -> str | None:
    if first and second and f"{separator}{second}{separator}" not in f"{separator}{first}{separator}":
        return first + separator + second
    return first or second


def averaged(record: Record) -> Record | None:
    """A merged record with the mean of each number. None if its rows differ in anything else, or in a sign."""
    by_attribute = defaultdict(list)
    for each in record.assertions:
        by_attribute[each.attribute].append(each)
    assertions = []
    for attribute, given in by_attribute.items():
        if attribute in NUMERIC_ATTRIBUTES and len(given) > 1:
            assertions.append(replace(given[0], value=round(fmean(each.number for each in given), 4)))
        else:
            assertions += given if attribute is Attribute.SCOPE else given[:1]
    values = {(each.attribute, each.value) for each in verdicts(record)}
    return replace(record, assertions=tuple(assertions)) if len(values) == len(dict(values)) else None


def verdicts(record: Record) -> list[Assertion]:
    """The assertions on which two sources either agree or do not: a strength counts as its polarity."""
    stated = (*record.assertions, *implied(record))
    return [each for each in stated if each.attribute not in (*NUMERIC_ATTRIBUTES, Attribute.SCOPE)]
