import pytest

from sentilemon.text.matcher import Matcher
from sentilemon.text.tokens import tokenize

EXPRESSIONS = [
    *("make up one's mind", "make up", "spill the beans", "pull someone's leg", "give someone the cold shoulder"),
    *("be fed up", "make a decision", "take place", "wipe out", "paint oneself into a corner", "go bananas"),
    *("bite off more than one can chew", "do one", "bring the house down", "clean house"),
]


@pytest.fixture(scope="module")
def matcher():
    return Matcher(EXPRESSIONS, fixed=["kind of"])


@pytest.mark.parametrize(
    ("text", "expression", "own_words"),
    [
        ("She made up her own mind.", "make up one's mind", "made up mind"),
        ("He is making his mind up.", "make up one's mind", "making mind up"),
        ("They made it up.", "make up", "made up"),
        ("The beans were finally spilled.", "spill the beans", "beans spilled"),
        ("the decision that she has made", "make a decision", "decision made"),
        ("We make quick and hard decisions.", "make a decision", "make decisions"),
        ("You are pulling my old friend's leg.", "pull someone's leg", "pulling leg"),
        ("They gave the new boss the cold shoulder.", "give someone the cold shoulder", "gave cold shoulder"),
        ("I'm really fed up.", "be fed up", "'m fed up"),
        ("They painted themselves into a corner.", "paint oneself into a corner", "painted themselves into corner"),
        ("He bit off more than he can chew.", "bite off more than one can chew", "bit off more than he can chew"),
        ("It brought down the house.", "bring the house down", "brought down house"),
        ("It is kind of old.", "kind of", "kind of"),
    ],
)
def test_finds(matcher, text, expression, own_words):
    words = tokenize(text)
    (match,) = matcher.find(words)
    assert (match.expression, " ".join(words[place] for place in match.positions)) == (expression, own_words)


@pytest.mark.parametrize(
    "text",
    [
        "I spilled it, and the beans burned.",
        "Take the place on the left.",
        "They wipe the table and go out.",
        "She pulled a leg.",
        "Do it.",
        "We have a clean house.",
        "Several kinds of tea.",
        "",
    ],
)
def test_does_not_find(matcher, text):
    assert matcher.find(tokenize(text)) == []
