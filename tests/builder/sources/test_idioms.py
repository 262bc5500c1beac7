"""Wiktionary, MAGPIE, and the list of verbal MWEs."""

import gzip
import json

import pytest

from sentilemon.builder.learning.dictionary import load_dictionary
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.expressions import unify_spellings, verbal_expressions
from sentilemon.builder.sources.magpie import read_magpie
from sentilemon.builder.sources.variants import family_key, spelling_key
from sentilemon.builder.sources.wiktionary import DictionaryEntry, read_idioms, read_kaikki
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import InputError
from sentilemon.lexicon.model import Word
from tests.support import VERB

PAGES = [
    {
        "word": "know one's onions",
        "pos": "verb",
        "lang_code": "en",
        "senses": [
            {
                "glosses": ["To know.", "To be an expert."],
                "tags": ["UK", "slang"],
                "synonyms": [{"word": "know one's stuff"}],
            }
        ],
        "related": [{"word": "know the ropes"}],
    },
    {
        "word": "know one's shallots",
        "pos": "verb",
        "lang_code": "en",
        "senses": [{"glosses": ["x"], "alt_of": [{"word": "know one's onions"}]}],
    },
    {"word": "Schwein haben", "pos": "verb", "lang_code": "de", "senses": [{"glosses": ["to be lucky"]}]},
    {"title": "a redirect", "redirect": "elsewhere"},
]
DUMP = "".join(json.dumps(page) + "\n" for page in PAGES).encode()


@pytest.fixture
def dump(tmp_path):
    path = tmp_path / "dump.jsonl.gz"
    path.write_bytes(gzip.compress(DUMP))
    return path


def test_a_dump_gives_glosses_usage_labels_and_links(dump):
    assert list(read_kaikki(dump)) == [
        DictionaryEntry(
            "know one's onions", True, ("To be an expert.",), ("uk", "slang"), ("know the ropes", "know one's stuff")
        ),
        DictionaryEntry("know one's shallots", True, (), variant_of="know one's onions"),
    ]


def test_a_dump_is_streamed_and_a_bad_line_is_named(tmp_path):
    path = tmp_path / "dump.jsonl"
    path.write_bytes(DUMP + b'{"word": "cut sh')
    entries = read_kaikki(path)
    assert next(entries).lemma == "know one's onions"
    with pytest.raises(InputError, match=r"dump\.jsonl line 5"):
        list(entries)


def test_a_cut_off_download_is_refused(dump):
    dump.write_bytes(dump.read_bytes()[:-20])
    with pytest.raises(InputError, match=r"dump\.jsonl\.gz"):
        list(read_kaikki(dump))


def test_a_file_of_other_json_is_refused(tmp_path):
    path = tmp_path / "reviews.jsonl"
    path.write_text('{"text": "Great!"}')
    with pytest.raises(InputError, match="no English verbal expressions"):
        load_dictionary(load_wordnet("none"), [path])


def test_the_dictionary_finds_an_entry_in_any_spelling(dump):
    dictionary = load_dictionary(load_wordnet("none"), [dump])
    assert dictionary.glosses(Word("Know your onions", VERB)) == ["To be an expert."]
    assert dictionary.glosses(Word("know one's shallots", VERB)) == ["To be an expert."]
    assert spelling_key("know the ropes") in dictionary.linked(Word("know one's onions", VERB))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("curry favour", "curry favor"),
        ("pick someone's brains", "pick someone's brain"),
        ("upset the applecart", "upset the apple cart"),
        ("nip something in the bud", "nip in the bud"),
        ("poke fun at", "poke fun"),
        ("practise what you preach", "practice what one preaches"),
    ],
)
def test_spellings_of_one_expression_are_unified(first, second):
    assert unify_spellings([], [first, second], {}) == {first: [second]}


@pytest.mark.parametrize(
    ("first", "second"),
    [("take a fall", "take the fall"), ("go back", "go back on"), ("take place", "take one's place")],
)
def test_other_expressions_stay_apart(first, second):
    assert unify_spellings([], [first, second], {}) == {first: [], second: []}


def test_a_family_shares_its_content_words():
    assert family_key("beat about the bush") == family_key("beat around the bush")
    assert family_key("give up") != family_key("give in")


def test_the_real_kaikki_samples_are_read(mirror):
    entries = {entry.lemma: entry for entry in read_kaikki(mirror / catalogue.KAIKKI_SAMPLE.path) if entry.is_verb}
    assert entries["nod off"].glosses and "idiomatic" in entries["nod off"].usage and entries["nod off"].links
    assert len(list(read_kaikki(mirror / catalogue.KAIKKI_FULL_RECORDS.path))) == 10


def test_the_idiom_list_is_read(mirror):
    idioms = list(read_idioms())
    entries = {entry.lemma: entry for entry in idioms}
    assert len(idioms) == 4962
    assert entries["take a stand"].is_verb and not entries["life of the party"].is_verb
    assert entries["hit paydirt"].variant_of == "hit pay dirt"
    assert "nautical" in entries["make way"].usage
    assert not any(gloss.startswith("(") for gloss in entries["make way"].glosses)


def test_magpie_is_read(mirror):
    uses = list(read_magpie())
    assert (len(uses), sum(use.is_figurative for use in uses)) == (44451, 34138)
    assert [uses[0].sentence.split()[position] for position in uses[0].keywords] == uses[0].idiom.split()[1:]


def test_verbal_expressions_come_from_every_source(mirror):
    expressions = verbal_expressions(load_wordnet(None))
    assert {"throw in the towel", "weigh anchor", "bust a move", "box clever"} <= expressions.keys()
    assert expressions["take someone to task"] == ["take to task"]
    assert not {"take to task", "couch potato", "out of the blue"} & expressions.keys()
