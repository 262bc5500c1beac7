"""The Subjectivity Lexicon: the articles' source of prior polarities."""

from sentilemon.builder import published
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch, is_available
from sentilemon.lexicon.model import OPEN_CLASSES, PartOfSpeech, Polarity, Word

_PARTS_OF_SPEECH = {
    "verb": (PartOfSpeech.VERB,),
    "noun": (PartOfSpeech.NOUN,),
    "adj": (PartOfSpeech.ADJECTIVE,),
    "adverb": (PartOfSpeech.OTHER,),
    "anypos": (*OPEN_CLASSES, PartOfSpeech.OTHER),
}
_POLARITIES = {**{polarity.value: polarity for polarity in Polarity}, "weakneg": Polarity.NEGATIVE}


def stand_in_polarities() -> dict[Word, Polarity]:
    """Hu and Liu's words, which give no part of speech, in the shape of the Subjectivity Lexicon."""
    return {Word(lemma, pos): polarity for lemma, polarity in published.polarities().items() for pos in OPEN_CLASSES}


def read_subjectivity_lexicon() -> dict[Word, Polarity] | None:
    """Each word's polarity. The few that the lexicon calls both positive and negative are left out."""
    if not is_available(catalogue.SUBJECTIVITY_CLUES):
        return None
    lines = fetch(catalogue.SUBJECTIVITY_CLUES).read_text(encoding="utf-8").splitlines()
    clues = [dict(field.split("=", 1) for field in line.split() if "=" in field) for line in lines]
    # A clue for one part of speech comes last, so that it wins over a clue for any.
    clues.sort(key=lambda clue: clue["pos1"] != "anypos")
    return {
        Word(clue["word1"], pos): _POLARITIES[clue["priorpolarity"]]
        for clue in clues
        if clue["priorpolarity"] in _POLARITIES
        for pos in _PARTS_OF_SPEECH[clue["pos1"]]
    }
