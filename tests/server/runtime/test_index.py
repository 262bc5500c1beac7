import shutil
from pathlib import Path

import pytest

from sentilemon import Lexicon
from sentilemon.errors import EditionError
from sentilemon.exports.derived import derived_path
from sentilemon.server.runtime.index import indexed


def test_the_index_answers_as_the_edition_does(small):
    index = indexed(small)
    keys = [key for (key,) in small.select("SELECT DISTINCT key FROM terms")]
    for term in (*keys, "BAN", "Denied", "den", "deny\0", "", "\xff"):
        for pos, language in ((None, None), ("v", None), ("noun", "EN"), (None, "de")):
            assert index.lookup_json(term, pos, language) == small.lookup_json(term, pos, language)
    assert [entry.lemma for entry in index.lookup("BAN")] == ["BAN", "ban", "ban"]


def test_the_index_of_a_released_edition_answers_in_the_current_format_at_any_base(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[2] / "fixtures" / "edition-format-1.tar.xz", tmp_path, filter="data")
    released = Lexicon(next(tmp_path.rglob("manifest.json")).parent)
    assert released.manifest.format_version == 1
    index, plain = (each.with_base_iri("http://other/") for each in (indexed(released), released))
    for entry in plain:
        assert index.lookup_json(entry.lemma) == plain.lookup_json(entry.lemma)
        assert index.entry(entry.id) == entry


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_an_index_that_was_cut_short_is_named(edition, kept):
    lexicon = Lexicon(edition)
    indexed(lexicon)
    path = derived_path(lexicon, "lookup-index")
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(EditionError, match="lookup-index is damaged"):
        indexed(lexicon)
