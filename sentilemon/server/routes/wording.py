"""The model's values in plain words, and in the shapes that the templates draw."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sentilemon.lexicon.model import (
    NUMERIC_ATTRIBUTES,
    WEIGHT_ATTRIBUTES,
    Assertion,
    Attribute,
    Entry,
    Evidence,
    PartOfSpeech,
    View,
)
from sentilemon.text.results import Annotation, Span

EVIDENCE = {
    Evidence.HUMAN: "Labelled by people",
    Evidence.MODEL_LABELLED: "Labelled by a language model",
    Evidence.PREDICTED: "Predicted automatically",
}
# Each attribute's heading and the question that it answers, in the order of an entry's page.
HEADINGS = {
    Attribute.SHIFTER: ("Shifter", "Does it turn sentiment around?"),
    Attribute.DIRECTION: ("Direction", "Which sentiment does it turn?"),
    Attribute.MODIFIER: ("Modifier", "What does it do to other words?"),
    Attribute.FACTOR: ("Factor", "By how much?"),
    Attribute.SCOPE: ("Scope", "Which words does it act on?"),
    Attribute.POLARITY: ("Polarity", "Is it good or bad in itself?"),
    Attribute.STRENGTH: ("Strength", "How good or bad?"),
    Attribute.DESIRABILITY: ("Desirability", "Is more of it good or bad?"),
    Attribute.WEIGHT: ("Weight", "What does it add to the score of a text?"),
    Attribute.NEGATED_WEIGHT: ("Negated weight", "What does it add when it is negated?"),
    Attribute.WARNING_WEIGHT: ("Warning weight", "What does it add in advice not to do it?"),
    Attribute.VIEW: ("View", "Whose opinion is it?"),
    Attribute.HOLDER: ("Holder", "Where does that actor stand?"),
    Attribute.NEAREST_SYNSET: ("Nearest synset", "Which words come closest?"),
}
_VALUES = {
    Attribute.SHIFTER: {"yes": "Can shift polarity", "no": "Does not shift polarity"},
    Attribute.DIRECTION: {
        "positive": "Shifts what is positive",
        "negative": "Shifts what is negative",
        "both": "Shifts what is positive or negative",
    },
    Attribute.VIEW: {
        "actor": "Conveys the opinion of an actor in the event",
        "speaker": "Conveys the opinion of the speaker",
        "both": "Conveys the opinions of an actor and of the speaker",
        "none": "Conveys no opinion",
    },
    Attribute.HOLDER: {"agent": "The agent, who does it", "patient": "The patient, to whom it is done"},
    Attribute.SCOPE: {
        "subj": "Its subject",
        "dobj": "Its direct object",
        "comp": "The verb or clause that completes it",
        "nn": "The noun before it",
        "amod": "The noun that it describes",
        "head": "The word or phrase that it modifies",
        "clause": "The clause that it stands in",
    },
    Attribute.MODIFIER: {
        "negation": "Negation: denies what it acts on",
        "intensifier": "Intensifier: strengthens what it acts on",
        "diminisher": "Diminisher: weakens what it acts on",
        "increase": "Word of increase: says that there is more of something",
        "none": "Does not negate, strengthen or weaken",
    },
    Attribute.NEAREST_SYNSET: {"none": "No synset is close"},
}
_BRIEF_VALUES = {
    Attribute.SHIFTER: {"yes": "shifts", "no": "does not shift"},
    Attribute.VIEW: {"actor": "actor view", "speaker": "speaker view", "both": "both views", "none": "no opinion"},
}
_DEGREES = ((0.35, "Mildly"), (0.65, "Moderately"), (float("inf"), "Strongly"))


def signed(number: float) -> str:
    return f"{number:+.2g}".replace("-", "\N{MINUS SIGN}") if number else "0"


def _number_in_words(attribute: Attribute, number: float) -> str:
    if attribute is Attribute.FACTOR:
        return f"Multiplies the strength of what it acts on by {number:g}"
    if attribute in WEIGHT_ATTRIBUTES:
        return f"Adds {signed(number)}"
    if attribute is Attribute.DESIRABILITY:
        words = f"More of it is {'good' if number > 0 else 'bad' if number else 'neither good nor bad'}"
    else:
        degree = next(word for limit, word in _DEGREES if abs(number) < limit)
        words = f"{degree} {'positive' if number > 0 else 'negative'}" if number else "Neutral"
    return f"{words}: {signed(number)}, on a scale from {signed(-1)} to {signed(1)}"


def in_words(assertion: Assertion) -> str:
    attribute, text = assertion.attribute, assertion.text
    if attribute in NUMERIC_ATTRIBUTES:
        return _number_in_words(attribute, assertion.number)
    if text.startswith("pobj_"):
        return f"The object of “{text.removeprefix('pobj_').replace('_', ' ')}”"
    words = _VALUES.get(attribute, {}).get(text, text.capitalize())
    if attribute is Attribute.SHIFTER and not assertion.is_label:
        # The model's threshold is below one half, since shifters are rare.
        is_likely = (confidence(assertion) or 0) > 0.5
        return f"{'Probably' if is_likely else 'Possibly'} {'shifts' if assertion.value else 'does not shift'} polarity"
    return words


def in_brief(assertion: Assertion) -> str:
    """For a place with no heading that names the attribute."""
    if assertion.attribute is Attribute.SCOPE:
        return f"acts on {in_words(assertion).lower()}"
    return _BRIEF_VALUES.get(assertion.attribute, {}).get(assertion.text, assertion.text)


def confidence(assertion: Assertion) -> float | None:
    """The probability of the value itself. The stored one is that of yes, or of speaker."""
    if assertion.probability is not None and (assertion.value is False or assertion.value == View.ACTOR):
        return 1 - assertion.probability
    return assertion.probability if assertion.probability_of == assertion.text else None


def percentage(share: float) -> str:
    """An estimate, which never rounds to a certainty."""
    return ">99%" if share > 0.99 else "<1%" if share < 0.01 else f"{share:.0%}"


def word_class(entry: Entry) -> str:
    """Its part of speech and kind, and its language unless that is English."""
    pos = None if entry.kind and entry.pos is PartOfSpeech.OTHER else entry.pos
    return ", ".join(filter(None, (pos, entry.kind, None if entry.language == "en" else entry.language)))


class Stretch(NamedTuple):
    text: str
    roles: list[str]  # shifter, scope, expression or holder


def stretches(annotation: Annotation) -> Iterator[Stretch]:
    """The annotated text, cut wherever a span starts or ends."""
    spans: list[tuple[str, Span | None]] = []
    for shift in annotation.shifts:
        spans += [("shifter", shift.shifter), ("scope", shift.scope)]
    for opinion in annotation.opinions:
        spans += [("expression", opinion.expression), ("holder", opinion.holder.span)]
    roles: dict[int, dict[str, None]] = {}
    cuts = {0, len(annotation.text)}
    for role, span in spans:
        if span:
            cuts |= {span.start, span.end}
            for position in range(span.start, span.end):
                roles.setdefault(position, {})[role] = None
    for start, end in pairwise(sorted(cuts)):
        yield Stretch(annotation.text[start:end], list(roles.get(start, ())))
