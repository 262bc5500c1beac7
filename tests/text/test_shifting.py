import pytest

from sentilemon import Annotator
from tests.text.findings import shifts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The pain vanished.", [("vanish", "pain", "positive")]),
        ("It protects my lovely car from rust.", [("protect", "rust", "positive")]),
        ("They skimped on charm.", [("skimp", "charm", "negative")]),
        ("They denied that the car was dangerous.", [("deny", "dangerous", "positive")]),
        ("The car stopped working.", [("stop", "work", "negative")]),
        ("The pain was alleviated by the cream.", [("alleviate", "pain", "positive")]),
        ("The plan wiped out corruption.", [("wipe out", "corruption", "positive")]),
        ("The plan wiped the corruption out.", [("wipe out", "corruption", "positive")]),
        ("It alleviated the pain 🎉", [("alleviate", "pain", "positive")]),
        ("It ruined the party and wounded hundreds.", [("ruin", "party", "negative")]),
        ("We put an end to the pain.", [("put an end to", "pain", "positive")]),
        ("It keeps the pain at bay.", [("keep at bay", "pain", "positive")]),
        ("A pain-free treatment.", [("free", "pain", "positive")]),
        ("The film lacks passion and charm.", [("lack", "passion", "negative"), ("lack", "charm", "negative")]),
        ("It soothes the pain.", [("soothe", "pain", "positive")]),
        ("It isn't good.", [("not", "good", "negative")]),
        ("I don't think it is good.", [("not", "good", "negative")]),
        ("It failed to alleviate the pain.", [("alleviate", "pain", "positive"), ("fail", "pain", "negative")]),
        ("She never lost hope.", [("lose", "hope", "negative"), ("never", "hope", "positive")]),
        ("The pain was not alleviated.", [("alleviate", "pain", "positive"), ("not", "pain", "negative")]),
        ("There is no lack of charm.", [("lack", "charm", "negative"), ("no", "charm", "positive")]),
    ],
)
def test_a_shift_and_the_score_agree(annotator, text, expected):
    assert shifts(annotator, text) == expected
    assert (annotator.score(text) > 0) == (expected[-1][2] == "positive")


@pytest.mark.parametrize(
    "text",
    [
        "They lost the box because the music was good.",
        "We stopped, and the lovely music began.",
        "I did not buy it, but it is good.",
        "She lost the letter that praised the hero.",
        "We stopped to impress them.",
        "It soothes the hero.",
        "It is not only good.",
        "It has never been so good.",
        "Never buy this bad car.",
        "A lovely little party.",
        "Read https://example.org/not-good or write to lost@hope.example",
    ],
)
def test_nothing_shifts_outside_a_scope(annotator, text):
    assert shifts(annotator, text) == []


def test_a_shifters_own_polarity_counts_once(builtin):
    assert builtin.score("It ruined the party.") == builtin.score("It ruined it.") < 0


def test_an_expressions_polarity_replaces_that_of_its_words(builtin):
    assert builtin.score("They work like a dog.") < 0 < builtin.score("They work.")
    assert builtin.score("Two pieces of cake.") > 0


def test_without_shifters_only_negation_words_shift(examples):
    annotator = Annotator(examples, shifters=False)
    assert shifts(annotator, "It prevents pain, and is not bad.") == [("not", "bad", "positive")]


def test_emphasis_changes_the_score_and_shifts_nothing(builtin):
    assert builtin.score("It is very good.") > builtin.score("It is good.") > 0
    assert builtin.score("It is bad but lovely and good.") > 0 > builtin.score("It is lovely but bad.")
    assert builtin.score("It would have been good.") < 0
    assert shifts(builtin, "It would have been very good but it is too old.") == []


def test_a_texts_last_word_does_not_come_before_its_first(builtin):
    assert builtin.score("Too good. Not") == builtin.score("Not. Too good") < 0
    assert shifts(builtin, "Prevent pain with vitamin A") == [("prevent", "pain", "positive")]


def test_polarity_at_gives_a_word_before_and_after(builtin):
    text = "It prevents pain and has charm."
    found = [builtin.polarity_at(text, text.index(word)) for word in ("pain", "charm", "has")]
    assert found == [("negative", "positive"), ("positive", "positive"), ("neutral", "neutral")]
