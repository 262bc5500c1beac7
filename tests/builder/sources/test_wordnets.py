import gzip
import io
import tarfile
import zipfile

import pytest

from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError, SourceError
from sentilemon.lexicon.model import Word
from tests.builder.conftest import TINY_WORDNET
from tests.support import ADJECTIVE, NOUN, VERB

LMF = TINY_WORDNET.read_text(encoding="utf-8")
NOTICE = "  1 Provided by Princeton University.  \n  2 WordNet 9.9 Copyright 2099 by Princeton University.  \n"
DATABASE = {
    "data.verb": NOTICE + "00000100 32 v 01 say 0 000 01 + 26 00 | put into words  \n"
    "00000200 32 v 02 deny 0 turn_down a 002 @ 00000100 v 0000 + 00000100 n 0101 02 + 08 00 + 26 01 | "
    'say no; refuse; "he denied it"; "we turned it down"  \n'
    "00000300 40 v 01 deny 1 000 01 + 08 00 | keep from someone  \n",
    "index.verb": NOTICE + "deny v 2 2 @ + 2 1 00000300 00000200\nsay v 1 0 1 0 00000100\n"
    "turn_down v 1 1 @ 1 0 00000200\n",
    "data.noun": "00000100 10 n 01 ban 0 000 | an order\n00000200 10 n 01 BAN 1 000 | a degree\n",
    "index.noun": "ban n 2 0 2 0 00000100 00000200\n",
    "data.adj": "00000100 00 a 01 empty(a) 2 001 & 00000200 s 0000 | holding nothing\n"
    "00000200 00 s 01 devoid(p) 0 001 & 00000100 a 0000 | without\n",
    "index.adj": "devoid a 1 1 & 1 0 00000200\nempty a 1 1 & 1 0 00000100\n",
    "data.adv": "",
    "index.adv": "",
    "verb.exc": "said say\n",
    "cntlist.rev": "devoid%5:00:00:empty(a):02 1 4\n",
}


def database(write, **changes):
    paths = [write(content, f"dict/{name}") for name, content in (DATABASE | changes).items() if content is not None]
    return paths[0].parent


def test_a_wn_lmf_file_gives_senses_and_relations():
    wordnet = load_wordnet(str(TINY_WORDNET))
    first, second = wordnet.senses(Word("deny", VERB))
    assert (first.key, first.frequency, second.key) == ("deny%2:32:00::", 12, "deny%2:40:00::")
    assert first.relations == {"derivation": [Word("denial", NOUN)]}
    [hypernym] = wordnet.synsets[first.synset].relations["hypernym"]
    assert wordnet.synsets[hypernym].definition == "put into words"
    assert Word("paper towel", NOUN) not in wordnet.vocabulary()


def test_a_wn_lmf_file_may_be_compressed_or_in_a_package(write):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:xz") as tar:
        tar.add(write(LMF, "tiny/tiny.xml").parent, "tiny")
    packed = [write(gzip.compress(LMF.encode()), "a.xml.gz"), write(archive.getvalue(), "b.tar.xz")]
    for path in [*packed, packed[0].with_name("tiny")]:
        assert load_wordnet(str(path)) == load_wordnet(str(TINY_WORDNET))


def test_a_database_folder_gives_what_a_wn_lmf_file_does(write):
    wordnet = load_wordnet(str(database(write)))
    assert (wordnet.label, wordnet.licence) == ("WordNet 9.9", "WordNet licence")
    withhold, declare = wordnet.senses(Word("deny", VERB))
    assert (withhold.key, declare.key) == ("deny%2:40:01::", "deny%2:32:00::")
    assert declare.frames == ("Somebody ----s something", "Somebody ----s that CLAUSE")
    assert declare.relations == {"derivation": [Word("ban", NOUN)]}
    [particle] = wordnet.senses(Word("turn down", VERB))
    assert (particle.key, particle.frames, particle.relations) == ("turn_down%2:32:10::", declare.frames[:1], {})
    synset = wordnet.synsets[declare.synset]
    assert (synset.definition, synset.examples) == ("say no; refuse", ("he denied it", "we turned it down"))
    assert (synset.lexfile, synset.relations) == ("verb.communication", {"hypernym": ["00000100-v"]})
    [satellite] = wordnet.senses(Word("devoid", ADJECTIVE))
    assert (satellite.key, satellite.synset, satellite.frequency) == ("devoid%5:00:00:empty:02", "00000200-s", 4)
    assert [sense.synset for sense in wordnet.senses(Word("BAN", NOUN))] == ["00000200-n"]
    assert next(wordnet.records([Word("say", VERB)], {})).forms == ("said",)


def test_a_database_is_found_one_level_down_and_in_nltks_zip(write, tmp_path):
    folder = database(write)
    with zipfile.ZipFile(tmp_path / "wordnet.zip", "w") as archive:
        for name, content in DATABASE.items():
            archive.writestr(f"wordnet/{name}", content)
    assert load_wordnet(str(tmp_path / "wordnet.zip")) == load_wordnet(str(tmp_path)) == load_wordnet(str(folder))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"index.adj": None}, "it lacks index.adj"), ({"data.verb": DATABASE["data.verb"][:200]}, "cut short")],
)
def test_a_damaged_database_is_refused(write, changes, cause):
    with pytest.raises(InputError, match=cause):
        load_wordnet(str(database(write, **changes)))


@pytest.mark.parametrize(
    "content",
    [
        "",
        "lemma,pos\n",
        LMF[:5000],
        gzip.compress(LMF.encode())[:500],
        LMF.replace('synset="tiny-90000010-v"', 'synset="tiny-1-v"'),
        LMF.replace(' language="en"', ""),
    ],
    ids=["empty", "a table", "cut short", "compressed and cut short", "a missing synset", "a missing attribute"],
)
def test_what_is_not_a_whole_wn_lmf_file_is_refused(write, content):
    with pytest.raises(InputError, match=r"wordnet\.xml is not a whole wordnet"):
        load_wordnet(str(write(content, "wordnet.xml")))


@pytest.mark.parametrize("spec", ["", "no/such/folder", "oewn:1999"])
def test_an_unknown_wordnet_is_refused_with_the_choices(spec):
    with pytest.raises(InputError, match=r"There is no wordnet .* a `wn` id"):
        load_wordnet(spec)


def test_a_wn_id_is_read_from_the_mirror_and_pins_the_declared_wordnets(write, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path))
    with pytest.raises(SourceError, match=r"odenet-1\.4\.tar\.xz is not in the mirror .* get it from https://"):
        load_wordnet("odenet:1.4")
    write(LMF, "wordnet/odenet-1.4.tar.xz")
    assert load_wordnet("odenet:1.4").label == "Tiny wordnet"
    write(LMF, "wordnet/omw-en31-2.0.xml.xz")
    with pytest.raises(SourceError, match=r"is corrupt \(it holds tiny:1\)\. To supply it by hand"):
        load_wordnet(None)
