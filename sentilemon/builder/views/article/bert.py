"""The article's BERT baseline: fine-tuned on the expressions' words alone (section 5.3)."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from sentilemon.builder.corpus.shards import fingerprint
from sentilemon.builder.learning import pretrained
from sentilemon.builder.views.learner import Chances, Labels, expression_seeds, view_chances
from sentilemon.home import cache_folder, made_once
from sentilemon.lexicon.model import View, Word

log = logging.getLogger(__name__)
MODEL = "google-bert/bert-base-cased"
_BATCH_SIZE = 32
_LEARNING_RATE = 5e-5
_EPOCHS = 3


class Bert:
    """A `Learner` for views. Its predictions are cached, since each takes a minute."""

    def predict(self, labels: Labels, words: Sequence[Word]) -> list[Chances]:
        seeds = [(word.lemma, int(view == View.SPEAKER)) for word, view in expression_seeds(labels).items()]
        texts = [word.lemma for word in words]
        path = cache_folder("bert") / f"{fingerprint(MODEL, seeds, texts)}.npy"
        return view_chances(np.load(made_once(path, lambda partial: np.save(partial, _fine_tuned(seeds, texts)))))


def _fine_tuned(seeds: list[tuple[str, int]], texts: list[str]) -> list[float]:
    """The probability of the speaker view for each of `texts`."""
    tokenizer, model = pretrained.load(MODEL, _load)
    import torch

    def logits(batch: Sequence[str]) -> Any:
        with torch.autocast("cpu", enabled=pretrained.fastest_floats() is torch.bfloat16):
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
    model.eval().to(pretrained.fastest_floats())
    with torch.inference_mode():
        parts = [logits(texts[start : start + _BATCH_SIZE]) for start in range(0, len(texts), _BATCH_SIZE)]
    return torch.cat(parts).softmax(dim=1)[:, 1].tolist()


def _load() -> Any:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.manual_seed(0)
    return AutoTokenizer.from_pretrained(MODEL), AutoModelForSequenceClassification.from_pretrained(MODEL)
