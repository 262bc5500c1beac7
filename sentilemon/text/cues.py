"""What a word does in running text: what it shifts, and whose view it gives."""

from enum import IntEnum

from msgspec import Struct

from sentilemon.lexicon.model import View

OVERT, LATENT = 2, 1  # "hope" is overtly positive; "job" only shows it in "lost her job"


class Force(IntEnum):
    """How readily a word shifts one polarity."""

    NONE = 0
    WEAK = 1  # only a noun that is overtly polar
    STRONG = 2  # also a noun's modifiers, a clause, and a noun or verb whose polarity is latent

    def reaches(self, polarity: int, tag: str) -> bool:
        if tag == "N":
            return self is Force.STRONG or (self is Force.WEAK and abs(polarity) == OVERT)
        return self is Force.STRONG and tag != "R" and (abs(polarity) == OVERT or tag in "VG")


class Cue(Struct, frozen=True, array_like=True, gc=False):
    lemma: str
    view: View | None
    holder: str  # agent, patient or pobj_<preposition>
    on_positive: Force
    on_negative: Force
    scopes: frozenset[str]  # subj, dobj, second object, comp, infinitive and prepositions; empty unless it shifts

    def shifts(self, polarity: int, tag: str) -> bool:
        """Whether it shifts a word of this polarity and part of speech that is in its scope."""
        return (self.on_positive if polarity > 0 else self.on_negative).reaches(polarity, tag)
