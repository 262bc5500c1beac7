"""Say why a word got its score: its nearest labelled words, and the features that speak most for shifting."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.utils import gen_batches

from sentilemon.builder.learning.kernels import Floats, Kernel, Linear, Rows
from sentilemon.builder.learning.ridge import KernelRidge
from sentilemon.builder.shifters.model import ShifterModel
from sentilemon.lexicon.model import PartOfSpeech, Word

_BATCH = 512
_NEIGHBOURS = 3
_FEATURES = 2
_WEAKEST = 0.01  # a smaller share of a score is not worth naming


def reasons(model: ShifterModel, words: Sequence[Word]) -> dict[Word, str]:
    found: dict[Word, str] = {}
    for for_verbs in {word.pos is PartOfSpeech.VERB for word in words}:
        own = [word for word in words if (word.pos is PartOfSpeech.VERB) == for_verbs]
        regression = model.regression(for_verbs)
        lengths = _lengths(model.space.kernel, regression.rows)
        for batch in gen_batches(len(own), _BATCH):
            found.update(_reasons(model, regression, lengths, own[batch]))
    return found


def _lengths(kernel: Kernel, rows: Rows) -> Floats:
    """Dividing by these keeps a word with many senses from being everyone's nearest."""
    blocks = (rows[batch] for batch in gen_batches(len(rows), _BATCH))
    return np.asarray(np.sqrt(np.concatenate([kernel.between(block, block).diagonal() for block in blocks])))


def _reasons(
    model: ShifterModel, regression: KernelRidge, lengths: Floats, words: Sequence[Word]
) -> Iterator[tuple[Word, str]]:
    space, rows = model.space, model.space.rows(words)
    is_other = rows[:, None] != regression.rows
    similarities = {
        name: space.kernel._replace(kernel=part).between(rows, regression.rows) * is_other
        for name, part in space.parts.items()
    }
    nearest = np.argsort(-sum(similarities.values()) / lengths)[:, :_NEIGHBOURS]
    strongest = [
        _strongest(name, part, rows, regression, similarities[name] @ regression.weights)
        for name, part in space.parts.items()
    ]
    for word, columns, *features in zip(words, nearest, *strongest, strict=True):
        neighbours = [space.words[row] for row in regression.rows[columns]]
        named = ", ".join(_neighbour(each, word, model.labels[each].shifts) for each in neighbours)
        verbs = [each for each in space.dictionary.related_verbs(word) if each in model.labels]
        signs = [f"the shifting verb {verb.lemma}" for verb in verbs if model.labels[verb].shifts][:1]
        signs += [name for share, name in sorted(features, reverse=True)[:_FEATURES] if share >= _WEAKEST]
        yield word, f"Nearest labelled words: {named}." + f" Strongest features: {', '.join(signs)}." * bool(signs)


def _strongest(name: str, part: Kernel, rows: Rows, regression: KernelRidge, shares: Floats) -> list[tuple[float, str]]:
    """What the part adds to each row's score, under the name of its strongest feature if it has named ones."""
    if not isinstance(part, Linear):
        return [(share, name) for share in shares]
    weights = part.features[regression.rows].T @ regression.weights
    best = part.features[rows].multiply(weights).tocsr().argmax(axis=1)
    return [(share, part.names[column]) for share, column in zip(shares, best, strict=True)]


def without_labels(reason: str) -> str:
    """The neighbours' names alone. With their labels, many reasons together would be a copy of the label list."""
    return re.sub(r" \((?:yes|no)\)|, (?:yes|no)(?=\))", "", reason)


def _neighbour(neighbour: Word, word: Word, shifts: bool) -> str:
    pos = f"{neighbour.pos}, " * (neighbour.pos is not word.pos)
    return f"{neighbour.lemma} ({pos}{'yes' if shifts else 'no'})"
