"""One text while it is being analysed."""

import re
from collections.abc import Callable, Sequence

from sentilemon.text import english as en
from sentilemon.text.cues import Cue
from sentilemon.text.matcher import Match
from sentilemon.text.mentions import is_mention
from sentilemon.text.structure import NOTHING, Structure
from sentilemon.text.tokens import offsets
from sentilemon.text.vocabulary import Vocabulary

Analyser = Callable[[list[str]], Structure]
_BEFORE_AN_IMPERATIVE = en.PUNCTUATION | en.words("please just so")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{3}")
_READING_OF_TAG = {"V": 0, "P": 0, "G": 0, "B": 0, "H": 0, "M": 0, "N": 1, "A": 2}


class Reading:
    """`keys` names what stands at each position: a word, an MWE at its verb, and "" at an MWE's other words.

    The score adds up each key's weight times its factor. The rules edit `scored` and `factors`.
    """

    __slots__ = (
        *("_analyse", "_offsets", "_structure"),
        *("factors", "keys", "literal", "matches", "scored", "text", "vocabulary", "words"),
    )

    def __init__(
        self, text: str, words: list[str], matches: Sequence[Match], vocabulary: Vocabulary, analyse: Analyser
    ) -> None:
        self.text = text
        self.words = words
        self.vocabulary = vocabulary
        self._analyse = analyse
        self._structure: Structure | None = None
        self._offsets: tuple[list[int], list[int]] | None = None
        self.keys = words.copy()
        self.matches: dict[int, Match] = {}  # at each of an MWE's words
        self.literal: list[Match] = []  # MWEs such as "lose hope", left as words for their shifter to act on
        for match in matches:
            if len(match.positions) == 2 and not (
                match.is_fixed or is_mention(match, words, self.structure, vocabulary)
            ):
                continue
            if shifter := vocabulary.literal.get(match.expression):
                self.literal.append(match)
                own = tuple(
                    place for place in match.positions if place == match.verb or words[place] in shifter.split()
                )
                if len(own) > 1:
                    self.join(Match(shifter, own, match.verb))
            else:
                self.join(match)
        self.scored = self.keys.copy()
        self.factors = [1.0] * len(words)

    def join(self, match: Match) -> None:
        """Let an MWE stand in place of its words."""
        for place in match.positions:
            self.keys[place] = ""
            self.matches[place] = match
        self.keys[match.verb] = match.expression

    @property
    def structure(self) -> Structure:
        """Made on first need, which most sentences never have."""
        if self._structure is None:
            self._structure = self._analyse(self.words)
        return self._structure

    @property
    def offsets(self) -> tuple[list[int], list[int]]:
        """Where each word starts, and where it ends."""
        if self._offsets is None:
            self._offsets = offsets(self.text, self.words)
        return self._offsets

    def is_imperative(self, verb: int) -> bool:
        """For a verb in its base form."""
        return not verb or self.words[verb - 1] in _BEFORE_AN_IMPERATIVE

    def is_name(self, place: int) -> bool:
        """Whether a word has a capital that neither its place nor a headline's style explains: "Moby Dick"."""
        text, start = self.text, self.offsets[0][place]
        return (
            text[start].isupper()
            and place > 0
            and text[start + 1 : start + 2].islower()
            and self.words[place - 1] not in en.PUNCTUATION
            and text[start - 1] == " "
            and _LOWER_CASE_WORD.search(text, max(start - 30, 0), start + 30) is not None
        )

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
