"""The key and the wording of each answer."""

from typing import NamedTuple

from sentilemon.lexicon.model import Attribute


class Key(NamedTuple):
    key: str
    answer: str
    label: str
    hint: str = ""


KEYS = {
    Attribute.SHIFTER: (
        Key("y", "yes", "Yes", "it can shift"),
        Key("n", "no", "No", "in no sense"),
        Key("u", "unsure", "Unsure", "put it aside"),
        Key("1", "positive", "Shifts positive", "as in “abandon hope”"),
        Key("2", "negative", "Shifts negative", "as in “alleviate pain”"),
        Key("3", "both", "Shifts both", "as in “reduce”"),
    ),
    Attribute.VIEW: (
        Key("a", "actor", "Actor", "a participant's opinion"),
        Key("s", "speaker", "Speaker", "the speaker's judgment"),
        Key("u", "unsure", "Unsure", "put it aside"),
        Key("b", "both", "Both", "neither dominates"),
        Key("n", "none", "None", "not subjective"),
    ),
}
