import json
import shutil
import sqlite3
import subprocess
import sys

import pytest

from sentilemon import Lexicon
from sentilemon.errors import EditionError
from sentilemon.lexicon import writer
from sentilemon.lexicon.editions import current_edition, in_use, remove_edition
from tests.support import publish_small, small_records, write_small_edition


@pytest.fixture
def copy(small, tmp_path):
    return shutil.copytree(small.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("derived"))


def test_the_same_inputs_give_the_same_hash(small, tmp_path):
    again = Lexicon(write_small_edition(tmp_path / "again", small_records()[::-1]))
    other = Lexicon(write_small_edition(tmp_path / "other", small_records()[1:]))
    assert again.manifest.content_hash == small.manifest.content_hash != other.manifest.content_hash


def test_a_newer_format_is_refused(copy):
    (copy / "manifest.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(EditionError, match=r"format 99.*Upgrade"):
        Lexicon(copy)


@pytest.mark.parametrize("name", ["manifest.json", "lexicon.sqlite"])
def test_a_damaged_edition_says_so(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[: (copy / name).stat().st_size // 2])
    with pytest.raises(EditionError, match=r"damaged.*sentilemon build"):
        Lexicon(copy)


def test_building_again_mends_a_damaged_edition():
    folder = publish_small()
    (folder / "lexicon.sqlite").write_bytes(b"lost")
    assert publish_small() == folder
    assert Lexicon.open().lookup("deny")


def test_an_edition_is_found_by_the_name_on_its_pages_or_by_its_kind():
    first = publish_small(small_records()[:1], kind="full")
    version = Lexicon(first).manifest.version
    first = first.rename(first.with_name("renamed"))
    assert Lexicon.open(version).folder == Lexicon.open("full").folder == first
    second = publish_small(small_records()[:2], kind="full")
    with pytest.raises(EditionError, match="'full' could be") as raised:
        Lexicon.open("full")
    assert first.name in str(raised.value)
    assert second.name in str(raised.value)


def test_a_deleted_current_edition_names_the_way_back():
    shutil.rmtree(publish_small(small_records()[:1]))
    with pytest.raises(EditionError, match=r"is gone.*editions switch starter"):
        Lexicon.open()


def test_a_full_disk_leaves_the_previous_edition(monkeypatch, home):
    previous = publish_small()
    monkeypatch.setattr(writer, "_SCHEMA", writer._SCHEMA + "PRAGMA max_page_count = 1;")
    with pytest.raises(EditionError, match="disk is full"):
        publish_small(title="Second")
    assert current_edition() == previous
    assert [path for path in (home / "editions").iterdir() if path.is_dir()] == [previous]


def test_an_edition_cannot_be_changed_through_the_reader(small):
    with pytest.raises(EditionError) as raised:
        small.select("DELETE FROM terms")
    assert isinstance(raised.value.__cause__, sqlite3.OperationalError)


def test_two_first_starts_at_once_share_one_starter_edition(home):
    command = [sys.executable, "-m", "sentilemon", "lookup", "--json", "alleviated"]
    starts = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    (first, first_notes), (second, second_notes) = (start.communicate() for start in starts)
    assert first == second
    assert json.loads(first)["entries"][0]["shifter"]["source"].startswith("sentilemon-")
    assert (first_notes + second_notes).count("Writing the starter edition") == 1
    assert "sentilemon build" in first_notes
    assert len([path for path in (home / "editions").iterdir() if path.is_dir()]) == 1


def test_the_starter_edition_has_scores_for_all_and_no_human_label(starter):
    assert starter.select("SELECT count(*) FROM entries WHERE shifter IS NOT NULL")[0][0] > 90_000
    assert not any(each.evidence == "human" for entry in starter for each in entry.assertions)


def test_an_edition_in_use_is_not_removed():
    served = publish_small(small_records()[:1])
    publish_small()
    with in_use(served), in_use(served), pytest.raises(EditionError, match="A server is using"):
        remove_edition(served.name)
    assert Lexicon(served).lookup("deny")
    assert not remove_edition(served.name).exists()


def test_the_check_notices_a_deleted_edition(copy):
    lexicon = Lexicon(copy)
    assert lexicon.lookup("deny")
    shutil.rmtree(copy)
    with pytest.raises(EditionError, match="unable to open"):
        lexicon.check()


def test_another_base_iri_leaves_the_first_alone(small):
    other = small.with_base_iri("http://localhost:9000")
    assert other.lookup("deny")[0].iri == "http://localhost:9000/entry/en/deny-verb"
    assert small.lookup("deny")[0].iri == "http://localhost:8000/entry/en/deny-verb"
