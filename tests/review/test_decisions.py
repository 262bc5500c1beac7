import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from sentilemon import Lexicon
from sentilemon.builder.labels.decisions import FORMAT_VERSION, Decision, DecisionLog, decision_records
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Attribute, Word
from tests.review.conftest import answers, decide
from tests.support import NOUN, VERB, small_records, write_small_edition

FIXTURES = Path(__file__).parent.parent / "fixtures"


def published(tmp_path, lemma):
    return Lexicon(write_small_edition(tmp_path / lemma, decision_records() + small_records())).lookup(lemma)[0]


def test_undo_restores_the_answer_before_and_deletes_nothing():
    decide("curb", "yes")
    decide("curb", "no")
    log = DecisionLog()
    for _ in range(2):
        log.undo(log.history()[-1])
    assert answers() == [("curb", "yes", "ada")]
    assert [each.answer for each in log.history()] == ["yes", "no"]


def test_a_decision_outranks_a_published_label_and_unsure_asserts_nothing(tmp_path):
    decide("deny", "no")
    decide("refuse", "unsure")
    deny = published(tmp_path, "deny")
    assert (deny.shifter.value, deny.shifter.source, deny.disputed) == (False, "decisions", True)
    assert published(tmp_path, "refuse").shifter.evidence == "predicted"


@pytest.mark.parametrize(
    ("given", "shifter", "direction", "disputed"),
    [
        ("positive yes no", True, "positive", True),
        ("no no both", False, None, True),
        ("yes no", False, None, True),
        ("no yes unsure", True, None, True),
        ("negative negative both", True, "negative", True),
        ("yes negative", True, "negative", False),
    ],
)
def test_the_majority_wins_and_in_a_tie_the_latest(tmp_path, given, shifter, direction, disputed):
    for number, answer in enumerate(given.split()):
        decide("curb", answer, f"private name {number}")
    curb = published(tmp_path, "curb")
    assert (curb.shifter.value, curb.direction and curb.direction.value) == (shifter, direction)
    assert curb.disputed == disputed
    assert "private name" not in repr(curb)


def test_votes_are_counted_by_word_and_reviewer_whatever_their_case(tmp_path):
    for lemma, answer, reviewer in (("Deny", "no", "Ann"), ("deny", "yes", "bo"), ("DENY", "no", "cy")):
        decide(lemma, answer, reviewer)
    decide("deny", "yes", "ann")
    deny = published(tmp_path, "deny").shifter
    assert (deny.value, deny.reason) == (True, "The answer of 2 of 3 reviewers.")


def test_words_that_differ_in_case_keep_their_own_votes_and_spelling():
    given = {Word("ban", NOUN): "yes", Word("BAN", NOUN): "no", Word("Essen", NOUN, "de"): "no"}
    given[Word("essen", VERB, "de")] = "yes"
    DecisionLog().append(Decision(*word, Attribute.SHIFTER, answer, "ada") for word, answer in given.items())
    assert {each.word: each.assertions[0].text for each in decision_records()} == given


def test_writers_at_the_same_time_lose_nothing():
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda number: decide(f"word {number}", "yes"), range(32)))
    assert len(answers()) == 32


def test_a_kill_in_the_middle_of_writing_keeps_what_came_before():
    decide("curb", "yes")
    code = """
import os
from sentilemon.builder.labels.decisions import DecisionLog
log = DecisionLog()
def decisions():
    yield from log.history() * 40_000  # more than SQLite holds in memory
    os._exit(9)
log.append(decisions())
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert len(DecisionLog().history()) == 1


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_each_format_can_be_read_and_added_to(version):
    shutil.copyfile(FIXTURES / f"decisions-format-{version}.sqlite", DecisionLog().path)
    decide("ugly", "speaker", question=Attribute.VIEW)
    assert {each.lemma: [label.text for label in each.assertions] for each in decision_records()} == {
        "curb": ["no", "yes", "negative"],
        "schmälern": ["yes"],
        "throw in the towel": ["actor"],
        "ugly": ["speaker"],
    }


def test_format_1_is_left_alone_by_reading_and_kept_whole_by_writing():
    log, fixture = DecisionLog(), FIXTURES / "decisions-format-1.sqlite"
    shutil.copyfile(fixture, log.path)
    before = log.history()
    assert log.path.read_bytes() == fixture.read_bytes()
    assert [each.id for each in before if each.undone] == [4]
    assert (len(before), before[0].probability, before[0].gloss) == (6, 0.9, "hold back")
    with ThreadPoolExecutor(4) as threads:  # each of them finds a file to migrate
        list(threads.map(lambda number: decide(f"word {number}", "yes"), range(4)))
    assert (log.history()[:6], len(log.history())) == (before, 10)


def test_a_writer_that_waited_while_another_migrated_the_file_loses_nothing(monkeypatch):
    shutil.copyfile(FIXTURES / "decisions-format-1.sqlite", DecisionLog().path)
    waiting, connect = [sqlite3.connect(DecisionLog().path)], sqlite3.connect
    waiting[0].execute("SELECT * FROM decisions").fetchall()  # it now holds the schema of format 1
    decide("first", "yes")
    monkeypatch.setattr(sqlite3, "connect", lambda *names, **options: (waiting or [connect(*names, **options)]).pop())
    DecisionLog().append([Decision("second", VERB, "en", Attribute.SHIFTER, "yes", "ada")])
    assert [each.lemma for each in DecisionLog().history()[6:]] == ["first", "second"]


def test_a_newer_or_damaged_file_is_refused_and_left_alone():
    path = DecisionLog().path
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    for content, cause in ((path.read_bytes(), "Upgrade"), (b"not a database" * 99, "decisions.sqlite")):
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            decide("curb", "yes")
        assert path.read_bytes() == content
