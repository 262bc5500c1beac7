"""What an edition says of a word is what the annotator does with it."""

import tarfile
from pathlib import Path

import pytest

from sentilemon import Annotator, Lexicon
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, PartOfSpeech
from sentilemon.lexicon.records import Record
from tests.support import ADJECTIVE, NOUN, SOURCES, VERB, human, write_small_edition
from tests.text.findings import shifts

ADVERB, OTHER = PartOfSpeech.ADVERB, PartOfSpeech.OTHER


def ours(weight=None, **values):
    """Assertions as the package's own data gives them."""
    labels = [
        Assertion(Attribute(name), each, Evidence.MODEL_LABELLED, shipped.LABELS.id) for name, each in values.items()
    ]
    learned = [Assertion(Attribute.WEIGHT, weight, Evidence.PREDICTED, shipped.REVIEW_MODEL.id)] if weight else []
    return (*labels, *learned)


PACKAGE = [
    Record("good", ADJECTIVE, assertions=ours(strength=0.5, weight=0.4)),
    Record("fair", ADJECTIVE, assertions=ours(strength=0.3)),
    Record("bad", ADJECTIVE, assertions=ours(strength=-0.5)),
    Record("refund", NOUN, assertions=ours(polarity="neutral", weight=-0.6)),
    Record("sleep", NOUN, assertions=ours(polarity="neutral", desirability=0.5)),
    Record("lose", VERB, assertions=ours(shifter=True)),
    Record("hardly", ADVERB, assertions=ours(modifier="negation", weight=-0.3)),
    Record("very", ADVERB, assertions=ours(modifier="intensifier", factor=1.4)),
]


@pytest.fixture
def edition(tmp_path):
    """An edition with the package's kind of data, and the user's records before it."""

    def edition(*records):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        return Lexicon(write_small_edition(folder, [*records, *PACKAGE], sources=(*SOURCES, shipped.LABELS)))

    return edition


def total(annotator, text):
    """The sum of weights behind a score."""
    score = annotator.score(text)
    return pytest.approx(score / (1 - score**2) ** 0.5, abs=0.001)


def test_a_word_weighs_its_published_weight_or_else_its_strength(edition):
    lexicon = edition()
    annotator = Annotator(lexicon)
    assert total(annotator, "good") == lexicon.lookup("good")[0].weights[0].value == 0.4
    assert total(annotator, "fair") == lexicon.lookup("fair")[0].strength.value == 0.3
    assert total(annotator, "very good refunds") == 1.4 * 0.4 - 0.6


@pytest.mark.parametrize(("label", "weight"), [({"strength": 0.9}, 0.9), ({"polarity": "positive"}, 0.5)])
def test_the_users_strength_or_polarity_replaces_a_weight(edition, label, weight):
    lexicon = edition(Record("good", ADJECTIVE, assertions=human(**label)))
    assert lexicon.lookup("good")[0].weights == ()
    assert total(Annotator(lexicon), "good") == weight


def test_the_users_neutral_word_weighs_nothing(edition):
    annotator = Annotator(edition(Record("refund", NOUN, assertions=human(polarity="neutral"))))
    assert total(annotator, "a good refund") == 0.4


@pytest.mark.parametrize("lemma", ["nae", "no blooming way"])
def test_a_label_makes_a_negation(edition, lemma):
    text = f"It is {lemma} good."
    assert shifts(Annotator(edition()), text) == []
    annotator = Annotator(edition(Record(lemma, ADVERB, assertions=human(modifier="negation"))))
    assert shifts(annotator, text) == [(lemma, "good", "negative")]
    assert annotator.score(text) < 0


@pytest.mark.parametrize(
    ("label", "factor"),
    [
        ({"modifier": "intensifier", "factor": 2.0}, 2),
        ({"modifier": "intensifier"}, 1.4),
        ({"modifier": "diminisher"}, 0.6),
    ],
)
def test_a_label_makes_a_word_of_degree(edition, label, factor):
    annotator = Annotator(edition(Record("proper", ADVERB, assertions=human(**label))))
    assert total(annotator, "It is proper good.") == factor * 0.4


@pytest.mark.parametrize("lemma", ["hardly", "very"])
def test_a_label_unmakes_a_modifier(edition, lemma):
    text = f"It is {lemma} good."
    assert total(Annotator(edition()), text) != 0.4
    annotator = Annotator(edition(Record(lemma, ADVERB, assertions=human(modifier="none"))))
    assert (total(annotator, text), shifts(annotator, text)) == (0.4, [])


def test_desirability_shows_only_under_a_shifter(edition):
    annotator = Annotator(edition())
    assert annotator.score("I need sleep.") == 0
    assert shifts(annotator, "I lose the sleep.") == [("lose", "sleep", "negative")]
    annotator = Annotator(edition(Record("sleep", NOUN, assertions=human(desirability=0.0))))
    assert shifts(annotator, "I lose the sleep.") == []


def test_an_edition_with_the_packages_labels_borrows_nothing(edition):
    assert shifts(Annotator(edition()), "It is not good.") == []


def test_an_edition_without_them_borrows_only_modifiers(tmp_path):
    records = [PACKAGE[1], Record("seldom", ADVERB, assertions=human(modifier="none"))]
    annotator = Annotator(Lexicon(write_small_edition(tmp_path / "own", records)))
    assert shifts(annotator, "It is far from fair, and seldom fair.") == [("far from", "fair", "negative")]
    assert total(annotator, "very fair and excellent :)") == 1.4 * 0.3


def test_an_edition_of_format_1_negates(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "fixtures" / "edition-format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    annotator = Annotator(Lexicon(tmp_path / "edition"))
    assert shifts(annotator, "It is not ugly.") == [("not", "ugly", "positive")]


def test_a_label_file_changes_what_annotate_does(run, tmp_path):
    labels, words = tmp_path / "labels.csv", tmp_path / "words.txt"
    labels.write_text(
        "lemma,pos,modifier,factor,strength\nnae,adverb,negation,,\nproper,adverb,intensifier,2,\n"
        "never,adverb,none,,\nbonnie,adjective,,,0.3\nbraw,adjective,,,0.9\n"
    )
    words.write_text("grand\t3\n=^D\t3\nno canny\t-5\n")
    run("build", "--labels", labels, "--labels", words, "--no-published", "--no-shipped", "--wordnet", "none")
    texts = "bonnie\nnever bonnie\nproper bonnie\nbraw\nnae bonnie\nnot bonnie\nok =^D\nit is no canny\n"
    plain, never, proper, braw, nae, negated, face, phrase = (
        float(line.split()[0]) for line in run("annotate", input=texts).stdout.splitlines()
    )
    assert phrase < nae == negated < 0 < plain == never < proper < braw
    assert face > 0


def test_an_emoticon_keeps_its_case_and_its_place(edition):
    faces = [
        Record(face, OTHER, assertions=human(strength=0.6, view="speaker"), kind="emoticon") for face in (":D", "D:")
    ]
    annotator = Annotator(edition(*faces))
    (opinion,) = annotator.annotate("Hardly :D then").opinions
    assert (opinion.expression.text, opinion.expression.start) == (":D", 7)
    assert shifts(annotator, "Hardly :D") == []
    assert annotator.score("Vitamin D: see :d") == 0
