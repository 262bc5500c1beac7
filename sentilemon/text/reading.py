"""One text while it is being analysed."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sentilemon.text import english as en
from sentilemon.text.cues import Cue
from sentilemon.text.matcher import Match
from sentilemon.text.mentions import is_mention
from sentilemon.text.structure import NOTHING, Structure
from sentilemon.text.tokens import offsets
from sentilemon.text.vocabulary import Vocabulary

Analyser = Callable[[list[str]], Structure]
_BEFORE_AN_IMPERATIVE = en.PUNCTUATION | en.words("please just so")
_SHORT_TEXT = 1_000
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{3}")


class Turn(NamedTuple):
    """One shift."""

    shifter: int
    target: int
    before: int  # 1 or -1


class Reading:
    """`keys` names what stands at each position: a word, an MWE at its verb, and "" at an MWE's other words.

    The score adds up each value times its factor. A value is the weight of the word, or of what it `counts_as`.
    """

    __slots__ = (
        *("_analyse", "_offsets", "_structure"),
        *("counted", "factors", "keys", "literal", "matches", "text", "turns", "values", "vocabulary", "words"),
    )

    def __init__(
        self, text: str, words: list[str], values: list[float], vocabulary: Vocabulary, analyse: Analyser
    ) -> None:
        self.text = text
        self.words = words
        self.keys = words.copy()
        self.values = values
        self.factors = [1.0] * len(words)
        self.counted: dict[int, str] = {}
        self.matches: dict[int, Match] = {}  # at each of an MWE's words
        self.literal: list[Match] = []  # MWEs such as "lose hope", left as words for their shifter to act on
        self.turns: Sequence[Turn] = ()
        self.vocabulary = vocabulary
        self._analyse = analyse
        self._structure: Structure | None = None
        self._offsets: tuple[list[int], list[int]] | None = None

    def count_as(self, place: int, key: str) -> None:
        self.counted[place] = key
        self.values[place] = self.vocabulary.weights.get(key, 0.0) if key else 0.0

    def add(self, match: Match) -> None:
        words = self.words
        if len(match.positions) == 2 and not (match.is_fixed or is_mention(match, words, self.vocabulary)):
            return
        if shifter := self.vocabulary.literal.get(match.expression):
            self.literal.append(match)
            if " " not in shifter:
                return
            own = (place for place in match.positions if place == match.verb or words[place] in shifter.split())
            match = Match(shifter, tuple(own), match.verb)
        self.join(match)

    def join(self, match: Match) -> None:
        """Let an MWE stand in place of its words."""
        for place in match.positions:
            self.keys[place] = self.counted[place] = ""
            self.values[place] = 0.0
            self.matches[place] = match
        self.keys[match.verb] = match.expression
        self.count_as(match.verb, match.expression)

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
        text = self.text
        if len(text) < _SHORT_TEXT and " " + self.words[place].capitalize() not in text:  # which saves the offsets
            return False
        start = self.offsets[0][place]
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
        vocabulary, key = self.vocabulary, self.keys[place]
        verb, noun, adjective = vocabulary.readings[key]
        tag = "V" if place in self.matches else vocabulary.possible_tags.get(key, "N")
        if tag >= "a" and tag != "p" and not verb == noun == adjective:
            tag = self.structure.tags[place]
        # A participle may be listed as a verb, as an adjective, or as both.
        return vocabulary.cues[noun if tag in "Np" else adjective if tag in "AR" or (tag == "P" and not verb) else verb]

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
