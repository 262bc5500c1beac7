import pytest
from scipy.stats import binomtest

from sentilemon.builder.applications.holders import is_right
from sentilemon.builder.applications.idiomfiles import HolderSentence, Holding
from sentilemon.builder.applications.offsets import Offsets
from sentilemon.builder.applications.parts import Part, part_of
from sentilemon.builder.applications.phrasefile import find_noun
from sentilemon.builder.applications.reviews import best_threshold, word_count
from sentilemon.builder.applications.significance import accuracy_p, macro_f1_p
from sentilemon.lexicon.model import Polarity


def test_the_split_is_even_and_never_changes():
    parts = [part_of(f"verb {number}") for number in range(2_000)]
    assert parts.count(Part.TEST) == 1030


def test_the_permutation_test_of_accuracy_agrees_with_the_exact_sign_test():
    first = [True] * 20 + [False] * 9 + [True] * 71
    second = [False] * 20 + [True] * 80
    assert accuracy_p([True] * 100, first, second) == pytest.approx(binomtest(20, 29).pvalue, abs=0.01)


def test_only_a_real_difference_in_macro_f1_is_significant():
    truth = [True] * 30 + [False] * 70
    one_miss = [False, *truth[1:]]
    assert macro_f1_p(truth, truth, truth) == 1
    assert macro_f1_p(truth, truth, one_miss) == 1
    assert macro_f1_p(truth, truth, [False] * 100) < 0.001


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
        (Holding("span", (Offsets(4, 9),)), True),
        (Holding("span", (Offsets(10, 13),)), True),
        (Holding("span", (Offsets(27, 30),)), False),
        (Holding("span", (Offsets(0, 30),)), False),
        (Holding("speaker"), False),
    ],
)
def test_a_holder_has_to_name_a_labelled_mention_and_not_the_whole_sentence(holding, expected):
    label = Holding("span", (Offsets(0, 9), Offsets(10, 13)))
    sentence = HolderSentence("The coach who lost heart left me", "lose heart", Offsets(14, 24), label)
    assert is_right(sentence, holding) is expected
