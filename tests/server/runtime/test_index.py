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


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_an_index_that_was_cut_short_is_named(edition, kept):
    lexicon = Lexicon(edition)
    indexed(lexicon)
    path = derived_path(lexicon, "lookups")
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(EditionError, match="lookups is damaged"):
        indexed(lexicon)
