import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from rapidfuzz.distance import OSA

from sentilemon import Lexicon
from sentilemon.errors import InputError
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.model import Word
from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.lexicon.search import Filter, Search
from tests.support import AWKWARD_LEMMAS, NOUN, VERB, write_small_edition


def ids(entries):
    return [entry.id for entry in entries]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("deny", "en/deny-verb"),
        ("  DENIED ", "en/deny-verb"),
        ("denying", "en/deny-verb"),
        ("kept", "en/keep-verb"),
        ("towels", "en/towel-noun"),
        ("uglier", "en/ugly-adjective"),
        ("threw_in_the_towel", "en/throw_in_the_towel-verb"),
        ("made up her  mind", "en/make_up_one%27s_mind-verb"),
        ("making up one\u2019s mind", "en/make_up_one%27s_mind-verb"),
        ("naive", "en/na%C3%AFve-noun"),
        ("verweigerte", "de/verweigern-verb"),
        ("angst hatte", "de/Angst_haben-verb"),
        ("deny%2:32:00::", "en/deny-verb"),
        ("00818217-v", "en/deny-verb"),
        ("i25743", "en/deny-verb"),
    ],
)
def test_finds(small, term, expected):
    assert ids(small.lookup(term)) == [expected]


@pytest.mark.parametrize("term", ["", " ", "unheard-of", "'; DROP TABLE terms", "\0", "\ud800"])
def test_no_match_is_an_empty_list(small, term):
    assert small.lookup(term) == []


def test_the_spelling_that_was_typed_comes_first(small):
    assert ids(small.lookup("BAN"))[0] == "en/BAN-noun"
    assert ids(small.lookup("ban"))[-1] == "en/BAN-noun"


def test_filters(small):
    assert ids(small.lookup("bans", pos="verb")) == ["en/ban-verb"]
    assert small.lookup("verweigern", language="en") == []
    with pytest.raises(InputError, match="'vrb' is not a part of speech"):
        small.lookup("ban", pos="vrb")


def test_json_and_objects_agree(small):
    answer = json.loads(small.lookup_json("denied"))
    assert answer == json.loads(msgspec.json.encode({"query": "denied", "entries": small.lookup("denied")}))
    assert answer["entries"][0]["iri"] == "http://localhost:8000/entry/en/deny-verb"
    assert answer["entries"][0]["view"] is None


def test_every_lemma_has_an_id_of_its_own(small):
    entries = list(small)
    assert len({entry.id for entry in entries}) == len(entries) == len(small)
    assert set(AWKWARD_LEMMAS) <= {entry.lemma for entry in entries}


def test_base_iri(small):
    lexicon = Lexicon.open(small.folder, base_iri="https://example.org/words")
    assert lexicon.lookup("deny")[0].iri == "https://example.org/words/entry/en/deny-verb"
    with pytest.raises(InputError, match="not a base IRI"):
        Lexicon.open(small.folder, base_iri='https://example.org/"')


def test_shared_between_threads_and_sent_to_processes(small):
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda _: small.lookup("denied")[0].id, range(500))) == {"en/deny-verb"}
    assert pickle.loads(pickle.dumps(small)).lookup("denied") == small.lookup("denied")


@pytest.mark.parametrize(
    ("form", "found", "not_found"),
    [
        ("left", "en/leave-verb", None),
        ("mice", "en/mouse-noun", "en/mouse-verb"),
        ("threw", "en/throw-verb", "en/throw-noun"),
        ("worse", "en/bad-adjective", "en/wrong-verb"),
        ("hoped", "en/hope-verb", "en/hop-verb"),
        ("seed", "en/seed-noun", "en/see-verb"),
        ("gave up", "en/give_up-verb", None),
    ],
)
def test_english_inflection(starter, form, found, not_found):
    assert found in ids(starter.lookup(form))
    assert not_found not in ids(starter.lookup(form))


def test_spelling_rules_for_words_that_no_wordnet_inflects():
    words = [Word("panic", VERB), Word("dialysis", NOUN)]
    panic, dialysis = map(Inflector(words).forms, words)
    assert {"panicked", "panicking", "panics"} <= panic
    assert "dialyses" in dialysis


def test_search_completes_and_reads_definitions(small):
    search = Search(small)
    assert ids(search.find("THROW i").entries) == ["en/throw_in_the_towel-verb"]
    assert ids(search.find("naïv").entries) == ids(search.find("naiv").entries) == ["en/na%C3%AFve-noun"]
    assert set(ids(search.find("going without.").entries)) == {"en/deny-verb", "en/refuse-verb"}
    assert search.near_spellings("refsue") == ["refuse"]


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("to deny", "deny"),
        ("made her mind up", "make up one's mind"),
        ("threw in the t", "throw in the towel"),
        ("making up his m", "make up one's mind"),
    ],
)
def test_search_reads_a_word_as_it_stands_in_a_sentence(small, typed, lemma):
    assert Search(small).find(typed).entries[0].lemma == lemma


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [("denyeing", "deny"), ("throwing in the towle", "throw in the towel"), ("make up his mnid", "make up one's mind")],
)
def test_a_typo_in_a_form_leads_to_its_lemma(small, typed, lemma):
    assert Search(small).near_spellings(typed) == [lemma]


def test_a_near_lemma_does_not_hide_a_near_form(tmp_path):
    records = [Record("stope", NOUN), Record("stop", VERB, forms=("stopped",))]
    search = Search(Lexicon(write_small_edition(tmp_path / "edition", records)))
    assert search.near_spellings("stoped", 2) == ["stop", "stope"]


def test_a_form_of_a_much_commoner_word_comes_first_in_a_search(tmp_path):
    def word(lemma, frequency, *forms):
        return Record(lemma, NOUN, senses=(SenseRecord(lemma, f"{lemma}-n", frequency=frequency),), forms=forms)

    records = [word("see", 900, "saw"), word("saw", 2), word("bite", 30, "bit"), word("bit", 20)]
    search = Search(Lexicon(write_small_edition(tmp_path / "edition", records)))
    assert [search.find(typed).entries[0].lemma for typed in ("saw", "bit")] == ["see", "bit"]


def test_near_spellings_are_those_of_a_comparison_with_every_lemma(tmp_path):
    draw = random.Random(1)
    words = ["".join(draw.choices("ab01ж", k=draw.randint(1, 8))) for _ in range(1500)]
    lemmas = set(words[:1000])
    search = Search(Lexicon(write_small_edition(tmp_path / "edition", [Record(lemma, NOUN) for lemma in lemmas])))
    for typed in words[900:]:
        near = {lemma for lemma in lemmas if 0 < OSA.distance(typed, lemma) <= (1 if len(typed) < 5 else 2)}
        assert set(search.near_spellings(typed, 1000)) == near, typed


@pytest.mark.parametrize("text", ["park.", '"', "a AND", "NEAR(", "*", "lemma:", "-", "\0"])
def test_punctuation_is_text_to_a_search(small, text):
    assert "en/deny-verb" not in ids(Search(small).find(text).entries)


def test_cursors_visit_every_entry_once(small):
    search = Search(small)
    for page_at, everything in (
        (lambda cursor: search.filtered(Filter(), cursor, 4), list(small)),
        (lambda cursor: search.find("a", cursor=cursor, limit=2), search.find("a", limit=100).entries),
    ):
        cursor, seen = 0, []
        while cursor is not None:
            page = page_at(cursor)
            cursor, seen = page.next_cursor, seen + page.entries
        assert seen == everything
        assert len(seen) > 4


def test_evidence_and_probability_refer_to_the_filtered_attribute(small):
    def listed(**conditions):
        return ids(Search(small).filtered(msgspec.convert(conditions, Filter), 0, 100).entries)

    assert listed(shifter="yes", evidence="predicted") == listed(min_probability=0.5) == ["en/refuse-verb"]
    assert listed(view="actor", max_probability=0.2) == ["en/refuse-verb"]
    assert listed(attribute="view", evidence="human") == ["de/Angst_haben-verb"]
    assert listed(disputed="yes") == ["en/keep-verb"]


@pytest.mark.parametrize(
    ("conditions", "lemmas"),
    [
        ({"modifier": "negation", "evidence": "model-labelled"}, ["never"]),
        ({"pos": "adverb"}, ["never", "very"]),
        ({"kind": "emoticon"}, [":-/", "^_^"]),
        ({"max_strength": 0, "evidence": "model-labelled"}, [":-/"]),
        ({"min_strength": 0.6}, ["\u2764\ufe0f"]),
        ({"max_desirability": -0.5}, ["cost"]),
        ({"attribute": "desirability"}, ["cost"]),
        ({"view": "actor", "min_confidence": 0.9}, ["refuse"]),
        ({"view": "actor", "min_probability": 0.9}, []),
        ({"shifter": "no", "min_confidence": 0.99, "max_confidence": 0.99}, ["BAN"]),
    ],
)
def test_lists_are_filtered(complete, conditions, lemmas):
    page = Search(complete).filtered(msgspec.convert(conditions, Filter), 0, 100)
    assert [entry.lemma for entry in page.entries] == lemmas


def test_a_lexicon_contains_its_terms_and_entries(small):
    assert "denied" in small
    assert "nothing like it" not in small
    assert small.entry("en/deny-verb") in small


@pytest.mark.parametrize(
    ("term", "lemma"),
    [
        (":-/", ":-/"),
        ("^_^", "^_^"),
        ("^-^", "^_^"),
        ("\u2764", "\u2764\ufe0f"),
        ("\U0001f44d\U0001f3fd", "\U0001f44d"),
        ("fiine", "fine"),
    ],
)
def test_emoticons_emoji_and_misspellings_are_found(complete, term, lemma):
    assert [entry.lemma for entry in complete.lookup(term)] == [lemma]
    assert Search(complete).find(term).entries[0].lemma == lemma


def test_only_sure_forms_are_published(full):
    assert full.entry("en/admit-verb").forms == ("admits", "admitted", "admitting")
    assert full.entry("en/go_about-verb").forms == ("goes about", "going about", "gone about", "went about")
    assert full.entry("en/want-verb").forms == ("wanted", "wanting", "wants")
