from sentilemon import Annotator
from sentilemon.builder.weights import TrainingReview, learn_weights, write_weights
from sentilemon.text.derivation import derive, read_weights


def test_the_command_checks_where_it_writes_before_it_learns(run, tmp_path):
    assert "name of a file" in run("bootstrap", "weights", "--out", tmp_path, fails=True).stderr


def test_reviews_give_words_their_weights(examples, tmp_path):
    praise = ["A lovely one.", "It is good.", "We keep it.", "Tom is in it.", "It is not bad."]
    blame = ["It is bad.", "It is good.", "We return it.", "A bad one.", "It is not bad.", "It is not bad."]
    reviews = [
        TrainingReview(text, texts is praise, is_film)
        for texts in (praise, blame)
        for text in texts * 60
        for is_film in (True, False)
    ]
    write_weights(tmp_path / "weights.csv", learn_weights(examples, reviews))
    weights = read_weights(tmp_path / "weights.csv")
    assert weights["lovely"] > weights["good"] > 0
    assert weights["keep"] > 0 > weights["return"]
    assert not {"tom", "it", "not bad"} & weights.keys()
    annotator = Annotator(vocabulary=derive(examples, weights))
    assert annotator.score("It is not bad.") > 0 > annotator.score("We return it.")
