import pytest

from sentilemon.builder.sources.sampling import Part, part_of
from sentilemon.evaluation.annotation.holders import HolderLabel, HolderSentence, is_right
from sentilemon.evaluation.annotation.offsets import Offsets
from sentilemon.evaluation.annotation.phrasefile import find_noun
from sentilemon.evaluation.annotation.reviews import best_threshold, without_ratings, word_count
from sentilemon.lexicon.model import Polarity


def test_the_split_is_even_and_never_changes():
    parts = [part_of(f"verb {number}") for number in range(2_000)]
    assert parts.count(Part.TEST) == 1030


@pytest.mark.parametrize(
    ("scores", "truth"),
    [
        ([0.1, 0.5, 0.5, 0.7, 0.9], [False, False, False, True, True]),
        ([-0.2, 0.3], [True, True]),
        ([-0.2, 0.3], [False, False]),
    ],
)
def test_the_best_threshold_separates_what_can_be_separated(scores, truth):
    threshold = best_threshold(scores, truth)
    assert [score > threshold for score in scores] == truth


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Good, good and bad.", 1),
        ("It isn't very good.", -1),
        ("It isn\u2019t bad.", 1),
        ("No, good.", 1),
        ("Not that I would call it good.", 1),
    ],
)
def test_the_word_count_reverses_the_words_after_a_negation(text, count):
    assert word_count(text, {"good": Polarity.POSITIVE, "bad": Polarity.NEGATIVE}) == count


@pytest.mark.parametrize(
    ("sentence", "phrase", "noun", "place"),
    [
        ("Pain or not, it eased her old pain.", "eased old pain", "pain", (30, 34)),
        ("It fed their fantasies.", "fed fantasies", "fantasy", (13, 22)),
        ("He caught the wrong-doers.", "caught the wrong-doers", "wrongdoer", (14, 25)),
    ],
)
def test_the_noun_is_found_within_its_phrase(sentence, phrase, noun, place):
    assert find_noun(sentence, phrase, noun) == place


@pytest.mark.parametrize(
    ("holding", "expected"),
    [
        (HolderLabel("span", (Offsets(4, 9),)), True),
        (HolderLabel("span", (Offsets(10, 13),)), True),
        (HolderLabel("span", (Offsets(27, 30),)), False),
        (HolderLabel("span", (Offsets(0, 30),)), False),
        (HolderLabel("speaker"), False),
    ],
)
def test_a_holder_has_to_name_a_labelled_mention_and_not_the_whole_sentence(holding, expected):
    label = HolderLabel("span", (Offsets(0, 9), Offsets(10, 13)))
    sentence = HolderSentence("The coach who lost heart left me", "lose heart", Offsets(14, 24), label)
    assert is_right(sentence, holding) is expected


@pytest.mark.parametrize("rating", ["2 stars", "One Star", "five-star", "3.5 out of 5", "8/10", "****"])
def test_a_reviews_own_rating_is_struck_before_it_is_scored(rating):
    assert (
        without_ratings(f"My verdict: {rating}. It starts at 1/2 past 7.") == "My verdict: . It starts at 1/2 past 7."
    )
