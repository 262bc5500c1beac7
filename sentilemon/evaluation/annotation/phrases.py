"""Does a verb shift the polarity of its noun? Section 7 of Schulder, Wiegand and Ruppenhofer."""

from collections.abc import Callable, Mapping, Sequence

from sentilemon.builder import published
from sentilemon.builder.wordnet import default_wordnet
from sentilemon.evaluation.annotation import peers
from sentilemon.evaluation.annotation.annotators import DEFAULT, Annotators
from sentilemon.evaluation.annotation.phrasefile import Phrase, Polarities
from sentilemon.evaluation.metrics import classification_scores, macro_f1_p, percent
from sentilemon.evaluation.reports import Measure, Report, Result
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, PartOfSpeech, Polarity, Word
from sentilemon.text.annotator import Annotator

Scorer = Callable[[Sequence[str]], Sequence[float]]

_PEERS: dict[str, Scorer] = {"VADER": peers.vader, "TextBlob": peers.textblob, "DistilBERT SST-2": peers.distilbert}
VERIFIED = "LEX verified"
_OPPOSITE = {Polarity.POSITIVE: Polarity.NEGATIVE, Polarity.NEGATIVE: Polarity.POSITIVE}


def evaluate(phrases: Sequence[Phrase], subset: str, annotators: Annotators, report: Report) -> None:
    systems = {name: annotated_polarities(phrases, annotator) for name, annotator in annotators.variants.items()}
    systems["score of the phrase"] = _scored_polarities(phrases, lambda texts: [*map(annotators.default.score, texts)])
    if not annotators.quick:
        systems |= article_systems(phrases)
        if rntn := [phrase.rntn for phrase in phrases if phrase.rntn]:
            systems["RNTN"] = rntn
        for name, scorer in _PEERS.items():
            with peers.unless_missing(name, report.notes):
                systems[name] = _scored_polarities(phrases, scorer)
    report.results += _results("Shifted phrases", subset, phrases, systems)
    report.notes.append(
        "`shifted_polarity` and `unshifted_polarity` are the shares of the polar phrases that get the right polarity. "
        "`p` compares a system with `default` by a paired permutation test."
    )


def reproduce_article(phrases: Sequence[Phrase], report: Report) -> None:
    """The article's systems on all of its phrases. Nothing in them was tuned here, so they need no held-out part."""
    systems = article_systems(phrases) | {"RNTN": [phrase.rntn for phrase in phrases if phrase.rntn]}
    report.results += _results("The article's systems on all phrases", "all", phrases, systems, VERIFIED)


def annotated_polarities(phrases: Sequence[Phrase], annotator: Annotator) -> list[Polarities]:
    """What the annotator makes of each noun. It sees the sentence, but neither the verb nor the phrase."""
    return [Polarities(*annotator.polarity_at(phrase.sentence, phrase.span.start)) for phrase in phrases]


def _scored_polarities(phrases: Sequence[Phrase], scorer: Scorer) -> list[Polarities]:
    """A system that only scores texts is given the noun alone, and then the phrase alone."""
    nouns, wholes = scorer([phrase.noun for phrase in phrases]), scorer([phrase.text for phrase in phrases])
    return [Polarities(_polarity(noun), _polarity(whole)) for noun, whole in zip(nouns, wholes, strict=True)]


def _polarity(score: float) -> Polarity:
    return Polarity.POSITIVE if score > 0 else Polarity.NEGATIVE if score < 0 else Polarity.NEUTRAL


def _results(
    experiment: str,
    subset: str,
    phrases: Sequence[Phrase],
    systems: Mapping[str, Sequence[Polarities]],
    reference: str = DEFAULT,
) -> list[Result]:
    truth = [phrase.label.is_shifted for phrase in phrases]
    shifted = {name: [answer.is_shifted for answer in answers] for name, answers in systems.items()}
    results = []
    for name, answers in systems.items():
        polar = [
            (phrase.label.is_shifted, answer.phrase.removeprefix("very ") == phrase.label.phrase)
            for phrase, answer in zip(phrases, answers, strict=True)
            if phrase.label.phrase != Polarity.NEUTRAL
        ]
        measures: dict[str, Measure] = {
            **classification_scores(truth, shifted[name]),
            "shifted_polarity": percent(is_right for is_shifted, is_right in polar if is_shifted),
            "unshifted_polarity": percent(is_right for is_shifted, is_right in polar if not is_shifted),
            "p": None if name == reference else macro_f1_p(truth, shifted[name], shifted[reference]),
        }
        results.append(Result(experiment, name, subset, len(phrases), measures))
    return results


def article_systems(phrases: Sequence[Phrase]) -> dict[str, list[Polarities]]:
    """LEX and SENSE: a shifting verb reverses its noun's listed polarity. They are told which word is the verb."""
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
    return {name: list(map(_polarities, nouns, decisions)) for name, decisions in shifts.items()}


def _polarities(noun: Polarity, shifts: bool) -> Polarities:
    return Polarities(noun, _OPPOSITE.get(noun, noun) if shifts else noun)


def _shifting_senses(verbs: Sequence[Word]) -> dict[Word, list[bool]]:
    """Whether each sense of each verb shifts, in WordNet's order."""
    wordnet, labelled = default_wordnet(), published.sense_labels()
    return {verb: [sense.synset in labelled.get(verb, ()) for sense in wordnet.senses(verb)] for verb in verbs}
