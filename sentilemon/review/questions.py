"""How the page asks each question, and the keys that answer it."""

from typing import NamedTuple

from sentilemon.lexicon.model import Attribute


class Key(NamedTuple):
    """The key and the wording of an answer."""

    key: str
    answer: str
    label: str
    hint: str = ""


class Question(NamedTuple):
    text: str
    keys: tuple[Key, ...]
    has_scale: bool = False  # then a key confirms the edition's number, which may lie between the steps


def _scale(*labels: str) -> list[Key]:
    steps = ("-0.9", "-0.6", "-0.3", "0", "0.3", "0.6", "0.9")
    return [Key(str(key), step, label, step) for key, (step, label) in enumerate(zip(steps, labels, strict=True), 1)]


_UNSURE = Key("u", "unsure", "Unsure", "put it aside")
QUESTIONS = {
    Attribute.SHIFTER: Question(
        "Can it move a polar phrase toward the opposite polarity? One sense is enough.",
        (
            Key("y", "yes", "Yes", "it can shift"),
            Key("n", "no", "No", "in no sense"),
            _UNSURE,
            Key("1", "positive", "Shifts positive", "as in “abandon hope”"),
            Key("2", "negative", "Shifts negative", "as in “alleviate pain”"),
            Key("3", "both", "Shifts both", "as in “reduce”"),
        ),
    ),
    Attribute.VIEW: Question(
        "Whose opinion does it convey, in its commonest sense?",
        (
            Key("a", "actor", "Actor", "a participant's opinion"),
            Key("s", "speaker", "Speaker", "the speaker's judgment"),
            _UNSURE,
            Key("b", "both", "Both", "neither dominates"),
            Key("n", "none", "None", "not subjective"),
        ),
    ),
    Attribute.POLARITY: Question(
        "How negative or positive is it, in its usual sense?",
        (
            *_scale("Awful", "Bad", "A bit bad", "Neutral", "A bit good", "Good", "Superb"),
            Key("n", "negative", "Negative", "no strength"),
            Key("p", "positive", "Positive", "no strength"),
            _UNSURE,
        ),
        has_scale=True,
    ),
    Attribute.DESIRABILITY: Question(
        "Is more of it bad or good, as with “cost” and “profit”?",
        (*_scale("Very bad", "Bad", "A bit bad", "Neither", "A bit good", "Good", "Very good"), _UNSURE),
        has_scale=True,
    ),
    Attribute.MODIFIER: Question(
        "What does it do to the words in its scope?",
        (
            Key("1", "negation", "Negates", "as “never” does"),
            Key("2", "intensifier", "Intensifies", "as “very” does"),
            Key("3", "diminisher", "Diminishes", "as “slightly” does"),
            Key("4", "increase", "Increases", "as “boost” does"),
            Key("n", "none", "None", "it is no modifier"),
            _UNSURE,
        ),
    ),
}
