"""What the first release wrote opens whole."""

import tarfile
from pathlib import Path

import pytest

from sentilemon import Lexicon


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    with tarfile.open(Path(__file__).parents[1] / "fixtures" / "edition-format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Lexicon(folder / "edition")


def test_the_rate_stored_for_a_shifter_without_senses_is_not_shown(released, run):
    stored = released.select("SELECT json FROM documents JOIN entries USING (entry) WHERE id = 'en/ban-verb'")
    assert b'"shift_rate":1.0' in stored[0][0]
    assert released.entry("en/ban-verb").shift_rate is None
    assert b'"shift_rate":null' in released.lookup_json("ban", "verb")
    assert "of its uses" not in run("lookup", "ban", "--edition", released.folder).stdout
    assert released.lookup("deny")[0].shift_rate == 0.769
