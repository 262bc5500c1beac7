import importlib.util

import pytest

from sentilemon.builder.corpus import Corpus, sentences, shards
from tests.support import require


@pytest.fixture(autouse=True)
def cache(home):
    """A cache of the test's own, since these tests are about what gets into it."""
    (home / "cache").unlink()
    return home / "cache"


@pytest.fixture(scope="session")
def model():
    require(importlib.util.find_spec(sentences.MODEL), f"needs spaCy's model {sentences.MODEL}")
    return sentences.installed_model()


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 2000)
    return shards.SHARD_CHARACTERS


@pytest.fixture
def corpus_of(tmp_path, model):
    def corpus_of(*texts, name="corpus.txt", jobs=1, **options):
        (tmp_path / name).write_text("\n".join(texts), encoding="utf-8")
        return Corpus([tmp_path / name], jobs=jobs, **options)

    return corpus_of
