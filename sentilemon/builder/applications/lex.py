"""LEX and SENSE (Schulder, Wiegand and Ruppenhofer, section 7): a shifting verb reverses its noun's listed polarity."""

from collections.abc import Sequence

from sentilemon.builder import published
from sentilemon.builder.applications.phrasefile import Phrase, Reading
from sentilemon.builder.wordnet import default_wordnet
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, PartOfSpeech, Polarity, Word

VERIFIED = "LEX verified"
_OPPOSITE = {Polarity.POSITIVE: Polarity.NEGATIVE, Polarity.NEGATIVE: Polarity.POSITIVE}


def article_systems(phrases: Sequence[Phrase]) -> dict[str, list[Reading]]:
    """Each system's reading of every phrase. They are told the verb, which the annotator has to find."""
    verbs = [Word(phrase.verb, PartOfSpeech.VERB) for phrase in phrases]
    labels = published.lemma_labels()
    verified = {label.word for label in labels if label.is_shifter}
    # The bootstrapped rows are the words that the article's SVM called shifters, before anyone checked them.
    candidates = {label.word for label in labels if label.is_shifter or not label.is_gold}
    # The shipped score of a labelled verb comes from a model that has seen every label but its own.
    scored = {record.word for record in shipped.shifter_scores() if record.value(Attribute.SHIFTER)}
    senses = _shifting_senses(verbs)
    shifts = {
        "majority": [False] * len(verbs),
        "LEX predicted, SVM": [verb in candidates for verb in verbs],
        "LEX predicted, shipped": [verb in scored for verb in verbs],
        VERIFIED: [verb in verified for verb in verbs],
        "SENSE-first": [any(senses[verb][:1]) for verb in verbs],
        "SENSE-oracle": [
            any(senses[verb]) and (phrase.label.is_shifted or all(senses[verb]))
            for verb, phrase in zip(verbs, phrases, strict=True)
        ],
    }
    listed = published.polarities()
    nouns = [phrase.listed_polarity or listed.get(phrase.noun.lower(), Polarity.NEUTRAL) for phrase in phrases]
    return {name: list(map(_reading, nouns, decisions)) for name, decisions in shifts.items()}


def _reading(noun: Polarity, shifts: bool) -> Reading:
    return Reading(noun, _OPPOSITE.get(noun, noun) if shifts else noun)


def _shifting_senses(verbs: Sequence[Word]) -> dict[Word, list[bool]]:
    """Whether each sense of each verb shifts, in WordNet's order."""
    wordnet, labelled = default_wordnet(), published.sense_labels()
    return {verb: [sense.synset in labelled.get(verb, ()) for sense in wordnet.senses(verb)] for verb in verbs}
