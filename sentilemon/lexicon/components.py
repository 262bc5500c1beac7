"""Tie each word of an MWE to an entry."""

from collections.abc import Mapping, Sequence

from sentilemon.lexicon.inflection import head_position
from sentilemon.lexicon.model import PartOfSpeech, Word

# WordNet has nouns spelled like most of these (a, in, it, be), which an MWE never means.
_FUNCTION_WORDS = """a an the this that these those some any no not all every each both and or but nor if as than
    so too very there here then never ever about above across after against ahead along apart around aside at away
    before behind below beneath between beyond by down for forth forward from in inside into like of off on onto
    out outside over round through to together toward towards under up upon with within without I me my you your
    he him his she her it its we us our they them their one one's oneself someone someone's somebody somebody's
    something anything nothing what which who where when how"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


def component_words(expression: Word, readings: Mapping[tuple[str, str], Sequence[Word]]) -> list[Word]:
    """The entry of each word. `readings` gives a form and language its words, the commonest first."""
    texts, language = expression.lemma.split(" "), expression.language
    words = []
    for position, text in enumerate(texts):
        text = text.strip(",") or text
        known = readings.get((text, language), ())
        following = texts[position + 1] if position + 1 < len(texts) else None
        if position == head_position(expression) and expression.pos is PartOfSpeech.VERB:
            known = [Word(text, PartOfSpeech.VERB, language)]
        elif language == "de" and text.istitle():
            known = [Word(text, PartOfSpeech.NOUN, language)]
        elif language == "en" and (text in FUNCTION_WORDS or (text == "back" and position == 1)):
            known = []
        elif position and texts[position - 1] == "to" and text == "be":
            known = [Word(text, PartOfSpeech.VERB, language)]
        elif position and (following is None or following in FUNCTION_WORDS):
            known = [word for word in known if word.pos is PartOfSpeech.NOUN] or known
        else:
            known = [word for word in known if word.pos is not PartOfSpeech.VERB] or known
        words.append(known[0] if known else Word(text, PartOfSpeech.OTHER, language))
    return words
