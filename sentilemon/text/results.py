"""What an annotation holds. `msgspec.json.encode` gives the JSON of the API and the command line."""

from typing import Literal

from msgspec import Struct

from sentilemon.lexicon.model import Polarity, View


class Span(Struct, frozen=True, gc=False):
    """`text` is the annotated text from `start` to `end`, counted in code points."""

    text: str
    start: int
    end: int
    lemma: str


class Shift(Struct, frozen=True, gc=False):
    """A shifter or negation word turns the polarity of `scope`. Stacked shifts share a scope, innermost first."""

    shifter: Span
    scope: Span
    before: Polarity
    after: Polarity


class Holder(Struct, frozen=True, gc=False):
    """`implicit` is an actor that the sentence does not name."""

    kind: Literal["speaker", "span", "implicit"]
    span: Span | None = None


class Opinion(Struct, frozen=True, gc=False):
    expression: Span
    view: View
    holder: Holder


class Annotation(Struct, frozen=True, gc=False):
    text: str
    score: float  # from -1 to 1
    shifts: list[Shift]
    opinions: list[Opinion]
