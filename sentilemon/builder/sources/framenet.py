"""FrameNet: the frames that a word or an MWE evokes."""

import re
from collections import defaultdict
from collections.abc import Iterable

from lxml import etree

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch, is_available
from sentilemon.lexicon.model import PartOfSpeech, Word, lookup_key

_PARTS_OF_SPEECH = {
    "v": PartOfSpeech.VERB,
    "idio": PartOfSpeech.VERB,
    "n": PartOfSpeech.NOUN,
    "a": PartOfSpeech.ADJECTIVE,
}
_SENSE_NOTE = re.compile(r"\[.*?\]")  # strike [baseball].n
_OPTIONAL_WORDS = re.compile(r"\((.*?)\)")  # believe (in).v


class FrameNet:
    def __init__(self, units: Iterable[tuple[str, str]]) -> None:
        """`units` pairs the names of lexical units, such as "dodge.v", with the names of their frames."""
        self._frames: dict[tuple[str, PartOfSpeech], set[str]] = defaultdict(set)
        for unit, frame in units:
            name, _, tag = _SENSE_NOTE.sub("", unit).rpartition(".")
            for lemma in (_OPTIONAL_WORDS.sub("", name), _OPTIONAL_WORDS.sub(r"\1", name)):
                self._frames[lookup_key(lemma), _PARTS_OF_SPEECH.get(tag, PartOfSpeech.OTHER)].add(frame)

    def frames(self, word: Word) -> list[str]:
        """The frames of the whole word or MWE, sorted. Case does not matter, nor "one's" for "someone's"."""
        return sorted(self._frames.get((lookup_key(word.lemma), word.pos), ()))


def read_framenet() -> FrameNet | None:
    if not is_available(catalogue.FRAMENET_UNITS):
        return None
    units = etree.parse(fetch(catalogue.FRAMENET_UNITS)).iter("{*}lu")
    return FrameNet((unit.get("name"), unit.get("frameName")) for unit in units)
