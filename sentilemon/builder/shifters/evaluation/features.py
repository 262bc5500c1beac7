"""Section 5.1: how good is each task-specific feature's ranking of the gold verbs?"""

from collections.abc import Iterator

from sentilemon.builder.measures import percentage
from sentilemon.builder.results import Measure, Result
from sentilemon.builder.shifters.evaluation.bench import Bench
from sentilemon.lexicon.model import PartOfSpeech

_RANKS = (20, 50, 100, 250)


def precision_at_ranks(bench: Bench) -> Iterator[Result]:
    if PartOfSpeech.VERB not in bench.words:
        return
    for feature, ranking in bench.features.rankings[PartOfSpeech.VERB].items():
        hits = bench.truth([word for word in ranking if word in bench.gold])
        measures: dict[str, Measure] = {
            f"precision_at_{rank}": percentage(hits[:rank]) if len(hits) >= rank else None for rank in _RANKS
        }
        measures["precision"] = percentage(hits)
        yield Result("Ranked features (section 5.1)", feature, "retrieved verbs", len(hits), measures)
