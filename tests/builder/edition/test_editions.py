import json
import shutil
import tarfile

import pytest

from sentilemon import Lexicon
from sentilemon.builder.edition.changes import compare
from sentilemon.lexicon.manifest import FORMAT_VERSION
from sentilemon.lexicon.records import Record, SenseRecord
from tests.builder.conftest import FIXTURES, build_own
from tests.support import VERB, human, predicted, write_small_edition


@pytest.fixture
def two(write):
    """The folders of an edition, and of a later one that is current."""
    old = "lemma,pos,shifter,evidence\ndeny,verb,yes,\nwalk,verb,no,\nease,verb,no,\nstop,verb,yes,predicted\n"
    new = "lemma,pos,shifter\ndeny,verb,yes\nruin,verb,yes\nease,verb,yes\nstop,verb,yes\n"
    return [build_own(write(text), title=title)[1].folder for title, text in (("[Old]", old), ("New", new))]


def test_editions_are_listed_switched_and_removed(run, two):
    old, new = two
    assert [line.split()[:3] for line in run("editions").stdout.splitlines() if "*" in line] == [["*", new.name, "New"]]
    run("editions", "switch", old.name)
    assert Lexicon.open().folder == old
    listed = json.loads(run("editions", "list", "--json").stdout)
    assert {each["title"]: each["current"] for each in listed} == {"[Old]": True, "New": False}
    assert "is the current edition" in run("editions", "remove", old.name, fails=True).stderr
    run("editions", "remove", new.name)
    assert (old.exists(), new.exists()) == (True, False)


def test_an_edition_elsewhere_can_be_made_current_but_is_never_removed(run, two, tmp_path):
    copy = shutil.copytree(two[0], tmp_path / "copy")
    assert "left alone" in run("editions", "remove", copy, fails=True).stderr
    run("editions", "switch", "copy", cwd=tmp_path)
    assert Lexicon.open().folder == copy


def test_a_missing_or_damaged_edition_is_not_made_current(run, two):
    old, new = two
    (old / "lexicon.sqlite").write_bytes(b"not a database" * 100)
    assert "is damaged" in run("editions", "switch", old.name, fails=True).stderr
    assert "no edition 'older'" in run("editions", "switch", "older", fails=True).stderr
    assert Lexicon.open().folder == new


def test_diff_shows_added_removed_and_relabelled_entries(run, two):
    old, new = two
    assert run("diff", old.name, new).stdout.splitlines() == [
        "+ ruin (verb, en)  shifter: yes (human)",
        "- walk (verb, en)  shifter: no (human)",
        "~ ease (verb, en)  shifter: no (human) -> yes (human)",
        "~ stop (verb, en)  shifter: yes (predicted) -> yes (human)",
        "1 added, 1 removed, 2 relabelled.",
    ]
    relabelled = json.loads(run("diff", old, "--json").stdout)["relabelled"][0]
    assert (relabelled["id"], relabelled["changes"][0]["after"]) == (
        "en/ease-verb",
        {"value": "yes", "evidence": "human"},
    )


def test_a_sense_can_be_relabelled_but_not_by_a_new_score_or_wordnet(tmp_path):
    def edition(name, probability, **scopes):
        senses = tuple(
            SenseRecord(key, f"{name}-{key}", assertions=human(scope=scope)) for key, scope in scopes.items()
        )
        record = Record("deny", VERB, assertions=predicted(probability, shifter=True), senses=senses)
        return Lexicon(write_small_edition(tmp_path / name, [record]))

    difference = compare(edition("old", 0.7, a="dobj", b="dobj", c="subj"), edition("new", 0.9, a="dobj", b="comp"))
    [[change]] = [entry.changes for entry in difference.relabelled]
    assert (change.attribute, change.sense, change.before.value, change.after.value) == ("scope", "b", "dobj", "comp")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_an_edition_of_every_format_can_still_be_used(run, tmp_path, version):
    """Each fixture is `write_small_edition` as the release of that format wrote it. Never write one again."""
    with tarfile.open(FIXTURES / f"edition-format-{version}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    run("editions", "switch", tmp_path / "edition")
    lexicon = Lexicon.open()
    assert lexicon.manifest.format_version == version
    [deny] = lexicon.lookup("denied")
    assert (deny.shifter.value, deny.shifter.evidence, deny.senses[0].scopes[0].value) == (True, "human", "comp")
    assert lexicon.lookup("threw in the towel")[0].view.value == "actor"
    assert len(list(lexicon)) == len(lexicon)
    run("validate")
    assert "throw in the towel" in run("export", "--format", "turtle").stdout
