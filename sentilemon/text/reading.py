"""One text while it is being analysed."""

from collections.abc import Callable, Sequence

from sentilemon.text.cues import Cue
from sentilemon.text.matcher import Match
from sentilemon.text.structure import NOTHING, Structure
from sentilemon.text.vocabulary import Vocabulary

_READING_OF_TAG = {"V": 0, "P": 0, "G": 0, "B": 0, "H": 0, "M": 0, "N": 1, "A": 2}


class Reading:
    """`keys` names what stands at each position: a word, an MWE at its verb, and "" at an MWE's other words.

    The score adds up each key's weight times its factor. The rules edit `scored` and `factors`.
    """

    __slots__ = ("_analyse", "_structure", "factors", "keys", "matches", "scored", "vocabulary", "words")

    def __init__(
        self,
        words: list[str],
        matches: Sequence[Match],
        vocabulary: Vocabulary,
        analyse: Callable[[list[str]], Structure],
    ) -> None:
        self.words = words
        self.keys = keys = words.copy()
        self.vocabulary = vocabulary
        self.matches: dict[int, Match] = {}  # at each of an MWE's words
        if matches:
            for match in matches:
                for place in match.positions:
                    keys[place] = ""
                    self.matches[place] = match
                keys[match.verb] = match.expression
        self.scored = self.keys.copy()
        self.factors = [1.0] * len(words)
        self._analyse = analyse
        self._structure: Structure | None = None

    @property
    def structure(self) -> Structure:
        """Made on first need, which most sentences never have."""
        if self._structure is None:
            self._structure = self._analyse(self.words)
        return self._structure

    def cue(self, place: int) -> Cue | None:
        """The cue for the part of speech that the key has here."""
        places = self.vocabulary.readings[self.keys[place]]
        if place in self.matches:
            return self.vocabulary.cues[places[0]]
        reading = _READING_OF_TAG.get(self.structure.tags[place])
        if reading is None:
            return None
        # A participle may be listed as a verb, as an adjective, or as both.
        return self.vocabulary.cues[places[reading] or (self.structure.tags[place] == "P" and places[2])]

    def last(self, place: int) -> int:
        return self.matches[place].positions[-1] if place in self.matches else place

    def slot(self, place: int) -> range:
        """What fills the open place inside an MWE: "the pain" in "keep the pain at bay"."""
        if place not in self.matches:
            return NOTHING
        tags, positions = self.structure.tags, self.matches[place].positions
        for before, after in zip(positions, positions[1:], strict=False):
            if before >= place:
                gap = tags[before + 1 : after]
                end = max(gap.rfind(tag) for tag in "NOU") + 1 or int(gap.startswith("S"))
                if end:
                    return range(before + 1, before + 1 + end)
        return NOTHING
