from importlib import metadata

import pytest

from sentilemon.errors import SourceError
from sentilemon.evaluation.annotation import peers
from tests.support import require


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SENTILEMON_HOME", str(tmp_path / "own-home"))


def neural(system, inputs):
    try:
        return system(inputs)
    except SourceError as error:
        return require(False, str(error))


@pytest.mark.parametrize("scorer", [peers.vader, peers.textblob, peers.distilbert])
def test_a_peer_scores_each_text_in_order(scorer):
    texts = ["a truly wonderful film", "awful", "a truly wonderful film"]
    scores = neural(scorer, texts) if scorer is peers.distilbert else scorer(texts)
    assert [score > 0 for score in scores] == [True, False, True]


def test_an_answer_is_a_stretch_of_the_text():
    text = "After the déjà vu of the third defeat, Zoë lost heart."
    (answer,) = neural(peers.answers, [("Who lost heart?", text)])
    assert answer.span.of(text) == "Zoë"
    assert 0.5 < answer.confidence <= 1


def test_a_missing_peer_is_left_out_with_a_note(monkeypatch):
    def not_installed(package):
        raise metadata.PackageNotFoundError(package)

    monkeypatch.setattr(metadata, "version", not_installed)
    notes = []
    with peers.unless_missing("VADER", notes):
        peers.vader(["good"])
    assert notes == ["VADER is left out: it is not installed. Run: pip install vaderSentiment"]
