"""One text while it is being analysed."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec import Struct, field

from sentilemon.lexicon.model import Attribute
from sentilemon.text import english as en
from sentilemon.text.cues import Cue
from sentilemon.text.english import clauses
from sentilemon.text.matcher import Match
from sentilemon.text.mentions import is_mention
from sentilemon.text.shallow import ShallowStructure
from sentilemon.text.structure import NOTHING, Structure
from sentilemon.text.tagging import choose_tags
from sentilemon.text.tokens import offsets
from sentilemon.text.vocabulary import UNKNOWN, Term, Vocabulary

Analyser = Callable[[list[str]], Structure]
_ADVERB = Term(tag="R")
_SHORT_TEXT = 1_000
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{3}")


class Flip(Struct, frozen=True, gc=False):
    """One shift."""

    shifter: int
    target: int
    before: int  # 1 or -1


class Reading(Struct, gc=False):
    """`keys` names what stands at each position: a word, an MWE at its verb, and "" at an MWE's other words.

    The score adds up each value times its factor. A value is the weight of the key, unless `counted` names another
    key and one of its weights, or has None for a value that a rule gave.
    """

    text: str
    words: list[str]
    word_terms: list[Term]
    keys: list[str]
    terms: list[Term]  # of the keys
    values: dict[int, float]  # most words have none
    factors: list[float]
    vocabulary: Vocabulary
    analyse: Analyser | None  # None for the built-in analyser
    counted: dict[int, tuple[str, Attribute] | None] = field(default_factory=dict)
    matches: dict[int, Match] = field(default_factory=dict)  # at each of an MWE's words
    literal: tuple[Match, ...] = ()  # MWEs such as "lose hope", left as words for their shifter to act on
    flips: Sequence[Flip] = ()
    _structure: Structure | None = None
    _offsets: tuple[list[int], list[int]] | None = None

    def count_as(self, place: int, value: float, source: tuple[str, Attribute] | None = None) -> None:
        self.values[place], self.counted[place] = value, source

    def mute(self, place: int) -> None:
        """The word is neither polar nor a cue here."""
        self.keys[place], self.terms[place], self.values[place] = "", UNKNOWN, 0.0

    def add(self, match: Match) -> None:
        words = self.words
        if match.is_fixed:
            self.join(match)
            return
        if not is_mention(match, words, self.vocabulary):
            return
        if shifter := self.vocabulary.literal.get(match.expression):
            self.literal += (match,)
            if " " not in shifter:
                return
            own = (place for place in match.positions if place == match.verb or words[place] in shifter.split())
            match = Match(shifter, tuple(own), match.verb)
        self.join(match)

    def join(self, match: Match) -> None:
        """Let an MWE stand in place of its words."""
        keys, terms, values, matches = self.keys, self.terms, self.values, self.matches
        for place in match.positions:
            keys[place], terms[place], values[place], matches[place] = "", UNKNOWN, 0.0, match
        term = self.vocabulary.terms.get(match.expression, UNKNOWN)
        keys[match.verb], terms[match.verb], values[match.verb] = match.expression, term, term.weight
        if term.is_negation and term.tag == "R":  # the "no" of "no longer" starts no noun phrase
            for place in match.positions:
                self.word_terms[place] = _ADVERB

    @property
    def structure(self) -> Structure:
        """Made on first need, which most sentences never have."""
        if self._structure is None:
            if self.analyse:
                self._structure = self.analyse(self.words)
            else:
                self._structure = ShallowStructure(self.words, choose_tags(self._with_unknown_adverbs()))
        return self._structure

    def _with_unknown_adverbs(self) -> list[Term]:
        if "ly" not in "".join(self.words):
            return self.word_terms
        pairs = zip(self.words, self.word_terms, strict=True)
        return [_ADVERB if term is UNKNOWN and en.is_adverb(word) else term for word, term in pairs]

    @property
    def offsets(self) -> tuple[list[int], list[int]]:
        """Where each word starts, and where it ends."""
        if self._offsets is None:
            self._offsets = offsets(self.text, self.words)
        return self._offsets

    def word_before(self, place: int) -> str:
        return self.words[place - 1] if place > 0 else "."

    def is_imperative(self, verb: int) -> bool:
        """For a verb in its base form."""
        return self.word_before(verb) in clauses.BEFORE_AN_IMPERATIVE

    def is_person(self, phrase: range) -> bool:
        """Whether a phrase has a word for someone who can hold an opinion."""
        words, starts = self.words, self.offsets[0]
        return any(
            words[place] in en.PERSONAL_PRONOUNS
            or words[place] in self.vocabulary.people
            or (
                self.text[starts[place]].isupper()
                and (self.is_name(place) or len(phrase) == 1 or words[place] not in self.vocabulary.terms)
            )
            for place in phrase
        )

    def is_name(self, place: int) -> bool:
        """Whether a word has a capital that neither its place nor a headline's style explains: "Moby Dick"."""
        text = self.text
        if not self._offsets and len(text) < _SHORT_TEXT and " " + self.words[place].capitalize() not in text:
            return False  # without working out the offsets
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
        term = self.terms[place]
        verb, noun, adjective = term.cues
        if verb == noun == adjective:
            return self.vocabulary.cues[verb]
        tag = "V" if place in self.matches else term.tag
        if tag >= "a" and tag != "p":
            tag = self.structure.tags[place]
        # A participle may be listed as a verb, as an adjective, or as both.
        is_adjective = tag in "AR" or (tag == "P" and not verb)
        return self.vocabulary.cues[noun if tag in "Np" else adjective if is_adjective else verb]

    def tag(self, place: int) -> str:
        """The tag of a word, or the part of speech of a set phrase, which its first word need not have."""
        is_fixed = place in self.matches and self.matches[place].is_fixed
        return self.terms[place].tag if is_fixed else self.structure.tags[place]

    def last(self, place: int) -> int:
        return self.matches[place].positions[-1] if place in self.matches else place

    def slot(self, place: int) -> range:
        """What fills the open place inside an MWE: "the pain" in "keep the pain at bay"."""
        if place not in self.matches:
            return NOTHING
        tags, positions = self.structure.tags, self.matches[place].positions
        for before, after in pairwise(positions):
            if before >= place:
                gap = tags[before + 1 : after]
                end = max(gap.rfind(tag) for tag in "NOU") + 1 or int(gap.startswith("S"))
                if end:
                    return range(before + 1, before + 1 + end)
        return NOTHING
