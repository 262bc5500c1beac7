import pytest

from sentilemon.builder.sources.cili import synsets_from_wordnet_30
from sentilemon.builder.sources.lexicons import (
    Effect,
    FrameNet,
    read_effects,
    read_framenet,
    read_nominalizations,
    read_subjectivity_lexicon,
)
from sentilemon.builder.wordnet import Synset, WordNet
from sentilemon.lexicon.model import Polarity, Word
from tests.support import ADJECTIVE, NOUN, VERB

# One synset, under an id that is no offset, so that only its interlingual id can lead to it.
WORDNET = WordNet("tiny:1", "", "", None, [], {"flog-v": Synset("flog-v", "i28780", None, "", (), ("flog",), {})})


def test_a_resource_that_is_not_supplied_is_none(monkeypatch, tmp_path):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path))
    assert not any([read_framenet(), read_nominalizations(), read_subjectivity_lexicon(), read_effects(WORDNET)])
    assert synsets_from_wordnet_30(WORDNET) is None


@pytest.mark.parametrize(
    ("unit", "word"),
    [
        ("zap.v", Word("Zap", VERB)),
        ("zap [remote].n", Word("zap", NOUN)),
        ("zap (out).v", Word("zap out", VERB)),
        ("zap (out).v", Word("zap", VERB)),
        ("zap (someone's) toast.idio", Word("zap one's toast", VERB)),
    ],
)
def test_the_spellings_of_lexical_units(unit, word):
    framenet = FrameNet([(unit, "Zapping"), ("zap.a", "Other")])
    assert framenet.frames(word) == ["Zapping"]


def test_framenet(mirror):
    framenet = read_framenet()
    assert "Avoiding" in framenet.frames(Word("dodge", VERB))
    assert framenet.frames(Word("kick the bucket", VERB)) == ["Death"]
    assert framenet.frames(Word("dodge", ADJECTIVE)) == []


def test_nomlex(mirror):
    verbs = read_nominalizations()
    assert (verbs["abolition"], verbs["abandonment"]) == ({"abolish"}, {"abandon"})
    assert len(verbs) > 1000


def test_the_subjectivity_lexicon_despite_its_stray_tokens(mirror):
    polarities = read_subjectivity_lexicon()
    assert polarities[Word("hope", NOUN)] is Polarity.POSITIVE
    assert polarities[Word("pervasive", ADJECTIVE)] is polarities[Word("impassive", ADJECTIVE)] is Polarity.NEGATIVE


def test_effects_reach_another_wordnet_through_the_interlingual_index(mirror):
    assert synsets_from_wordnet_30(WORDNET) == {"01411085-v": "flog-v"}
    assert read_effects(WORDNET) == {"flog-v": Effect.HARMFUL}
