"""The layouts of published lexicons. The rows are made up."""

import pytest

from sentilemon.builder.labels.files import read_label_file
from sentilemon.errors import InputError

SCORES = "dreary\t-2\nfed up\t-4\n;-)\t1\nsplendid\t3\n"
STRENGTHS = [("dreary", None, -0.5), ("fed up", None, -1), (";-)", None, 0.25), ("splendid", None, 0.75)]
FINANCE = "Word,Seq_num,Word Count,Word Proportion,Average Proportion,Std Dev,Doc Count,Negative,Positive," + (
    "Uncertainty,Litigious,Strong_Modal,Weak_Modal,Constraining,Syllables,Source\n"
)


def read(path):
    return read_label_file(path, source="mine")


def rows(file, attribute):
    values = (
        (each.record.lemma, each.pos, label.value)
        for each in file.spellings
        for label in each.record.assertions
        if label.attribute == attribute
    )
    return list(values)


def clue(word, pos, polarity):
    return f"type=weaksubj len=1 word1={word} pos1={pos} stemmed1=n priorpolarity={polarity}\n"


@pytest.mark.parametrize(
    "content",
    [
        SCORES,
        SCORES.replace("\t", ",").replace("fed up", "fed_up"),
        SCORES.replace("\n", ",0\r\n"),
        SCORES.replace(";-)", '";-)"').replace("\t", ";").replace("\n", ",0\n"),
        SCORES.replace("\t-", "\t\u2212").replace("\t3", "\t+3"),
        SCORES.replace("\n", "\t0.5\t[1, -2, 3]\n"),
        "My words\n# a comment\n" + SCORES,
        "Token\tMean rating\n" + SCORES,
        "word\tvalue\n" + SCORES,
        "Draft, 2\nterm\tpolarity\n" + SCORES,
    ],
)
def test_numbers_are_divided_by_the_end_of_their_scale(write, content):
    file = read(write(content))
    assert rows(file, "strength") == STRENGTHS
    assert [row[-1] for row in rows(file, "polarity")] == ["negative", "negative", "positive", "positive"]
    assert "Strength = number / 4, since the numbers lie within -4 to 4." in file.notes


def test_the_scale_ends_at_a_whole_number_but_a_strength_is_taken_as_it_is(write):
    assert rows(read(write("dreary\t-3.9\nso-so\t0\n")), "strength") == [("dreary", None, -0.975), ("so-so", None, 0)]
    assert rows(read(write("word;strength\nfair;0,2\n")), "strength") == [("fair", None, 0.2)]


def test_a_score_beside_labels_is_no_strength(write):
    [record] = read(write("lemma,pos,shifter,score\ndeny,verb,yes,-3\n")).records
    assert [each.attribute for each in record.assertions] == ["shifter"]


def test_a_word_that_is_listed_twice_gets_the_mean_unless_the_signs_differ(write):
    file = read(write("yay\t2\nd:\t-2\nyay\t4\nd:\t1\n"))
    assert rows(file, "strength") == [("yay", None, 0.75)]
    assert "Left out words that it labels in two ways (1): d:" in file.notes


def test_sentiws_is_german_and_has_forms_and_computed_weights(write):
    content = "Wonne|NN\t0.2500\tWonnen\r\nfamos|ADJX\t0.0040\tfamose,famoser\r\ngern|ADV\t0.5\r\n"
    file = read(write(content, "SentiWS_v2.0_Positive.txt"))
    assert [(*each.record.word, each.record.forms) for each in file.spellings] == [
        ("Wonne", "noun", "de", ("Wonnen",)),
        ("famos", "adjective", "de", ("famose", "famoser")),
        ("gern", "adverb", "de", ()),
    ]
    labels = [(each.value, each.evidence) for each in file.spellings[0].record.assertions]
    assert labels == [("positive", "human"), (0.25, "predicted")]
    assert file.licence == "CC BY-NC-SA"
    assert read(write(content)).licence == ""


def test_the_subjectivity_lexicon(write):
    clues = [("dreary", "adj", "weakneg"), ("yay", "anypos", "positive"), ("brag", "verb", "both")]
    file = read(write("".join(clue(*each) for each in clues) + clue("so", "adverb", "neutral").replace("=n ", "=n m ")))
    assert rows(file, "polarity") == [
        ("dreary", "adjective", "negative"),
        ("yay", None, "positive"),
        ("so", "adverb", "neutral"),
    ]
    assert "Left out 1 rows whose polarity is both." in file.notes


def test_so_cal_has_its_part_of_speech_in_the_name_and_patterns_for_expressions(write):
    content = "loathe\t-5\n(cheer)_#PER?#_on\t2\n(#sit#)_[INT]?_well \t1\n(run)_[wild|riot]\t-2\nfret -1\n"
    file = read(write(content, "verb_dictionary1.11.txt"))
    assert rows(file, "strength") == [
        ("loathe", "verb", -1),
        ("cheer on", "verb", 0.4),
        ("sit well", "verb", 0.2),
        ("fret", "verb", -0.2),
    ]
    file = read(write("a_tad\t-0.3\nmega\t\t.5\nscarcely\t-1.5\n", "int_dictionary1.11.txt"))
    assert rows(file, "modifier") == [("a tad", None, "diminisher"), ("mega", None, "intensifier")]
    assert [row[-1] for row in rows(file, "factor")] == [0.7, 1.5]


@pytest.mark.parametrize(
    "content",
    [
        "dreary\tjoy\t0\ndreary\tnegative\t1\ndreary\tpositive\t0\ndreary\tsadness\t1\ntable\tnegative\t0\n",
        FINANCE + "DREARY,1,9,6.1E-06,0,0,7,2009,0,0,0,0,0,0,2,x\nTABLE,2,9,0,0,0,7,-2020,0,0,0,0,0,0,2,x\n",
        ';;;;;;\n; Cite "A list", by us\n;\n\ndreary\n',
        "word,sentiment\ndreary,negative\n",
        "dreary,Negative\n",
    ],
)
def test_lists_without_numbers_give_a_polarity(write, content):
    file = read(write(content, "negative-words.txt"))
    assert (rows(file, "polarity"), rows(file, "strength")) == ([("dreary", None, "negative")], [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word\tvalence\tarousal\ndreary\t0.1\t0.3\nsplendid\t0.9\t0.6\n", "has no negative number"),
        ("dreary\t2\nsplendid\t8\n", "has no negative number"),
        (SCORES + "lovely\t30\n", "line 5: 30 is beyond -10 to 10"),
        (SCORES + "lovely\tthree\n", "line 5: 'lovely three' does not have the layout of 'dreary -2'"),
        ("lovely\tn/a\n" + SCORES, "line 1: 'lovely n/a' does not have the layout"),
        (SCORES + "#REF!\t2\n", "line 5: its lemma is the spreadsheet error #REF!"),
        ("dreary\nsplendid\n", "line 1: found no header"),
        ("a\t00000001\t0.125\t0\table#1\tfit\n", "line 1: found no header"),
        ("dreary\t-1.2\t3\t40\n", "line 1: found no header"),
        ("word,polarity\ndreary,negative\nDreary,positive\n", "line 3: Dreary has polarity positive, which contra"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(write, content, message):
    path = write(content)
    with pytest.raises(InputError) as refusal:
        read(path)
    assert str(refusal.value).startswith(f"{path} {message}")


@pytest.mark.parametrize(
    ("name", "words", "weakest"),
    [
        ("lexicons/AFINN-en-165.txt", 3382, -1),
        ("lexicons/vader_lexicon.txt", 7504, -0.975),
        ("lexicons/SentiWS_v2.0_Negative.txt", 1827, -1),
        ("subjectivity-lexicon/subjclueslen1-HLTEMNLP05.tff", 8173, None),
        ("opinion-lexicon/positive-words.txt", 2006, None),
    ],
)
def test_real_lexicons_are_read_as_they_are_published(mirror, name, words, weakest):
    file = read(mirror / name)
    assert (len(file.spellings), min((row[-1] for row in rows(file, "strength")), default=None)) == (words, weakest)
