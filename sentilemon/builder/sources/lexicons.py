"""Read the lexical resources that feed the articles' features. One that the user has not supplied reads as empty."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

from lxml import etree

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.cili import synsets_from_wordnet_30
from sentilemon.builder.sources.downloads import fetch, is_available
from sentilemon.builder.sources.wordnet.model import WordNet
from sentilemon.lexicon.model import PartOfSpeech, Polarity, Word, lookup_key

_FRAMENET_TAGS = {
    "v": PartOfSpeech.VERB,
    "idio": PartOfSpeech.VERB,
    "n": PartOfSpeech.NOUN,
    "a": PartOfSpeech.ADJECTIVE,
    "adv": PartOfSpeech.ADVERB,
}
_SENSE_NOTE = re.compile(r"\[.*?\]")  # strike [baseball].n
_OPTIONAL_WORDS = re.compile(r"\((.*?)\)")  # believe (in).v
_NOUN_AND_VERB = re.compile(r':ORTH\s+"([^"]+)"(?:(?!:ORTH).)*?:VERB\s+"([^"]+)"', re.DOTALL)
_SUBJECTIVITY_TAGS = {
    "verb": (PartOfSpeech.VERB,),
    "noun": (PartOfSpeech.NOUN,),
    "adj": (PartOfSpeech.ADJECTIVE,),
    "adverb": (PartOfSpeech.ADVERB, PartOfSpeech.OTHER),
    "anypos": tuple(PartOfSpeech),
}
_POLARITIES = {**{polarity.value: polarity for polarity in Polarity}, "weakneg": Polarity.NEGATIVE}


class FrameNet:
    def __init__(self, units: Iterable[tuple[str, str]]) -> None:
        """`units` pairs the names of lexical units, such as "dodge.v", with the names of their frames."""
        self._frames: dict[tuple[str, PartOfSpeech], set[str]] = defaultdict(set)
        for unit, frame in units:
            name, _, tag = _SENSE_NOTE.sub("", unit).rpartition(".")
            for lemma in (_OPTIONAL_WORDS.sub("", name), _OPTIONAL_WORDS.sub(r"\1", name)):
                self._frames[lookup_key(lemma), _FRAMENET_TAGS.get(tag, PartOfSpeech.OTHER)].add(frame)

    def __len__(self) -> int:
        return len(self._frames)

    def frames(self, word: Word) -> list[str]:
        """The frames of the whole word or MWE, sorted. Case does not matter, nor "one's" for "someone's"."""
        return sorted(self._frames.get((lookup_key(word.lemma), word.pos), ()))


def read_framenet() -> FrameNet:
    if not is_available(catalogue.FRAMENET_UNITS):
        return FrameNet(())
    units = etree.parse(fetch(catalogue.FRAMENET_UNITS)).iter("{*}lu")
    return FrameNet((unit.get("name"), unit.get("frameName")) for unit in units)


def read_nominalizations() -> dict[str, set[str]]:
    """NOMLEX: each noun with its verbs: abolition with abolish."""
    if not is_available(catalogue.NOMINALIZATIONS):
        return {}
    verbs: dict[str, set[str]] = {}
    for noun, verb in _NOUN_AND_VERB.findall(fetch(catalogue.NOMINALIZATIONS).read_text(encoding="utf-8")):
        verbs.setdefault(noun, set()).add(verb)
    return verbs


class Effect(StrEnum):
    BENEFICIAL = "+Effect"
    HARMFUL = "-Effect"
    NONE = "Null"


def read_effects(wordnet: WordNet) -> dict[str, Effect]:
    """+/-EffectWordNet: whether a verb synset benefits or harms its object. Human labels win over predictions."""
    files = [file for file in (catalogue.EFFECTS, catalogue.GOLD_EFFECTS) if is_available(file)]
    synsets = synsets_from_wordnet_30(wordnet) if files else None
    if synsets is None:
        return {}
    rows = (line.split("\t") for file in files for line in fetch(file).read_text(encoding="utf-8").splitlines())
    return {synsets[f"{offset}-v"]: Effect(effect) for offset, effect, *_ in rows if f"{offset}-v" in synsets}


def read_subjectivity_lexicon() -> dict[Word, Polarity]:
    """Each word's polarity. The few that the lexicon calls both positive and negative are left out."""
    if not is_available(catalogue.SUBJECTIVITY_CLUES):
        return {}
    lines = fetch(catalogue.SUBJECTIVITY_CLUES).read_text(encoding="utf-8").splitlines()
    clues = [dict(field.split("=", 1) for field in line.split() if "=" in field) for line in lines]
    # A clue for one part of speech comes last, so that it wins over a clue for any.
    clues.sort(key=lambda clue: clue["pos1"] != "anypos")
    return {
        Word(clue["word1"], pos): _POLARITIES[clue["priorpolarity"]]
        for clue in clues
        if clue["priorpolarity"] in _POLARITIES
        for pos in _SUBJECTIVITY_TAGS[clue["pos1"]]
    }
