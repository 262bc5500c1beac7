import json
import subprocess
import sys

import pytest
from lxml import etree

from sentilemon import Lexicon
from sentilemon.builder.sources import catalogue
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.exports.formats import find_format
from sentilemon.exports.selection import SHIFTERS_AND_VIEWS, Selection
from sentilemon.lexicon.model import Word
from sentilemon.lexicon.records import Record
from tests.builder.conftest import build_own, tiny_wordnet_as
from tests.support import NOUN, VERB, human, small_records, write_small_edition

# In a process of its own, since wn's configuration is global.
LOOK_UP_WITH_WN = """
import json, sys, wn
folder, lexicons, lemmas, *paths = sys.argv[1:]
wn.config.data_directory = folder
for path in paths:
    wn.add(path, progress_handler=None)
words = [wn.Wordnet(lexicons).words(lemma, pos="v")[0] for lemma in lemmas.split(",")]
print(json.dumps([
    [f"{tag.category} {tag.tag}" for tag in word.lemma(data=True).tags()]
    + [f"means {synset.definition()}" for synset in word.synsets()]
    for word in words
]))
"""
GERMAN = [Record("aufhören", VERB, "de", assertions=human(shifter=True), definition="nicht weitermachen")]
EDITIONS = {
    "German": (GERMAN, {"synset_links": None}, ["Lexicon sentilemon-de"]),
    "English without a wordnet": ([Record("ban", NOUN, assertions=human(shifter=True))], {}, ["Lexicon sentilemon"]),
    "another wordnet": (small_records(), {"synset_links": None}, ["Lexicon sentilemon", "Lexicon sentilemon-de"]),
    "WordNet 3.1": (small_records(), {}, ["LexiconExtension sentilemon", "Lexicon sentilemon-de"]),
}


def export(lexicon, folder, *condition):
    find_format("lmf").save(Selection(lexicon, *condition), folder / "dump.xml")
    return folder / "dump.xml"


def export_edition(name, folder):
    records, imprint, _ = EDITIONS[name]
    return export(Lexicon(write_small_edition(folder / "edition", records, **imprint)), folder)


def look_up(lexicons, lemmas, *paths):
    command = [sys.executable, "-c", LOOK_UP_WITH_WN, paths[-1].with_name("wn"), lexicons, lemmas, *paths]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("name", EDITIONS)
def test_each_language_is_a_lexicon_and_only_wordnet_31_is_extended(name, tmp_path):
    root = etree.parse(export_edition(name, tmp_path)).getroot()
    assert [f"{each.tag} {each.get('id')}" for each in root] == EDITIONS[name][2]


@pytest.mark.parametrize("name", EDITIONS)
def test_the_file_is_valid(name, specs, tmp_path):
    etree.DTD(specs / "WN-LMF-1.4.dtd").assertValid(etree.parse(export_edition(name, tmp_path)))


def test_wn_loads_a_german_lexicon_with_no_wordnet_under_it(tmp_path):
    assert look_up("sentilemon-de", "aufhören", export_edition("German", tmp_path)) == [
        ["shifter yes", "shifter_evidence human", "means nicht weitermachen"]
    ]


def test_wn_loads_every_language_of_an_edition_on_another_wordnet(tmp_path):
    deny, german = look_up("sentilemon sentilemon-de", "deny,verweigern", export_edition("another wordnet", tmp_path))
    assert {"shifter yes", "means say that it is not so", "means go without"} <= set(deny)
    assert "shifter yes" in german


def test_a_lexicon_of_its_own_keeps_sense_keys_and_interlingual_ids(tmp_path):
    (tmp_path / "labels.csv").write_text("lemma,pos,shifter\nreduce,verb,yes\n")
    (tmp_path / "other.xml").write_bytes(tiny_wordnet_as("other", "1"))
    lexicon, _ = build_own(tmp_path / "labels.csv", wordnet=str(tmp_path / "other.xml"))
    wordnet = load_wordnet(str(export(lexicon, tmp_path)))
    read_back = [(sense.key, wordnet.synsets[sense.synset].ili) for sense in wordnet.senses(Word("reduce", VERB))]
    assert read_back == [(sense.key, sense.ili) for sense in lexicon.lookup("reduce")[0].senses]
    assert all(read_back[0])


def test_a_file_without_entries_is_refused(tmp_path):
    lexicon = Lexicon(write_small_edition(tmp_path / "edition", [Record("ban", NOUN, assertions=human(shifter=False))]))
    with pytest.raises(InputError, match="at least one labelled entry"):
        export(lexicon, tmp_path, SHIFTERS_AND_VIEWS)


def test_the_full_edition_is_valid_and_loads_on_wordnet(full, mirror, specs, tmp_path):
    path = export(full, tmp_path)
    etree.DTD(specs / "WN-LMF-1.4.dtd").assertValid(etree.parse(path))
    lexicons, lemmas = "omw-en31 sentilemon sentilemon-de", "deny,reinvent the wheel,verweigern"
    deny, idiom, german = look_up(lexicons, lemmas, mirror / catalogue.WORDNET_31.path, path)
    assert {"shifter yes", "shifting_sense deny%2:32:00:: human comp"} <= set(deny)
    assert "view speaker" in idiom
    assert "shifter yes" in german
