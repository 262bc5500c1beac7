from sentilemon import Annotator, Lexicon
from sentilemon.builder.weights import TrainingReview, learn_weights, write_weights
from sentilemon.lexicon import shipped
from sentilemon.lexicon.records import Record
from tests.support import ADJECTIVE, NOUN, VERB, human, write_small_edition

WORDS = [
    *(Record(lemma, ADJECTIVE, assertions=human("hu-liu", polarity="positive")) for lemma in ("good", "lovely")),
    Record("bad", ADJECTIVE, assertions=human("hu-liu", polarity="negative")),
    Record("conservative", ADJECTIVE),
    Record("star", NOUN),
    Record("tom", NOUN),
    *(Record(lemma, VERB) for lemma in ("keep", "return", "fit")),
]


def test_the_command_checks_where_it_writes_before_it_learns(run, tmp_path):
    assert "name of a file" in run("bootstrap", "weights", "--out", tmp_path, fails=True).stderr


def test_reviews_give_entries_their_weights(tmp_path):
    praise = ["A lovely one.", "It is good.", "We keep it.", "Tom is in it.", "It is not bad.", "It gets 5 stars."]
    blame = ["It is bad.", "It is good.", "We returned it.", "A bad one.", "It is not bad.", "It is not bad."]
    blame += ["It does not fit.", "It is conservative."]
    reviews = [
        TrainingReview(text, texts is praise, is_film)
        for texts in (praise, blame)
        for text in texts * 60
        for is_film in (True, False)
    ]
    lexicon = Lexicon(write_small_edition(tmp_path / "before", WORDS))
    write_weights(tmp_path / "weights.csv", learn_weights(lexicon, reviews))
    records = shipped.weights(tmp_path / "weights.csv")
    weights = {(record.lemma, each.attribute): each.value for record in records for each in record.assertions}
    assert weights["lovely", "weight"] > weights["good", "weight"] > 0
    assert weights["keep", "weight"] > 0 > max(weights["return", "weight"], weights["fit", "negated_weight"])
    assert not {"tom", "conservative", "star"} & {record.lemma for record in records}
    assert ("bad", "negated_weight") not in weights
    annotator = Annotator(Lexicon(write_small_edition(tmp_path / "after", WORDS + records)))
    assert annotator.score("It is not bad.") > 0 > annotator.score("We return it.")
    assert annotator.score("It does not fit.") < annotator.score("It does not.")
