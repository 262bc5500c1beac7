"""Everyday sentences, with the real editions."""

import pytest

from sentilemon import Annotator
from tests.text.findings import holders, shifts


@pytest.fixture(scope="module", params=["starter", "full"])
def shipped(request):
    return Annotator(request.getfixturevalue(request.param))


@pytest.mark.parametrize(
    "text",
    [
        "The treatment alleviated my pain.",
        "She never lost hope.",
        "The update fixed the mistakes.",
        "We got rid of my back pain.",
        "Not bad at all.",
        "I couldn't be happier.",
        "You won't be disappointed.",
        "I really like it.",
        "We actually like it.",
        "I have never been so happy.",
    ],
)
def test_praise(shipped, text):
    assert shipped.score(text) > 0.1


@pytest.mark.parametrize(
    "text",
    [
        "It failed to alleviate the pain.",
        "My daughter was denied the scholarship.",
        "The villain defeated the hero.",
        "The storm ruined their party.",
        "The book seemed to lack her usual passion.",
        "I am fed up.",
        "It stopped working.",
        "Don't waste your money.",
        "Don't buy this junk.",
        "I have never been so disappointed.",
    ],
)
def test_blame(shipped, text):
    assert shipped.score(text) < -0.1


@pytest.mark.parametrize(
    "text",
    ["It gives great sound.", "It keeps my teeth clean.", "It takes beautiful pictures.", "It improves the quality."],
)
def test_a_rare_shifting_sense_leaves_praise_alone(shipped, text):
    assert shifts(shipped, text) == []
    assert shipped.score(text) > 0


@pytest.mark.parametrize(
    "text",
    [
        "The table is in the kitchen.",
        "The meeting lasted ten minutes.",
        "I would like the blue one.",
        "I decided to try it, too.",
    ],
)
def test_facts_are_neutral(shipped, text):
    assert abs(shipped.score(text)) < 0.1


def test_holders(shipped):
    assert holders(shipped, "She made up her own mind.") == {"make up one's mind": "She"}
    assert holders(shipped, "They reinvented the wheel.") == {"reinvent the wheel": "speaker"}
