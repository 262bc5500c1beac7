"""Both evaluations on small files of the user's own, where every figure can be counted by hand."""

import json

import pytest

from sentilemon.builder.sources.sampling import Part
from sentilemon.errors import InputError, SourceError
from sentilemon.evaluation.annotation import (
    evaluate_own_holders,
    evaluate_own_phrases,
    evaluate_phrases,
    goldfiles,
    holders,
)
from sentilemon.evaluation.annotation.annotators import Annotators
from sentilemon.evaluation.annotation.parseme import read_cupt
from sentilemon.evaluation.reports import Report
from sentilemon.lexicon.model import View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.records import Record
from tests.support import ADJECTIVE, NOUN, VERB, human, write_small_edition

# The lexicon does not know that "fix" shifts.
PHRASES = """\
Sentence;Phrase;Verb;Noun;Noun polarity;Phrase polarity
The pill alleviated my pain.;alleviated my pain;alleviate;pain;negative;positive
They fixed the pain.;fixed the pain;fix;pain;negative;positive
She described her hopes.;described her hopes;describe;hope;positive;positive
He described the pain.;described the pain;describe;pain;negative;negative
"""
PUBLISHED_LAYOUT = """\
SENTENCE: The pill alleviated my pain .

VERB: alleviate

POLAR NOUN: pain
GOLD ANNOTATION: negative
RNTN PREDICTION:  very negative
LEXICON PREDICTION: negative

VERB PHRASE: alleviated pain
PARSE: (VP (VBD alleviated) (NP (PRP$ my) (NN pain)))
GOLD ANNOTATION: positive
RNTN PREDICTION:  neutral
LEXICON PREDICTION: positive

**********************************
"""
HOLDERS = """\
sentence,expression,holder
The coach lost heart.,lost heart,The coach
They reinvented the wheel.,reinvented the wheel,speaker
Ann said that Bob lost heart.,lost heart,Ann
She bit the bullet.,bit the bullet,She
He reinvented the wheel of the cart.,reinvented the wheel,none
"""
TREES = """\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE
# text = Ann cried and lost heart.
1 Ann Ann PROPN _ _ 2 nsubj _ _ *
2 cried cry VERB _ _ 0 root _ _ *
3 and and CCONJ _ _ 4 cc _ _ *
4 lost lose VERB _ _ 2 conj _ _ 1:VID
5 heart heart NOUN _ _ 4 obj _ _ 1
6 . . PUNCT _ _ 2 punct _ _ *

# text = We told Bob to give up.
1 We we PRON _ _ 2 nsubj _ _ *
2 told tell VERB _ _ 0 root _ _ *
3 Bob Bob PROPN _ _ 2 obj _ _ *
4 to to PART _ _ 5 mark _ _ *
5 give give VERB _ _ 2 xcomp _ _ 1:VPC.full
6 up up ADP _ _ 5 compound:prt _ _ 1
7 . . PUNCT _ _ 2 punct _ _ *
"""


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    records = [
        Record("alleviate", VERB, assertions=human(shifter=True)),
        *(Record(verb, VERB, assertions=human(shifter=False)) for verb in ("fix", "describe", "cry", "tell", "say")),
        Record("pain", NOUN, assertions=human(polarity="negative")),
        Record("hope", NOUN, assertions=human(polarity="positive")),
        Record("good", ADJECTIVE, assertions=human(polarity="positive")),
        Record("bad", ADJECTIVE, assertions=human(polarity="negative")),
        Record("lose heart", VERB, assertions=human(view="actor", holder="agent")),
        Record("reinvent the wheel", VERB, assertions=human(view="speaker")),
    ]
    return Lexicon(write_small_edition(tmp_path_factory.mktemp("applications") / "edition", records))


@pytest.fixture
def annotators(lexicon):
    return Annotators(lexicon, quick=True)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def cupt(text):
    return "".join(line if line.startswith("#") else line.replace(" ", "\t") for line in text.splitlines(True))


def measures(report, experiment, system="default"):
    return next(row.measures for row in report.results if (row.experiment, row.system) == (experiment, system))


def test_phrases_print_as_json_without_any_source(run, write, lexicon, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path / "no-mirror"))
    gold = write("phrases.csv", PHRASES)
    printed = run("evaluate", "phrases", "--gold", gold, "--quick", "--edition", lexicon.folder, "--json").stdout
    row = json.loads(printed)["results"][0]
    assert (row["system"], row["subset"], row["n"]) == ("default", "phrases.csv", 4)
    assert row["macro_f1"] == pytest.approx(100 * (2 / 3 + 4 / 5) / 2, abs=0.001)
    assert (row["shifted_polarity"], row["unshifted_polarity"]) == (50, 100)


def test_holders_print_as_a_table(run, write, lexicon):
    gold = write("holders.csv", HOLDERS)
    lines = run("evaluate", "holders", "--gold", gold, "--quick", "--edition", lexicon.folder).stdout.splitlines()
    assert ["default", "holders.csv", "5", "50.0", "50.0", "50.0"] in [line.split()[:6] for line in lines]


def test_the_published_layout_is_read_with_windows_line_ends(write):
    phrases, reviews = goldfiles.read_polarity_labels(write("mine.txt", PUBLISHED_LAYOUT.replace("\n", "\r\n") * 2))
    assert not reviews
    assert [(each.verb, each.span.of(each.sentence), each.label, each.rntn) for each in phrases] == 2 * [
        ("alleviate", "pain", ("negative", "positive"), ("very negative", "neutral"))
    ]


def test_reviews_are_measured_with_and_without_shifters(write, annotators):
    labels = {"Good.": "positive", "Bad.": "negative", "Not good.": "negative", "It alleviated my pain.": "positive"}
    lines = [json.dumps({"text": text, "label": label}) for text, label in labels.items()]
    report = evaluate_own_phrases(annotators, write("reviews.jsonl", "\n".join(lines) + "\n\n"))
    assert measures(report, "Reviews")["accuracy"] == 100
    assert measures(report, "Reviews", "shifters off")["accuracy"] == 75


def test_a_holder_for_a_literal_use_is_an_error(write, annotators):
    report = evaluate_own_holders(annotators, write("holders.csv", HOLDERS))
    default, speaker = (measures(report, "Opinion holders", system) for system in ("default", "SpeakerHolder"))
    assert (default["precision"], default["recall"], default["none"]) == (50, 50, 0)
    assert (speaker["precision"], speaker["recall"]) == (20, 25)


def test_predicted_views_are_tested_only_on_the_expressions_that_a_split_has_not_seen(write, annotators, lexicon):
    sentences = goldfiles.read_holder_labels(write("holders.csv", HOLDERS), lexicon)
    splits = [{"lose heart": View.ACTOR}, {"lose heart": View.SPEAKER}]
    report = Report()
    holders.evaluate(sentences, "mine", annotators, splits, report)
    unseen = [row for row in report.results if "unseen" in row.experiment]
    assert [(row.system, row.n, row.measures["f1"]) for row in unseen] == [("SpeakerHolder", 2, 0), ("View", 2, 25)]


def test_subjects_are_shared_by_conjuncts_and_controlled_by_objects(write):
    agents = [
        [place.of(sentence.text) for place in sentence.agent(sentence.verb_of(sentence.expressions[0]))]
        for sentence in read_cupt(write("trees.cupt", cupt(TREES)))
    ]
    assert agents == [["Ann"], ["Bob"]]


def test_a_cupt_file_measures_the_matcher_and_the_holders(write, annotators):
    report = evaluate_own_holders(annotators, write("trees.cupt", cupt(TREES)))
    matcher = measures(report, "Matcher on PARSEME")
    assert (matcher["precision"], matcher["recall"], matcher["recall_particle_verbs"]) == (100, 50, 0)
    assert measures(report, "Holders on PARSEME") == {"accuracy": 100}


@pytest.mark.parametrize(
    ("evaluate", "name", "text", "message"),
    [
        (evaluate_own_phrases, "a.csv", "", "no labelled rows.*noun_polarity.*or text, label"),
        (evaluate_own_phrases, "a.csv", "text,label\nFine.,5 stars\n", "line 2: '5 stars' is not a review's label"),
        (evaluate_own_phrases, "a.csv", "text,label\nFine, really,positive\n", "line 2 has more cells"),
        (evaluate_own_phrases, "a.jsonl", '{"text": "Fine."}\n', "line 1: its label is missing"),
        (evaluate_own_phrases, "a.jsonl", "[1]\n", "line 1 is not a JSON object"),
        (evaluate_own_phrases, "a.csv", PHRASES.replace(";hope;", ";joy;"), "line 4: the noun 'joy' is not in"),
        (evaluate_own_phrases, "a.txt", PUBLISHED_LAYOUT.replace("VERB: ", ""), "phrase 1: it needs these lines"),
        (evaluate_own_holders, "a.csv", HOLDERS.replace(",Ann", ",Eve"), "line 4: the holder 'Eve' is neither"),
        (evaluate_own_holders, "a.csv", HOLDERS.replace(",bit", ",bite"), "line 5: the expression 'bite the"),
        (evaluate_own_holders, "a.cupt", cupt(TREES.replace("We told", "I told")), "sentence 2 cannot be read"),
        (evaluate_own_holders, "a.cupt", "", "has no sentences"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(write, annotators, evaluate, name, text, message):
    with pytest.raises(InputError, match=message):
        evaluate(annotators, write(name, text))


def test_a_missing_source_is_named(annotators, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path / "no-mirror"))
    with pytest.raises(SourceError, match=r"sentiment_phrases\.txt is not in the mirror"):
        evaluate_phrases(annotators, Part.TEST)
