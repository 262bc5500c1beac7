"""Play the loop of scoring, checking and retraining, with known labels in the reviewer's place."""

import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from sentilemon.lexicon.model import Word

Answers = Mapping[Word, bool]
# From the answers about the random seeds and about the words checked since, to a score for each of the given words.
Scorer = Callable[[Answers, Answers, Sequence[Word]], Iterable[float]]

_BATCH_GROWTH = 0.1  # a batch is as large as the seed set, or this share of the words checked so far
_RETRAINED_SHARE = 0.4  # of all words; the last model ranks the rest


class Strategy(NamedTuple):
    """Check `seeds` random words, and then the rest by descending score. Without a scorer the order stays random."""

    name: str
    scorer: Scorer | None = None
    seeds: int = 0
    retrains: bool = False
    legend: str | None = None  # its name in the plot, if it is drawn


def checking_order(strategy: Strategy, words: Iterable[Word], ask: Callable[[Word], bool], run: int) -> list[Word]:
    """Every word, in the order in which it is checked. `ask` is the reviewer, and the only way to a label."""
    waiting = sorted(words)
    random.Random(run).shuffle(waiting)
    if strategy.scorer is None:
        return waiting
    last_retraining = _RETRAINED_SHARE * len(waiting) if strategy.retrains else 0
    seeds: dict[Word, bool] = {}
    while waiting and (len(seeds) < strategy.seeds or len(set(seeds.values())) < 2):
        word = waiting.pop(0)
        seeds[word] = ask(word)
    later: dict[Word, bool] = {}
    while waiting:
        scores = dict(zip(waiting, strategy.scorer(seeds, later, waiting), strict=True))
        waiting = sorted(waiting, key=scores.__getitem__, reverse=True)
        checked = len(seeds) + len(later)
        size = max(len(seeds), int(_BATCH_GROWTH * checked)) if checked < last_retraining else len(waiting)
        later |= {word: ask(word) for word in waiting[:size]}
        waiting = waiting[size:]
    return [*seeds, *later]


def found_curve(strategy: Strategy, truth: Answers, run: int) -> list[int]:
    """The shifters found after 0, 1, 2, ... checks. Seeds are checks too."""
    order = checking_order(strategy, truth, truth.__getitem__, run)
    return list(accumulate((truth[word] for word in order), initial=0))


def checks_to_find(curve: Sequence[int], percent: int) -> int:
    return curve.index(math.ceil(curve[-1] * percent / 100))
