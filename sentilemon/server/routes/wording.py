"""The model's values in plain words, and in the shapes that the templates draw."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sentilemon.lexicon.model import Assertion, Attribute, Evidence
from sentilemon.text.results import Annotation, Span

EVIDENCE = {
    Evidence.HUMAN: "Labelled by people",
    Evidence.MODEL_LABELLED: "Labelled by a language model",
    Evidence.PREDICTED: "Predicted by a classifier",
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
    Attribute.HOLDER: {"agent": "The agent", "patient": "The patient"},
    Attribute.SCOPE: {"subj": "Its subject", "dobj": "Its direct object", "comp": "Its clause"},
}


def in_words(assertion: Assertion) -> str:
    if assertion.text.startswith("pobj_"):
        return f"The object of “{assertion.text.removeprefix('pobj_').replace('_', ' ')}”"
    words = _VALUES.get(assertion.attribute, {}).get(assertion.text, assertion.text.capitalize())
    is_guess = assertion.attribute is Attribute.SHIFTER and assertion.evidence is Evidence.PREDICTED
    return f"Probably {words.lower()}" if is_guess else words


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
