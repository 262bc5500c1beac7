import importlib.metadata
from collections import Counter

import pytest

from sentilemon.builder.corpus import Corpus, MentionFinder, known_expressions, vectors
from sentilemon.builder.corpus.counts import Relation, Scope
from sentilemon.builder.corpus.sentences import MODEL, parse_shard, read_sentences
from sentilemon.builder.wordnet import WordNet
from sentilemon.cli.training import open_corpus
from sentilemon.errors import InputError, SentilemonError, SourceError
from sentilemon.lexicon.model import Polarity, Word
from tests.support import ADJECTIVE, NOUN, VERB, require_word2vec

POSITIVE, NEGATIVE, _ = Polarity
POLARITIES = dict.fromkeys(("party", "dream", "hero", "hope"), POSITIVE) | dict.fromkeys(("cancer", "pain"), NEGATIVE)
EXPRESSIONS = {
    "throw in the towel": [],
    "pull someone's leg": [],
    "curry favor": ["curry favour"],
    "put on": [],
    "do work": [],
}


def count_lemmas(sentences, pos):
    return Counter(lemma for each in sentences for lemma, tag in zip(each.lemmas, each.pos, strict=True) if tag == pos)


@pytest.fixture
def parsed(model):
    return lambda *texts: list(read_sentences(parse_shard(list(texts), model)))


def test_sentences_are_those_of_spacy(model):
    import spacy

    texts = ["The pain wore off. Didn't it? What did you give it to her for?", "Wow", "It's naïve - and SLOW!"]
    expected = [sentence for doc in spacy.load(MODEL).pipe(texts) for sentence in doc.sents]
    found = list(read_sentences(parse_shard(texts, model)))
    assert [sentence.text for sentence in found] == [span.text for span in expected]
    for sentence, span in zip(found, expected, strict=True):
        columns = sentence.lemmas, sentence.tags, sentence.pos, sentence.deps, sentence.heads
        assert list(zip(*columns, strict=True)) == [
            (token.lemma_.lower(), token.tag_, token.pos_, token.dep_, token.head.i - span.start) for token in span
        ]


@pytest.mark.parametrize(
    ("text", "word", "relation", "polarity", "has_any"),
    [
        ("The storm ruined their party.", Word("ruin", VERB), Relation.DOBJ, POSITIVE, False),
        ("It is a cancer cure.", Word("cure", NOUN), Relation.NN, NEGATIVE, False),
        ("It was the destruction of my dreams.", Word("destruction", NOUN), Relation.PREP_OF, POSITIVE, False),
        ("The exonerated convict left.", Word("exonerated", ADJECTIVE), Relation.AMOD, None, False),
        ("It is a long-lasting pain.", Word("long-lasting", ADJECTIVE), Relation.AMOD, NEGATIVE, False),
        ("The hero is dead.", Word("dead", ADJECTIVE), Relation.NSUBJ, POSITIVE, False),
        ("She denied any involvement.", Word("deny", VERB), Relation.DOBJ, None, True),
        ("They short-circuited the party.", Word("short-circuit", VERB), Relation.DOBJ, POSITIVE, False),
        ("The pill took away any pain.", Word("take away", VERB), Relation.DOBJ, NEGATIVE, True),
    ],
)
def test_scope_relations(corpus_of, text, word, relation, polarity, has_any):
    assert corpus_of(text).counts(POLARITIES).scopes == {Scope(word, relation, polarity, has_any): 1}


def test_frequencies_and_anti_shifters(corpus_of):
    counts = corpus_of("They have given it up.", "We first gave a gift.", "I have a new plan.").counts({})
    verbs = {word.lemma: count for word, count in counts.frequency.items() if word.pos is VERB}
    assert verbs == {"give up": 1, "give": 1, "have": 1}
    assert counts.anti_shifter == {Word("give", VERB): 1, Word("plan", NOUN): 1}
    assert counts.tokens == 18


def test_another_polarity_lexicon_needs_no_parses(corpus_of, cache):
    corpus = corpus_of("They lost hope.", "They lost any hope.", "They lost any money.", "They lost the pain.")
    lose = Word("lose", VERB)
    counts = corpus.counts(POLARITIES)
    assert counts.with_scope() == {lose: 4}
    assert counts.with_scope(POSITIVE) == counts.with_scope(with_any=True) == {lose: 2}
    assert counts.with_scope(POSITIVE, NEGATIVE, with_any=True) == {lose: 1}
    [parses] = cache.rglob("*.spacy")
    parses.unlink()
    assert corpus.counts({"money": POSITIVE}).with_scope(POSITIVE) == {lose: 1}
    assert not parses.exists()


def test_a_function_is_summed_over_the_shards_and_cached_by_its_arguments(corpus_of, small_shards):
    corpus = corpus_of(*["The dog barked."] * 300)
    assert len(list(corpus.map("lemmas", count_lemmas, "NOUN"))) == 3
    assert corpus.count("lemmas", count_lemmas, "NOUN") == {"dog": 300}
    assert corpus.count("lemmas", count_lemmas, "VERB") == {"bark": 300}
    assert corpus.count("lemmas", pytest.fail, "VERB") == {"bark": 300}


def test_a_changed_file_is_read_again(corpus_of):
    assert corpus_of("The dog barked.").count("nouns", count_lemmas, "NOUN") == {"dog": 1}
    assert corpus_of("The cat barked.").count("nouns", count_lemmas, "NOUN") == {"cat": 1}


def test_a_file_that_changes_during_a_run_is_reported(corpus_of):
    corpus = corpus_of("The dog barked.")
    corpus.files[0].write_text("The cat barked.")
    with pytest.raises(InputError, match="changed while it was being read"):
        corpus.counts({})


@pytest.mark.parametrize("pattern", ["parses/*/*.spacy", "corpus/*/nouns-*/*"])
def test_a_damaged_cache_file_is_named(corpus_of, cache, pattern):
    corpus = corpus_of("The dog barked.")
    list(corpus.map("nouns", count_lemmas, "NOUN"))
    [file] = cache.glob(pattern)
    file.write_bytes(file.read_bytes()[:10])
    with pytest.raises(SentilemonError, match=f"{file.name} is damaged"):
        [corpus.count(name, count_lemmas, "NOUN") for name in ("nouns", "again")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He finally threw in the towel.", ["throw in the towel"]),
        ("They are currying favour with us.", ["curry favor"]),
        ("She put it on.", ["put on"]),
        ("She put it on the table.", []),
        ("It does not work.", []),
    ],
)
def test_mentions(parsed, text, expected):
    assert [mention.expression for mention in MentionFinder(EXPRESSIONS).find(*parsed(text))] == expected


def test_training_text_joins_expressions_and_keeps_what_fills_their_gaps(parsed):
    sentences = parsed("He threw in the towel!", "She pulled my leg.", "We turned the broken lights off.")
    lines = vectors.training_text(sentences, EXPRESSIONS).replace("\u00a0", "_").splitlines()
    assert lines == ["he throw_in_the_towel", "she pull_someone's_leg my", "we turn_off the broken light"]


def test_vectors_resume_after_the_last_whole_epoch(corpus_of, monkeypatch):
    word2vec = require_word2vec().Word2Vec

    train, rates = word2vec.train, []

    def train_and_fail_once(self, **options):
        rates.append(round(options["start_alpha"], 3))
        if len(rates) == 3:
            raise KeyboardInterrupt
        return train(self, **options)

    monkeypatch.setattr(word2vec, "train", train_and_fail_once)
    corpus = corpus_of(*["He threw in the towel.", "The pain wore off."] * 10, "A rare word.")
    with pytest.raises(KeyboardInterrupt):
        corpus.vectors(EXPRESSIONS)
    trained = corpus.vectors(EXPRESSIONS)
    assert set(trained.index_to_key) == {"he", "throw in the towel", "the", "pain", "wear off"}
    assert trained["throw in the towel"].shape == (500,)
    assert (corpus.vectors(EXPRESSIONS).vectors == trained.vectors).all()
    assert rates == [0.025, 0.02, 0.015, 0.015, 0.01, 0.005]


def test_known_expressions_need_no_source_without_a_wordnet(monkeypatch, tmp_path):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path / "nothing"))
    empty = WordNet("none:0", "", "", None, [], {})
    own = ["Throw in the towel", "deny", "boil the bandwidth"]
    assert known_expressions(empty, own).keys() - known_expressions(empty).keys() == {"boil the bandwidth"}


def test_an_empty_or_tiny_corpus_is_explained(corpus_of):
    with pytest.raises(InputError, match=r"\(corpus.txt\) is empty"):
        corpus_of("", "  ")
    require_word2vec()
    with pytest.raises(InputError, match="too small for word vectors"):
        corpus_of("Too short.").vectors({})


def test_a_missing_model_names_its_command(tmp_path, monkeypatch):
    monkeypatch.setattr("sentilemon.builder.corpus.sentences.MODEL", "en_core_web_absent")
    (tmp_path / "corpus.txt").write_text("It broke.")
    with pytest.raises(SourceError, match="python -m spacy download en_core_web_absent"):
        Corpus([tmp_path / "corpus.txt"])


def test_a_worker_with_another_model_does_not_parse(model):
    with pytest.raises(SourceError, match=f"has {MODEL}-{importlib.metadata.version(MODEL)}, not"):
        parse_shard(["It broke."], f"{MODEL}-0.1")


def test_a_scheduler_needs_a_corpus():
    assert open_corpus(None) is None
    with pytest.raises(InputError, match="Add --corpus"):
        open_corpus(None, scheduler="anywhere")
