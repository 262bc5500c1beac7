"""Does a verb shift the polarity of its noun? Section 7 of Schulder, Wiegand and Ruppenhofer."""

from collections.abc import Callable, Mapping, Sequence

from sentilemon.builder.applications import lex, peers
from sentilemon.builder.applications.contenders import DEFAULT, Contenders
from sentilemon.builder.applications.measures import percent
from sentilemon.builder.applications.phrasefile import Phrase, Reading
from sentilemon.builder.applications.significance import macro_f1_p
from sentilemon.builder.results import Measure, Report, Result, classification_scores
from sentilemon.lexicon.model import Polarity
from sentilemon.text.annotator import Annotator

Scorer = Callable[[Sequence[str]], Sequence[float]]

_PEERS: dict[str, Scorer] = {"VADER": peers.vader, "TextBlob": peers.textblob, "DistilBERT SST-2": peers.distilbert}


def evaluate(phrases: Sequence[Phrase], subset: str, contenders: Contenders, report: Report) -> None:
    systems = {name: annotated_readings(phrases, annotator) for name, annotator in contenders.variants.items()}
    systems["score of the phrase"] = _scored_readings(phrases, lambda texts: [*map(contenders.default.score, texts)])
    if not contenders.quick:
        systems |= lex.article_systems(phrases)
        if rntn := [phrase.rntn for phrase in phrases if phrase.rntn]:
            systems["RNTN"] = rntn
        for name, scorer in _PEERS.items():
            with peers.unless_missing(name, report.notes):
                systems[name] = _scored_readings(phrases, scorer)
    report.results += _results("Shifted phrases", subset, phrases, systems)
    report.notes.append(
        "`shifted_polarity` and `unshifted_polarity` are the shares of the polar phrases that get the right polarity. "
        "`p` compares a system with `default` by a paired permutation test."
    )


def reproduce_article(phrases: Sequence[Phrase], report: Report) -> None:
    """The article's systems on all of its phrases. Nothing in them was tuned here, so they need no held-out part."""
    systems = lex.article_systems(phrases) | {"RNTN": [phrase.rntn for phrase in phrases if phrase.rntn]}
    report.results += _results("The article's systems on all phrases", "all", phrases, systems, lex.VERIFIED)


def annotated_readings(phrases: Sequence[Phrase], annotator: Annotator) -> list[Reading]:
    """What the annotator makes of each noun. It sees the sentence, but neither the verb nor the phrase."""
    return [Reading(*annotator.polarity_at(phrase.sentence, phrase.place.start)) for phrase in phrases]


def _scored_readings(phrases: Sequence[Phrase], scorer: Scorer) -> list[Reading]:
    """A system that only scores texts is given the noun alone, and then the phrase alone."""
    nouns, wholes = scorer([phrase.noun for phrase in phrases]), scorer([phrase.text for phrase in phrases])
    return [Reading(_polarity(noun), _polarity(whole)) for noun, whole in zip(nouns, wholes, strict=True)]


def _polarity(score: float) -> Polarity:
    return Polarity.POSITIVE if score > 0 else Polarity.NEGATIVE if score < 0 else Polarity.NEUTRAL


def _results(
    experiment: str,
    subset: str,
    phrases: Sequence[Phrase],
    systems: Mapping[str, Sequence[Reading]],
    reference: str = DEFAULT,
) -> list[Result]:
    truth = [phrase.label.is_shifted for phrase in phrases]
    shifted = {name: [reading.is_shifted for reading in readings] for name, readings in systems.items()}
    results = []
    for name, readings in systems.items():
        polar = [
            (phrase.label.is_shifted, reading.phrase.removeprefix("very ") == phrase.label.phrase)
            for phrase, reading in zip(phrases, readings, strict=True)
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
