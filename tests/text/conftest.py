"""A small edition with the words of the articles' examples, so that the rules are tested apart from any model."""

from importlib.util import find_spec

import pytest

from sentilemon import Annotator, Lexicon
from sentilemon.lexicon.records import Record, SenseRecord
from tests.support import ADJECTIVE, NOUN, VERB, human, require, write_small_edition

_SHIFTERS = {
    VERB: "deny, alleviate, defeat, ruin, damage, lack, mark down, prevent, lose, fail, stop, wipe out, give up,"
    " put an end to, keep at bay",
    NOUN: "cure, destruction, damage, lack",
    ADJECTIVE: "exonerated, dead, damaged, free",
}
_SCOPES = {"vanish": ["subj"], "protect": ["pobj_from"], "skimp": ["pobj_on"], "deny": ["dobj", "comp"]}
_POLARITIES = {
    (NOUN, "positive"): "scholarship hero party dream health passion asset hope charm",
    (NOUN, "negative"): "pain villain cancer convict damage lack rust corruption",
    (ADJECTIVE, "positive"): "good lovely",
    (ADJECTIVE, "negative"): "bad dangerous wounded",
    (VERB, "positive"): "work impress alleviate",
    (VERB, "negative"): "fail ruin lack wound",
}
_VIEWS = {
    (VERB, "agent"): "love, criticize, make up one's mind, name names, take a back seat, hold in high esteem",
    (VERB, "patient"): "please, disappoint, surprise, break someone's heart",
    (VERB, "pobj_with"): "pass muster",
    (VERB, None): "try one's best, reinvent the wheel, add fuel to the fire",
    (NOUN, "agent"): "criticism, surprise",
    (ADJECTIVE, "agent"): "critical, surprised, angry",
    (ADJECTIVE, None): "good",
}
_PLAIN = {
    VERB: "say hold take leave ask persuade promise decide try walk resign give read seem cause begin arrive buy",
    NOUN: "coach team film review news letter plan cream car grant treatment music smoking time box",
    ADJECTIVE: "old new usual first",
}


def _records():
    for pos, lemmas in _SHIFTERS.items():
        yield from (Record(lemma, pos, assertions=human(shifter=True)) for lemma in lemmas.split(", "))
    for lemma, scopes in _SCOPES.items():
        assertions = human(shifter=True) + sum((human(scope=scope) for scope in scopes), ())
        sense = SenseRecord(f"{lemma}%2:30:00::", "00000001-v", assertions=assertions)
        yield Record(lemma, VERB, assertions=human(shifter=True), senses=(sense,))
    yield Record("soothe", VERB, assertions=human(shifter=True, direction="negative"))
    for (pos, polarity), lemmas in _POLARITIES.items():
        yield from (Record(lemma, pos, assertions=human(polarity=polarity)) for lemma in lemmas.split())
    for (pos, holder), lemmas in _VIEWS.items():
        assertions = human(view="actor", holder=holder) if holder else human(view="speaker")
        yield from (Record(lemma, pos, assertions=assertions) for lemma in lemmas.split(", "))
    yield Record("throw in the towel", VERB, assertions=human(view="actor", polarity="negative"), kind="idiom")
    yield Record("have a ball", VERB, assertions=human(view="actor", polarity="positive"), kind="idiom")
    yield Record("work like a dog", VERB, assertions=human(view="speaker", polarity="negative"), kind="idiom")
    yield Record("piece of cake", NOUN, assertions=human(polarity="positive"))
    for lemma in ("customer", "coach", "team"):
        yield Record(lemma, NOUN, senses=(SenseRecord(f"{lemma}%1:18:00::", "00000002-n", frequency=9),))
    for pos, lemmas in _PLAIN.items():
        yield from (Record(lemma, pos) for lemma in lemmas.split() if lemma not in ("coach", "team"))


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    records = sorted(_records(), key=lambda record: bool(record.senses))
    return Lexicon(write_small_edition(tmp_path_factory.mktemp("examples") / "edition", records))


@pytest.fixture(scope="session")
def spacy_model():
    require(find_spec("en_core_web_sm"), "needs spaCy's model: python -m spacy download en_core_web_sm")


@pytest.fixture(scope="session")
def builtin(examples):
    return Annotator(examples)


@pytest.fixture(scope="session", params=["builtin", "spacy"])
def annotator(request, examples):
    """Each test that takes it runs with both parsers."""
    if request.param == "spacy":
        request.getfixturevalue("spacy_model")
    return Annotator(examples, parser=request.param)
