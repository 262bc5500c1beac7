import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sentilemon import Annotator, Lexicon
from sentilemon.errors import EditionError, InputError
from sentilemon.lexicon.records import Record
from tests.support import NOUN, VERB, human, write_small_edition
from tests.text.findings import shifts

PIECES = [
    *("not", "never", "lost", "hope", "pain", "threw in the towel", "was", "criticized", "by", "to", "and", "who"),
    *("made up her mind", "Anna's", "free", "-", ",", ".", "'", '"', "too", "but", "lack of", "angry", "alleviated"),
    *("\u0130", "\ufb02", "\xad", "e\u0301", "\U0001f469\u200d\U0001f467", "\n", "\u2026", "\u2019s", "@a", "\xdf"),
]
texts = st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from([" ", " ", ""]))).map(
    lambda pieces: "".join(map("".join, pieces))
)


def spans(annotation):
    for shift in annotation.shifts:
        yield from (shift.shifter, shift.scope)
    for opinion in annotation.opinions:
        yield from filter(None, (opinion.expression, opinion.holder.span))


@settings(max_examples=150, deadline=None, suppress_health_check=list(HealthCheck), database=None)
@given(text=texts)
def test_any_text_gives_exact_offsets_and_the_same_score(annotator, text):
    annotation = annotator.annotate(text)
    assert all(span.text == text[span.start : span.end] != "" for span in spans(annotation))
    assert -1 <= annotation.score == annotator.score(text) <= 1


def test_offsets_count_code_points_whatever_case_folding_does(annotator):
    text = "\U0001f600 \u0130zmir\u2019s \ufb01ne cream alle\xadviated my PAI\u0301N."
    (shift,) = annotator.annotate(text).shifts
    assert (shift.shifter.text, shift.scope.text, shift.scope.start) == ("alle\xadviated", "PAI\u0301N", len(text) - 6)


def test_offsets_hold_when_one_character_grows_and_another_goes(builtin):
    (shift,) = builtin.annotate("A \ufb01ne cream alleviated my pa\xadin.").shifts
    assert (shift.shifter.text, shift.scope.text) == ("alleviated", "pa\xadin")


def test_the_json_has_the_documented_shape(builtin):
    assert msgspec.to_builtins(builtin.annotate("No hope. We love it.")) == {
        "text": "No hope. We love it.",
        "score": builtin.score("No hope. We love it."),
        "shifts": [
            {
                "shifter": {"text": "No", "start": 0, "end": 2, "lemma": "no"},
                "scope": {"text": "hope", "start": 3, "end": 7, "lemma": "hope"},
                "before": "positive",
                "after": "negative",
            }
        ],
        "opinions": [
            {
                "expression": {"text": "love", "start": 12, "end": 16, "lemma": "love"},
                "view": "actor",
                "holder": {"kind": "span", "span": {"text": "We", "start": 9, "end": 11, "lemma": "we"}},
            }
        ],
    }


def test_a_batch_keeps_its_order_and_its_empty_texts(annotator):
    batch = ["It is good.", "", "The hero is dead."]
    assert list(annotator.annotate_all(iter(batch))) == [annotator.annotate(text) for text in batch]


def test_threads_share_an_annotator(examples):
    annotator = Annotator(examples)
    batch = [f"Anna threw in the towel {count} times and never lost hope." for count in range(200)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(annotator.annotate, batch)) == list(map(annotator.annotate, batch))


def test_a_used_annotator_can_be_sent_to_another_process(examples):
    annotator, text = Annotator(examples, shifters=False), "Anna threw in the towel and lost hope."
    expected = annotator.annotate(text)
    assert pickle.loads(pickle.dumps(annotator.annotate))(text) == expected


def test_a_wrong_argument_gives_no_answer(builtin):
    with pytest.raises(InputError, match="use annotate"):
        builtin.annotate_all("It is good.")
    with pytest.raises(InputError, match="outside the text"):
        builtin.polarity_at("good", 4)


@pytest.mark.parametrize(
    "phrase", ["never failed to lose hope and ", "to love ", "the lack of ", "Anna and Boris love "]
)
def test_work_grows_linearly_without_punctuation(builtin, phrase):
    def calls(repetitions):
        events = []
        sys.setprofile(lambda *event: events.append(None))
        try:
            builtin.annotate(phrase * repetitions)
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(400) < 4.5 * calls(100)


def test_the_users_own_labels_beat_every_heuristic(tmp_path):
    records = [
        Record("zap", VERB, assertions=human(shifter=True)),
        Record("lack", VERB, assertions=human(shifter=False)),
        Record("shield", VERB, assertions=human(direction="negative")),
        Record("waste", NOUN, assertions=human(polarity="positive")),
        Record("junk", NOUN, assertions=human(polarity="neutral")),
    ]
    annotator = Annotator(Lexicon(write_small_edition(tmp_path / "own", records)))
    assert shifts(annotator, "It zapped the waste and it lacks waste.") == [("zap", "waste", "negative")]
    assert shifts(annotator, "It shields us from waste.") == []
    assert annotator.score("waste") > annotator.score("junk") == 0


def test_damaged_tables_name_their_fix(tmp_path):
    lexicon = Lexicon(write_small_edition(tmp_path / "edition"))
    Annotator(lexicon)
    (stored,) = lexicon.folder.glob("derived/*/vocabulary-*")
    stored.write_bytes(b"?")
    with pytest.raises(EditionError, match="Delete it"):
        Annotator(lexicon)


def test_spacy_refuses_a_text_that_it_cannot_parse(examples, spacy_model):
    with pytest.raises(InputError, match="Split the text"):
        Annotator(examples, parser="spacy").annotate("We love it. " + "a" * 1_000_000)


def test_an_unknown_parser_is_refused(examples):
    with pytest.raises(InputError, match="builtin, spacy"):
        Annotator(examples, parser="stanza")
