"""Everyday sentences, with the real editions."""

import pytest

from sentilemon import Annotator
from sentilemon.lexicon.shipped import neutral_groups
from tests.text.findings import holders, shifts


@pytest.fixture(scope="module", params=["starter", "full"])
def edition(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def shipped(edition):
    return Annotator(edition)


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
        "It has been in the kitchen, and she must have known.",
        "I would like the blue one.",
        "I decided to try it, too.",
    ],
)
def test_facts_are_neutral(shipped, text):
    assert abs(shipped.score(text)) < 0.1


def test_holders(shipped):
    assert holders(shipped, "She made up her own mind.") == {"make up one's mind": "She"}
    assert holders(shipped, "They reinvented the wheel.") == {"reinvent the wheel": "speaker"}


@pytest.mark.parametrize(
    ("text", "lemma", "sign"),
    [
        ("There was endless red tape.", "red tape", -1),
        ("Anna is over the moon.", "over the moon", 1),
        ("She is in her prime.", "in one's prime", 1),
        ("She sang beautifully.", "beautifully", 1),
        ("The app is janky.", "janky", -1),
        ("See you soon <3", "<3", 1),
        ("Monday again \U0001f44e\U0001f3fd", "\U0001f44e", -1),
    ],
)
def test_phrases_adverbs_and_informal_items_are_found(shipped, text, lemma, sign):
    assert lemma in holders(shipped, text)
    assert sign * shipped.score(text) > 0.1


@pytest.mark.parametrize("negation", ["by no means", "nowhere near", "no longer", "anything but"])
def test_a_negation_phrase_shifts_as_one(shipped, negation):
    assert shifts(shipped, f"It is {negation} good.") == [(negation, "good", "negative")]


def test_an_intensifier_gives_up_its_own_polarity(shipped):
    assert shipped.score("It is terribly good.") > shipped.score("It is good.")
    assert shipped.score("It is pretty bad.") == shipped.score("It is bad.") < 0 < shipped.score("A pretty dress.")


def test_a_neutral_phrase_hides_its_words(shipped):
    assert shipped.score("the Supreme Court") == shipped.score("the supreme court") == 0
    assert shipped.score("the best man") == 0 < shipped.score("the best")


def test_words_for_groups_of_people_carry_no_sentiment(shipped, edition):
    def has_polar_homograph(lemma):
        return any(each.polarity and each.polarity.value != "neutral" for each in edition.lookup(lemma))

    lemmas = {word.lemma for word in neutral_groups() if not has_polar_homograph(word.lemma)}
    lemmas |= {"orphan", "addict", "disadvantaged", "overweight"}  # whose polar homographs are rarer
    assert len(lemmas) > 900
    scores = {lemma: shipped.score(f"They are {lemma}.") for lemma in lemmas}
    assert {lemma: score for lemma, score in scores.items() if abs(score) >= 0.1} == {}
