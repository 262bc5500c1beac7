"""The article's classifiers: label propagation, the SVM, the Markov logic network and BERT."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from sentilemon.builder.learning.adsorption import UNLABELLED, Adsorption, similarity_graph
from sentilemon.builder.learning.cache import cached
from sentilemon.builder.learning.classifier import Classifier, Svm, two_columns
from sentilemon.builder.learning.dictionary import is_expression
from sentilemon.builder.learning.encoders import Checkpoint, fastest_floats, load_transformer
from sentilemon.builder.learning.kernels import Floats
from sentilemon.builder.learning.resources import Resources
from sentilemon.builder.views.article.features import ArticleFeatures, Feature
from sentilemon.builder.views.article.mln import MarkovLogicNetwork
from sentilemon.builder.views.labels import VIEWS, Labels
from sentilemon.errors import InputError
from sentilemon.lexicon.model import PartOfSpeech, View, Word

log = logging.getLogger(__name__)
BERT = Checkpoint("google-bert/bert-base-cased", "cd5ef92a9fb2f889e972770a36d4ed042daf221e")
_BATCH_SIZE = 32
_LEARNING_RATE = 5e-5
_EPOCHS = 3
_JUST_OVER_HALF = 0.501


class Propagation(Classifier):
    """Adsorption over word2vec's similarities (section 4). Only single words seed it, and only `nodes` are scored.

    A word without a vector gets even odds.
    """

    classes_ = VIEWS

    def __init__(self, resources: Resources, nodes: Sequence[Word], *, verbs_only: bool = False) -> None:
        self._resources, self._nodes, self._verbs_only = resources, nodes, verbs_only
        self._propagated = cache(self._propagate)

    def _fit(self, labels: dict[Word, str]) -> None:
        words = (word for word in labels if not is_expression(word) and self._resources.has_vector(word))
        seeds = (word for word in words if word.pos is PartOfSpeech.VERB or not self._verbs_only)
        self._speaker = self._propagated(tuple((word, labels[word]) for word in seeds))

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return _speaker_first([self._speaker[word] for word in words])

    def _propagate(self, seeds: tuple[tuple[Word, str], ...]) -> dict[Word, float]:
        views = dict(seeds)
        if len(set(views.values())) < 2:
            raise InputError("Label propagation needs single-word seeds of both views that occur in the corpus.")
        nodes = [*views, *(word for word in self._nodes if word not in views)]
        adsorption = Adsorption().fit(similarity_graph(self._resources.vectors(nodes)), _node_labels(nodes, views))
        # Three in four opinion words are speaker views. Unless each view gets equal mass, that one floods the graph.
        balanced = adsorption.label_distributions_ / adsorption.class_shares_
        speaker = np.where(adsorption.reached_, balanced[:, 1] / balanced.sum(axis=1), 0.5)
        return dict(zip(nodes, speaker.tolist(), strict=True))


class ViewSvm(Svm):
    def __init__(self, features: ArticleFeatures) -> None:
        matrix = features.matrix()
        super().__init__(lambda words: matrix[features.rows(words)], VIEWS[::-1], loss="hinge")

    def _fit(self, labels: dict[Word, str]) -> None:
        super()._fit(_expression_seeds(labels))


class Mln(Classifier):
    """The Markov logic network on the `wanted` features. Each of `propagations` adds its verdict as a local formula."""

    classes_ = VIEWS

    def __init__(
        self,
        features: ArticleFeatures,
        wanted: Callable[[Feature], bool] | None = None,
        constraints: Sequence[Any] = (),
        propagations: Sequence[Propagation] = (),
    ) -> None:
        self._features, self._wanted, self._constraints, self._propagations = (
            features,
            wanted,
            constraints,
            propagations,
        )

    def _fit(self, labels: dict[Word, str]) -> None:
        nodes = self._features.nodes
        verdicts = [
            2 * each.fit(labels, labels.values()).predict_proba(nodes)[:, :1] - 1 for each in self._propagations
        ]
        matrix = sparse.hstack([self._features.matrix(self._wanted), *map(sparse.csr_array, verdicts)])
        network = MarkovLogicNetwork().fit(matrix, _node_labels(nodes, _expression_seeds(labels)), self._constraints)
        # Mean-field is approximate, so where it disagrees the exact labelling decides.
        self._speaker = np.where(
            network.transduction_,
            np.maximum(network.probabilities_, _JUST_OVER_HALF),
            np.minimum(network.probabilities_, 1 - _JUST_OVER_HALF),
        )

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        return _speaker_first(self._speaker[self._features.rows(words)])


class Bert(Classifier):
    """BERT, fine-tuned on the expressions' words alone (section 5.3). That takes a minute, so the result is cached."""

    classes_ = VIEWS

    def _fit(self, labels: dict[Word, str]) -> None:
        self._seeds = [(word.lemma, int(view == View.SPEAKER)) for word, view in _expression_seeds(labels).items()]

    def predict_proba(self, words: Sequence[Word]) -> Floats:
        texts = [word.lemma for word in words]
        return _speaker_first(cached((BERT, self._seeds, texts), list[float], lambda: _fine_tuned(self._seeds, texts)))


def _fine_tuned(seeds: list[tuple[str, int]], texts: list[str]) -> list[float]:
    """The probability of the speaker view, which is class 1, for each of `texts`."""
    tokenizer, model = load_transformer(BERT, "AutoModelForSequenceClassification")
    import torch

    def logits(batch: Sequence[str]) -> Any:
        with torch.autocast("cpu", enabled=fastest_floats() is torch.bfloat16):
            return model(**tokenizer(list(batch), return_tensors="pt", padding=True, truncation=True)).logits.float()

    log.info("Fine-tuning BERT on %d expressions", len(seeds))
    batches = torch.utils.data.DataLoader[Any](seeds, _BATCH_SIZE, shuffle=True)  # type: ignore[arg-type]
    optimizer = torch.optim.AdamW(model.parameters(), _LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _EPOCHS * len(batches))
    model.train()
    for _ in range(_EPOCHS):
        for batch, views in batches:
            torch.nn.functional.cross_entropy(logits(batch), views).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    model.eval().to(fastest_floats())
    with torch.inference_mode():
        parts = [logits(texts[start : start + _BATCH_SIZE]) for start in range(0, len(texts), _BATCH_SIZE)]
    return torch.cat(parts).softmax(dim=1)[:, 1].tolist()


def _speaker_first(speaker: Sequence[float] | Floats) -> Floats:
    return two_columns(np.asarray(speaker))[:, ::-1]


def _node_labels(nodes: Sequence[Word], seeds: Labels) -> list[int]:
    return [int(seeds[word] == View.SPEAKER) if word in seeds else UNLABELLED for word in nodes]


def _expression_seeds(labels: Labels) -> dict[Word, str]:
    """The supervised systems learn from expressions, and use single words only as features."""
    seeds = {word: view for word, view in labels.items() if is_expression(word)}
    if len(set(seeds.values())) < 2:
        raise InputError("The article's classifiers need verbal expressions of both views among the seeds.")
    return seeds
