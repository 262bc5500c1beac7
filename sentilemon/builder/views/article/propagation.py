"""Label propagation from opinion words to expressions, over word2vec's similarities (section 4)."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sentilemon.builder.learning.adsorption import UNLABELLED, Adsorption, similarity_graph
from sentilemon.builder.views.dictionary import is_expression
from sentilemon.builder.views.learner import Chances, Labels, view_chances
from sentilemon.builder.views.usage import Usage
from sentilemon.errors import InputError
from sentilemon.lexicon.model import PartOfSpeech, View, Word


class Propagation:
    """A `Learner` for views. As in the article, only single words seed it. A word without a vector gets even odds."""

    def __init__(self, usage: Usage, nodes: Sequence[Word], *, verbs_only: bool = False) -> None:
        self._usage, self._nodes, self._verbs_only = usage, nodes, verbs_only
        self._spread = cache(self._propagate)

    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        seeds = tuple(
            (word, view)
            for word, view in labels.items()
            if not is_expression(word) and (word.pos is PartOfSpeech.VERB or not self._verbs_only)
        )
        speaker = self._spread(seeds)
        return view_chances(speaker[word] for word in words)

    def _propagate(self, seeds: tuple[tuple[Word, str], ...]) -> dict[Word, float]:
        views = {word: view for word, view in seeds if self._usage.has_vector(word)}
        if len(set(views.values())) < 2:
            raise InputError("Label propagation needs single-word seeds of both views that occur in the corpus.")
        nodes = [*views, *(word for word in self._nodes if word not in views)]
        classes = [views[word] == View.SPEAKER if word in views else UNLABELLED for word in nodes]
        adsorption = Adsorption().fit(similarity_graph(self._usage.vectors(nodes)), classes)
        # Three in four opinion words are speaker views. Unless each view gets equal mass, that one floods the graph.
        balanced = adsorption.label_distributions_ / adsorption.class_shares_
        speaker = np.where(adsorption.reached_, balanced[:, 1] / balanced.sum(axis=1), 0.5)
        return dict(zip(nodes, speaker.tolist(), strict=True))
